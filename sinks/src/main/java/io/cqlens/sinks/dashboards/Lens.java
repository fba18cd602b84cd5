package io.cqlens.sinks.dashboards;

import static io.cqlens.sinks.dashboards.SavedObjects.json;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.cqlens.sinks.dashboards.SavedObjects.Reference;
import io.cqlens.sinks.dashboards.Sources.Chart;
import io.cqlens.sinks.dashboards.Sources.Format;
import io.cqlens.sinks.dashboards.Sources.Group;
import io.cqlens.sinks.dashboards.Sources.Panel;
import io.cqlens.sinks.dashboards.Sources.Value;
import java.util.List;
import java.util.Map;

/** A panel as Lens saves it inside a dashboard: the columns that it asks Elasticsearch for, and a chart of them. */
final class Lens {
    /** A panel has one layer, which is called "layer". */
    static final String VIEW_REFERENCE = "indexpattern-datasource-layer-layer";

    private Lens() {}

    static ObjectNode attributes(Panel panel, String interval, Reference view) {
        ObjectNode columns = columns(panel, interval);
        ObjectNode chart = switch (panel.chart()) {
            case METRIC -> json("""
                    {"layerId": "layer", "layerType": "data", "metricAccessor": "value0"}
                    """);
            case TABLE -> table(panel, columns);
            case BAR, TIME -> bars(panel, columns);
            case HEATMAP -> json("""
                    {"layerId": "layer", "layerType": "data", "shape": "heatmap",
                     "xAccessor": "time", "yAccessor": "group0", "valueAccessor": "value0",
                     "legend": {"type": "heatmap_legend", "isVisible": true, "position": "right"},
                     "gridConfig": {"type": "heatmap_grid", "isCellLabelVisible": false,
                                    "isXAxisLabelVisible": true, "isYAxisLabelVisible": true,
                                    "isXAxisTitleVisible": false, "isYAxisTitleVisible": false}}
                    """);
        };
        String type = switch (panel.chart()) {
            case METRIC -> "lnsMetric";
            case TABLE -> "lnsDatatable";
            case BAR, TIME -> "lnsXY";
            case HEATMAP -> "lnsHeatmap";
        };
        return json("""
                {"title": "", "type": "lens", "references": [%s],
                 "state": {
                   "query": {"query": %s, "language": "kuery"},
                   "filters": [], "internalReferences": [], "adHocDataViews": {},
                   "datasourceStates": {"formBased": {"layers": {
                     "layer": {"sampling": 1, "columns": %s, "incompleteColumns": {}, "columnOrder": %s}}}},
                   "visualization": %s},
                 "visualizationType": %s}
                """, view, panel.where(), columns, ids(columns, ""), chart, type);
    }

    private static ObjectNode table(Panel panel, ObjectNode columns) {
        List<ObjectNode> shown = ids(columns, "").stream()
                .map(id -> json("""
                {"columnId": %s, "isTransposed": false, "isMetric": %s}
                """, id, id.startsWith("value")))
                .toList();
        // Nested groups come back cluster by cluster, so the rows need a sort of their own.
        Group last = panel.by().get(panel.by().size() - 1);
        return json("""
                {"layerId": "layer", "layerType": "data", "columns": %s, "sorting": {"columnId": %s, "direction": %s}}
                """, shown, rankedBy(panel, last), last.ascending() ? "asc" : "desc");
    }

    private static ObjectNode bars(Panel panel, ObjectNode columns) {
        boolean overTime = panel.chart() == Chart.TIME;
        String series = overTime ? "bar_stacked" : "bar_horizontal_stacked";
        ObjectNode layer = json("""
                {"layerId": "layer", "layerType": "data", "seriesType": %s, "xAccessor": %s}
                """, series, overTime ? "time" : "group0");
        if (overTime && !panel.by().isEmpty()) {
            layer.put("splitAccessor", "group0");
        }
        ids(columns, "value").forEach(layer.putArray("accessors")::add);
        return json("""
                {"preferredSeriesType": %s, "valueLabels": "hide", "legend": {"isVisible": %s, "position": "right"},
                 "layers": [%s]}
                """, series, overTime, layer);
    }

    /** The columns by id, in the order in which Lens nests them: group0, group1, time, value0, value1 and so on. */
    private static ObjectNode columns(Panel panel, String interval) {
        ObjectNode columns = json("{}");
        panel.by().forEach(group -> columns.set("group" + columns.size(), terms(panel, group)));
        if (panel.chart() == Chart.TIME || panel.chart() == Chart.HEATMAP) {
            // An interval finer than the documents, as Kibana's automatic one may be, would draw spikes over a short
            // period.
            columns.set("time", json("""
                    {"label": "Time", "customLabel": true, "operationType": "date_histogram",
                     "sourceField": "@timestamp", "dataType": "date", "scale": "interval", "isBucketed": true,
                     "params": {"interval": %s, "includeEmptyRows": true, "dropPartials": false}}
                    """, interval));
        }
        for (int i = 0; i < panel.values().size(); i++) {
            columns.set("value" + i, figure(panel.values().get(i)));
        }
        return columns;
    }

    private static List<String> ids(ObjectNode columns, String prefix) {
        return columns.propertyStream()
                .map(Map.Entry::getKey)
                .filter(id -> id.startsWith(prefix))
                .toList();
    }

    private static String rankedBy(Panel panel, Group group) {
        int index = group.order() == null
                ? 0
                : panel.values().stream().map(Value::label).toList().indexOf(group.order());
        if (index < 0) {
            throw new IllegalArgumentException(panel.title() + " has no value labelled " + group.order());
        }
        return "value" + index;
    }

    /** The accuracy mode asks each weekly index for more candidates, so that sums over several weeks are whole. */
    private static ObjectNode terms(Panel panel, Group group) {
        String direction = group.ascending() ? "asc" : "desc";
        return json("""
                {"label": %s, "customLabel": true, "operationType": "terms", "sourceField": %s,
                 "dataType": "string", "scale": "ordinal", "isBucketed": true,
                 "params": {"size": %s, "orderDirection": %s, "otherBucket": false, "missingBucket": false,
                            "accuracyMode": true, "orderBy": {"type": "column", "columnId": %s},
                            "includeIsRegex": false, "include": [], "excludeIsRegex": false, "exclude": [],
                            "parentFormat": {"id": "terms"}}}
                """, group.label(), group.field(), group.top(), direction, rankedBy(panel, group));
    }

    private static ObjectNode figure(Value value) {
        ObjectNode column = json("""
                {"label": %s, "customLabel": true, "operationType": %s, "sourceField": %s, "isBucketed": false}
                """, value.label(), value.op(), value.field());
        ObjectNode params = column.putObject("params");
        if (value.op().equals("last_value")) {
            params.put("sortField", "@timestamp").put("showArrayValues", true);
            return column.setAll(json("""
                    {"dataType": "string", "scale": "ordinal", "filter": {"query": %s, "language": "kuery"}}
                    """, value.field() + ": *"));
        }
        params.put("emptyAsNull", false);
        if (value.format() == Format.PERCENT) {
            format(params, "percent");
        } else if (value.format() == Format.BYTES) {
            format(params, "bytes");
        } else if (value.format() == Format.MILLISECONDS) {
            format(params, "duration").put("fromUnit", "milliseconds").put("toUnit", "humanizePrecise");
        }
        return column.put("dataType", value.format() == Format.DATE ? "date" : "number")
                .put("scale", "ratio");
    }

    private static ObjectNode format(ObjectNode params, String id) {
        return params.putObject("format").put("id", id).putObject("params").put("decimals", 0);
    }
}
