package io.cqlens.core.slice;

import static java.util.Objects.requireNonNullElse;

import io.cqlens.core.document.Ids;
import io.cqlens.core.document.Position;
import io.cqlens.core.event.Client;
import io.cqlens.core.event.ClientApp;
import io.cqlens.core.event.Clues;
import io.cqlens.core.event.DefinitionChange;
import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.Event;
import io.cqlens.core.event.Evidence;
import io.cqlens.core.event.Observation;
import io.cqlens.core.event.Operation;
import io.cqlens.core.event.Outcome;
import io.cqlens.core.event.Refusals;
import io.cqlens.core.event.Segment;
import io.cqlens.core.event.Shape;
import io.cqlens.core.event.Statement;
import io.cqlens.core.event.Write;
import io.cqlens.core.message.Slice;
import io.cqlens.core.schema.TableName;
import io.cqlens.core.skew.SeenRequest;
import io.cqlens.core.summary.Channel;
import io.cqlens.core.summary.Cost;
import io.cqlens.core.summary.EvidenceTally;
import io.cqlens.core.summary.KeyMinute;
import io.cqlens.core.summary.Metric;
import io.cqlens.core.summary.SchemaChange;
import io.cqlens.core.summary.TableSlice;
import io.cqlens.core.summary.TimeRange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.LongPredicate;

/** Everything that is counted for one slice. */
public final class SliceCounter {
    /** Requests are logged as they finish, so a slow one turns up after its minute has ended. */
    static final long STRAGGLER_MILLIS = 30_000;

    /** How many seconds its requests can span. */
    static final int SECONDS = (int) ((STRAGGLER_MILLIS + KeyMinute.MILLIS) / 1000);
    /** The end of the year 9999. A time past it, or before 1970, is damage, and could overflow the arithmetic of hours. */
    private static final long END_OF_TIME = 253_402_300_800_000L;

    /** The counters that one shape's events go to. */
    private static final class Route {
        final MinuteCounter minute;
        final List<TableCounter> tables = new ArrayList<>();
        final List<ShapeCounter> shapes = new ArrayList<>();
        final List<StatementCounter> statements = new ArrayList<>();

        /** The members of a conditional batch share its Paxos round, with or without a condition of their own. */
        boolean conditional;

        Route(MinuteCounter minute) {
            this.minute = minute;
        }
    }

    private final SliceOrigin origin;
    private final long first;
    private final long minute;
    private final MemoryBudget memory = new MemoryBudget();
    private final SourceCounter read;
    private final GroupCounter groups;
    private final NodePace pace;
    private final RecordOrder order = new RecordOrder();
    private final Map<Long, Route> routes = new HashMap<>();
    private final Map<TableName, TableCounter> tables = new HashMap<>();
    private long last;

    /**
     * Opens a slice.
     *
     * @param first the number of its first record
     * @param time that record's time
     * @param isNew tells from a group's key whether the node has not sent such a group lately
     */
    public SliceCounter(SliceOrigin origin, long first, long time, LongPredicate isNew) {
        this.origin = origin;
        this.first = first;
        minute = Math.floorDiv(time, KeyMinute.MILLIS) * KeyMinute.MILLIS;
        read = new SourceCounter(origin, minute);
        groups = new GroupCounter(origin, isNew);
        pace = new NodePace(minute);
    }

    static boolean isDated(Envelope envelope) {
        return envelope.time() >= 0 && envelope.time() < END_OF_TIME;
    }

    /** Where a slice ends depends on the log alone, so the same log gives the same slices however often it is read. */
    boolean takes(Segment segment, Envelope envelope) {
        long time = isDated(envelope) ? envelope.time() : minute;
        // An event must fall in the same minute in system.log and in debug.log, so that it can be counted once.
        long earliest = origin.source().kind().holdsRequests() ? minute - STRAGGLER_MILLIS : minute;
        return segment.id() == origin.segment().id()
                && time >= earliest
                && time < minute + KeyMinute.MILLIS
                && !envelope.startsSlice()
                && !memory.isSpent();
    }

    long first() {
        return first;
    }

    long minute() {
        return minute;
    }

    boolean hasNewGroups() {
        return groups.hasNew();
    }

    public void add(Event event, Admission admission) {
        Envelope envelope = event.envelope();
        Shape shape = event.shape();
        last = envelope.record();
        read.add(envelope, admission);
        if (!isDated(envelope) || admission == Admission.REPEATED) {
            return;
        }
        if (shape == null) {
            event.observations().forEach(observation -> observed(observation, envelope));
            return;
        }
        Route route = routes.get(shape.id());
        if (route == null) {
            route = route(shape);
            routes.put(shape.id(), route);
            memory.addShape(shape);
        }
        for (int i = 0; i < route.tables.size(); i++) {
            route.tables.get(i).touch(event.operations().size());
        }
        boolean executed = admission == Admission.COUNTED && envelope.outcome() == Outcome.EXECUTED;
        for (int i = 0; i < route.shapes.size(); i++) {
            ShapeCounter counter = route.shapes.get(i);
            counter.sentAs(envelope.batchType());
            if (origin.source().kind().holdsCallers()) {
                memory.addCallers(counter.audited(envelope));
            }
            if (executed) {
                counter.executed(event, origin.source().kind());
            }
        }
        changed(event, shape);
        time(envelope, route.minute, admission);
        if (executed && !envelope.laterPage()) {
            groups.add(event, false, operations(event, shape, route));
        } else if (envelope.outcome() == Outcome.PREPARED) {
            prepared(event, shape, route);
        } else if (!executed && admission != Admission.PAIRED) {
            if (admission == Admission.COUNTED && envelope.outcome() != Outcome.UNPARSED) {
                route.shapes.get(0).failed(envelope);
            }
            if (envelope.outcome() == Outcome.FAILED && !Refusals.includes(envelope.reason())) {
                for (Operation operation : event.operations()) {
                    counterOf(operation, shape, route).addFailed(operation, envelope);
                }
            }
            groups.add(event, admission == Admission.LATE, Cost.of(event, origin.placement()));
        }
    }

    private void time(Envelope envelope, MinuteCounter shape, Admission admission) {
        boolean succeeded = envelope.outcome() == Outcome.EXECUTED;
        if (succeeded) {
            shape.succeeded(envelope);
        } else if (envelope.outcome() == Outcome.FAILED || envelope.outcome() == Outcome.REJECTED) {
            shape.failed(envelope);
        }
        if (envelope.millis() == Envelope.IN_ORDER_OF_ENDING) {
            order.add(envelope, succeeded ? shape : null, admission == Admission.COUNTED);
        }
    }

    private void observed(Observation observation, Envelope envelope) {
        if (observation instanceof Evidence evidence) {
            var place = new Position(origin.source().node(), origin.file(), envelope.record());
            table(evidence.table())
                    .logged(EvidenceTally.of(evidence, origin.source().kind(), envelope.time(), place));
        } else if (observation instanceof Observation.OfTable reading
                && reading.table().holdsUserData()) {
            table(reading.table()).measured(reading.stats());
        } else if (observation instanceof ClientApp app) {
            read.connected(app);
        }
    }

    /** Counts each statement of a request for its table, and gives the replicas that they touched. */
    private long operations(Event event, Shape shape, Route route) {
        List<Operation> operations = event.operations();
        IdentityHashMap<TableCounter, Set<Long>> written = operations.size() > 1 ? new IdentityHashMap<>(4) : null;
        long total = 0;
        for (int i = 0; i < operations.size(); i++) {
            Operation operation = operations.get(i);
            StatementCounter counter = counterOf(operation, shape, route);
            Set<Long> partitions =
                    written == null ? null : written.computeIfAbsent(counter.owner(), table -> new HashSet<>());
            long cost = counter.add(operation, event.envelope(), origin, partitions);
            Write write = operation.write();
            route.shapes.get(0).spent(cost, write == null ? 0 : write.bytes());
            total += cost;
            for (Clues.ViewWrite view : operation.clues().viewWrites()) {
                table(view.view().name()).viewWritten(view, operation, shape, event.envelope());
            }
        }
        return total;
    }

    private StatementCounter counterOf(Operation operation, Shape shape, Route route) {
        for (int i = route.statements.size() - 1; i >= 0; i--) {
            if (route.statements.get(i).serves(operation)) {
                return route.statements.get(i);
            }
        }
        TableCounter table = table(operation.statement().table());
        StatementCounter counter = table.statement(operation, route.conditional, table.shape(shape, ""));
        route.statements.add(counter);
        return counter;
    }

    /** Both of a node's logs give their changes, since only an audit log names the client. */
    private void changed(Event event, Shape shape) {
        DefinitionChange change = event.change();
        if (change != null) {
            Envelope envelope = event.envelope();
            Client client = requireNonNullElse(envelope.client(), new Client("", "", 0));
            memory.addCallers(1);
            table(change.table())
                    .changed(new SchemaChange(
                            envelope.time(),
                            new Position(origin.source().node(), origin.file(), envelope.record()),
                            origin.source().kind(),
                            Ids.hex(shape.id()),
                            shape.text(),
                            change.text(),
                            change.ifNotExists(),
                            client.role(),
                            client.address()));
        }
    }

    private void prepared(Event event, Shape shape, Route route) {
        Envelope envelope = event.envelope();
        route.shapes.get(0).count(Metric.PREPARES, envelope);
        Client client = envelope.client();
        // Without a port, an application's many connections would look like one.
        if (client != null && client.port() != 0) {
            long connection = HexFormat.fromHexDigitsToLong(
                    Ids.of(origin.source().node(), client.address(), client.port(), shape.id(), event.literals()));
            table(shape.table())
                    .keys()
                    .on(Channel.PREPARES)
                    .add(
                            connection,
                            1,
                            new SeenRequest(envelope, route.shapes.get(0).id(), List.of()));
        }
    }

    private Route route(Shape shape) {
        Route route = new Route(table(shape.table()).minute(shape, pace));

        Statement.Kind kind = shape.statements().isEmpty()
                ? Statement.Kind.OTHER
                : shape.statements().get(0).kind();
        route.tables.add(table(shape.table()));
        route.shapes.add(table(shape.table())
                .shape(shape, shape.isBatch() ? "batch" : kind.name().toLowerCase(Locale.ROOT)));
        for (Statement statement : shape.statements()) {
            route.conditional |= statement.has(Statement.Trait.CONDITIONAL);
            ShapeCounter counter = table(statement.table()).shape(shape, "");
            if (!route.shapes.contains(counter)) {
                route.tables.add(table(statement.table()));
                route.shapes.add(counter);
            }
        }
        return route;
    }

    private TableCounter table(TableName name) {
        return tables.computeIfAbsent(name, unseen -> new TableCounter(name, memory));
    }

    /** @param counted the times for which it counts the node's traffic */
    public Slice revision(Slice.Stage stage, List<TimeRange> counted) {
        boolean onlyNew = stage == Slice.Stage.NEW_GROUPS;
        List<TableSlice> summaries = new ArrayList<>();
        for (TableCounter table : onlyNew ? List.<TableCounter>of() : tables.values()) {
            summaries.add(table.summary(origin, minute));
        }
        return new Slice(
                origin.source(),
                origin.segment(),
                first,
                last,
                stage,
                minute,
                origin.placement(),
                read.total(),
                counted,
                groups.groups(onlyNew),
                summaries);
    }
}
