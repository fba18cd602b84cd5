package io.cqlens.report.model;

import io.cqlens.core.document.Severity;
import io.cqlens.core.document.SourceWindow;
import io.cqlens.core.document.TopologyWindow;
import io.cqlens.core.lint.LintListing;
import io.cqlens.report.ownership.Ownership;
import java.time.Instant;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a report shows, in any format.
 *
 * @param hours the axis of trends and coverage
 * @param moments the axis of heat maps, which is finer for a short period
 * @param steps the axis of series: minutes for a short period
 * @param findings those seen in the period, worst first, muted ones included
 * @param absent those of earlier periods that this one lacks: resolved, or without data
 * @param series the sum of the queries' series
 * @param queries most time first, like the tables, callers and teams
 * @param changes in order of time
 * @param evidence what the nodes logged, worst first
 * @param topologies each cluster's newest
 * @param ownership what its teams and mutes came from
 */
public record Report(
        Heading heading,
        Axis hours,
        Axis moments,
        Axis steps,
        Series series,
        List<Finding> findings,
        List<Finding> absent,
        List<Query> queries,
        List<TableLoad> tables,
        List<Caller> callers,
        List<TeamLoad> teams,
        List<TimelineEntry> changes,
        List<LoggedHarm> evidence,
        List<TopologyWindow> topologies,
        List<LogCoverage> logs,
        NodeCoverage nodeCoverage,
        List<BlindSpot> notEvaluated,
        List<Caveat> caveats,
        LintListing listing,
        Ownership ownership) {

    /**
     * What a report is about.
     *
     * @param title such as a week's name; empty for a report of whatever the logs held
     * @param team null for the report of all teams
     * @param compared whether there was an earlier period, so that findings have a lifecycle
     */
    public record Heading(
            ReportScope scope,
            String title,
            @Nullable String team,
            Period period,
            boolean compared,
            ZoneId zone,
            Instant generated,
            RevealCommands reveal) {
        Heading forTeam(String name) {
            return new Heading(scope, title, name, period, compared, zone, generated, reveal);
        }

        /** Whether it is of a period that was asked of the store. */
        boolean isOfPeriod() {
            return !title.isEmpty();
        }
    }

    /** The query logs as one, for their counts and times. */
    public SourceWindow totals() {
        return LogCoverage.total(Selection.keep(logs, LogCoverage::holdsRequests));
    }

    /** The successful requests. Those of a team are its own, and not all that its clusters logged. */
    public long statements() {
        return heading.team() == null
                ? totals().statements()
                : queries.stream().mapToLong(Query::pages).sum();
    }

    public long failed() {
        return heading.team() == null
                ? totals().failed()
                : queries.stream().mapToLong(Query::failed).sum();
    }

    /** The same for the nodes' own logs and statistics. */
    public SourceWindow nodeTotals() {
        return LogCoverage.total(Selection.keep(logs, log -> !log.holdsRequests()));
    }

    /** Whether the nodes' own logs or statistics were read, and no record of a query log. */
    public boolean hasOnlyNodeLogs() {
        return Caveats.areOnlyNodeLogs(logs);
    }

    /** Whether nothing was read that could have given a finding. */
    public boolean isBlank() {
        boolean sawTopology = heading.scope() == ReportScope.TOPOLOGY && !topologies.isEmpty();
        boolean sawTraffic =
                heading.team() == null ? totals().statements() + totals().failed() > 0 : !queries.isEmpty();
        boolean sawNodes =
                heading.team() == null ? hasOnlyNodeLogs() : evidence.stream().anyMatch(harm -> harm.team() != null);
        return findings.isEmpty() && !sawTopology && !sawTraffic && !sawNodes;
    }

    /** Executions by kind of statement. */
    public Map<String, Long> kinds() {
        Map<String, Long> kinds = new LinkedHashMap<>();
        List.of("select", "insert", "update", "delete", "batch", "other").forEach(kind -> kinds.put(kind, 0L));
        queries.forEach(query -> kinds.merge(query.kind(), query.executions(), Long::sum));
        return kinds;
    }

    /** The findings that call for action, worst first. */
    public List<Finding> open() {
        return Selection.keep(findings, Finding::isOpen);
    }

    /** Those that were seen in the period and have stopped, without muted ones. */
    public List<Finding> fixed() {
        return Selection.keep(findings, finding -> finding.fixed() && !finding.muted());
    }

    public List<Finding> muted() {
        return Selection.keep(findings, Finding::muted);
    }

    public long count(Severity severity) {
        return open().stream().filter(finding -> finding.severity() == severity).count();
    }

    /** The findings of the period, and then the absent ones. */
    public Stream<Finding> allFindings() {
        return Stream.concat(findings.stream(), absent.stream());
    }

    /** The findings in one state of their life, without those that are muted or fixed. */
    public List<Finding> inState(Lifecycle state) {
        return allFindings()
                .filter(finding -> finding.is(state) && finding.isOpen())
                .toList();
    }

    public List<String> rulesNotEvaluated() {
        return notEvaluated.stream().map(BlindSpot::rule).distinct().toList();
    }

    public List<String> clusters() {
        return Stream.of(
                        logs.stream().map(LogCoverage::cluster),
                        tables.stream().map(TableLoad::cluster),
                        allFindings().map(Finding::cluster),
                        topologies.stream().map(topology -> topology.window().cluster()))
                .flatMap(names -> names)
                .distinct()
                .sorted()
                .toList();
    }

    /** Whether it covers several clusters, so that a place must name its cluster. */
    public boolean isFleet() {
        return clusters().size() > 1;
    }

    /** The same report with only what belongs to one team, and the coverage of the clusters that it uses. */
    public Report forTeam(String team) {
        return TeamReport.of(this, team);
    }
}
