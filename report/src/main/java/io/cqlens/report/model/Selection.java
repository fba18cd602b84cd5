package io.cqlens.report.model;

import com.google.common.collect.Multimaps;
import io.cqlens.core.schema.TableName;
import io.cqlens.report.ownership.Ownership;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Narrows a report to one cluster or team. As in the page's menus, an empty name chooses all. */
public final class Selection {
    private Selection() {}

    public static String teamName(Owned row) {
        return Objects.requireNonNullElse(row.team(), Ownership.UNOWNED);
    }

    /** The choices of the team menu. A team's own report offers no other. */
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

    /** A team sees what its weekly report holds. What no team owns is shown with the coverage of every cluster. */
    public static Report ofTeam(Report all, String team) {
        if (team.equals(Ownership.UNOWNED) || team.equals(Ownership.DATABASE)) {
            return narrow(all, row -> teamName(row).equals(team), place -> true, false);
        }
        return team.isEmpty() ? all : all.forTeam(team);
    }

    /** Pauses and dropped messages have no owner, and concern every team that uses the cluster. */
    static boolean isAboutNodes(Owned row) {
        return row instanceof LoggedHarm && row.table().equals(TableName.NONE);
    }

    /**
     * @param places the tables and whole clusters whose coverage is kept
     * @param idleCallers whether to keep the roles that sent none of the remaining queries
     */
    static Report narrow(Report all, Predicate<Owned> rows, Predicate<ClusterTable> places, boolean idleCallers) {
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
                all.listing(),
                all.ownership());
    }

    static Stream<Owned> rows(Report report) {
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

    /** The groups and their members keep the order of the items. */
    public static <T> List<List<T>> groups(List<T> items, Function<? super T, ?> key) {
        return List.copyOf(Multimaps.asMap(Multimaps.index(items, key::apply)).values());
    }
}
