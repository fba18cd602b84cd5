package io.cqlens.core.validity;

import io.cqlens.core.cql.Relation;
import io.cqlens.core.cql.Relation.Comparison;
import io.cqlens.core.cql.Term;
import io.cqlens.core.rules.advice.CqlText;
import io.cqlens.core.schema.Column.Role;
import io.cqlens.core.schema.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The restrictions of a statement, sorted by the part that each column has in its table. */
final class WhereClause {
    private static final Set<Comparison> RANGES =
            EnumSet.of(Comparison.LESS, Comparison.AT_MOST, Comparison.GREATER, Comparison.AT_LEAST);

    /** Cassandra 6.0 and its relatives have these, each with rules of its own. */
    private static final Set<Comparison> NEWER = EnumSet.of(
            Comparison.NOT_EQUAL,
            Comparison.BETWEEN,
            Comparison.NOT_IN,
            Comparison.NOT_CONTAINS,
            Comparison.NOT_CONTAINS_KEY,
            Comparison.IS_NOT,
            Comparison.EXPRESSION);

    private final Table table;
    private final List<Relation> relations = new ArrayList<>();
    private boolean onToken;
    private boolean unusual;

    /** @throws Refusal for a relation that no statement may have */
    WhereClause(Table table, List<Relation> all) {
        this.table = table;
        for (Relation relation : all) {
            unusual |= NEWER.contains(relation.comparison());
            // Each kind of index has its own way with a tuple of columns.
            unusual |= relation.left() instanceof Term.Bracketed
                    && table.indexes().stream()
                            .anyMatch(index -> relation.columns().contains(index.column()));
            if (relation.comparison() == Comparison.EXPRESSION) {
                continue;
            }
            relation.columns().forEach(name -> Refusal.column(table, name));
            if (relation.left() instanceof Term.FunctionCall) {
                onToken = true;
                Refusal.when(
                        !relation.columns().equals(table.partitionKey()),
                        "Write token(" + CqlText.names(table.partitionKey()) + ")",
                        "token() takes the whole partition key of %s, in its order",
                        table.name());
            } else {
                relations.add(relation);
            }
        }
    }

    /** Whether it has a comparison whose rules differ between versions, so that only its names can be judged. */
    boolean isUnusual() {
        return unusual;
    }

    boolean isOnToken() {
        return onToken;
    }

    /** The relations whose first column has one of these roles, but for those on the token. */
    List<Relation> on(Role... roles) {
        return relations.stream()
                .filter(relation -> Arrays.asList(roles)
                        .contains(
                                Refusal.column(table, relation.columns().get(0)).role()))
                .toList();
    }

    List<Relation> onOtherColumns() {
        return on(Role.STATIC, Role.REGULAR);
    }

    /** Those of the columns that no = or IN holds to given values. */
    List<String> unpinned(List<String> columns) {
        return columns.stream()
                .filter(column -> relations.stream()
                        .noneMatch(
                                relation -> pins(relation) && relation.columns().contains(column)))
                .toList();
    }

    boolean pinsPartition() {
        return unpinned(table.partitionKey()).isEmpty();
    }

    /** The first restricted clustering column that a slice of a partition cannot serve, or null. */
    @Nullable
    String clusteringPastPrefix() {
        List<String> clustering = table.clustering();
        List<String> open = unpinned(clustering);
        int prefix = open.isEmpty() ? clustering.size() : clustering.indexOf(open.get(0));
        return on(Role.CLUSTERING).stream()
                .filter(relation -> clustering.indexOf(relation.columns().get(0)) > prefix
                        || !(pins(relation) || isRange(relation)))
                .map(relation -> relation.columns().get(0))
                .min(Comparator.comparing(clustering::indexOf))
                .orElse(null);
    }

    /** Why {@link #clusteringPastPrefix} is past it. */
    String describeGap(String column) {
        List<String> before =
                unpinned(table.clustering().subList(0, table.clustering().indexOf(column)));
        return before.isEmpty()
                ? "the clustering column " + column + " is not compared with =, IN or a range"
                : "the clustering column " + column + " is restricted, but " + before.get(0)
                        + " before it is not given with = or IN";
    }

    /** Refuses an equality beside another relation on the same column. */
    void checkRepeats() {
        for (Relation relation : relations) {
            boolean repeated = pins(relation)
                    && relation.left() instanceof Term.ColumnName
                    && relations.stream()
                                    .filter(other -> other.left().equals(relation.left()))
                                    .count()
                            > 1;
            Refusal.when(
                    repeated,
                    "Keep one of the relations, or use IN for several values",
                    "%s is compared with = or IN, and restricted again",
                    relation.columns().get(0));
        }
    }

    static boolean isRange(Relation relation) {
        return RANGES.contains(relation.comparison());
    }

    private static boolean pins(Relation relation) {
        return (relation.comparison() == Comparison.EQUAL || relation.comparison() == Comparison.IN)
                && !(relation.left() instanceof Term.Part);
    }
}
