package io.cqlens.sinks.dashboards;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SavedObjectsTest {
    private final Export export = Export.withPrefix("cqlens");
    private final List<JsonNode> dashboards = export.ofType("dashboard");

    @Test
    void everyDashboardLinksToAll() {
        assertThat(dashboards).hasSize(8).allSatisfy(dashboard -> {
            JsonNode panel = Export.panels(dashboard).get(0);
            JsonNode bar = export.follow(
                    dashboard,
                    panel.get("panelIndex").asText() + ":"
                            + panel.get("panelRefName").asText());
            assertThat(bar.at("/attributes/links"))
                    .extracting(link ->
                            export.follow(bar, link.get("destinationRefName").asText()))
                    .containsExactlyElementsOf(dashboards);
        });
    }

    @Test
    void idsAreUniqueAndEveryControlHasItsDataView() {
        assertThat(export.objects()).extracting(object -> object.get("id")).doesNotHaveDuplicates();
        for (JsonNode dashboard : dashboards) {
            assertThat(dashboard.get("references").findValuesAsText("name")).doesNotHaveDuplicates();
            assertThat(Export.controls(dashboard).properties()).isNotEmpty().allSatisfy(control -> {
                JsonNode view = export.follow(dashboard, "controlGroup_" + control.getKey() + ":optionsListDataView");
                assertThat(view.at("/attributes/timeFieldName").asText()).isEqualTo("@timestamp");
            });
        }
    }

    @Test
    void panelsFillTheGridWithoutOverlap() {
        for (JsonNode dashboard : dashboards) {
            Set<Integer> cells = new HashSet<>();
            for (JsonNode panel : Export.panels(dashboard)) {
                JsonNode box = panel.get("gridData");
                assertThat(box.get("i")).isEqualTo(panel.get("panelIndex"));
                int width = box.get("w").asInt();
                for (int i = 0; i < width * box.get("h").asInt(); i++) {
                    int cell = (box.get("y").asInt() + i / width) * 48
                            + box.get("x").asInt()
                            + i % width;
                    assertThat(cells.add(cell)).isTrue();
                }
            }
            assertThat(cells).allMatch(cell -> cell < cells.size());
        }
    }

    @Test
    void eachChartShowsExactlyTheColumnsOfItsLayer() {
        for (JsonNode dashboard : dashboards) {
            for (JsonNode panel : Export.lensPanels(dashboard)) {
                JsonNode state = panel.at("/embeddableConfig/attributes/state");
                JsonNode chart = state.get("visualization");
                JsonNode layer = state.at("/datasourceStates/formBased/layers/"
                        + chart.findValue("layerId").asText());
                List<JsonNode> shown = new ArrayList<>();
                for (String key : List.of(
                        "columnId", "metricAccessor", "valueAccessor", "xAccessor", "yAccessor", "splitAccessor")) {
                    shown.addAll(chart.findValues(key));
                }
                chart.findPath("accessors").forEach(shown::add);
                assertThat(layer.get("columnOrder"))
                        .as(panel.get("title").asText())
                        .isNotEmpty()
                        .hasSameElementsAs(shown);
            }
        }
    }
}
