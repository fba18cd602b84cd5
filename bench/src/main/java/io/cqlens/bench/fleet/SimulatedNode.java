package io.cqlens.bench.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Longs;
import io.cqlens.core.document.Ids;
import io.cqlens.core.event.BatchType;
import io.cqlens.core.event.Consistency;
import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Outcome;
import io.cqlens.core.event.Placement;
import io.cqlens.core.event.Segment;
import io.cqlens.core.event.Source;
import io.cqlens.core.message.Slice;
import io.cqlens.core.redact.Redactor;
import io.cqlens.core.redact.Request;
import io.cqlens.core.redact.Secret;
import io.cqlens.core.schema.SchemaLoader;
import io.cqlens.core.slice.SliceOrigin;
import io.cqlens.core.slice.Summariser;
import io.cqlens.core.slice.Timeline;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * What one agent would send: prepared reads, inserts and updates on 20 tables, through the real
 * redactor and summariser. Keys are drawn evenly. One table has a hot key, and one statement runs at consistency ALL.
 * The log rolls every minute.
 */
final class SimulatedNode {
    static final int TABLES = 20;

    static final Secret SECRET = Secret.of(new byte[32]);
    private static final String TABLE =
            "CREATE TABLE app.t%d (id bigint, item bigint, state text, body text, PRIMARY KEY (id, item));\n";
    private static final List<String> STATEMENTS = List.of(
            "SELECT state, body FROM app.t%d WHERE id = ? AND item = ?",
            "SELECT item, state FROM app.t%d WHERE id = ? AND item > ? LIMIT 20",
            "INSERT INTO app.t%d (id, item, state, body) VALUES (?, ?, 'new', 'text')",
            "UPDATE app.t%d SET state = 'done' WHERE id = ? AND item = ?");

    private final Source source;
    private final Placement placement;
    private final int keys;
    private final Redactor redactor;
    private final SplittableRandom random;
    private final byte[][][] texts = new byte[TABLES][STATEMENTS.size()][];
    private final List<Slice> sent = new ArrayList<>();
    private final Summariser summariser = new Summariser(LogKind.FQL, new Timeline(), sent::add);

    /** @param keys how many partitions each table has */
    SimulatedNode(int number, int ringSize, int keys) {
        this.keys = keys;
        source = new Source("pool", "node-" + number, LogKind.FQL);
        placement = new Placement("", "dc1", ringSize);
        random = new SplittableRandom(number);
        var schema = new StringBuilder();
        for (int table = 0; table < TABLES; table++) {
            schema.append(TABLE.formatted(table));
            for (int statement = 0; statement < STATEMENTS.size(); statement++) {
                texts[table][statement] =
                        STATEMENTS.get(statement).formatted(table).getBytes(UTF_8);
            }
        }
        redactor = new Redactor(SECRET, SchemaLoader.load(schema.toString()).schema());
    }

    /** The slices of the next minute, in which the statements are spread evenly. */
    List<Slice> logMinute(long start, int statements) {
        sent.clear();
        var segment = new Segment(Ids.of(start).hashCode(), start / Fleet.MINUTE + ".cq4");
        var origin = new SliceOrigin(source, segment, SECRET.id(), placement);
        long second = 0;
        for (int i = 0; i < statements; i++) {
            long millis = Fleet.MINUTE * i / statements;
            if (millis / 1_000 > second && summariser.hasNewGroups()) {
                summariser.send(Slice.Stage.NEW_GROUPS);
            }
            second = millis / 1_000;
            summariser.add(origin, redactor.redact(request(i + 1, start + Math.max(0, millis - latency()))));
        }
        summariser.close();
        return List.copyOf(sent);
    }

    /** A median of 2 ms, and one in a hundred over 20 ms. */
    private long latency() {
        return Math.round(2 * Math.exp(random.nextGaussian()));
    }

    private Request request(long record, long time) {
        int table = random.nextInt(TABLES);
        int statement = random.nextInt(STATEMENTS.size());
        long key = table == 0 && random.nextInt(3) == 0 ? 0 : random.nextInt(keys);
        Consistency level = table == 1 && statement == 0 ? Consistency.ALL : Consistency.LOCAL_QUORUM;
        var envelope = new Envelope(
                record,
                1,
                time,
                Outcome.EXECUTED,
                "",
                BatchType.NONE,
                level,
                5_000,
                false,
                null,
                Envelope.IN_ORDER_OF_ENDING,
                null);
        List<byte[]> values = List.of(Longs.toByteArray(key), Longs.toByteArray(random.nextInt(10)));
        return new Request(
                envelope, null, List.of(new Request.Cql(texts[table][statement], values, false)), time * 1_000);
    }
}
