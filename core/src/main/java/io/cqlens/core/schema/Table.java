package io.cqlens.core.schema;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.cqlens.core.stored.Stored;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table or materialized view. It holds no comment or other free text, so it may leave the node.
 *
 * @param columns the partition key, then the clustering columns, each in key order, then the rest by name
 * @param keyspace null where the schema does not define the keyspace
 * @param compaction the compaction class without its package, or empty where it is not stated
 * @param base the name of the table that a view selects from; else empty
 * @param windowSeconds the window of time-window compaction; else 0
 */
@Stored("name columns indexes keyspace defaultTtl gcGraceSeconds compaction view base windowSeconds")
public record Table(
        TableName name,
        List<Column> columns,
        List<Index> indexes,
        @Nullable Keyspace keyspace,
        int defaultTtl,
        int gcGraceSeconds,
        String compaction,
        boolean view,
        String base,
        long windowSeconds) {
    public Table {
        base = requireNonNullElse(base, "");
    }

    public @Nullable Column column(String columnName) {
        for (Column column : columns) {
            if (column.name().equals(columnName)) {
                return column;
            }
        }
        return null;
    }

    /** Whether one of its columns, its indexes or the fields of its user types has this name. */
    public boolean mentions(String wanted) {
        for (Column column : columns) {
            if (column.name().equals(wanted) || column.type().hasField(wanted)) {
                return true;
            }
        }
        return indexes.stream().anyMatch(index -> index.name().equals(wanted));
    }

    public List<String> columnNames() {
        return columns.stream().map(Column::name).toList();
    }

    public List<String> names(Column.Role role) {
        List<String> names = new ArrayList<>();
        for (Column column : columns) {
            if (column.role() == role) {
                names.add(column.name());
            }
        }
        return names;
    }

    public List<String> partitionKey() {
        return names(Column.Role.PARTITION_KEY);
    }

    public List<String> clustering() {
        return names(Column.Role.CLUSTERING);
    }

    /** The primary key as people write it, such as {@code ((region, day), id)}. */
    public String describeKey() {
        List<String> parts = new ArrayList<>(clustering());
        parts.add(0, "(" + String.join(", ", partitionKey()) + ")");
        return "(" + String.join(", ", parts) + ")";
    }

    public List<String> primaryKey() {
        return columns.stream()
                .filter(column -> column.role().isKey())
                .map(Column::name)
                .toList();
    }

    /** The type of a column that the table is known to have. */
    public DataType typeOf(String columnName) {
        return requireNonNull(column(columnName)).type();
    }

    public boolean holdsCounters() {
        return columns.stream().anyMatch(column -> column.type().isCounter());
    }
}
