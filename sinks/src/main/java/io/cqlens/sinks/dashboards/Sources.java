package io.cqlens.sinks.dashboards;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.google.common.io.Resources;
import java.net.URL;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** The files in {@code dashboards/}, which the build copies beside this class. */
final class Sources {
    private static final ObjectMapper YAML = YAMLMapper.builder()
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
            .build();

    record Index(Map<String, String> views, List<String> dashboards) {}

    /**
     * @param from where its period starts, in Kibana's date math, if not a week ago
     * @param interval the step of its charts over time, if not an hour
     */
    record Dashboard(
            String title,
            String description,
            String view,
            @Nullable String from,
            @Nullable String interval,
            List<Control> controls,
            List<Row> rows) {}

    record Control(String label, String field) {}

    /** Panels of equal width, side by side. */
    record Row(int height, List<Panel> panels) {}

    /**
     * One Lens chart.
     *
     * @param view the data view, if not the dashboard's
     * @param where a KQL filter
     */
    record Panel(
            String title,
            @JsonSetter(nulls = Nulls.AS_EMPTY) String description,
            Chart chart,
            @Nullable String view,
            @JsonSetter(nulls = Nulls.AS_EMPTY) String where,
            @JsonSetter(nulls = Nulls.AS_EMPTY) List<Group> by,
            List<Value> values) {}

    enum Chart {
        METRIC,
        TABLE,
        BAR,
        TIME,
        HEATMAP
    }

    /** The top terms of a field, ranked by the value whose label is {@code order}, or else by the first value. */
    record Group(
            String label, String field, int top, @Nullable String order, boolean ascending) {}

    /** A figure, where {@code op} is Lens's name for the operation. */
    record Value(
            String label, String op, String field, @Nullable Format format) {}

    enum Format {
        PERCENT,
        BYTES,
        MILLISECONDS,
        DATE
    }

    private Sources() {}

    static Index index() {
        return read("index", Index.class);
    }

    static Dashboard dashboard(String name) {
        return read(name, Dashboard.class);
    }

    private static <T> T read(String name, Class<T> type) {
        URL file = Resources.getResource(Sources.class, name + ".yaml");
        return Uncheck.get(() -> YAML.readValue(Resources.toByteArray(file), type));
    }
}
