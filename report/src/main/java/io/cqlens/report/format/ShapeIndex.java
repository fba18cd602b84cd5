package io.cqlens.report.format;

import io.cqlens.report.model.Finding;
import io.cqlens.report.model.Query;
import io.cqlens.report.model.Report;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Finds the queries to show with a finding: its own, or for a table rule the heaviest of those behind it. */
public final class ShapeIndex {
    private static final int SHOWN = 3;

    private record Key(String cluster, String shape) {}

    private final Map<Key, Query> queries = new HashMap<>();

    public ShapeIndex(Report report) {
        report.queries().forEach(query -> queries.putIfAbsent(new Key(query.cluster(), query.shape()), query));
    }

    public List<String> queriesOf(Finding finding) {
        if (finding.query() != null) {
            return List.of(finding.query());
        }
        return queriesOf(finding.cluster(), finding.shapes());
    }

    List<String> queriesOf(String cluster, List<String> shapes) {
        return shapes.stream()
                .map(shape -> queries.get(new Key(cluster, shape)))
                .filter(Objects::nonNull)
                .sorted(Query.HEAVIEST_FIRST)
                .limit(SHOWN)
                .map(Query::query)
                .toList();
    }
}
