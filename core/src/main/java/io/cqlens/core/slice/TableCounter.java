package io.cqlens.core.slice;

import static java.util.Objects.requireNonNull;

import io.cqlens.core.document.Ids;
import io.cqlens.core.event.Clues;
import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.Operation;
import io.cqlens.core.event.Shape;
import io.cqlens.core.event.Statement;
import io.cqlens.core.event.TableStats;
import io.cqlens.core.schema.Table;
import io.cqlens.core.schema.TableName;
import io.cqlens.core.skew.SeenRequest;
import io.cqlens.core.summary.EvidenceTally;
import io.cqlens.core.summary.FormTally;
import io.cqlens.core.summary.KeyMinute;
import io.cqlens.core.summary.Metric;
import io.cqlens.core.summary.MinuteLoad;
import io.cqlens.core.summary.SchemaChange;
import io.cqlens.core.summary.ShapeMinute;
import io.cqlens.core.summary.ShapeTally;
import io.cqlens.core.summary.TableSlice;
import io.cqlens.core.summary.Tally;
import io.cqlens.core.summary.Tiers;
import io.cqlens.core.summary.Traffic;
import io.cqlens.core.summary.WriteForm;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Everything that one slice holds about one table. */
final class TableCounter {
    /** All writes to a view's rows count as one kind. */
    private static final WriteForm VIEW_ROW = new WriteForm(
            "",
            WriteForm.WriteKind.UPDATE,
            false,
            List.of(),
            List.of(),
            List.of(),
            List.of(),
            WriteForm.Expiry.UNKNOWN,
            false);

    private static final long VIEW_ROW_ID = VIEW_ROW.id();

    private final TableName name;
    private final Map<Long, ShapeCounter> shapes = new HashMap<>();
    private final List<StatementCounter> statements = new ArrayList<>();
    private final KeyCounter keys = new KeyCounter();
    private final RowSampler rows = new RowSampler();

    private final List<SchemaChange> changes = new ArrayList<>();
    private final Map<String, MinuteCounter> minutes = new HashMap<>();
    private final Map<String, EvidenceTally> evidence = new TreeMap<>();
    private final MemoryBudget memory;
    private @Nullable TableStats stats;
    private @Nullable Table view;
    private long viewSeen = Long.MIN_VALUE;
    private long seen;

    TableCounter(TableName name, MemoryBudget memory) {
        this.name = name;
        this.memory = memory;
    }

    /** Notes more statements, which may add to the samples until those are full. */
    void touch(int statementCount) {
        memory.addStatements(seen, statementCount);
        seen += statementCount;
    }

    boolean takesForm(Table definition) {
        return memory.takesForm(definition.columns().size());
    }

    ShapeCounter shape(Shape shape, String kind) {
        return shapes.computeIfAbsent(shape.id(), id -> new ShapeCounter(shape, kind));
    }

    StatementCounter statement(Operation operation, boolean conditional, ShapeCounter shape) {
        StatementCounter counter = new StatementCounter(operation, conditional, shape, this);
        statements.add(counter);
        return counter;
    }

    /** For a shape that is filed under this table. */
    MinuteCounter minute(Shape shape, NodePace pace) {
        return minutes.computeIfAbsent(Ids.hex(shape.id()), id -> new MinuteCounter(pace));
    }

    void logged(EvidenceTally event) {
        evidence.merge(event.id(), event, EvidenceTally::plus);
    }

    void measured(TableStats reading) {
        stats = stats == null ? reading : stats.max(reading);
    }

    void changed(SchemaChange change) {
        changes.add(change);
    }

    /** Counts a write to the base table of this view. The row is the base table's, which stays when the view's key changes. */
    void viewWritten(Clues.ViewWrite write, Operation base, Shape shape, Envelope envelope) {
        view = write.view();
        viewSeen = Math.max(viewSeen, envelope.time());
        ShapeCounter counter = shape(shape, "");
        boolean delete = base.statement().kind() == Statement.Kind.DELETE;
        counter.count(delete ? Metric.DELETES : Metric.VIEW_WRITES, envelope);
        if (!delete && write.keys().partitions().length == 1) {
            keys.wrote(
                    write.keys().partitions()[0],
                    new SeenRequest(envelope, counter.id(), write.keys().replicas()));
            if (base.keys().row() != 0) {
                rows.wrote(base.keys().row(), VIEW_ROW_ID, envelope.time() * 1000, envelope.time(), 0);
            }
        }
    }

    KeyCounter keys() {
        return keys;
    }

    RowSampler rows() {
        return rows;
    }

    TableSlice summary(SliceOrigin origin, long minute) {
        Map<Metric, Tally> metrics = new EnumMap<>(Metric.class);
        Map<String, ShapeTally> tallies = new HashMap<>();
        shapes.values().forEach(shape -> tallies.put(shape.id(), shape.report(origin, metrics)));
        List<Traffic> parts = new ArrayList<>();
        Map<String, List<String>> selections = new HashMap<>();
        Map<Long, WriteForm> forms = new HashMap<>(Map.of(VIEW_ROW_ID, VIEW_ROW));
        Map<String, FormTally> formTallies = new HashMap<>();
        for (StatementCounter statement : statements) {
            parts.add(statement.report(selections));
            for (FormCounter form : statement.forms()) {
                forms.put(form.id(), form.form());
                formTallies.merge(Long.toString(form.id()), form.report(origin, metrics), FormTally::plus);
            }
        }
        Map<String, Long> callers = new HashMap<>();
        shapes.values().forEach(shape -> shape.addBusyCallers(callers));
        KeyMinute busiest = keys.minute(minute, origin, name.holdsUserData() ? KeyMinute.rank(callers) : Map.of());
        parts.add(new Traffic(
                view,
                viewSeen,
                metrics,
                Tiers.rank(tallies, ShapeTally::records),
                Tiers.rank(formTallies, form -> form.tally().count()),
                busiest.scopes().isEmpty() ? Map.of() : keys.partitions(origin),
                changes));
        return new TableSlice(name, Traffic.sum(parts), busiest.with(load(tallies)), rows.sample(forms, selections));
    }

    private MinuteLoad load(Map<String, ShapeTally> tallies) {
        Map<String, ShapeMinute> queries = new TreeMap<>();
        minutes.forEach((id, counter) -> {
            ShapeTally counts = requireNonNull(tallies.get(id));
            if (!counter.isEmpty()) {
                queries.put(Tiers.key(id, counts.records()), counter.total(counts));
            }
        });
        return new MinuteLoad(new MinuteLoad.Queries(queries), new TreeMap<>(evidence), stats);
    }
}
