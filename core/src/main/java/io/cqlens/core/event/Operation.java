package io.cqlens.core.event;

import io.cqlens.core.schema.Table;
import org.jspecify.annotations.Nullable;

/**
 * One statement of a request, with what may be told of its values.
 *
 * @param statement one of the shape's statements, the same instance
 * @param table the table's definition at the time, or null if the schema lacks it
 * @param limit a SELECT's LIMIT, or {@link #NO_LIMIT} or {@link #LIMIT_UNKNOWN}
 * @param write null for a read
 */
public record Operation(
        Statement statement,
        @Nullable Table table,
        Keys keys,
        int limit,
        @Nullable Write write,
        Clues clues) {
    public static final int NO_LIMIT = 0;
    public static final int LIMIT_UNKNOWN = -1;
}
