package io.cqlens.core.redact;

import com.google.common.collect.Iterables;
import io.cqlens.core.cql.Abridgement;
import io.cqlens.core.cql.CqlException;
import io.cqlens.core.cql.Parsed;
import io.cqlens.core.cql.ParserLimits;
import io.cqlens.core.event.BatchType;
import io.cqlens.core.event.DefinitionChange;
import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.Event;
import io.cqlens.core.event.Operation;
import io.cqlens.core.event.Outcome;
import io.cqlens.core.event.Refusals;
import io.cqlens.core.event.Shape;
import io.cqlens.core.schema.Schema;
import io.cqlens.core.topology.ReplicaMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns the requests of one log, in order, into events. It is not thread-safe.
 *
 * <p>Equal shapes, statements, tables and cells are the same instance from one event to the next, until several
 * thousand shapes have been seen and the caches start afresh.
 */
public final class Redactor {
    private static final String NAMES_NOT_IN_SCHEMA = "names-not-in-schema";

    private final Plans plans;
    private final Pseudonyms pseudonyms;

    public Redactor(Secret secret, Schema schema) {
        this.plans = new Plans(secret, schema);
        this.pseudonyms = new Pseudonyms(secret);
    }

    /** Replaces the schema, and with it whatever logged DDL has changed. */
    public void useSchema(Schema schema) {
        plans.useSchema(schema);
    }

    public void useReplicas(@Nullable ReplicaMap ring) {
        pseudonyms.ring = ring;
    }

    public void watchKeys(KeyListener listener) {
        pseudonyms.listener = listener;
    }

    /** Text that is not understood gives an event with no shape, never an exception. */
    public Event redact(Request request) {
        Envelope envelope = request.envelope();
        if (request.message() != null) {
            return Event.observed(envelope, EvidenceReader.read(request.message(), plans.catalog(), pseudonyms));
        }
        if (request.queries().isEmpty()) {
            return Event.observed(envelope, request.observations());
        }
        plans.trim();
        String keyspace = request.keyspace() == null ? "" : request.keyspace();
        try {
            return request.queries().size() == 1 ? single(request, keyspace) : batch(request, keyspace);
        } catch (CqlException e) {
            boolean executed = envelope.outcome() == Outcome.EXECUTED;
            Envelope unparsed = executed ? envelope.withOutcome(Outcome.UNPARSED, e.reason()) : envelope;
            return e.reason().equals(CqlException.TOO_LARGE)
                    ? abridged(request, unparsed, keyspace)
                    : withoutShape(unparsed);
        }
    }

    /** A request that is too long to parse is evidence for the rules about size, so its first part stands in for it. */
    private Event abridged(Request request, Envelope unparsed, String keyspace) {
        Request.Cql query = request.queries().get(0);
        if (request.queries().size() > 1 || query.text().length > ParserLimits.STATEMENT_BYTES) {
            return withoutShape(unparsed);
        }
        var shorter = new Request.Cql(
                Abridgement.of(query.text()), query.values(), query.valuesAppended(), true, query.sizesOnly());
        try {
            return single(request.with(unparsed, List.of(shorter)), keyspace);
        } catch (CqlException e) {
            return withoutShape(unparsed);
        }
    }

    private Event single(Request request, String keyspace) {
        Envelope envelope = request.envelope();
        Request.Cql query = request.queries().get(0);
        Plans.Match match = plans.find(query, keyspace);
        Plan plan = match.plan();
        if (!mayShow(plan, query, envelope)) {
            return withheld(plan, envelope);
        }
        Shape shape = plan.shape();
        DefinitionChange change = null;
        if (plan.batchType() != BatchType.NONE) {
            envelope = envelope.withBatchType(plan.batchType());
        } else if (plan.steps().isEmpty() && envelope.outcome() == Outcome.EXECUTED && !query.unconfirmed()) {
            // DDL that may have failed must not teach the schema its names.
            change = plans.apply(match, keyspace);
        } else if (!plan.steps().isEmpty() && envelope.batchType() != BatchType.NONE) {
            shape = batchShape(plan.members());
        }
        List<Operation> operations = new ArrayList<>(plan.steps().size());
        run(match, query, request.timestamp(), operations);
        markShadows(request, keyspace, operations);
        return new Event(envelope, shape, operations, match.literals(), change, List.of());
    }

    private Event batch(Request request, String keyspace) {
        List<Operation> operations = new ArrayList<>(request.queries().size());
        List<InternPool.PooledStatement> members =
                new ArrayList<>(request.queries().size());
        long literals = 0;
        for (Request.Cql query : request.queries()) {
            Plans.Match match = plans.find(query, keyspace);
            if (!mayShow(match.plan(), query, request.envelope())) {
                return withheld(match.plan(), request.envelope());
            }
            run(match, query, request.timestamp(), operations);
            for (InternPool.PooledStatement member : match.plan().members()) {
                members.add(member);
            }
            literals = Math.max(literals, match.literals());
        }
        Shape shape = batchShape(members);
        markShadows(request, keyspace, operations);
        return new Event(request.envelope(), shape, operations, literals);
    }

    /** Few batches both delete and write, so those few have their values looked up a second time. */
    private void markShadows(Request request, String keyspace, List<Operation> operations) {
        if (operations.size() < 2
                || !Iterables.any(operations, Shadows::isDelete)
                || Iterables.all(operations, Shadows::isDelete)) {
            return;
        }
        List<Shadows.BatchMember> members = new ArrayList<>();
        for (Request.Cql query : request.queries()) {
            Plans.Match match = plans.find(query, keyspace);
            Bindings bindings = bindings(match.detached(), query);
            match.plan().steps().forEach(step -> members.add(step.asMember(bindings)));
        }
        Shadows.mark(operations, members);
    }

    private Shape batchShape(List<InternPool.PooledStatement> members) {
        for (InternPool.PooledStatement member : members) {
            if (!member.statement().isWrite()) {
                throw new CqlException(CqlException.SYNTAX, "a batch holds only writes", 0);
            }
        }
        return plans.pool().batch(members);
    }

    /**
     * A value in the wrong quotes looks like a name, so names are shown only if the server ran the statement or the
     * schema has them. Only a failure may have text after its statement, which is the error's.
     */
    private static boolean mayShow(Plan plan, Request.Cql query, Envelope envelope) {
        if (envelope.outcome() == Outcome.REJECTED
                || (envelope.outcome() == Outcome.FAILED && Refusals.includes(envelope.reason()))) {
            return plan.namesKnown();
        }
        if (plan.trailing() && envelope.outcome() != Outcome.FAILED) {
            throw new CqlException(CqlException.SYNTAX, "expected the end of the statement", 0);
        }
        return !query.unconfirmed() || plan.namesKnown();
    }

    /**
     * A request that could not be parsed may still have run, so it counts as unparsed, unless it is about tables that
     * no rule checks.
     */
    private static Event withheld(Plan plan, Envelope envelope) {
        boolean missed =
                envelope.outcome() == Outcome.EXECUTED && plan.shape().table().holdsUserData();
        return withoutShape(missed ? envelope.withOutcome(Outcome.UNPARSED, NAMES_NOT_IN_SCHEMA) : envelope);
    }

    private void run(Plans.Match match, Request.Cql query, long clientTimestamp, List<Operation> into) {
        Plan plan = match.plan();
        Bindings bindings = bindings(match, query);
        Parsed.Using using = plan.using();
        long timestamp = using == null ? clientTimestamp : WritePlan.timestamp(using, bindings, clientTimestamp);
        for (int i = 0; i < plan.steps().size(); i++) {
            into.add(plan.steps().get(i).run(bindings, timestamp, pseudonyms));
        }
    }

    private static Bindings bindings(Plans.Match match, Request.Cql query) {
        List<byte @Nullable []> bound = query.values();
        List<Value> appended = match.appended();
        int markers = match.plan().markers();
        return new Bindings(
                match.tokens(),
                bound != null && bound.size() == markers ? bound : null,
                query.sizesOnly(),
                appended != null && appended.size() == markers ? appended : null,
                null);
    }

    private static Event withoutShape(Envelope envelope) {
        return new Event(envelope, null, List.of(), 0);
    }
}
