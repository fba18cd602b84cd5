package io.cqlens.report.model;

import static java.util.stream.Collectors.toSet;

import io.cqlens.core.document.TopologyWindow;
import io.cqlens.core.schema.TableName;
import io.cqlens.report.ownership.Ownership;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Narrows a report to one cluster or team. As in the page's menus, an empty name chooses all. */
public final class Selection {
    private Selection() {}

    public static String teamName(Owned row) {
        return Objects.requireNonNullElse(row.team(), Ownership.UNOWNED);
    }

    /** The choices of the team menu. A team's own report offers no other, though it may name another's table. */
    public static List<String> teams(Report report) {
        return report.heading().team() != null
                ? List.of()
                : rows(report).map(Selection::teamName).distinct().sorted().toList();
    }

    public static Report ofCluster(Report all, String cluster) {
        return cluster.isEmpty()
                ? all
                : narrow(
                        all,
                        row -> row.cluster().equals(cluster),
                        place -> place.cluster().equals(cluster),
                        all.heading().team() == null);
    }

    /** A team sees what its weekly report holds. What nobody owns is shown with the coverage of every cluster. */
    public static Report ofTeam(Report all, String team) {
        if (team.equals(Ownership.UNOWNED)) {
            return narrow(all, row -> row.team() == null, place -> true, false);
        }
        return team.isEmpty() ? all : ownedBy(all, team);
    }

    static Report ownedBy(Report all, String team) {
        Predicate<Owned> owned = row -> team.equals(row.team());
        Set<ClusterTable> used = rows(all).filter(owned).map(Owned::place).collect(toSet());
        Set<String> clusters = new HashSet<>(all.clusters());
        // A cluster that sent no traffic stays, since nothing shows that the team does not use it.
        all.queries().forEach(query -> clusters.remove(query.cluster()));
        used.forEach(place -> clusters.add(place.cluster()));
        Report part = narrow(
                all,
                // A team also sees the load on the tables that it only queries.
                row -> row instanceof TableLoad
                        ? used.contains(row.place())
                        : isAboutNodes(row) ? clusters.contains(row.cluster()) : owned.test(row),
                place -> place.table().equals(TableName.NONE)
                        ? clusters.contains(place.cluster())
                        : used.contains(place),
                false);

        List<Caveat> caveats = new ArrayList<>(part.caveats());
        if (part.queries().isEmpty() && !all.isBlank() && !all.hasOnlyNodeLogs()) {
            caveats.add(0, new Caveat("", Caveats.NO_TEAM_TRAFFIC));
        }
        return new Report(
                part.heading().forTeam(team),
                part.hours(),
                part.moments(),
                part.steps(),
                part.series(),
                part.findings(),
                part.absent(),
                part.queries(),
                part.tables(),
                part.callers(),
                part.teams(),
                part.changes(),
                part.evidence(),
                part.topologies().stream()
                        .map(ring -> inKeyspacesOf(used, ring))
                        .toList(),
                part.logs(),
                part.nodeCoverage(),
                part.notEvaluated(),
                caveats,
                part.listing());
    }

    /** Pauses and dropped messages have no owner, and concern every team that uses the cluster. */
    private static boolean isAboutNodes(Owned row) {
        return row instanceof LoggedHarm && row.table().equals(TableName.NONE);
    }

    /**
     * @param places the tables and whole clusters whose coverage is kept
     * @param idleCallers whether to keep the roles that sent none of the remaining queries
     */
    private static Report narrow(
            Report all, Predicate<Owned> rows, Predicate<ClusterTable> places, boolean idleCallers) {
        Predicate<String> clusters = cluster -> places.test(ClusterTable.wholeCluster(cluster));
        List<Finding> findings = keep(all.findings(), rows);
        List<Query> queries = keep(all.queries(), rows);
        List<LogCoverage> logs = keep(all.logs(), log -> clusters.test(log.cluster()));
        return new Report(
                all.heading(),
                all.hours(),
                all.moments(),
                all.steps(),
                Series.ofQueries(queries),
                findings,
                keep(all.absent(), rows),
                queries,
                keep(all.tables(), rows),
                CallerTally.callers(queries, logs, idleCallers),
                TeamLoad.of(findings, queries),
                keep(all.changes(), rows),
                keep(all.evidence(), rows),
                keep(all.topologies(), ring -> clusters.test(ring.window().cluster())),
                logs,
                new NodeCoverage(
                        keep(all.nodeCoverage().outages(), outage -> clusters.test(outage.cluster())),
                        keep(all.nodeCoverage().unlogged(), nodes -> clusters.test(nodes.cluster()))),
                all.notEvaluated().stream()
                        .filter(spot -> spot.places().isEmpty()
                                || spot.places().stream().anyMatch(places))
                        .map(spot -> new BlindSpot(spot.rule(), spot.reason(), keep(spot.places(), places)))
                        .toList(),
                keep(all.caveats(), caveat -> caveat.cluster().isEmpty() || places.test(caveat.place())),
                all.listing());
    }

    private static TopologyWindow inKeyspacesOf(Set<ClusterTable> used, TopologyWindow ring) {
        Set<String> keyspaces = used.stream()
                .filter(place -> place.cluster().equals(ring.window().cluster()))
                .map(place -> place.table().keyspace())
                .collect(toSet());
        var losses = keep(ring.failureDomains(), loss -> keyspaces.contains(loss.keyspace()));
        return new TopologyWindow(
                ring.window(), ring.nodes(), losses, ring.notEvaluated(), ring.keyspaces(), ring.otherRing());
    }

    private static Stream<Owned> rows(Report report) {
        return Stream.of(
                        report.findings(),
                        report.absent(),
                        report.queries(),
                        report.tables(),
                        report.changes(),
                        report.evidence())
                .<Owned>flatMap(List::stream)
                .filter(row -> !isAboutNodes(row));
    }

    public static <T> List<T> keep(List<T> items, Predicate<? super T> wanted) {
        return items.stream().filter(wanted).toList();
    }
}
