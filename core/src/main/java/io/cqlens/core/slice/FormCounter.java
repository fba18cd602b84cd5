package io.cqlens.core.slice;

import io.cqlens.core.event.Cells;
import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.Statement;
import io.cqlens.core.schema.Column;
import io.cqlens.core.schema.Table;
import io.cqlens.core.summary.FormTally;
import io.cqlens.core.summary.Metric;
import io.cqlens.core.summary.Tally;
import io.cqlens.core.summary.WriteForm;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Counts one kind of write within a slice. */
final class FormCounter {
    private final Cells cells;
    private final WriteForm form;
    private final long id;
    private final Set<Metric> metrics = EnumSet.noneOf(Metric.class);
    private final TallyCounter tally = new TallyCounter();
    private int minTtl = Integer.MAX_VALUE;
    private int maxTtl;

    FormCounter(
            String shape,
            Statement statement,
            boolean conditional,
            Table table,
            Cells cells,
            WriteForm.Expiry expiry,
            boolean valuesKnown) {
        this.cells = cells;
        List<String> written = cells.written().stream()
                .filter(name -> !onlyShrinks(statement, table, name))
                .toList();
        List<String> cleared = Stream.concat(
                        cells.nulled().stream(), cells.written().stream().filter(name -> !written.contains(name)))
                .distinct()
                .sorted()
                .toList();
        form = new WriteForm(
                shape,
                action(statement),
                conditional,
                regular(table, written),
                regular(table, cleared),
                regular(table, cells.unsure()),
                regular(table, changedInPart(statement)),
                expiry,
                statement.has(Statement.Trait.USING_TTL));
        id = form.id();
        boolean insert = form.action() == WriteForm.WriteKind.INSERT;
        boolean stores = statement.kind() != Statement.Kind.DELETE && (insert || !written.isEmpty());
        flag(Metric.INSERTS, insert && valuesKnown);
        flag(
                Metric.NULL_INSERTS,
                insert && valuesKnown && !regular(table, cells.nulled()).isEmpty());
        flag(Metric.PLAIN_UPDATES, form.action() == WriteForm.WriteKind.UPDATE && !form.conditional());
        flag(Metric.EXPIRING, stores && expiry == WriteForm.Expiry.EXPIRES);
        flag(Metric.PERMANENT, stores && expiry == WriteForm.Expiry.NEVER);
        flag(Metric.DELETES, statement.kind() == Statement.Kind.DELETE);
        flag(Metric.CONDITIONAL, statement.has(Statement.Trait.CONDITIONAL));
        flag(Metric.UPDATES, form.action() == WriteForm.WriteKind.UPDATE && valuesKnown);
        flag(
                insert ? Metric.COLLECTION_INSERTS : Metric.COLLECTION_OVERWRITES,
                stores && assignsCollection(statement, table, cells) && !(form.ownTtl() && form.renewsWholeRow(table)));
    }

    static WriteForm.Expiry expiry(int effectiveTtl) {
        if (effectiveTtl < 0) {
            return WriteForm.Expiry.UNKNOWN;
        }
        return effectiveTtl == 0 ? WriteForm.Expiry.NEVER : WriteForm.Expiry.EXPIRES;
    }

    boolean matches(Cells touched, WriteForm.Expiry expiry) {
        return form.expiry() == expiry && cells.equals(touched);
    }

    long id() {
        return id;
    }

    WriteForm form() {
        return form;
    }

    void add(Envelope envelope, int ttl) {
        tally.add(envelope);
        minTtl = Math.min(minTtl, ttl);
        maxTtl = Math.max(maxTtl, ttl);
    }

    /** Adds its metrics to those of the table, and gives its own count. */
    FormTally report(SliceOrigin origin, Map<Metric, Tally> ofTable) {
        Tally seen = tally.tally(origin, form.shape());
        metrics.forEach(metric -> ofTable.merge(metric, seen, Tally::plus));
        return new FormTally(form, seen, minTtl, maxTtl);
    }

    private void flag(Metric metric, boolean holds) {
        if (holds) {
            metrics.add(metric);
        }
    }

    private static WriteForm.WriteKind action(Statement statement) {
        if (statement.kind() == Statement.Kind.DELETE) {
            return statement.assignments().isEmpty()
                    ? WriteForm.WriteKind.DELETE_ROWS
                    : WriteForm.WriteKind.DELETE_CELLS;
        }
        return statement.kind() == Statement.Kind.INSERT ? WriteForm.WriteKind.INSERT : WriteForm.WriteKind.UPDATE;
    }

    private static List<String> regular(Table table, List<String> names) {
        List<String> regular = new ArrayList<>(names);
        regular.retainAll(table.names(Column.Role.REGULAR));
        return regular;
    }

    /** Taking elements from a collection writes only tombstones, which no TTL applies to. */
    private static boolean onlyShrinks(Statement statement, Table table, String name) {
        Column column = table.column(name);
        return statement.kind() != Statement.Kind.INSERT
                && column != null
                && !column.type().isCounter()
                && statement.assignments().stream()
                        .filter(assignment -> assignment.column().equals(name))
                        .allMatch(assignment -> assignment.action() == Statement.Action.SUBTRACT
                                || assignment.action() == Statement.Action.DELETE_ELEMENT);
    }

    private static List<String> changedInPart(Statement statement) {
        return statement.assignments().stream()
                .filter(assignment ->
                        assignment.action() != Statement.Action.SET && assignment.action() != Statement.Action.DELETE)
                .map(Statement.Assignment::column)
                .distinct()
                .toList();
    }

    private static boolean assignsCollection(Statement statement, Table table, Cells cells) {
        for (String name : cells.written()) {
            Column column = table.column(name);
            if (column != null
                    && column.type().isMultiCell()
                    && (statement.has(Statement.Trait.JSON)
                            || statement
                                    .assignments()
                                    .contains(new Statement.Assignment(name, Statement.Action.SET)))) {
                return true;
            }
        }
        return false;
    }
}
