package io.cqlens.report.model;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.Table;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.NotEvaluated;
import io.cqlens.core.document.Position;
import io.cqlens.core.document.TopologyWindow;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Source;
import io.cqlens.core.rules.Need;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one period showed, and how well its logs could have shown anything. */
final class PeriodEvidence {
    /** "About as well": the share of the earlier node-minutes that a period needs to clear a finding. */
    private static final double ENOUGH = 0.8;

    /** Where a full query log samples beside an audit log, these reasons apply only to the time between samples. */
    private static final Set<String> AUDIT_LACKS =
            Set.of(Need.CONSISTENCY.reason(), Need.PAGING.reason(), Need.VALUES.reason());

    private static final Set<LogKind> NODE_LOGS = Set.of(LogKind.SYSTEM, LogKind.DEBUG);
    private static final Set<LogKind> WITH_VALUES = Set.of(LogKind.FQL, LogKind.PROBE);

    private final PeriodTally tally;
    /**
     * By cluster, for each log that was mostly understood: the minutes that have a request, or for which a node's own
     * log was watched, since that is quiet when all is well.
     */
    private final Table<String, Source, Long> loggedMinutes = HashBasedTable.create();

    PeriodEvidence(PeriodTally tally) {
        this.tally = tally;
        tally.logs.forEach((source, log) -> {
            LogCoverage coverage = log.coverage(false);
            long minutes = source.kind().holdsRequests() ? coverage.loggedMinutes() : log.watchedMinutes(tally.period);
            if (minutes > 0 && !coverage.isLargelyUnread()) {
                loggedMinutes.put(source.cluster(), source, minutes);
            }
        });
    }

    boolean judgedTopology(FindingWindow finding) {
        TopologyWindow ring = tally.topologies.get(finding.window().cluster());
        return ring != null
                && ring.checked(finding.rule(), finding.table().keyspace())
                && reasons(ring.notEvaluated(), finding.rule()).isEmpty();
    }

    /** Whether this period's logs could have shown a finding about as well as those of the period that did. */
    boolean loggedAsWellAs(PeriodEvidence found, FindingWindow finding, Set<Need> needs) {
        var place = new ClusterTable(finding.window().cluster(), finding.table());
        if (needs.contains(Need.TABLE_STATS)) {
            return measuredAgain(found, finding, place);
        }
        if (needs.contains(Need.NODE_LOG)) {
            return watchedAsLongAs(found, finding, place.cluster());
        }
        if (!evaluated(found, finding, place)) {
            return false;
        }
        Set<LogKind> kinds = found.kindsThatShow(place.cluster(), needs);
        Map<String, Long> then = found.minutesByNode(place.cluster(), kinds);
        // An audit log can show such a rule through a failure, but a lack of failures does not show that it is gone.
        boolean onlyFqlClears = needs.contains(Need.CONSISTENCY) || needs.contains(Need.PAGING);
        Map<String, Long> now = minutesByNode(place.cluster(), onlyFqlClears ? WITH_VALUES : kinds);
        return !now.isEmpty() && !witnessLost(finding.sample(), then, now) && sum(now) >= ENOUGH * sum(then);
    }

    /** A large partition is logged only when it is written, so nothing but a later reading shows that it is gone. */
    private boolean measuredAgain(PeriodEvidence found, FindingWindow finding, ClusterTable place) {
        TableTally table = tally.tables.get(place);
        Set<String> nodes =
                minutesByNode(place.cluster(), Set.of(LogKind.STATS)).keySet();
        return !nodes.isEmpty()
                && (tally.isOutline() || (table != null && table.stats().largestPartition() >= 0))
                && includesWitness(nodes, found, finding);
    }

    private boolean watchedAsLongAs(PeriodEvidence found, FindingWindow finding, String cluster) {
        Map<String, Long> now = minutesByNode(cluster, NODE_LOGS);
        return !now.isEmpty()
                && most(now) >= ENOUGH * most(found.minutesByNode(cluster, NODE_LOGS))
                && includesWitness(now.keySet(), found, finding);
    }

    /** Whether the node that logged a finding is among these, or may have been replaced by one. An outline names only some. */
    private boolean includesWitness(Set<String> nodes, PeriodEvidence found, FindingWindow finding) {
        String cluster = finding.window().cluster();
        Position sample = finding.sample();
        return tally.isOutline()
                || (sample != null && nodes.contains(sample.node()))
                || Stream.of(LogKind.values())
                        .allMatch(kind -> nodes.size()
                                >= found.minutesByNode(cluster, Set.of(kind)).size());
    }

    /** The last moment at which the logs could have shown a finding, by the node that showed it if that is known. */
    long loggedUntil(FindingWindow finding, Set<Need> needs) {
        String cluster = finding.window().cluster();
        Set<LogKind> kinds = kindsThatShow(cluster, needs);
        Position sample = finding.sample();
        long until = loggedMinutes.row(cluster).keySet().stream()
                .filter(source -> kinds.contains(source.kind())
                        && (sample == null || source.node().equals(sample.node())))
                .mapToLong(source -> requireNonNull(tally.logs.get(source)).loggedUntil())
                .max()
                .orElse(0);
        return Math.min(until, tally.period.to());
    }

    private boolean evaluated(PeriodEvidence found, FindingWindow finding, ClusterTable place) {
        TableTally table = tally.tables.get(place);
        if (table == null || !table.hadTraffic()) {
            // Requests that have ceased are resolved, but a table's definition is checked only when it has traffic.
            return finding.count() + finding.failed() > 0;
        }
        Set<String> reasons = blindReasons(finding.rule(), place);
        boolean sampled = table.hasFql() && AUDIT_LACKS.containsAll(reasons);
        boolean lostNothing = found.blindReasons(finding.rule(), place).containsAll(reasons);
        return sampled || (lostNothing && table.evaluatedInSomeHour(finding.rule()));
    }

    /** Nodes get replaced, so names need not match. But if none took its place, the one that saw it must still log. */
    private static boolean witnessLost(@Nullable Position sample, Map<String, Long> then, Map<String, Long> now) {
        if (sample == null) {
            return false;
        }
        Long minutes = now.get(sample.node());
        return minutes == null
                ? now.size() < then.size()
                : now.size() <= then.size() && minutes < ENOUGH * then.getOrDefault(sample.node(), 0L);
    }

    /** How often a finding occurred for each minute of one node's log. */
    double rate(FindingTally finding, Set<Need> needs) {
        String cluster = finding.cluster();
        Set<LogKind> kinds = kindsThatShow(cluster, needs);
        Map<String, Long> minutes = minutesByNode(cluster, kinds);
        // An outline holds the own log of only some nodes, so those are not added up.
        long logged = kinds.equals(NODE_LOGS) ? most(minutes) : sum(minutes);
        return (double) finding.attempts() / Math.max(1, logged);
    }

    private Set<String> blindReasons(String rule, ClusterTable place) {
        TableTally table = tally.tables.get(place);
        return table == null ? Set.of() : reasons(table.notEvaluated.elementSet(), rule);
    }

    private static Set<String> reasons(Collection<NotEvaluated> all, String rule) {
        return all.stream()
                .filter(blind -> blind.rule().equals(rule))
                .map(NotEvaluated::reason)
                .collect(toSet());
    }

    private Set<LogKind> kindsThatShow(String cluster, Set<Need> needs) {
        if (needs.contains(Need.NODE_LOG) || needs.contains(Need.TABLE_STATS)) {
            return NODE_LOGS;
        }
        if (needs.contains(Need.AUDIT) || needs.contains(Need.FAILURES)) {
            return Set.of(LogKind.AUDIT, LogKind.PROBE);
        }
        boolean needsFql =
                needs.contains(Need.CONSISTENCY) || needs.contains(Need.PAGING) || needs.contains(Need.VALUES);
        // Without any FQL, the finding came from an audit log's literals or failures, which can show it again.
        return needsFql && !minutesByNode(cluster, WITH_VALUES).isEmpty()
                ? WITH_VALUES
                : Set.of(LogKind.FQL, LogKind.AUDIT, LogKind.PROBE);
    }

    private Map<String, Long> minutesByNode(String cluster, Set<LogKind> kinds) {
        Map<String, Long> nodes = new HashMap<>();
        loggedMinutes.row(cluster).forEach((source, minutes) -> {
            if (kinds.contains(source.kind())) {
                nodes.merge(source.node(), minutes, Math::max);
            }
        });
        return nodes;
    }

    private static long most(Map<String, Long> minutes) {
        return minutes.values().stream().max(Long::compare).orElse(0L);
    }

    private static long sum(Map<String, Long> minutes) {
        return minutes.values().stream().mapToLong(Long::longValue).sum();
    }
}
