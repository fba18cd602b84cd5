package io.cqlens.analyzer.migration;

import io.cqlens.core.event.BatchType;
import io.cqlens.core.event.Cells;
import io.cqlens.core.event.Client;
import io.cqlens.core.event.Clues;
import io.cqlens.core.event.Consistency;
import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.Event;
import io.cqlens.core.event.EventBatch;
import io.cqlens.core.event.Keys;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Operation;
import io.cqlens.core.event.Outcome;
import io.cqlens.core.event.Placement;
import io.cqlens.core.event.Segment;
import io.cqlens.core.event.Shape;
import io.cqlens.core.event.Source;
import io.cqlens.core.event.Statement;
import io.cqlens.core.event.Write;
import io.cqlens.core.schema.Table;
import io.cqlens.core.wire.Definitions;
import io.cqlens.core.wire.Input;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Unpacks a batch of events. A shape, table or other repeated value is defined where it first occurs. */
final class Version1Batches {
    private static final Outcome[] OUTCOMES = Outcome.values();
    private static final BatchType[] BATCH_TYPES = BatchType.values();
    private static final Consistency[] LEVELS = Consistency.values();

    private final Input in;
    private final Dictionary<Shape> shapes;
    private final Dictionary<Table> tables;
    private final Dictionary<String> names;
    private final Dictionary<Cells> cells;
    private final Dictionary<List<String>> replicas;
    private long record;
    private long time;
    private long clockOffset;
    private @Nullable Consistency consistency;
    private int pageSize;

    Version1Batches(Input in) {
        this.in = in;
        shapes = new Dictionary<>(in, () -> Definitions.shape(in.blob()));
        tables = new Dictionary<>(in, () -> Version1Tables.decode(in.blob()));
        Dictionary<String> texts = new Dictionary<>(in, in::text);
        names = texts;
        cells = new Dictionary<>(in, () -> new Cells(in.list(texts::next), in.list(texts::next), in.list(texts::next)));
        replicas = new Dictionary<>(in, () -> in.list(texts::next));
    }

    EventBatch read() {
        return new EventBatch(
                new Source(in.text(), in.text(), in.oneOf(LogKind.values())),
                new Segment(in.fixed(), in.text()),
                in.fixed(),
                in.octet() == 0 ? null : new Placement(in.text(), in.text(), (int) in.signed()),
                in.list(this::event));
    }

    private Event event() {
        int flags = in.octet();
        Envelope envelope = envelope(flags);
        long literals = (flags & Flags.LITERALS) != 0 ? in.fixed() : 0;
        Shape shape = shapes.nextOrNull();
        if (shape == null) {
            return new Event(envelope, null, List.of(), literals);
        }
        Operation[] operations = new Operation[in.count()];
        for (int i = 0; i < operations.length; i++) {
            operations[i] = operation(shape);
        }
        return new Event(envelope, shape, List.of(operations), literals);
    }

    private Envelope envelope(int flags) {
        record += (flags & Flags.RECORD_STEP) != 0 ? in.signed() : 1;
        time += in.signed();
        boolean unusual = (flags & Flags.UNUSUAL) != 0;
        Outcome outcome = unusual ? in.oneOf(OUTCOMES) : Outcome.EXECUTED;
        String reason = unusual ? names.next() : "";
        int records = unusual ? in.below(Integer.MAX_VALUE) : 1;
        BatchType batchType = unusual ? in.oneOf(BATCH_TYPES) : BatchType.NONE;
        if ((flags & Flags.OPTIONS) != 0) {
            int level = in.below(LEVELS.length + 1);
            consistency = level == 0 ? null : LEVELS[level - 1];
            pageSize = (int) in.signed();
        }
        Client client = (flags & Flags.CLIENT) != 0 ? new Client(names.next(), names.next(), (int) in.signed()) : null;
        return new Envelope(
                record,
                records,
                time,
                outcome,
                reason,
                batchType,
                consistency,
                pageSize,
                (flags & Flags.LATER_PAGE) != 0,
                client,
                Envelope.NOT_TIMED,
                null);
    }

    private Operation operation(Shape shape) {
        int flags = in.octet();
        List<Statement> statements = shape.statements();
        Statement statement = statements.get(statements.size() == 1 ? 0 : in.below(statements.size()));
        Table table = tables.nextOrNull();
        int limit = (flags & Flags.LIMIT) != 0 ? (int) in.signed() : Operation.NO_LIMIT;
        Write write = (flags & Flags.WRITE) != 0 ? write((flags & Flags.TIMESTAMP) != 0) : null;
        return new Operation(statement, table, keys(flags), limit, write, Clues.NONE);
    }

    private Write write(boolean stamped) {
        Cells touched = cells.next();
        int ttl = (int) in.signed();
        int bytes = (int) in.signed();
        int largestValue = (int) in.signed();
        int largestCollection = (int) in.signed();
        if (stamped) {
            clockOffset += in.signed();
        }
        return new Write(
                touched,
                ttl,
                stamped ? time * 1000 + clockOffset : Write.NO_TIMESTAMP,
                bytes,
                largestValue,
                largestCollection);
    }

    private Keys keys(int flags) {
        boolean one = (flags & Flags.ONE_PARTITION) != 0;
        int partitionCount = one ? 1 : (int) in.signed();
        int rowCount = one ? 1 : (int) in.signed();
        long[] partitions = new long[one ? 1 : in.count()];
        for (int i = 0; i < partitions.length; i++) {
            partitions[i] = in.fixed();
        }
        long row = (flags & Flags.OWN_ROW) != 0 ? in.fixed() : 0;
        if ((flags & Flags.ROW_IS_PARTITION) != 0 && partitions.length == 1) {
            row = partitions[0];
        }
        return new Keys(
                partitions, partitionCount, rowCount, row, (flags & Flags.REPLICAS) != 0 ? replicas.next() : List.of());
    }
}
