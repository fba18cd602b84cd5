package io.cqlens.core.redact;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.cqlens.core.event.BatchType;
import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.Event;
import io.cqlens.core.event.Evidence;
import io.cqlens.core.event.Operation;
import io.cqlens.core.event.Outcome;
import io.cqlens.core.event.Write;
import io.cqlens.core.schema.SchemaLoader;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** Sends requests through one redactor, as a log's reader would. */
final class Traffic {
    static final Secret SECRET = Secret.of("a secret for tests".getBytes(UTF_8));
    static final byte[] UNSET = {};
    static final String SHOP = """
            CREATE KEYSPACE k WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1};
            CREATE TABLE k.t (id int PRIMARY KEY, v text, n int, tags set<text>, m map<int, text>, b blob);
            CREATE TABLE k.orders (region text, day date, c1 int, c2 text, v text, PRIMARY KEY ((region, day), c1, c2));
            """;

    final Redactor redactor;
    String keyspace;
    Outcome outcome = Outcome.EXECUTED;
    long timestamp = Write.NO_TIMESTAMP;

    Traffic(String schema) {
        SchemaLoader.Loaded loaded = SchemaLoader.load(schema);
        assertThat(loaded.problems()).isEmpty();
        redactor = new Redactor(SECRET, loaded.schema());
    }

    /** With no values, as an audit log has it. */
    Event send(String cql) {
        return send(BatchType.NONE, query(cql));
    }

    Event send(BatchType type, Request.Cql... queries) {
        Envelope envelope = new Envelope(
                1, 1, 0, outcome, "", type, null, Envelope.PAGE_SIZE_UNKNOWN, false, null, Envelope.NOT_TIMED, null);
        return redactor.redact(new Request(envelope, keyspace, List.of(queries), timestamp));
    }

    /** The evidence in a message of the node's own log. */
    List<Evidence> log(String message) {
        return logged(message, 0).observations().stream()
                .map(Evidence.class::cast)
                .toList();
    }

    Event logged(String message, long time) {
        var envelope = Envelope.of(1, time, Outcome.IGNORED, "", null);
        return redactor.redact(Request.ofMessage(envelope, message));
    }

    String shape(String cql) {
        Event event = send(cql);
        assertThat(event.shape()).as(cql).isNotNull();
        return event.shape().text();
    }

    Operation operation(String cql) {
        return send(cql).operations().get(0);
    }

    Operation bound(String cql, Object... values) {
        return send(BatchType.NONE, query(cql, values)).operations().get(0);
    }

    Event ecAudit(String text) {
        return send(BatchType.NONE, new Request.Cql(text.getBytes(UTF_8), null, true));
    }

    static Request.Cql query(String cql, Object... values) {
        List<byte[]> bound = Arrays.stream(values).map(Traffic::encode).toList();
        return new Request.Cql(cql.getBytes(UTF_8), values.length == 0 ? null : bound, false);
    }

    static byte[] listOf(Object... elements) {
        return ValueParts.join(
                elements.length, Arrays.stream(elements).map(Traffic::encode).toList());
    }

    private static byte[] encode(Object value) {
        if (value instanceof Integer number) {
            return ByteBuffer.allocate(4).putInt(number).array();
        }
        if (value instanceof Long number) {
            return ByteBuffer.allocate(8).putLong(number).array();
        }
        return value instanceof String text ? text.getBytes(UTF_8) : (byte[]) value;
    }
}
