package io.cqlens.report.model;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import io.cqlens.core.rules.topology.TopologyRules;
import io.cqlens.core.schema.TableName;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Cuts one team's report out of that of all teams. Every format and endpoint that shows a team its data starts here. */
final class TeamReport {
    private static final Set<Caveat.Kind> FOR_DATABASE_TEAM = Set.of(Caveat.Kind.TOPOLOGY, Caveat.Kind.CONFIGURATION);

    private TeamReport() {}

    static Report of(Report all, String team) {
        Report part = ownRows(all, team);
        var audience = new Audience(team, all.ownership());
        List<Finding> findings = map(part.findings(), audience::finding);
        List<Query> queries = withOwnShares(map(part.queries(), audience::query));
        ListMultimap<ClusterTable, Query> byTable = Multimaps.index(queries, Query::place);
        List<Caveat> caveats =
                new ArrayList<>(Selection.keep(part.caveats(), caveat -> !FOR_DATABASE_TEAM.contains(caveat.kind())));
        if (queries.isEmpty() && !all.isBlank() && !all.hasOnlyNodeLogs()) {
            caveats.add(Selection.keep(caveats, Caveat::leads).size(), new Caveat("", Caveats.NO_TEAM_TRAFFIC));
        }
        return new Report(
                part.heading().forTeam(team),
                part.hours(),
                part.moments(),
                part.steps(),
                part.series(),
                findings,
                map(part.absent(), audience::finding),
                queries,
                part.tables().stream()
                        .map(table ->
                                team.equals(table.team()) ? table : ownPart(table, byTable.get(table.place()), team))
                        .sorted(TableLoad.HEAVIEST_FIRST)
                        .toList(),
                CallerTally.callers(queries, part.logs(), false),
                part.teams(),
                map(part.changes(), audience::change),
                map(part.evidence(), audience::harm),
                List.of(),
                part.logs(),
                part.nodeCoverage(),
                Selection.keep(part.notEvaluated(), spot -> !TopologyRules.includes(spot.rule())),
                caveats,
                part.listing(),
                part.ownership());
    }

    private static Report ownRows(Report all, String team) {
        Predicate<Owned> owned = row -> team.equals(row.team());
        Set<ClusterTable> used =
                Selection.rows(all).filter(owned).map(Owned::place).collect(toSet());
        // A cluster that sent no traffic stays, since nothing shows that the team does not use it.
        Set<String> clusters = new HashSet<>(
                Selection.keep(all.clusters(), cluster -> all.ownership().worksIn(team, cluster)));
        all.queries().forEach(query -> clusters.remove(query.cluster()));
        used.forEach(place -> clusters.add(place.cluster()));
        return Selection.narrow(
                all,
                row -> row instanceof TableLoad
                        ? used.contains(row.place())
                        : Selection.isAboutNodes(row) ? clusters.contains(row.cluster()) : owned.test(row),
                place -> place.table().equals(TableName.NONE)
                        ? clusters.contains(place.cluster())
                        : used.contains(place),
                false);
    }

    private static List<Query> withOwnShares(List<Query> queries) {
        Map<String, Long> executions = new HashMap<>();
        queries.forEach(query -> executions.merge(query.cluster(), query.executions(), Long::sum));
        return map(
                queries,
                query -> query.shownAs(
                        query.query(),
                        (double) query.executions() / Math.max(1, executions.getOrDefault(query.cluster(), 0L)),
                        query.byRole(),
                        query.clients()));
    }

    /** A table that others use too. Its keys and its size are not counted for each role, so they are left out. */
    private static TableLoad ownPart(TableLoad table, List<Query> queries, String team) {
        Map<Boolean, Long> executions = queries.stream()
                .collect(Collectors.partitioningBy(
                        query -> query.kind().equals("select"), Collectors.summingLong(Query::executions)));
        short[] noHeat = new short[table.heat().length];
        Arrays.fill(noHeat, (short) -1);
        return new TableLoad(
                table.cluster(),
                table.table(),
                table.tableKey(),
                executions.getOrDefault(true, 0L),
                executions.getOrDefault(false, 0L),
                0,
                List.of(),
                List.of(),
                noHeat,
                queries.stream().mapToLong(Query::failed).sum(),
                Query.timeOf(queries),
                -1,
                -1,
                0,
                Series.ofQueries(queries),
                team);
    }

    private static <T> List<T> map(List<T> rows, UnaryOperator<T> change) {
        return rows.stream().map(change).toList();
    }
}
