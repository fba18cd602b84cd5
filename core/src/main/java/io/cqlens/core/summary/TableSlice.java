package io.cqlens.core.summary;

import io.cqlens.core.schema.TableName;
import io.cqlens.core.stored.Stored;
import java.util.Map;

/** What the table rules and the list of queries need of one table's requests in one slice. */
@Stored("table traffic keys rows")
public record TableSlice(TableName table, Traffic traffic, KeyMinute keys, RowSample rows) {
    public static TableSlice empty(TableName table, long minute) {
        return new TableSlice(
                table, Traffic.NONE, new KeyMinute(minute, Map.of(), Map.of(), MinuteLoad.NONE), RowSample.NONE);
    }
}
