package io.cqlens.report.html;

import static io.cqlens.report.model.Selection.keep;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import io.cqlens.core.document.ChangeKind;
import io.cqlens.core.document.TopologyWindow;
import io.cqlens.core.rules.topology.TopologyRules;
import io.cqlens.report.format.Json;
import io.cqlens.report.format.JsonReport;
import io.cqlens.report.model.BlindSpot;
import io.cqlens.report.model.Caller;
import io.cqlens.report.model.Caveat;
import io.cqlens.report.model.Finding;
import io.cqlens.report.model.LogCoverage;
import io.cqlens.report.model.LoggedHarm;
import io.cqlens.report.model.NodeCoverage;
import io.cqlens.report.model.Owned;
import io.cqlens.report.model.Query;
import io.cqlens.report.model.Report;
import io.cqlens.report.model.Selection;
import io.cqlens.report.model.Series;
import io.cqlens.report.model.TableLoad;
import io.cqlens.report.model.TimelineEntry;
import java.io.IOException;
import java.io.Writer;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The view that a live page has open. It is sent the totals of the whole report, and only the rows that it draws. */
public final class ViewRequest {
    private static final int TOP_ROWS = 5;
    private static final int CAVEATS_IN_A_BANNER = 3;
    private static final int LATEST_CHANGES = 50;

    /** These are more often the cause of other changes than their effect. */
    private static final Set<ChangeKind> CAUSES = Set.of(ChangeKind.NEW_QUERY, ChangeKind.SCHEMA);

    /** The steps of all the series in one list. A fleet's further rows show their trends on their own pages. */
    private static final int MOST_STEPS = 60_000;

    private final UnaryOperator<String> address;

    /** @param address gives each parameter of the page's address by its name in address.js, or else an empty text */
    public ViewRequest(UnaryOperator<String> address) {
        this.address = address;
    }

    /**
     * @param report that of the chosen team, or of all
     * @param teams the choices of the team menu
     * @param seesAll whether the menu also offers all teams at once
     */
    public void answer(Report report, List<String> teams, boolean seesAll, Writer out) throws IOException {
        var overview = new Overview(report);
        Report rows = choose(report, overview).toReport(report);
        Json json = JsonReport.forPage(rows, charted(rows)::contains);
        overview.toJson(teams, seesAll).put("rows", json).writeForPage(out);
    }

    private Rows choose(Report report, Overview overview) {
        var rows = new Rows(report);
        switch (address.apply("view")) {
            case "timeline" -> {
                rows.changes = report.changes();
                rows.evidence = report.evidence();
            }
            case "findings" -> {
                if (address.apply("finding").isEmpty()) {
                    rows.findings = finding -> true;
                } else {
                    openFinding(report).ifPresent(finding -> aroundFinding(finding, report, rows));
                }
            }
            case "tables" -> tables(report, rows);
            case "queries" -> queries(report, rows);
            case "callers" -> callers(report, rows);
            case "topology" -> {
                rows.findings = finding -> TopologyRules.includes(finding.rule());
                rows.topologies = report.topologies();
                rows.caveats = report.caveats();
            }
            case "coverage" -> {
                rows.logs = report.logs();
                rows.nodeCoverage = report.nodeCoverage();
                rows.notEvaluated = report.notEvaluated();
                rows.caveats = report.caveats();
            }
            default -> {
                rows.findings = overview::shows;
                rows.queries = first(keep(report.queries(), query -> !query.isSystem()), TOP_ROWS);
                rows.callers = first(report.callers(), TOP_ROWS);
                rows.evidence = first(report.evidence(), TOP_ROWS);
                rows.changes = latest(report.changes());
            }
        }
        return rows;
    }

    private Optional<Finding> openFinding(Report report) {
        String id = address.apply("finding");
        return report.allFindings().filter(finding -> finding.id().equals(id)).findFirst();
    }

    private static void aroundFinding(Finding finding, Report report, Rows rows) {
        Predicate<Owned> near = row -> row.cluster().equals(finding.cluster());
        Predicate<Owned> onTable = row -> row.place().equals(finding.place());
        Set<String> shapes = Set.copyOf(finding.shapes());
        rows.findings = other -> onTable.test(other)
                || (near.test(other) && other.shapes().stream().anyMatch(shapes::contains));
        rows.queries = keep(report.queries(), query -> near.test(query) && shapes.contains(query.shape()));
        rows.changes = keep(report.changes(), change -> near.test(change) && shapes.contains(change.shape()));
        rows.tables = keep(report.tables(), onTable);
        rows.evidence = keep(report.evidence(), onTable);
        rows.logs = keep(report.logs(), log -> log.cluster().equals(finding.cluster()));
    }

    private void tables(Report report, Rows rows) {
        String name = address.apply("table");
        rows.findings = finding -> isInOpenCluster(finding.cluster());
        if (name.isEmpty()) {
            rows.tables = report.tables();
            return;
        }
        Predicate<Owned> onTable =
                row -> isInOpenCluster(row.cluster()) && row.table().toString().equals(name);
        rows.tables = keep(report.tables(), onTable);
        rows.queries = keep(report.queries(), onTable);
        rows.changes = keep(report.changes(), onTable);
        rows.evidence = keep(report.evidence(), onTable);
    }

    private void queries(Report report, Rows rows) {
        String shape = address.apply("shape");
        if (shape.isEmpty()) {
            rows.findings = finding -> true;
            rows.queries = report.queries();
            return;
        }
        Report near = Selection.ofCluster(report, address.apply("of"));
        rows.findings = finding ->
                isInOpenCluster(finding.cluster()) && finding.shapes().contains(shape);
        rows.queries = keep(near.queries(), query -> query.shape().equals(shape));
        rows.callers = keep(
                near.callers(),
                caller -> caller.queries().stream()
                        .anyMatch(query -> query.shape().equals(shape)));
        rows.changes = keep(near.changes(), change -> change.shape().equals(shape));
        rows.evidence = keep(near.evidence(), harm -> harm.shapes().contains(shape));
    }

    private void callers(Report report, Rows rows) {
        String role = address.apply("role");
        String client = address.apply("client");
        rows.callers = keep(
                report.callers(),
                caller -> isInOpenCluster(caller.cluster())
                        && (role.isEmpty() || caller.role().equals(role)));
        if (role.isEmpty() && client.isEmpty()) {
            return;
        }
        rows.findings = finding -> isInOpenCluster(finding.cluster());
        rows.changes = keep(report.changes(), change -> isInOpenCluster(change.cluster()));
        rows.queries = keep(
                report.queries(),
                query -> isInOpenCluster(query.cluster())
                        && (role.isEmpty()
                                ? query.clients().containsKey(client)
                                : query.byRole().containsKey(role)));
    }

    private boolean isInOpenCluster(String cluster) {
        String open = address.apply("of");
        return open.isEmpty() || open.equals(cluster);
    }

    /** The page of a finding or a client adds up the series of its queries, and so needs them all. */
    private Set<Series> charted(Report rows) {
        boolean addsUp = !(address.apply("finding") + address.apply("client")).isEmpty();
        int most = addsUp
                ? Integer.MAX_VALUE
                : MOST_STEPS / Math.max(1, rows.steps().size());
        Set<Series> charted = Sets.newIdentityHashSet();
        charted.add(rows.series());
        first(rows.queries(), most).forEach(query -> charted.add(query.series()));
        first(rows.callers(), most).forEach(caller -> charted.add(caller.series()));
        first(rows.tables(), address.apply("table").isEmpty() ? 0 : 1).forEach(table -> charted.add(table.series()));
        return charted;
    }

    /** The latest causes are sent whatever followed them, so that a flood of effects cannot hide what set it off. */
    private static List<TimelineEntry> latest(List<TimelineEntry> changes) {
        List<TimelineEntry> newestFirst = Lists.reverse(changes);
        Set<TimelineEntry> latest = new HashSet<>(first(newestFirst, LATEST_CHANGES));
        latest.addAll(first(keep(newestFirst, change -> CAUSES.contains(change.kind())), TOP_ROWS));
        return keep(changes, latest::contains);
    }

    private static <T> List<T> first(List<T> rows, int most) {
        return rows.subList(0, Math.min(most, rows.size()));
    }

    /** What a view draws. At first that is only the banners, which stand above every view. */
    private static final class Rows {
        Predicate<Finding> findings = finding -> false;
        List<Query> queries = List.of();
        List<TableLoad> tables = List.of();
        List<Caller> callers = List.of();
        List<TimelineEntry> changes = List.of();
        List<LoggedHarm> evidence = List.of();
        List<TopologyWindow> topologies = List.of();
        List<LogCoverage> logs = List.of();
        NodeCoverage nodeCoverage = NodeCoverage.NONE;
        List<BlindSpot> notEvaluated = List.of();
        List<Caveat> caveats;

        Rows(Report all) {
            caveats = Stream.concat(
                            all.caveats().stream().filter(Caveat::leads).limit(CAVEATS_IN_A_BANNER),
                            all.caveats().stream()
                                    .filter(caveat -> !caveat.leads())
                                    .limit(CAVEATS_IN_A_BANNER))
                    .toList();
        }

        Report toReport(Report all) {
            return new Report(
                    all.heading(),
                    all.hours(),
                    all.moments(),
                    all.steps(),
                    all.series(),
                    keep(all.findings(), findings),
                    keep(all.absent(), findings),
                    queries,
                    tables,
                    callers,
                    all.teams(),
                    changes,
                    evidence,
                    topologies,
                    logs,
                    nodeCoverage,
                    notEvaluated,
                    caveats,
                    all.listing(),
                    all.ownership());
        }
    }
}
