package io.cqlens.cli.output;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.Streams;
import com.google.common.collect.TreeRangeSet;
import io.cqlens.core.production.ProductionQuery;
import io.cqlens.core.production.ProductionTraffic;
import io.cqlens.core.production.TrafficSample;
import io.cqlens.core.schema.TableName;
import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what production sends from a JSON result of {@code analyze} or {@code report}. */
public final class TrafficFile {
    private static final long HOUR_SECONDS = 3_600;

    private final ResultFile file;
    private final JsonNode result;

    private TrafficFile(Path path) {
        file = new ResultFile(path, "traffic file", "make one with cqlens analyze LOG --format json --output FILE");
        result = file.read(Set.of("report", "queries", "logs", "outages"));
    }

    /** Null if there are no files. */
    public static @Nullable ProductionTraffic read(List<Path> files) {
        return files.isEmpty()
                ? null
                : new ProductionTraffic(files.stream()
                        .map(path -> new TrafficFile(path).sample())
                        .toList());
    }

    private TrafficSample sample() {
        String scope = result.path("report").path("scope").asText();
        if (!result.path("version").isInt()
                || scope.isEmpty()
                || !result.path("queries").isArray()) {
            throw file.refuse("is not a result of cqlens analyze or cqlens report");
        }
        if (!scope.equals("logs")) {
            throw file.refuse("is a result of cqlens " + (scope.equals("files") ? "lint" : "topology")
                    + ", which reads no traffic");
        }
        List<ProductionQuery> queries = rows("queries")
                // One that only ever failed may be left over from a drop that has been made.
                .filter(query -> query.path("executions").asLong()
                                + query.path("pages").asLong()
                                + query.path("prepares").asLong()
                        > 0)
                .map(this::query)
                .toList();
        if (queries.isEmpty()) {
            throw file.refuse("holds no query, so every drop would pass");
        }
        return new TrafficSample(
                queries,
                queries.stream()
                        .map(ProductionQuery::cluster)
                        .distinct()
                        .flatMap(cluster -> logs(cluster).stream())
                        .toList());
    }

    private ProductionQuery query(JsonNode query) {
        if (!query.path("shape").isTextual() || !query.path("query").isTextual()) {
            throw file.refuse("has a query without its shape or text");
        }
        return new ProductionQuery(
                query.path("cluster").asText(),
                new TableName(
                        query.path("keyspace").asText(), query.path("table").asText()),
                query.path("shape").asText(),
                query.path("query").asText(),
                query.path("executions").asLong(),
                query.path("team").textValue(),
                Streams.stream(query.path("roles")).map(JsonNode::asText).toList());
    }

    /** The period of a result is in whole hours or weeks, of which its logs may cover a small part. */
    private List<TrafficSample.Log> logs(String cluster) {
        Range<Long> period = span(result.path("report"), "from", "to", 0);
        if (period == null) {
            throw file.refuse("does not give its period");
        }
        List<TrafficSample.Log> logs = new ArrayList<>();
        for (JsonNode log : result.path("logs")) {
            // The last record's time is cut to the second.
            Range<Long> written = span(log, "first_seen", "last_seen", 1);
            if (written != null
                    && log.path("cluster").asText().equals(cluster)
                    && Set.of("probe", "fql", "audit").contains(log.path("kind").asText())) {
                RangeSet<Long> seconds = TreeRangeSet.create(List.of(written));
                rows("outages")
                        .filter(outage -> Stream.of("cluster", "node", "kind")
                                .allMatch(field -> outage.path(field).equals(log.path(field))))
                        .map(outage -> span(outage, "from", "to", 0))
                        .filter(Objects::nonNull)
                        .forEach(seconds::remove);
                logs.add(new TrafficSample.Log(
                        cluster,
                        log.path("node").asText(),
                        seconds.subRangeSet(period),
                        Math.max(1, log.path("hours").asLong()) * HOUR_SECONDS));
            }
        }
        return logs.isEmpty()
                ? List.of(new TrafficSample.Log(cluster, "", TreeRangeSet.create(List.of(period)), Long.MAX_VALUE))
                : logs;
    }

    private @Nullable Range<Long> span(JsonNode row, String from, String to, long extra) {
        if (!row.path(from).isTextual() || !row.path(to).isTextual()) {
            return null;
        }
        try {
            long start = Instant.parse(row.path(from).asText()).getEpochSecond();
            return Range.closedOpen(
                    start, Math.max(start, Instant.parse(row.path(to).asText()).getEpochSecond() + extra));
        } catch (DateTimeParseException e) {
            throw file.refuse("has a " + from + " or " + to + " that is not an ISO 8601 time");
        }
    }

    private Stream<JsonNode> rows(String list) {
        return Streams.stream(result.path(list));
    }
}
