package io.cqlens.sinks.dashboards;

import static io.cqlens.sinks.dashboards.SavedObjects.json;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.cqlens.sinks.dashboards.SavedObjects.Reference;
import io.cqlens.sinks.dashboards.Sources.Chart;
import io.cqlens.sinks.dashboards.Sources.Control;
import io.cqlens.sinks.dashboards.Sources.Dashboard;
import io.cqlens.sinks.dashboards.Sources.Panel;
import io.cqlens.sinks.dashboards.Sources.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Lays out one dashboard: the controls, the links to the others, then the rows of panels. */
final class DashboardObject {
    private static final int GRID_WIDTH = 48;
    private static final int LINKS_HEIGHT = 3;

    /** What {@link #attributes} refers to. */
    final List<Reference> references = new ArrayList<>();

    private final SavedObjects objects;
    private final Dashboard source;
    private final ArrayNode panels = JsonNodeFactory.instance.arrayNode();

    DashboardObject(SavedObjects objects, Dashboard source) {
        this.objects = objects;
        this.source = source;
    }

    /** Kibana keeps the nested parts of a dashboard as JSON inside strings. */
    ObjectNode attributes() {
        String options = json("""
                {"useMargins": true, "syncColors": false, "syncCursor": true, "syncTooltips": false,
                 "hidePanelTitles": false}
                """).toString();
        String search = json("""
                {"query": {"query": "", "language": "kuery"}, "filter": []}
                """).toString();
        return json(
                """
                {"title": %s, "description": %s, "version": 1, "timeRestore": true, "timeFrom": %s,
                 "timeTo": "now", "optionsJSON": %s, "panelsJSON": %s,
                 "refreshInterval": {"pause": true, "value": 60000},
                 "kibanaSavedObjectMeta": {"searchSourceJSON": %s}, "controlGroupInput": %s}
                """,
                objects.title(source.title()),
                source.description(),
                Objects.requireNonNullElse(source.from(), "now-7d/d"),
                options,
                panels(),
                search,
                controls());
    }

    private String panels() {
        String reference = "panel_" + nextId();
        references.add(new Reference("links", objects.id("links"), nextId() + ":" + reference));
        ObjectNode links = place("links", 0, 0, GRID_WIDTH, LINKS_HEIGHT).put("panelRefName", reference);
        links.withObjectProperty("embeddableConfig").put("hidePanelTitles", true);

        String interval = Objects.requireNonNullElse(source.interval(), "1h");
        int y = LINKS_HEIGHT;
        for (Row row : source.rows()) {
            int width = GRID_WIDTH / row.panels().size();
            for (int i = 0; i < row.panels().size(); i++) {
                Panel panel = row.panels().get(i);
                String view = Objects.requireNonNullElse(panel.view(), source.view());
                references.add(objects.toView(view, nextId() + ":" + Lens.VIEW_REFERENCE));
                ObjectNode chart = Lens.attributes(panel, interval, objects.toView(view, Lens.VIEW_REFERENCE));
                place("lens", i * width, y, width, row.height())
                        .put("title", panel.title())
                        .withObjectProperty("embeddableConfig")
                        .put("description", panel.description())
                        // A metric shows its label itself.
                        .put("hidePanelTitles", panel.chart() == Chart.METRIC)
                        .set("attributes", chart);
            }
            y += row.height();
        }
        return panels.toString();
    }

    private String nextId() {
        return "panel" + panels.size();
    }

    private ObjectNode place(String type, int x, int y, int width, int height) {
        ObjectNode panel = json("""
                {"type": %s, "panelIndex": %s, "gridData": {"x": %s, "y": %s, "w": %s, "h": %s, "i": %s},
                 "embeddableConfig": {"enhancements": {}}}
                """, type, nextId(), x, y, width, height, nextId());
        panels.add(panel);
        return panel;
    }

    private ObjectNode controls() {
        ObjectNode controls = json("{}");
        for (Control control : source.controls()) {
            String id = "control" + controls.size();
            controls.set(id, json("""
                    {"type": "optionsListControl", "order": %s, "grow": true, "width": "medium",
                     "explicitInput": {"id": %s, "fieldName": %s, "title": %s, "searchTechnique": "wildcard",
                                       "enhancements": {}}}
                    """, controls.size(), id, control.field(), control.label()));
            references.add(objects.toView(source.view(), "controlGroup_" + id + ":optionsListDataView"));
        }
        ObjectNode ignored = json("""
                {"ignoreFilters": false, "ignoreQuery": false, "ignoreTimerange": false, "ignoreValidations": false}
                """);
        return json("""
                {"chainingSystem": "HIERARCHICAL", "controlStyle": "oneLine", "showApplySelections": false,
                 "ignoreParentSettingsJSON": %s, "panelsJSON": %s}
                """, ignored.toString(), controls.toString());
    }
}
