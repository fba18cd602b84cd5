package io.cqlens.core.redact;

import io.cqlens.core.cql.ColumnChange;
import io.cqlens.core.cql.Parsed;
import io.cqlens.core.cql.Relation;
import io.cqlens.core.cql.Term;
import io.cqlens.core.event.Clues;
import io.cqlens.core.event.Keys;
import io.cqlens.core.event.Statement;
import io.cqlens.core.schema.DataType;
import io.cqlens.core.schema.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the {@link Clues} in each execution of one statement, having worked out once which it can give. */
final class CluePlan {
    /** A write that adds more elements at once is no small one, and is judged by its size. */
    private static final int MAX_ADDED = 200;

    private record ViewPlan(Table view, KeyPlan keys) {}

    private final Parsed.Access access;
    private final Table table;
    private final boolean hashesWhere;
    private final boolean deletesRows;
    private final boolean readsFromBound;
    private final boolean conditional;
    private final List<CellPlan> growing = new ArrayList<>();
    private final List<Term> updatedMarkers = new ArrayList<>();
    private final List<ViewPlan> views = new ArrayList<>();

    private CluePlan(Parsed.Access access, Statement statement, Table table, List<Table> viewsOfTable) {
        this.access = access;
        this.table = table;
        List<String> clustering = table.clustering();
        deletesRows = !clustering.isEmpty()
                && statement.kind() == Statement.Kind.DELETE
                && statement.assignments().isEmpty();
        hashesWhere = statement.searches(table) || (deletesRows && leavesRangeTombstone(statement, clustering));
        readsFromBound = !clustering.isEmpty()
                && !statement.isWrite()
                && statement.restricts(clustering.get(0), Statement.Operator.ABOVE);
        conditional = !clustering.isEmpty() && statement.has(Statement.Trait.CONDITIONAL);
        if (access instanceof Parsed.Mutation mutation) {
            viewsOfTable.forEach(view -> views.add(new ViewPlan(view, new KeyPlan(access, view))));
            for (ColumnChange change :
                    mutation.verb() == Parsed.Verb.UPDATE ? mutation.changes() : List.<ColumnChange>of()) {
                CellPlan cell = CellPlan.of(change, table);
                DataType type = KeyRestriction.typeOf(cell.column(), table);
                if ((cell.action() == Statement.Action.ADD && type.isCollection())
                        || (cell.action() == Statement.Action.SET_ELEMENT
                                && type.name().equals("map"))) {
                    growing.add(cell);
                } else if (cell.action() == Statement.Action.SET && change.value() instanceof Term.Marker marker) {
                    updatedMarkers.add(marker);
                }
            }
        }
    }

    /** Null for a statement that never gives a clue. */
    static @Nullable CluePlan of(Parsed.Access access, Statement statement, Table table, List<Table> views) {
        var plan = new CluePlan(access, statement, table, views);
        return plan.hashesWhere
                        || plan.deletesRows
                        || plan.readsFromBound
                        || plan.conditional
                        || plan.growing.size() + plan.updatedMarkers.size() + plan.views.size() > 0
                ? plan
                : null;
    }

    /** A range that is open at one end covers the one before it, so such deletes leave one tombstone between them. */
    private static boolean leavesRangeTombstone(Statement delete, List<String> clustering) {
        return delete.uses(Statement.Operator.ABOVE) == delete.uses(Statement.Operator.BELOW)
                && !clustering.stream().allMatch(delete::pins)
                && (delete.pins(clustering.get(0)) || delete.uses(Statement.Operator.ABOVE));
    }

    Clues clues(Bindings bindings, Keys keys, Pseudonyms pseudonyms) {
        boolean bindsNull = false;
        for (int i = 0; i < updatedMarkers.size(); i++) {
            bindsNull |= bindings.valueOf(updatedMarkers.get(i)) == Value.Missing.NULL;
        }
        long[] prefixes = Clues.NONE.prefixes();
        boolean overDeletes = false;
        if (keys.partitions().length == 1) {
            long partition = keys.partitions()[0];
            byte[] deleted = readsFromBound ? pseudonyms.deletes.longDeleted(table, partition) : null;
            RowRange rows = deletesRows || conditional || deleted != null ? RowRange.of(access, table, bindings) : null;
            if (rows != null && deleted != null) {
                overDeletes = rows.holds(List.of(deleted), table);
            } else if (rows != null) {
                prefixes = prefixes(partition, rows, keys, pseudonyms);
                if (deletesRows) {
                    pseudonyms.deletes.add(table, partition, rows);
                }
            }
        }
        return new Clues(
                hashesWhere ? hashWhere(bindings, pseudonyms) : 0,
                prefixes,
                overDeletes,
                false,
                bindsNull,
                growing.isEmpty() || keys.partitions().length != 1 ? List.of() : additions(bindings, pseudonyms),
                views.isEmpty()
                        ? List.of()
                        : views.stream()
                                .map(plan -> new Clues.ViewWrite(
                                        plan.view(), plan.keys().keys(bindings, pseudonyms)))
                                .toList());
    }

    private long[] prefixes(long partition, RowRange rows, Keys keys, Pseudonyms pseudonyms) {
        if (!conditional && (keys.row() != 0 || rows.isBounded())) {
            return Clues.NONE.prefixes();
        }
        long[] all =
                new long[Math.min(rows.prefix().size() + 1, table.clustering().size())];
        all[0] = partition;
        for (int i = 1; i < all.length; i++) {
            all[i] = pseudonyms.extend(all[i - 1], rows.prefix().get(i - 1));
        }
        return conditional ? all : new long[] {all[all.length - 1]};
    }

    /** Of a search only the values after = count, since those would be the key of a table that serves it. */
    private long hashWhere(Bindings bindings, Pseudonyms pseudonyms) {
        long hash = 1;
        for (Relation relation : access.where()) {
            if (deletesRows || relation.comparison() == Relation.Comparison.EQUAL) {
                KeyRestriction restriction = KeyRestriction.of(relation, table);
                byte[] value = Encoder.encode(restriction.value(bindings), restriction.type());
                if (value == null) {
                    return 0;
                }
                hash = pseudonyms.extend(hash, value);
            }
        }
        return hash;
    }

    private List<Clues.Addition> additions(Bindings bindings, Pseudonyms pseudonyms) {
        List<Clues.Addition> added = new ArrayList<>();
        for (CellPlan cell : growing) {
            Value value = bindings.valueOf(cell.column(), cell.value());
            boolean list = cell.subscript() == null && cell.type().name().equals("list");
            if (list && (value == Value.Missing.UNKNOWN || value instanceof Value.Large)) {
                added.add(new Clues.Addition(cell.column(), 0));
            }
            for (byte[] element : elements(cell, value, bindings)) {
                if (element != null) {
                    added.add(new Clues.Addition(cell.column(), list ? 0 : pseudonyms.extend(1, element)));
                }
            }
        }
        return added;
    }

    /** The elements of a list or set, or the keys of a map. */
    private static List<byte @Nullable []> elements(CellPlan cell, Value value, Bindings bindings) {
        Term key = cell.subscript();
        if (key != null) {
            return value == Value.Missing.NULL
                    ? List.of()
                    : Collections.singletonList(Encoder.encode(bindings.valueOf(key), cell.subscriptType()));
        }
        byte[] bytes = Sizes.elements(value) > MAX_ADDED ? null : Encoder.encode(value, cell.type());
        List<byte @Nullable []> parts = bytes == null ? null : ValueParts.split(bytes, true);
        List<byte @Nullable []> elements = new ArrayList<>();
        for (int i = 0;
                parts != null && i < parts.size();
                i += cell.type().name().equals("map") ? 2 : 1) {
            elements.add(parts.get(i));
        }
        return elements;
    }
}
