package io.cqlens.core.slice;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import io.cqlens.core.event.Cells;
import io.cqlens.core.event.Clues;
import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.Keys;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Operation;
import io.cqlens.core.event.Placement;
import io.cqlens.core.event.Statement;
import io.cqlens.core.event.Write;
import io.cqlens.core.schema.Column;
import io.cqlens.core.schema.Table;
import io.cqlens.core.skew.SeenRequest;
import io.cqlens.core.summary.Channel;
import io.cqlens.core.summary.Cost;
import io.cqlens.core.summary.Metric;
import io.cqlens.core.summary.Traffic;
import io.cqlens.core.summary.WriteForm;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Counts one statement of one shape within a slice, having worked out once what its executions mean for the table. */
final class StatementCounter {
    private static final int MAX_FORMS = 256;

    private final Statement statement;
    private final @Nullable Table table;
    private final ShapeCounter shape;
    private final TableCounter owner;
    private final boolean userData;
    private final int replicas;
    private final boolean clustered;
    private final boolean pinsPartition;
    private final boolean pinsRows;
    private final boolean writesRows;
    private final boolean readsHead;
    private final boolean readsTail;
    private final boolean readsTtl;
    private final boolean conditional;
    private final Map<List<Object>, FormCounter> forms = new HashMap<>();
    private long lastSeen = Long.MIN_VALUE;
    private @Nullable FormCounter lastForm;

    StatementCounter(Operation operation, boolean conditional, ShapeCounter shape, TableCounter owner) {
        this.statement = operation.statement();
        this.table = operation.table();
        this.shape = shape;
        this.owner = owner;
        userData = statement.table().holdsUserData();
        replicas = Cost.replicasOf(table);
        List<String> clustering = table == null ? List.of() : table.clustering();
        clustered = !clustering.isEmpty();
        pinsPartition = table != null && Iterables.all(table.partitionKey(), statement::pins);
        pinsRows = Iterables.all(clustering, statement::pins);
        // A write of static columns alone names no clustering column.
        writesRows = clustered
                && statement.kind() != Statement.Kind.DELETE
                && (pinsRows
                        || statement.has(Statement.Trait.JSON)
                        || statement
                                .assignments()
                                .contains(new Statement.Assignment(clustering.get(0), Statement.Action.SET)));
        readsHead = table != null
                && clustered
                && startsAtLowestRow(statement, requireNonNull(table.column(clustering.get(0))));
        readsTail = clustered
                && !readsHead
                && statement.has(Statement.Trait.LIMIT)
                && !statement.pins(clustering.get(0))
                && !statement.restricts(clustering.get(0), Statement.Operator.ABOVE);
        readsTtl = statement.has(Statement.Trait.READS_TTL);
        this.conditional = conditional;
    }

    private static boolean startsAtLowestRow(Statement statement, Column first) {
        if (statement.pins(first.name()) || statement.restricts(first.name(), Statement.Operator.ABOVE)) {
            return false;
        }
        boolean descending = statement.has(Statement.Trait.ORDER_DESCENDING)
                || (first.descending() && !statement.has(Statement.Trait.ORDER_ASCENDING));
        return !descending || !statement.has(Statement.Trait.LIMIT);
    }

    /** Compares by identity: equal definitions from another instance only cost a second counter. */
    @SuppressWarnings("ReferenceEquality")
    boolean serves(Operation operation) {
        return operation.statement() == statement && operation.table() == table;
    }

    /**
     * Counts one execution, and gives the replicas that it touched.
     *
     * @param counted within a batch, the partitions of this table that earlier members wrote; else null
     */
    long add(Operation operation, Envelope envelope, SliceOrigin origin, @Nullable Set<Long> counted) {
        Keys keys = operation.keys();
        Write write = operation.write();
        lastSeen = Math.max(lastSeen, envelope.time());
        if (readsTtl) {
            shape.count(Metric.TTL_READS, envelope);
        }
        long cost = Cost.of(operation, replicas, envelope.consistency(), origin.placement());
        if (table == null || !userData) {
            return cost;
        }
        if (keys.partitions().length == 0) {
            owner.keys().unknown(write != null, Math.max(1, keys.partitionCount()));
            if (origin.source().kind() == LogKind.AUDIT && (write != null || pinsPartition)) {
                shape.count(write == null ? Metric.UNKEYED_READS : Metric.UNKEYED_WRITES, envelope);
            }
        } else if (counted == null && keys.partitions().length == 1) {
            route(keys, envelope, origin);
        }
        var request = new SeenRequest(envelope, shape.id(), keys.replicas());
        if (write == null) {
            read(operation, request);
        } else {
            wrote(table, keys, write, envelope, origin);
            countPartitions(keys, write, request, counted);
            countClues(operation, write, request);
        }
        return cost;
    }

    /** A request that timed out or failed on the replicas has still put its load on its keys. */
    void addFailed(Operation operation, Envelope envelope) {
        lastSeen = Math.max(lastSeen, envelope.time());
        var request = new SeenRequest(envelope, shape.id(), operation.keys().replicas());
        if (table == null || !userData) {
            return;
        }
        for (long partition : operation.keys().partitions()) {
            owner.keys()
                    .on(statement.isWrite() ? Channel.WRITES : Channel.READS)
                    .add(partition, 1, request);
            if (conditional) {
                owner.keys().on(Channel.CONDITIONAL).add(partition, 1, request);
            }
        }
        if (!statement.isWrite()) {
            countEnds(operation, request);
        }
    }

    private void route(Keys keys, Envelope envelope, SliceOrigin origin) {
        Placement placement = origin.placement();
        if (placement == null
                || placement.address().isEmpty()
                || keys.replicas().isEmpty()) {
            shape.count(Metric.UNROUTED, envelope);
            return;
        }
        shape.count(Metric.ROUTED, envelope);
        if (!keys.replicas().contains(placement.address())) {
            shape.count(Metric.MISROUTED, envelope);
        }
    }

    private void read(Operation operation, SeenRequest request) {
        Keys keys = operation.keys();
        for (long partition : keys.partitions()) {
            owner.keys().read(partition, request);
        }
        countEnds(operation, request);
        if (keys.row() != 0 && !readsTtl) {
            owner.rows().read(keys.row(), shape.id(), request.envelope().time());
        }
        if (operation.clues().where() != 0) {
            shape.sought(operation.clues().where());
        }
    }

    /** Counts a read that may have to pass over the dead rows at one end of its partitions. */
    private void countEnds(Operation operation, SeenRequest request) {
        for (long partition : operation.keys().partitions()) {
            if (readsHead || operation.clues().overDeletes()) {
                owner.keys().on(Channel.HEAD_READS).add(partition, 1, request);
            } else if (readsTail && operation.limit() > 0) {
                owner.keys().on(Channel.TAIL_READS).add(partition, operation.limit(), request);
            }
        }
    }

    private void countClues(Operation operation, Write write, SeenRequest request) {
        Clues clues = operation.clues();
        long[] partitions = operation.keys().partitions();
        if (clues.bindsNull() && !write.cells().written().isEmpty()) {
            shape.count(Metric.NULL_UPDATES, request.envelope());
        }
        if (clues.where() != 0 && partitions.length == 1) {
            owner.keys().on(Channel.RANGE_DELETES).add(partitions[0], 1, request, clues.where());
        }
        for (long prefix : clues.prefixes()) {
            owner.keys().touchedPrefix(prefix, conditional, request.envelope().time());
        }
        for (Clues.Addition addition : clues.additions()) {
            // A static column belongs to the partition.
            boolean ofRow = requireNonNull(requireNonNull(table).column(addition.column()))
                            .role()
                    == Column.Role.REGULAR;
            long holder = ofRow ? operation.keys().row() : partitions[0];
            if (holder != 0) {
                owner.keys()
                        .on(Channel.ELEMENTS)
                        .add(holder + addition.column().hashCode(), 1, request, addition.element());
            }
        }
    }

    private void wrote(Table definition, Keys keys, Write write, Envelope envelope, SliceOrigin origin) {
        boolean hasValues = origin.source().kind().holdsValues();
        boolean delete = statement.kind() == Statement.Kind.DELETE;
        int given = write.ttl() == Write.TTL_DEFAULT ? definition.defaultTtl() : write.ttl();
        int ttl = delete ? 0 : given;
        if (ttl == Write.TTL_UNKNOWN) {
            shape.count(Metric.UNKNOWN_TTLS, envelope);
        }
        WriteForm.Expiry expiry = FormCounter.expiry(ttl);
        FormCounter form = lastForm;
        if (form == null || !form.matches(write.cells(), expiry)) {
            form = formOf(definition, write.cells(), expiry, hasValues || keys.partitions().length > 0);
            lastForm = form;
        }
        form.add(envelope, ttl);
        if (keys.row() != 0) {
            long timestamp = write.timestamp() == Write.NO_TIMESTAMP ? envelope.time() * 1000 : write.timestamp();
            owner.rows().wrote(keys.row(), form.id(), timestamp, envelope.time(), ttl);
        } else if (delete) {
            shape.count(Metric.WIDE_DELETES, envelope);
        } else if (hasValues
                && statement.kind() == Statement.Kind.INSERT
                && keys.partitions().length > 0
                && writesRows
                && !(statement.has(Statement.Trait.JSON)
                        && form.form().written().isEmpty())) {
            shape.count(Metric.GENERATED_ROWS, envelope);
        }
    }

    /** A wide table has a form for every pattern of nulls. Past a cap, a write counts as one that may touch any column. */
    private FormCounter formOf(Table definition, Cells cells, WriteForm.Expiry expiry, boolean valuesKnown) {
        List<Object> exact = List.of(cells, expiry, valuesKnown);
        if (forms.containsKey(exact) || forms.isEmpty() || (forms.size() < MAX_FORMS && owner.takesForm(definition))) {
            return forms.computeIfAbsent(
                    exact,
                    unseen -> new FormCounter(
                            shape.id(), statement, conditional, definition, cells, expiry, valuesKnown));
        }
        return forms.computeIfAbsent(
                List.of(cells.nulled().isEmpty(), expiry),
                unseen -> new FormCounter(
                        shape.id(),
                        statement,
                        conditional,
                        definition,
                        new Cells(List.of(), cells.nulled(), definition.names(Column.Role.REGULAR)),
                        expiry,
                        valuesKnown));
    }

    private void countPartitions(Keys keys, Write write, SeenRequest request, @Nullable Set<Long> counted) {
        KeyCounter counter = owner.keys();
        for (long partition : keys.partitions()) {
            if (counted == null || counted.add(partition)) {
                counter.wrote(partition, request);
                if (conditional) {
                    counter.on(Channel.CONDITIONAL).add(partition, 1, request);
                }
            }
            if (writesRows) {
                counter.grew(partition, keys.row(), Math.max(1, write.bytes() / keys.partitions().length), request);
            } else if (clustered && pinsRows && statement.assignments().isEmpty()) {
                counter.on(Channel.ROW_DELETES).add(partition, Math.max(1, keys.rowCount()), request);
            }
        }
    }

    TableCounter owner() {
        return owner;
    }

    Collection<FormCounter> forms() {
        return forms.values();
    }

    /** Notes the columns that it selects under its shape's id, and gives the table's definition as it saw it. */
    Traffic report(Map<String, List<String>> selections) {
        if (table != null) {
            boolean all = statement.has(Statement.Trait.SELECTS_ALL);
            selections.put(shape.id(), all ? table.names(Column.Role.REGULAR) : statement.selected());
        }
        return new Traffic(table, lastSeen, Map.of(), Map.of(), Map.of(), Map.of(), List.of());
    }
}
