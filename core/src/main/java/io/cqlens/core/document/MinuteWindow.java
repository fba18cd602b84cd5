package io.cqlens.core.document;

import io.cqlens.core.schema.TableName;
import io.cqlens.core.stored.Stored;
import java.util.List;
import java.util.Map;

/**
 * One minute of the queries that are filed under a table. The minutes of an hour add up to its {@link QueryWindow}s.
 *
 * @param minute its start
 */
@Stored(as = "MinuteWindow", value = "window table minute queries")
public record MinuteWindow(Window window, TableName table, long minute, List<Query> queries) implements Document {
    /** One shape's part, with the counts of a {@link QueryWindow}. */
    @Stored("shape executions pages failed cost time roles")
    public record Query(
            String shape,
            long executions,
            long pages,
            long failed,
            long cost,
            Timing time,
            Map<String, RoleLoad> roles) {}

    @Override
    public String subject() {
        return Ids.of("minute", table.keyspace(), table.table(), minute);
    }
}
