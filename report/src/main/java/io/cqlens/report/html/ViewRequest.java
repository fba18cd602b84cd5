package io.cqlens.report.html;

import static io.cqlens.report.model.Selection.keep;

import io.cqlens.core.rules.topology.TopologyRules;
import io.cqlens.report.format.Json;
import io.cqlens.report.format.JsonReport;
import io.cqlens.report.model.Caveat;
import io.cqlens.report.model.Finding;
import io.cqlens.report.model.NodeCoverage;
import io.cqlens.report.model.Report;
import io.cqlens.report.model.Selection;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The view that a live page has open. It is sent the totals of the whole report, and only the rows that it draws.
 *
 * @param view its name in the address bar, which is empty for the overview
 * @param team empty for all teams
 * @param finding the id of the finding that is open in full, or empty
 * @param tableCluster the cluster of the table that is open in full, or empty
 */
public record ViewRequest(String view, String team, String finding, String tableCluster) {
    private static final int BUSIEST_QUERIES = 6;
    private static final int CAVEATS_IN_A_BANNER = 3;

    public void answer(Report all, Writer out) throws IOException {
        Report report = Selection.ofTeam(all, team);
        var overview = new Overview(report);
        Json rows = JsonReport.forPage(rows(report, overview));
        overview.toJson(Selection.teams(all)).put("rows", rows).writeForPage(out);
    }

    /** A finding or a table links to others of its cluster. The banners above it still speak of every cluster. */
    private Report rows(Report report, Overview overview) {
        Optional<String> detailCluster = detailCluster(report);
        Report near = Selection.ofCluster(report, detailCluster.orElse(""));
        boolean detail = detailCluster.isPresent();
        boolean coverage = view.equals("coverage");
        boolean topology = view.equals("topology");
        Predicate<Finding> drawn = switch (view) {
            case "findings" -> candidate -> detail || finding.isEmpty();
            case "tables", "queries" -> candidate -> true;
            case "topology" -> candidate -> TopologyRules.includes(candidate.rule());
            case "coverage" -> candidate -> false;
            default -> overview::shows;
        };
        return new Report(
                report.heading(),
                report.hours(),
                report.moments(),
                report.steps(),
                report.series(),
                keep(near.findings(), drawn),
                keep(near.absent(), drawn),
                detail || view.equals("queries")
                        ? near.queries()
                        : near.queries().stream().limit(BUSIEST_QUERIES).toList(),
                detail || view.equals("tables") ? near.tables() : List.of(),
                List.of(),
                report.teams(),
                List.of(),
                List.of(),
                topology ? report.topologies() : List.of(),
                detail || coverage ? near.logs() : List.of(),
                detail || coverage ? near.nodeCoverage() : NodeCoverage.NONE,
                coverage ? report.notEvaluated() : List.of(),
                coverage || topology ? report.caveats() : inBanners(report.caveats()),
                report.listing());
    }

    /** The cluster of the finding or table that is open in full. */
    private Optional<String> detailCluster(Report report) {
        if (view.equals("findings")) {
            return report.allFindings()
                    .filter(candidate -> candidate.id().equals(finding))
                    .map(Finding::cluster)
                    .findFirst();
        }
        return view.equals("tables") && !tableCluster.isEmpty() ? Optional.of(tableCluster) : Optional.empty();
    }

    private static List<Caveat> inBanners(List<Caveat> caveats) {
        return Stream.concat(
                        caveats.stream().filter(Caveat::leads).limit(CAVEATS_IN_A_BANNER),
                        caveats.stream().filter(caveat -> !caveat.leads()).limit(CAVEATS_IN_A_BANNER))
                .toList();
    }
}
