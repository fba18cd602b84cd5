package io.cqlens.report.model;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.Maps;
import io.cqlens.core.classify.Classifier;
import io.cqlens.core.document.SourceWindow;
import io.cqlens.core.document.TopologyWindow;
import io.cqlens.core.document.Window;
import io.cqlens.core.schema.TableName;
import io.cqlens.core.text.Numbers;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Puts into words whatever makes a lack of findings less than a clean bill of health. */
final class Caveats {
    static final String NO_TEAM_TRAFFIC = "No data: the logs of this period hold no traffic of this team's tables or"
            + " roles, so this report says nothing about their health.";

    private static final String NO_TRAFFIC =
            "No data: no statement was read, so this report says nothing about the health of any query.";
    private static final String NO_QUERY_LOG =
            "No query log was read, so this is only what the nodes logged or measured."
                    + " A full query log or an audit log would add which queries are behind it, who sends them and how long they"
                    + " take, and the rules about queries and keys. To start one, run nodetool enablefullquerylog --path DIR.";
    private static final long LAGGING_MILLIS = 300_000;

    private Caveats() {}

    static List<Caveat> of(Report.Heading heading, List<LogCoverage> logs, PeriodTally tally) {
        ReportScope scope = heading.scope();
        List<Caveat> caveats = new ArrayList<>();
        // In a file, each statement that does not parse is a finding, which a comment or a baseline can accept.
        byCluster(Selection.keep(logs, log -> scope != ReportScope.FILES && log.isLargelyUnread()))
                .forEach((cluster, own) -> caveats.add(new Caveat(cluster, Caveat.Kind.UNREAD, unread(own))));
        tally.mixedRings.forEach((cluster, ring) ->
                caveats.add(new Caveat(cluster, Caveat.Kind.MIXED_CLUSTERS, mixed(ring, heading.zone()))));
        tally.topologies.forEach((cluster, ring) -> {
            long seen = ring.window().start();
            if (heading.isOfPeriod()
                    && (seen + Window.MILLIS <= heading.period().from()
                            || seen >= heading.period().to())) {
                caveats.add(new Caveat(
                        cluster,
                        Caveat.Kind.TOPOLOGY,
                        "No ring was read in this period. The racks and their findings are those of the hour from "
                                + Phrases.time(seen, heading.zone()) + "."));
            }
        });
        SourceWindow totals = LogCoverage.total(logs);
        Set<String> onlyNodeLogs =
                Maps.filterValues(byCluster(logs), Caveats::areOnlyNodeLogs).keySet();
        onlyNodeLogs.forEach(cluster -> caveats.add(new Caveat(cluster, Caveat.Kind.NO_QUERY_LOG, NO_QUERY_LOG)));
        if (scope == ReportScope.LOGS && totals.statements() + totals.failed() == 0 && onlyNodeLogs.isEmpty()) {
            caveats.add(new Caveat("", NO_TRAFFIC));
        }
        if (scope == ReportScope.LOGS) {
            byCluster(logs)
                    .forEach((cluster, own) -> describe(own).forEach(text -> caveats.add(new Caveat(cluster, text))));
        }
        tally.pastShapeCap.forEach(
                place -> caveats.add(new Caveat(place, Caveat.Kind.OTHER, pastShapeCap(place.table()))));
        return caveats;
    }

    private static Map<String, List<LogCoverage>> byCluster(List<LogCoverage> logs) {
        return logs.stream().collect(groupingBy(LogCoverage::cluster, TreeMap::new, toList()));
    }

    /** A time in the wrong zone would otherwise look like logs that hold nothing. */
    static Optional<Caveat> ofBounds(Period bounds, ZoneId zone) {
        if (bounds.equals(Period.ALWAYS)) {
            return Optional.empty();
        }
        String time = bounds.from() == Period.ALWAYS.from()
                ? "before " + Phrases.minute(bounds.to(), zone)
                : "from "
                        + (bounds.to() == Period.ALWAYS.to()
                                ? Phrases.minute(bounds.from(), zone) + " on"
                                : Phrases.minutes(bounds, zone));
        return Optional.of(
                new Caveat("", Caveat.Kind.RANGE, "Only the time " + time + " was counted: the logs may hold more."));
    }

    static boolean areOnlyNodeLogs(List<LogCoverage> logs) {
        List<LogCoverage> read = Selection.keep(logs, log -> log.sum().records() > 0);
        return !read.isEmpty() && read.stream().noneMatch(LogCoverage::holdsRequests);
    }

    private static String pastShapeCap(TableName table) {
        return "There were too many query shapes " + (table.equals(TableName.NONE) ? "without a table" : "on " + table)
                + " to list each. The rarest are counted together as \"other\", and so are their findings.";
    }

    private static String unread(List<LogCoverage> logs) {
        List<String> shares = logs.stream()
                .sorted(Comparator.comparingDouble(log -> -log.unreadShare()))
                .map(log -> Numbers.percent(log.unreadShare()) + " of the "
                        + Phrases.log(log.sum().kind()) + " of " + log.node())
                .toList();
        return "This result is incomplete: " + Phrases.some(shares)
                + " is unparsed or was skipped, and no rule saw that part.";
    }

    private static String mixed(TopologyWindow ring, ZoneId zone) {
        List<String> addresses = ring.nodes().stream()
                .map(TopologyWindow.Member::address)
                .limit(2)
                .toList();
        List<String> others = ring.otherRing().stream().limit(2).toList();
        return "Two clusters seem to share the name " + ring.window().cluster()
                + ", and were judged as one. Agents sent"
                + " two rings with no node in common, last in the hour from "
                + Phrases.time(ring.window().start(), zone)
                + ": one with " + Phrases.some(addresses) + " and one with " + Phrases.some(others)
                + ". Give each cluster's agents a name of their own, with --cluster or cluster: in cqlens.yaml.";
    }

    /** Gaps and skipped records share some codes, and a gap is the problem that has no record number. */
    private static boolean isGap(String reason, LogCoverage log) {
        return reason.startsWith("deleted-")
                || reason.equals(Classifier.PARTLY_COUNTED)
                || log.problems().stream()
                        .anyMatch(problem ->
                                problem.record() == 0 && problem.reason().equals(reason));
    }

    private static String causesOfGaps(List<LogCoverage> logs) {
        return logs.stream()
                .flatMap(log -> log.sum().reasons().keySet().stream().filter(reason -> isGap(reason, log)))
                .distinct()
                .sorted()
                .map(ReasonCodes::meaning)
                .filter(meaning -> !meaning.isEmpty())
                .map(meaning -> " " + meaning)
                .collect(Collectors.joining());
    }

    private static List<String> describe(List<LogCoverage> logs) {
        List<String> texts = new ArrayList<>();
        SourceWindow totals = LogCoverage.total(logs);
        List<String> silent = nodes(logs, LogCoverage::silent);
        if (!silent.isEmpty()) {
            texts.add("The agent has gone silent on " + Phrases.some(silent) + ".");
        }
        List<String> lagging = nodes(logs, log -> !log.silent() && log.sum().lagMillis() > LAGGING_MILLIS);
        if (!lagging.isEmpty()) {
            texts.add("The agent is over five minutes behind the log on " + Phrases.some(lagging) + ".");
        }
        if (totals.gaps() > 0) {
            texts.add(Numbers.count(totals.gaps(), "gap") + " on "
                    + Phrases.some(nodes(logs, log -> log.sum().gaps() > 0))
                    + ": part of the log could not be read." + causesOfGaps(logs));
        }
        if (totals.skipped() + totals.unparsed() > 0) {
            texts.add("No rule saw " + Numbers.count(totals.skipped(), "unreadable record") + " and "
                    + Numbers.count(totals.unparsed(), "unparsed statement") + ".");
        }
        if (totals.late() > 0) {
            texts.add(
                    Numbers.count(totals.late(), "full query log record") + " came after the audit log had been counted"
                            + " for their time, so skew and TTL rules did not see their values.");
        }
        int secrets = totals.secrets().size();
        if (secrets > 1) {
            texts.add(secrets + " different pseudonym secrets were used. Unless the secret was rotated in this period,"
                    + " give every agent the same one: a hot key is split between them and can go unseen.");
        }
        return texts;
    }

    private static List<String> nodes(List<LogCoverage> logs, Predicate<LogCoverage> wanted) {
        return logs.stream().filter(wanted).map(LogCoverage::node).distinct().toList();
    }
}
