package io.cqlens.core.document;

import static java.util.Objects.requireNonNullElse;

import io.cqlens.core.schema.TableName;
import io.cqlens.core.stored.Stored;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A query shape's traffic in one hour. Shapes past the cap share the shape id and query {@code other}.
 *
 * @param kind select, insert, update, delete, batch or other
 * @param executions successful requests, without the later pages of a read where the log shows pages
 * @param pages successful requests, every page counted
 * @param bytes the size of the values written
 * @param cost an estimate: executions times replicas touched
 * @param consistency executions by consistency level, where the log gives it
 * @param firstSeen when its first request began, or 0 if it was only prepared or version 0.1.0 stored it
 * @param probe null if the probe counted none of its requests
 */
@Stored(
        as = "QueryWindow",
        value =
                "window table shape query kind executions pages failed prepares bytes cost consistency callers firstSeen lastSeen time probe")
public record QueryWindow(
        Window window,
        TableName table,
        String shape,
        String query,
        String kind,
        long executions,
        long pages,
        long failed,
        long prepares,
        long bytes,
        long cost,
        Map<String, Long> consistency,
        Callers callers,
        long firstSeen,
        long lastSeen,
        Timing time,
        @Nullable ProbeCounts probe)
        implements Document {
    public QueryWindow {
        time = requireNonNullElse(time, Timing.NONE.of(pages));
    }

    /** The document that withdraws this one. It has no text, and readers ignore it. */
    public QueryWindow retract() {
        return new QueryWindow(
                window, table, shape, "", kind, 0, 0, 0, 0, 0, 0, Map.of(), Callers.NONE, 0, 0, Timing.NONE, null);
    }

    public boolean retracted() {
        return query.isEmpty();
    }

    @Override
    public String subject() {
        return Ids.of("query", table.keyspace(), table.table(), shape);
    }
}
