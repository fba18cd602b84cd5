package io.cqlens.core.slice;

import io.cqlens.core.document.Ids;
import io.cqlens.core.document.ProbeCounts;
import io.cqlens.core.event.BatchType;
import io.cqlens.core.event.Consistency;
import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.Event;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Outcome;
import io.cqlens.core.event.ProbeFacts;
import io.cqlens.core.event.Shape;
import io.cqlens.core.skew.KeySample;
import io.cqlens.core.summary.Metric;
import io.cqlens.core.summary.ShapeCaller;
import io.cqlens.core.summary.ShapeTally;
import io.cqlens.core.summary.Tally;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Counts one shape's requests to one table within a slice. */
final class ShapeCounter {
    private static final Consistency[] LEVELS = Consistency.values();

    private final String id;
    private final Shape shape;
    private final String kind;
    private final long[] levels = new long[LEVELS.length];
    private final CallerCounter callers = new CallerCounter();
    private final KeySample.Builder sought = new KeySample.Builder();
    private final Set<BatchType> batchTypes = EnumSet.noneOf(BatchType.class);
    private final KeySample.Builder literals = new KeySample.Builder();
    private final TallyCounter withLiterals = new TallyCounter();
    private final Map<Metric, TallyCounter> metrics = new EnumMap<>(Metric.class);
    private final TallyCounter seen = new TallyCounter();
    private long executions;
    private long pages;
    private long failed;
    private long bytes;
    private long cost;
    private long probed;
    private long unprepared;
    private long rows;
    private long notApplied;

    /** The kind is empty for a batch that is filed under another of its tables. */
    ShapeCounter(Shape shape, String kind) {
        this.id = Ids.hex(shape.id());
        this.shape = shape;
        this.kind = kind;
    }

    String id() {
        return id;
    }

    void count(Metric metric, Envelope envelope) {
        metrics.computeIfAbsent(metric, unseen -> new TallyCounter()).add(envelope);
    }

    /** Returns how many roles and clients were new. */
    int audited(Envelope envelope) {
        count(Metric.WITH_CALLERS, envelope);
        boolean ran = envelope.outcome() == Outcome.EXECUTED || envelope.outcome() == Outcome.FAILED;
        return ran ? callers.add(envelope.client(), true) : 0;
    }

    void sentAs(BatchType type) {
        batchTypes.add(type);
    }

    void sought(long value) {
        sought.add(value, 1);
    }

    /** Adds its callers that were busy enough to make a key hot. */
    void addBusyCallers(Map<String, Long> requestsByName) {
        callers.forEachBusy((client, requests) ->
                requestsByName.merge(new ShapeCaller(id, client.address(), client.role()).name(), requests, Long::sum));
    }

    void failed(Envelope envelope) {
        failed++;
        seen.add(envelope);
    }

    void executed(Event event, LogKind log) {
        Envelope envelope = event.envelope();
        pages++;
        ProbeFacts probe = envelope.probe();
        if (probe != null) {
            probed++;
            unprepared += probe.unprepared() ? 1 : 0;
            rows += probe.rows();
            notApplied += probe.notApplied() ? 1 : 0;
        }
        seen.add(envelope);
        if (envelope.laterPage()) {
            return;
        }
        executions++;
        Consistency level = envelope.consistency();
        if (level != null) {
            levels[level.ordinal()]++;
        }
        if (event.literals() != 0) {
            literals.add(event.literals(), 1);
            withLiterals.add(envelope);
        }
        if (!event.operations().isEmpty()) {
            count(event.operations().get(0).write() == null ? Metric.READS : Metric.WRITES, envelope);
            if (log.holdsValues()) {
                count(Metric.WITH_VALUES, envelope);
            }
        }
    }

    void spent(long replicasTouched, long bytesWritten) {
        cost += replicasTouched;
        bytes += bytesWritten;
    }

    /** Adds its metrics to those of the table, and gives its own traffic. */
    ShapeTally report(SliceOrigin origin, Map<Metric, Tally> ofTable) {
        metrics.forEach((metric, counter) -> ofTable.merge(metric, counter.tally(origin, id), Tally::plus));
        Map<String, Long> consistency = new TreeMap<>();
        for (Consistency level : LEVELS) {
            if (levels[level.ordinal()] > 0) {
                consistency.put(level.name(), levels[level.ordinal()]);
            }
        }
        TallyCounter prepares = metrics.get(Metric.PREPARES);
        String text = "";
        for (BatchType type : batchTypes) {
            text = Shape.moreTelling(text, shape.textAs(type));
        }
        return new ShapeTally(
                text.isEmpty() ? shape.text() : text,
                kind,
                executions,
                pages,
                failed,
                prepares == null ? 0 : prepares.tally(origin, id).count(),
                bytes,
                cost,
                consistency,
                callers.callers(),
                literals.build(),
                withLiterals.tally(origin, id),
                sought.build(),
                seen.tally(origin, id),
                probed == 0 ? null : new ProbeCounts(probed, unprepared, rows, notApplied));
    }
}
