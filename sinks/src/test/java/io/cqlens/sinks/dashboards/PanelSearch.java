package io.cqlens.sinks.dashboards;

import static io.cqlens.sinks.dashboards.Export.JSON;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The search that Lens makes for a saved panel, and the rows that it draws from the reply. */
final class PanelSearch {
    private static final Pattern KQL = Pattern.compile("([\\w.]+)(?: >= (\\d+)|: (?:(\\*)|\"(.+)\"|\\(([a-z_ ]+)\\)))");

    private final String where;
    private final JsonNode columns;
    private final List<String> buckets = new ArrayList<>();
    private final List<String> metrics = new ArrayList<>();

    PanelSearch(JsonNode panel) {
        JsonNode state = panel.at("/embeddableConfig/attributes/state");
        JsonNode layer =
                state.at("/datasourceStates/formBased/layers").elements().next();
        where = state.at("/query/query").asText();
        columns = layer.get("columns");
        for (JsonNode id : layer.get("columnOrder")) {
            (columns.get(id.asText()).get("isBucketed").asBoolean() ? buckets : metrics).add(id.asText());
        }
    }

    /** The request, under the filters that the dashboard's controls add. */
    ObjectNode request(List<JsonNode> filters) {
        ObjectNode request = JSON.createObjectNode().put("size", 0);
        ArrayNode all = request.withArray("/query/bool/filter").addAll(filters);
        if (!where.isEmpty()) {
            all.add(query(where));
        }
        ObjectNode level = request;
        for (String id : buckets) {
            level = level.withObject("/aggs/" + id);
            bucket(level, columns.get(id));
        }
        for (String id : metrics) {
            metric(level.withObject("/aggs/" + id), columns.get(id));
        }
        return request;
    }

    private void bucket(ObjectNode aggregation, JsonNode column) {
        JsonNode params = column.get("params");
        String field = column.get("sourceField").asText();
        switch (column.get("operationType").asText()) {
            case "date_histogram" ->
                aggregation
                        .putObject("date_histogram")
                        .put("field", field)
                        .put("min_doc_count", 1)
                        .put("format", "HH:mm")
                        .set("calendar_interval", params.get("interval"));
            case "terms" -> {
                String order = params.at("/orderBy/columnId").asText();
                aggregation
                        .putObject("terms")
                        .put("field", field)
                        .put("size", params.get("size").asInt())
                        .putObject("order")
                        .set(order, params.get("orderDirection"));
                metric(aggregation.withObject("/aggs/" + order), columns.get(order));
            }
            default -> throw new AssertionError("Unknown bucket " + column);
        }
    }

    private static void metric(ObjectNode aggregation, JsonNode column) {
        String field = column.get("sourceField").asText();
        String operation = column.get("operationType").asText();
        switch (operation) {
            case "sum", "max" -> aggregation.putObject(operation).put("field", field);
            case "unique_count" -> aggregation.putObject("cardinality").put("field", field);
            case "last_value" -> {
                aggregation.set("filter", query(column.at("/filter/query").asText()));
                ObjectNode latest = aggregation
                        .withObject("/aggs/latest/top_hits")
                        .put("size", 1)
                        .put("_source", false);
                latest.putArray("fields").add(field);
                latest.putObject("sort").put(column.at("/params/sortField").asText(), "desc");
            }
            default -> throw new AssertionError("Unknown metric " + column);
        }
    }

    /** Translates the few forms of KQL that the dashboards use, and fails on any other. */
    static JsonNode query(String kql) {
        Matcher form = KQL.matcher(kql);
        if (!form.matches()) {
            throw new AssertionError("Unknown KQL " + kql);
        }
        String field = form.group(1);
        if (form.group(2) != null) {
            return JSON.valueToTree(Map.of("range", Map.of(field, Map.of("gte", form.group(2)))));
        } else if (form.group(3) != null) {
            return JSON.valueToTree(Map.of("exists", Map.of("field", field)));
        }
        List<String> values = form.group(4) != null
                ? List.of(form.group(4))
                : List.of(form.group(5).split(" or "));
        return JSON.valueToTree(Map.of("terms", Map.of(field, values)));
    }

    /** A line for each innermost bucket: its keys, then its figures. */
    List<String> rows(JsonNode reply) {
        List<String> rows = new ArrayList<>();
        collect(reply.get("aggregations"), List.of(), rows);
        return rows;
    }

    private void collect(JsonNode node, List<String> keys, List<String> rows) {
        if (keys.size() == buckets.size()) {
            List<String> cells = new ArrayList<>(keys);
            metrics.forEach(id -> cells.add(cell(node.get(id))));
            rows.add(String.join(" | ", cells));
            return;
        }
        for (JsonNode bucket : node.get(buckets.get(keys.size())).get("buckets")) {
            List<String> deeper = new ArrayList<>(keys);
            deeper.add(bucket.path("key_as_string").asText(bucket.get("key").asText()));
            collect(bucket, deeper, rows);
        }
    }

    private static String cell(JsonNode metric) {
        if (metric.has("latest")) {
            return metric.findPath("fields")
                    .valueStream()
                    .map(values -> values.get(0).asText())
                    .findFirst()
                    .orElse("-");
        } else if (metric.has("value_as_string")) {
            return metric.get("value_as_string").asText();
        }
        return metric.get("value").isNull()
                ? "-"
                : BigDecimal.valueOf(metric.get("value").asDouble())
                        .setScale(2, RoundingMode.HALF_UP)
                        .stripTrailingZeros()
                        .toPlainString();
    }
}
