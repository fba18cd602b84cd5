package io.cqlens.core.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import io.cqlens.core.event.BatchType;
import io.cqlens.core.event.Client;
import io.cqlens.core.event.Consistency;
import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Outcome;
import io.cqlens.core.event.Write;
import io.cqlens.core.redact.Request;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A request as a client sends it, which becomes a {@link Request} of either log. Its setters change it in place. */
public final class Sent {
    public static final long NOW = Instant.parse("2026-03-02T10:00:00Z").toEpochMilli();

    private final List<Request.Cql> queries;
    private BatchType batchType = BatchType.NONE;
    private Consistency consistency = Consistency.LOCAL_QUORUM;
    private Outcome outcome = Outcome.EXECUTED;
    private String reason = "";
    private int pageSize = 5000;
    private boolean laterPage;
    private long time = NOW;
    private long timestamp = Write.NO_TIMESTAMP;
    private String keyspace;
    private Client client;
    private int millis = Envelope.NOT_TIMED;

    private Sent(List<Request.Cql> queries) {
        this.queries = queries;
    }

    /**
     * A statement as FQL logs it.
     *
     * @param values Integer, Long, Boolean, String, UUID, byte[], null, or a Collection of those. FQL writes an unset
     *     value as an empty byte[]. With none given, the log holds none.
     */
    public static Sent fql(String cql, Object... values) {
        List<byte[]> bound = Arrays.stream(values).map(Sent::encode).toList();
        return new Sent(List.of(new Request.Cql(cql.getBytes(UTF_8), values.length == 0 ? null : bound, false)));
    }

    public static Sent audit(String cql) {
        return fql(cql).audited();
    }

    /** A protocol batch of the members' statements. */
    public static Sent batch(BatchType type, List<Sent> members) {
        Sent batch = new Sent(
                members.stream().flatMap(member -> member.queries.stream()).toList());
        batch.batchType = type;
        return batch;
    }

    public static Sent batch(BatchType type, int size, IntFunction<Sent> member) {
        return batch(type, IntStream.range(0, size).mapToObj(member).toList());
    }

    /** As an audit log has it: with a client, and with no values, page size, consistency or batch type. */
    public Sent audited() {
        return from(new Client("app", "192.0.2.10", 50_000));
    }

    /** As an audit log has it from this client. */
    public Sent from(Client sender) {
        client = sender;
        return this;
    }

    public Sent at(Consistency level) {
        consistency = level;
        return this;
    }

    public Sent outcome(Outcome result) {
        outcome = result;
        return this;
    }

    /** As an audit log has it when it failed for this reason. */
    public Sent failed(String cause) {
        reason = cause;
        return (client == null ? audited() : this).outcome(Outcome.FAILED);
    }

    /** As a text audit log has it, with the time that it took. */
    public Sent took(int duration) {
        millis = duration;
        return client == null ? audited() : this;
    }

    /** As a node's binary log has it, whose order tells of its time. */
    public Sent inOrder() {
        millis = Envelope.IN_ORDER_OF_ENDING;
        return this;
    }

    public Sent pageSize(int rows) {
        pageSize = rows;
        return this;
    }

    public Sent laterPage() {
        laterPage = true;
        return this;
    }

    public Sent time(long epochMillis) {
        time = epochMillis;
        return this;
    }

    /** The write timestamp that the driver attaches. */
    public Sent timestamp(long micros) {
        timestamp = micros;
        return this;
    }

    /** The connection's keyspace. */
    public Sent using(String name) {
        keyspace = name;
        return this;
    }

    public LogKind kind() {
        return client == null ? LogKind.FQL : LogKind.AUDIT;
    }

    /** @param record its number in the log file, from 1 */
    public Request request(long record) {
        boolean audit = kind() == LogKind.AUDIT;
        Envelope envelope = new Envelope(
                record,
                1,
                time,
                outcome,
                reason,
                audit && batchType != BatchType.NONE ? BatchType.UNKNOWN : batchType,
                audit && outcome != Outcome.FAILED ? null : consistency,
                audit ? Envelope.PAGE_SIZE_UNKNOWN : pageSize,
                laterPage && !audit,
                client,
                millis,
                null);
        List<Request.Cql> logged = queries.stream()
                .map(query -> audit ? new Request.Cql(query.text(), null, false) : query)
                .toList();
        return new Request(envelope, keyspace, logged, audit ? Write.NO_TIMESTAMP : timestamp);
    }

    /** The envelope of a record in a node's own log. */
    public static Envelope noRequest(long record, long time) {
        return Envelope.of(record, time, Outcome.IGNORED, "", null);
    }

    private static byte[] encode(Object value) {
        if (value == null || value instanceof byte[]) {
            return (byte[]) value;
        } else if (value instanceof Integer number) {
            return ByteBuffer.allocate(4).putInt(number).array();
        } else if (value instanceof Long number) {
            return ByteBuffer.allocate(8).putLong(number).array();
        } else if (value instanceof Boolean flag) {
            return new byte[] {(byte) (flag ? 1 : 0)};
        } else if (value instanceof UUID id) {
            return Bytes.concat(encode(id.getMostSignificantBits()), encode(id.getLeastSignificantBits()));
        } else if (value instanceof Collection<?> elements) {
            Stream<byte[]> parts =
                    elements.stream().map(Sent::encode).map(bytes -> Bytes.concat(encode(bytes.length), bytes));
            return Bytes.concat(encode(elements.size()), Bytes.concat(parts.toArray(byte[][]::new)));
        }
        return ((String) value).getBytes(UTF_8);
    }
}
