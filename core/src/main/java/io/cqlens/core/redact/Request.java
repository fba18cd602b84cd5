package io.cqlens.core.redact;

import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.Observation;
import io.cqlens.core.event.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A request as a log holds it. It has customer values, so it never leaves the process and is never logged.
 *
 * @param keyspace the connection's keyspace, or null
 * @param queries one, or each member of a protocol batch; empty where the record has no CQL
 * @param timestamp the client's default write timestamp, else {@link Write#NO_TIMESTAMP}
 * @param message the text of an event in the node's own log, without the logger's prefix; else null
 * @param observations readings of the node's statistics, which hold no customer value
 */
public record Request(
        Envelope envelope,
        @Nullable String keyspace,
        List<Cql> queries,
        long timestamp,
        @Nullable String message,
        List<Observation> observations) {
    public Request(Envelope envelope, @Nullable String keyspace, List<Cql> queries, long timestamp) {
        this(envelope, keyspace, queries, timestamp, null, List.of());
    }

    /** An event of {@code system.log} or {@code debug.log}, with all of its lines. */
    public static Request ofMessage(Envelope envelope, String message) {
        return new Request(envelope, null, List.of(), Write.NO_TIMESTAMP, message, List.of());
    }

    public static Request ofReadings(Envelope envelope, List<Observation> readings) {
        return new Request(envelope, null, List.of(), Write.NO_TIMESTAMP, null, readings);
    }

    /**
     * One CQL text and its bound values.
     *
     * @param text UTF-8
     * @param values in marker order, with null elements for null; null where the log holds no bound values
     * @param valuesAppended whether the text may end in ecAudit's list of bound values, as in {@code k = ?['a']}
     * @param unconfirmed whether the log leaves open that the server refused it, in which case what looks like a name
     *     may be a value in the wrong quotes
     * @param sizesOnly by marker, the values of which the log holds only the size; in {@code values} they are null
     */
    public record Cql(
            byte[] text,
            @Nullable List<byte @Nullable []> values,
            boolean valuesAppended,
            boolean unconfirmed,
            Map<Integer, ValueSize> sizesOnly) {
        public Cql(byte[] text, @Nullable List<byte @Nullable []> values, boolean valuesAppended, boolean unconfirmed) {
            this(text, values, valuesAppended, unconfirmed, Map.of());
        }

        public Cql(byte[] text, @Nullable List<byte @Nullable []> values, boolean valuesAppended) {
            this(text, values, valuesAppended, false);
        }
    }

    /** @param elements those of a collection, else 0 */
    public record ValueSize(int bytes, int elements) {}

    /** The same request, from a log that does not show that it succeeded. */
    public Request unconfirmed() {
        List<Cql> doubted = new ArrayList<>(queries.size());
        for (Cql query : queries) {
            doubted.add(new Cql(query.text(), query.values(), query.valuesAppended(), true, query.sizesOnly()));
        }
        return with(envelope, doubted);
    }

    /** The same request with these two parts replaced. */
    public Request with(Envelope newEnvelope, List<Cql> newQueries) {
        return new Request(newEnvelope, keyspace, newQueries, timestamp, message, observations);
    }
}
