package io.cqlens.core.rules.statement;

import io.cqlens.core.event.Statement;
import io.cqlens.core.event.Statement.Operator;
import io.cqlens.core.event.Statement.Restriction;
import io.cqlens.core.event.Statement.Trait;
import io.cqlens.core.rules.advice.CqlText;
import io.cqlens.core.schema.Column;
import io.cqlens.core.schema.Index;
import io.cqlens.core.schema.Table;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How a SELECT finds its rows. */
final class ReadPath {
    /** SAI compares these by equality alone, and filters for a range. */
    private static final Set<String> UNORDERED_IN_SAI = Set.of("text", "varchar", "ascii", "boolean", "uuid");

    private ReadPath() {}

    /** Whether it is a SELECT that may have to ask every node, and is no token-range split, vector search or DSE Search query. */
    static boolean searchesRing(Statement statement, @Nullable Table table) {
        return statement.kind() == Statement.Kind.SELECT
                && !statement.has(Trait.VECTOR_SEARCH)
                && !statement.uses(Operator.TOKEN)
                && !statement.restricts("solr_query", Operator.EQ)
                && (table == null || !pinsAll(statement, table, Column.Role.PARTITION_KEY));
    }

    static boolean pinsAll(Statement statement, Table table, Column.Role role) {
        return table.names(role).stream().allMatch(statement::pins);
    }

    /** Such as "the WHERE clause does not give the partition key (id)". */
    static String missingKey(Statement statement, Table table) {
        List<String> open = table.partitionKey().stream()
                .filter(column -> !statement.pins(column))
                .toList();
        String key = "the partition key (" + CqlText.names(table.partitionKey()) + ")";
        return open.equals(table.partitionKey())
                ? "the WHERE clause does not give " + key
                : "the WHERE clause gives " + key + " without " + CqlText.names(open);
    }

    static List<Index> servingIndexes(Statement statement, Table table) {
        return table.indexes().stream()
                .filter(index -> statement.where().stream().anyMatch(restriction -> serves(index, restriction, table)))
                .toList();
    }

    private static boolean serves(Index index, Restriction restriction, Table table) {
        if (restriction.operator() == Operator.CUSTOM_INDEX) {
            return restriction.column().equals(index.name());
        }
        Column column = table.column(restriction.column());
        if (column == null || !column.name().equals(index.column())) {
            return false;
        }
        boolean rich = index.kind() == Index.IndexKind.SASI || index.kind() == Index.IndexKind.CUSTOM;
        return switch (restriction.operator()) {
            case EQ -> true;
            case CONTAINS -> index.target() == Index.Target.VALUES;
            case CONTAINS_KEY -> index.target() == Index.Target.KEYS;
            case ENTRY -> index.target() == Index.Target.ENTRIES;
            case ABOVE, BELOW ->
                rich
                        || (index.kind() == Index.IndexKind.SAI
                                && !UNORDERED_IN_SAI.contains(column.type().name()));
            case LIKE -> index.kind() != Index.IndexKind.LEGACY;
            default -> index.kind() == Index.IndexKind.CUSTOM;
        };
    }
}
