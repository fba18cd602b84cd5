package io.cqlens.report.html;

import com.google.common.collect.Iterables;
import io.cqlens.report.format.Json;
import io.cqlens.report.format.JsonReport;
import io.cqlens.report.model.Report;
import io.cqlens.report.model.Selection;
import java.io.IOException;
import java.io.StringWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.function.Failable;

/**
 * Writes the data of a saved page. That page has no server to ask, so it holds the answer for each choice of cluster
 * and team. The answers share most of their rows: each row is written once, and a list holds the positions of its rows.
 */
final class SavedViews {
    private final Map<String, Integer> positions = new LinkedHashMap<>();
    private final List<String> views = new ArrayList<>();

    private SavedViews() {}

    static void write(Report report, Writer out) throws IOException {
        var saved = new SavedViews();
        List<String> teams = Selection.teams(report);
        saved.addCluster("", report, teams);
        for (String cluster : report.clusters()) {
            Report part = Selection.ofCluster(report, cluster);
            // A cluster that sent no traffic is shown to every team, since nothing shows that a team does not use it.
            saved.addCluster(cluster, part, part.queries().isEmpty() ? teams : Selection.teams(part));
        }
        out.write("{\"views\":[" + String.join(",", saved.views));
        out.write("],\"rows\":[");
        out.write(String.join(",", saved.positions.keySet()));
        out.write("]}");
    }

    private void addCluster(String cluster, Report report, List<String> teams) {
        for (String team : Iterables.concat(List.of(""), teams)) {
            Report part = Selection.ofTeam(report, team);
            Json rows = JsonReport.forPage(part)
                    .replaceRows(row -> positions.computeIfAbsent(text(row), unused -> positions.size()));
            views.add(text(new Overview(part)
                    .toJson(teams, report.heading().team() == null)
                    .put("cluster", cluster)
                    .put("team", team)
                    .put("rows", rows)));
        }
    }

    private static String text(Json json) {
        var text = new StringWriter();
        Failable.run(() -> json.writeForPage(text));
        return text.toString();
    }
}
