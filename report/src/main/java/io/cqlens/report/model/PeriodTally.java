package io.cqlens.report.model;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import io.cqlens.core.document.ChangeWindow;
import io.cqlens.core.document.Document;
import io.cqlens.core.document.EvidenceWindow;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.MinuteWindow;
import io.cqlens.core.document.QueryWindow;
import io.cqlens.core.document.SourceWindow;
import io.cqlens.core.document.TableWindow;
import io.cqlens.core.document.TopologyWindow;
import io.cqlens.core.document.Window;
import io.cqlens.core.event.Source;
import io.cqlens.core.schema.TableName;
import io.cqlens.core.summary.Tiers;
import io.cqlens.report.ownership.Faults;
import io.cqlens.report.ownership.Ownership;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Adds up one period's documents as they stream by. Its memory follows subjects, not documents. */
final class PeriodTally implements Consumer<Document> {
    private record QueryKey(ClusterTable place, String shape) {}

    private static final TableName ROLES_KEYSPACE = new TableName("system_auth", "");

    /** The role that an audit log gives every client of a cluster that has no authentication. */
    private static final String ANONYMOUS = "anonymous";

    private static final BinaryOperator<TopologyWindow> NEWER = BinaryOperator.maxBy(Comparator.comparing(
            TopologyWindow::window, Comparator.comparingLong(Window::start).thenComparingLong(Window::generation)));

    final Period period;
    final Axis hours;
    final Axis moments;
    final Map<String, FindingTally> findings = new LinkedHashMap<>();
    final Map<ClusterTable, TableTally> tables = new HashMap<>();
    /** The ids of the findings whose counts are estimates. */
    final Set<String> estimated = new HashSet<>();

    /** What is to be said of the period's ends. */
    final List<Caveat> caveats = new ArrayList<>();

    final Map<Source, LogTally> logs = new HashMap<>();
    final Map<String, TopologyWindow> topologies = new TreeMap<>();
    /** Each cluster's newest ring among those that came with another cluster's. */
    final Map<String, TopologyWindow> mixedRings = new TreeMap<>();

    /** The tables that had more query shapes than the analysis tells apart. */
    final Set<ClusterTable> pastShapeCap = new TreeSet<>(ClusterTable.BY_NAME);

    private final Map<String, Long> executionsByCluster = new HashMap<>();
    private final Map<QueryKey, QueryTally> queries = new HashMap<>();

    /** For each cluster whose logs name a role, whether all of them are anonymous. */
    private final Map<String, Boolean> onlyAnonymous = new HashMap<>();

    private final Map<String, HarmTally> evidence = new HashMap<>();
    private final List<ChangeWindow> changes = new ArrayList<>();
    private final ReportScope scope;
    private final Detail detail;
    private final Axis hourlySteps;
    private final @Nullable Axis minuteSteps;
    private long requests;
    private long requestsInMinutes;

    /**
     * @param wholeHours those whose documents it is given
     * @param minuteSteps the axis of the series if the minutes turn out to be there
     */
    PeriodTally(Period period, Period wholeHours, @Nullable Axis minuteSteps, ReportScope scope, Detail detail) {
        this.detail = detail;
        this.period = period;
        this.scope = scope;
        this.minuteSteps = minuteSteps;
        hours = Axis.over(wholeHours, Window.MILLIS);
        moments = Axis.over(wholeHours, Axis.FIVE_MINUTES);
        hourlySteps = Axis.ofSeries(wholeHours);
    }

    @Override
    public void accept(Document document) {
        String cluster = document.window().cluster();
        if (document instanceof FindingWindow hour && !hour.retracted()) {
            // In a file, each occurrence is a line to edit.
            String key = scope == ReportScope.FILES ? hour.finding() + hour.sample() : Faults.id(hour);
            findings.computeIfAbsent(key, unused -> new FindingTally(hour, hours))
                    .add(hour);
            if (hour.shapes().contains(Tiers.OTHER)) {
                pastShapeCap.add(new ClusterTable(cluster, hour.table()));
            }
        } else if (document instanceof QueryWindow hour && !hour.retracted()) {
            addQuery(hour);
        } else if (document instanceof TableWindow hour) {
            table(cluster, hour.table()).add(hour);
        } else if (document instanceof EvidenceWindow hour) {
            addEvidence(hour);
        } else if (document instanceof ChangeWindow change && !change.retracted() && scope == ReportScope.LOGS) {
            changes.add(change);
        } else if (document instanceof SourceWindow hour) {
            logs.computeIfAbsent(new Source(cluster, hour.node(), hour.kind()), key -> new LogTally(key, hours))
                    .add(hour);
        } else if (document instanceof TopologyWindow hour) {
            topologies.merge(cluster, hour, NEWER);
            if (!hour.otherRing().isEmpty()) {
                mixedRings.merge(cluster, hour, NEWER);
            }
        }
    }

    private TableTally table(String cluster, TableName table) {
        return tables.computeIfAbsent(new ClusterTable(cluster, table), place -> new TableTally(place, moments));
    }

    private void addEvidence(EvidenceWindow hour) {
        List<Axis> axes = minuteSteps == null ? List.of(hourlySteps) : List.of(hourlySteps, minuteSteps);
        evidence.computeIfAbsent(hour.evidence(), unused -> new HarmTally(hour, axes))
                .add(hour);
        if (hour.table().holdsUserData()) {
            table(hour.window().cluster(), hour.table()).add(hour);
        }
    }

    /** Takes the period's minutes, after all of its hours. They add no traffic, but tell when it came and from whom. */
    void addMinute(Document document) {
        if (document instanceof MinuteWindow minute && period.holds(minute.minute())) {
            var place = new ClusterTable(minute.window().cluster(), minute.table());
            for (MinuteWindow.Query part : minute.queries()) {
                QueryTally query = queries.get(new QueryKey(place, part.shape()));
                if (query != null) {
                    query.add(minuteSteps == null ? hourlySteps : minuteSteps, minute.minute(), part);
                    requestsInMinutes += part.pages() + part.failed();
                }
            }
        }
    }

    boolean isOutline() {
        return detail == Detail.OUTLINE;
    }

    boolean hasTraffic() {
        return requests > 0;
    }

    /** The most minute documents that the period can have. */
    long mostMinuteDocuments() {
        return minuteSteps == null
                ? Long.MAX_VALUE
                : queries.keySet().stream().map(QueryKey::place).distinct().count()
                        * minuteSteps.size()
                        * minuteSteps.step()
                        / Axis.MINUTE;
    }

    Axis steps() {
        return minuteSteps != null && EdgeHour.areComplete(requestsInMinutes, requests) ? minuteSteps : hourlySteps;
    }

    private void addQuery(QueryWindow hour) {
        var place = new ClusterTable(hour.window().cluster(), hour.table());
        if (hour.shape().equals(Tiers.OTHER)) {
            pastShapeCap.add(place);
        }
        queries.computeIfAbsent(new QueryKey(place, hour.shape()), unused -> new QueryTally(hour, hourlySteps))
                .add(hour);
        requests += hour.pages() + hour.failed();
        executionsByCluster.merge(place.cluster(), hour.executions(), Long::sum);
        hour.callers()
                .roles()
                .keySet()
                .forEach(role -> onlyAnonymous.merge(place.cluster(), role.equals(ANONYMOUS), Boolean::logicalAnd));
    }

    /** The replication of the keyspace that holds the roles does no harm where the logs show that nobody logs in. */
    boolean rulesOut(Finding finding) {
        return finding.table().equals(ROLES_KEYSPACE) && onlyAnonymous.getOrDefault(finding.cluster(), false);
    }

    /** Drops the topology findings that a newer ring was checked for and lacks, as after a corrected inventory. */
    void dropCorrectedFindings() {
        findings.values().removeIf(tally -> {
            FindingWindow finding = tally.telling();
            TopologyWindow ring = topologies.get(finding.window().cluster());
            return ring != null
                    && Faults.describesRing(finding)
                    && ring.window().start() > finding.window().start()
                    && ring.checked(finding.rule(), finding.table().keyspace());
        });
    }

    List<Query> queries(Ownership ownership) {
        boolean minutesCharted = steps().equals(minuteSteps);
        return queries.values().stream()
                .map(query -> query.query(ownership, executionsByCluster, minutesCharted))
                .sorted(Query.HEAVIEST_FIRST)
                .toList();
    }

    List<TableLoad> tables(List<Query> all, Ownership ownership, ClearKeys clearKeys) {
        ListMultimap<ClusterTable, Query> byTable = Multimaps.index(all, Query::place);
        // An hour in which every request of a table failed has no document of the table.
        all.stream()
                .filter(query -> query.failed() > 0 && query.table().holdsUserData())
                .forEach(query -> table(query.cluster(), query.table()));
        return tables.entrySet().stream()
                .map(table -> table.getValue().load(byTable.get(table.getKey()), ownership, clearKeys))
                .sorted(TableLoad.HEAVIEST_FIRST)
                .toList();
    }

    List<TimelineEntry> changes(Ownership ownership) {
        return changes.stream()
                .map(change -> TimelineEntry.of(change, ownership))
                .sorted(TimelineEntry.IN_ORDER)
                .toList();
    }

    List<LoggedHarm> evidence(Ownership ownership) {
        return evidence.values().stream()
                .map(harm -> harm.harm(ownership, steps()))
                .sorted(LoggedHarm.WORST_FIRST)
                .toList();
    }
}
