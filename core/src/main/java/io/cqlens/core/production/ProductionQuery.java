package io.cqlens.core.production;

import io.cqlens.core.schema.TableName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query shape as one result gives it for one cluster.
 *
 * @param table the table that the result files it under
 * @param text the shape, or {@code other} for the shapes past a table's cap
 * @param executions 0 for one that was only prepared
 * @param roles busiest first
 */
public record ProductionQuery(
        String cluster,
        TableName table,
        String shape,
        String text,
        long executions,
        @Nullable String team,
        List<String> roles) {}
