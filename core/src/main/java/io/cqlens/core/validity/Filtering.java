package io.cqlens.core.validity;

import io.cqlens.core.cql.Parsed;
import io.cqlens.core.cql.Relation;
import io.cqlens.core.cql.Relation.Comparison;
import io.cqlens.core.cql.Term;
import io.cqlens.core.rules.advice.CqlText;
import io.cqlens.core.schema.Column.Role;
import io.cqlens.core.schema.Index;
import io.cqlens.core.schema.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Tells whether a SELECT needs ALLOW FILTERING, and which indexes spare it that. */
public final class Filtering {
    private static final Set<String> TEXT = Set.of("text", "ascii");

    private Filtering() {}

    /** Whether a read that this index serves would be refused, or would scan the ring, with only the remaining ones. */
    public static boolean needs(Parsed.Select select, Table table, Index index, List<Index> remaining) {
        Predicate<String> onlyIndexOf = column -> column.equals(index.column())
                && remaining.stream().noneMatch(other -> other.column().equals(column));
        if (select.orderBy().stream().anyMatch(order -> order.nearest() != null && onlyIndexOf.test(order.column()))) {
            return true;
        }
        for (Relation relation : select.where()) {
            if (relation.comparison() == Comparison.EXPRESSION
                    && relation.columns().contains(index.name())) {
                return remaining.stream().noneMatch(other -> other.name().equals(index.name()));
            }
        }
        if (!select.where().stream()
                .allMatch(relation -> relation.columns().stream().allMatch(name -> table.column(name) != null))) {
            return false;
        }
        WhereClause where = new WhereClause(
                table,
                select.where().stream()
                        .filter(relation -> !(relation.left() instanceof Term.FunctionCall))
                        .toList());
        List<Relation> lost = where.on(Role.values()).stream()
                .filter(relation -> serves(index, relation, table) && !isServed(relation, table, remaining))
                .toList();
        if (lost.isEmpty()
                || !where.pinsPartition()
                || lost.stream().anyMatch(relation -> relation.comparison() == Comparison.LIKE)) {
            return !lost.isEmpty();
        }
        return !select.allowFiltering() && reason(where, table, remaining) != null;
    }

    /** Why every version asks for ALLOW FILTERING, or null if one does not. */
    static @Nullable String reason(WhereClause where, Table table, List<Index> indexes) {
        List<Relation> partition = where.on(Role.PARTITION_KEY);
        List<Relation> clustering = where.on(Role.CLUSTERING);
        List<Relation> others = where.onOtherColumns();
        // A custom index decides for itself what it serves, and may cover the whole row.
        if ((where.isOnToken() && !partition.isEmpty())
                || indexes.stream().anyMatch(index -> index.kind() == Index.IndexKind.CUSTOM)) {
            return null;
        }
        String pastPrefix = where.clusteringPastPrefix();
        if (where.on(Role.values()).stream().noneMatch(relation -> isServed(relation, table, indexes))) {
            if (!others.isEmpty()) {
                return unserved(others.get(0), table);
            }
            if (!where.pinsPartition() && !(partition.isEmpty() && clustering.isEmpty())) {
                return "the partition key (" + CqlText.names(table.partitionKey()) + ") lacks = or IN on "
                        + CqlText.names(where.unpinned(table.partitionKey()));
            }
            return pastPrefix == null ? null : where.describeGap(pastPrefix);
        }
        // With an index, Cassandra filters by whatever does not select the partition or a slice of it.
        List<Relation> filtered = new ArrayList<>(others);
        boolean searchesRing = !where.pinsPartition() && !where.isOnToken();
        if (searchesRing) {
            filtered.addAll(partition);
        }
        if (searchesRing || pastPrefix != null) {
            filtered.addAll(clustering);
        }
        // Version 4.0 takes any one column there, and version 5.0 any number of indexed ones.
        if (filtered.stream()
                        .map(relation -> relation.columns().get(0))
                        .distinct()
                        .count()
                < 2) {
            return null;
        }
        return filtered.stream()
                .filter(relation -> !isServed(relation, table, indexes))
                .findFirst()
                .map(relation -> "it searches by an index, and no index serves its restriction on "
                        + relation.columns().get(0))
                .orElse(null);
    }

    private static String unserved(Relation relation, Table table) {
        String column = relation.columns().get(0);
        return table.indexes().stream().anyMatch(index -> index.column().equals(column))
                ? "the index on " + column + " does not serve "
                        + relation.comparison().cql()
                : column + " is not in the primary key and has no index";
    }

    static boolean isServed(Relation relation, Table table, List<Index> indexes) {
        return indexes.stream().anyMatch(index -> serves(index, relation, table));
    }

    /** Whether it can on some server. An index without USING counts as SAI, which a 5.0 node can be set to make of it. */
    private static boolean serves(Index index, Relation relation, Table table) {
        if (!relation.columns().contains(index.column())) {
            return false;
        }
        if (index.kind() == Index.IndexKind.SASI || index.kind() == Index.IndexKind.CUSTOM) {
            return true;
        }
        if (relation.left() instanceof Term.Element) {
            return index.target() == Index.Target.ENTRIES;
        }
        return switch (relation.comparison()) {
            case CONTAINS -> index.target() == Index.Target.VALUES;
            case CONTAINS_KEY -> index.target() == Index.Target.KEYS;
            default ->
                !(WhereClause.isRange(relation)
                        && TEXT.contains(table.typeOf(index.column()).name()));
        };
    }
}
