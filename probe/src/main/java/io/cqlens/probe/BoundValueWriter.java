package io.cqlens.probe;

import io.cqlens.probe.ring.RecordBuffer;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.cassandra.cql3.CQLStatement;
import org.apache.cassandra.cql3.ColumnSpecification;
import org.apache.cassandra.schema.ColumnMetadata;
import org.apache.cassandra.schema.Schema;
import org.apache.cassandra.schema.TableMetadata;

/**
 * Adds a statement's bound values to a record. A large value of an ordinary column is added as its size, which is all
 * that the rules read of it. Keys, IN lists and JSON documents stay whole.
 */
final class BoundValueWriter {
    private static final int LARGE_BYTES = 1 << 10;

    /** The rules tell the elements that are added to a collection apart, so a collection is kept for longer. */
    private static final int LARGE_COLLECTION_BYTES = 64 << 10;

    private BoundValueWriter() {}

    static void write(CQLStatement statement, List<ByteBuffer> values, RecordBuffer record) {
        for (int i = 0; i < values.size(); i++) {
            ByteBuffer value = values.get(i);
            if (value == null || value.remaining() <= LARGE_BYTES || !wroteSize(statement, i, value, record)) {
                record.value(value);
            }
        }
    }

    private static boolean wroteSize(CQLStatement statement, int index, ByteBuffer value, RecordBuffer record) {
        List<ColumnSpecification> markers = statement.getBindVariables();
        ColumnSpecification marker = index < markers.size() ? markers.get(index) : null;
        if (marker == null || marker.ksName == null || marker.cfName == null) {
            return false;
        }
        TableMetadata table = Schema.instance.getTableMetadata(marker.ksName, marker.cfName);
        ColumnMetadata column = table == null ? null : table.getColumn(marker.name);
        boolean collection = marker.type.isCollection();
        if (column == null
                || column.isPrimaryKeyColumn()
                || (collection && value.remaining() <= LARGE_COLLECTION_BYTES)) {
            return false;
        }
        record.sizeOfValue(value.remaining(), collection ? value.getInt(value.position()) : 0);
        return true;
    }
}
