package io.cqlens.analyzer.streams;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cqlens.core.event.BatchType;
import io.cqlens.core.event.Client;
import io.cqlens.core.event.Consistency;
import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.Event;
import io.cqlens.core.event.EventBatch;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Outcome;
import io.cqlens.core.event.Segment;
import io.cqlens.core.event.Source;
import io.cqlens.core.event.Write;
import io.cqlens.core.redact.Redactor;
import io.cqlens.core.redact.Request;
import io.cqlens.core.redact.Secret;
import io.cqlens.core.schema.Schema;
import io.cqlens.core.schema.SchemaLoader;
import io.cqlens.core.topology.Node;
import io.cqlens.core.topology.ReplicaMap;
import io.cqlens.core.topology.Ring;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Six minutes of four nodes' logs, across the turn of an hour. The recordings in the test resources were made from
 * them, so no request here may change.
 */
final class RecordedLog {
    static final String CLUSTER = "prod";
    static final long START = Instant.parse("2026-06-01T10:57:00Z").toEpochMilli();
    static final int SECONDS = 360;
    static final Secret SECRET = Secret.of(new byte[32]);

    /** FQL comes before the same node's audit log, as an agent reads them. */
    static final List<Source> SOURCES = List.of(
            new Source(CLUSTER, "n0", LogKind.FQL),
            new Source(CLUSTER, "n0", LogKind.AUDIT),
            new Source(CLUSTER, "n1", LogKind.FQL),
            new Source(CLUSTER, "n2", LogKind.AUDIT),
            new Source(CLUSTER, "n3", LogKind.FQL));

    static final Schema SCHEMA = SchemaLoader.load("""
            CREATE KEYSPACE shop WITH replication = {'class': 'NetworkTopologyStrategy', 'east': 3};
            CREATE TABLE shop.items (id int PRIMARY KEY, name text, price int, tags set<text>);
            CREATE INDEX ON shop.items (name);
            CREATE TABLE shop.sessions (id int PRIMARY KEY, owner text, seen int);
            CREATE TABLE shop.jobs (queue int, id int, body text, PRIMARY KEY (queue, id));
            """).schema();

    /** Two racks for three replicas, which is a finding. */
    static final Ring RING = new Ring(
            Ring.MURMUR3,
            IntStream.range(0, 4)
                    .mapToObj(i -> new Node(
                            "n" + i,
                            "",
                            "east",
                            "r" + i % 2,
                            Node.Status.UP,
                            Node.Membership.NORMAL,
                            List.of((i - 2L) << 61)))
                    .toList());

    private static final int PER_SECOND = 10;
    private static final ReplicaMap REPLICAS = new ReplicaMap(RING);

    private RecordedLog() {}

    /** What a log holds from one second up to, and without, another. */
    static EventBatch between(Source source, int from, int to) {
        var redactor = new Redactor(SECRET, SCHEMA);
        redactor.useReplicas(REPLICAS);
        List<Event> events = IntStream.range(from * PER_SECOND, to * PER_SECOND)
                .mapToObj(number -> redactor.redact(request(source, number)))
                .toList();
        return new EventBatch(source, new Segment(1, "log"), SECRET.id(), REPLICAS.placement(source.node()), events);
    }

    private static Request request(Source source, int number) {
        boolean audit = source.kind() == LogKind.AUDIT;
        boolean failed = audit && number % 200 == 0;
        var envelope = new Envelope(
                number + 1,
                1,
                START + number * 1_000L / PER_SECOND,
                failed ? Outcome.FAILED : Outcome.EXECUTED,
                failed ? "timeout" : "",
                BatchType.NONE,
                audit ? null : number % 10 == 1 ? Consistency.ALL : Consistency.LOCAL_QUORUM,
                audit ? Envelope.PAGE_SIZE_UNKNOWN : 100,
                false,
                audit ? new Client("app", "192.0.2." + number % 3, 4000) : null,
                Envelope.NOT_TIMED,
                null);
        var query = new Request.Cql(statement(number / 10, number % 10).getBytes(UTF_8), List.of(), false);
        return new Request(envelope, null, List.of(query), Write.NO_TIMESTAMP);
    }

    private static String statement(int second, int turn) {
        return switch (turn) {
            case 0, 1, 2, 3 -> "SELECT name FROM shop.items WHERE id = " + (turn == 3 ? second % 50 : 0);
            case 4 -> "INSERT INTO shop.sessions (id, owner, seen) VALUES (" + second % 40 + ", null, 1) USING TTL 60";
            case 5 -> "UPDATE shop.sessions SET owner = 'a' WHERE id = " + second % 40;
            case 6 -> "INSERT INTO shop.jobs (queue, id, body) VALUES (1, " + second + ", 'a')";
            case 7 -> "SELECT body FROM shop.jobs WHERE queue = 1 LIMIT 1";
            case 8 -> "DELETE FROM shop.jobs WHERE queue = 1 AND id = " + second;
            default ->
                switch (second % 4) {
                    case 0 -> "SELECT id FROM shop.items WHERE price = 1 ALLOW FILTERING";
                    case 1 ->
                        "BEGIN UNLOGGED BATCH UPDATE shop.items SET tags = {'a'} WHERE id = 1;"
                                + " UPDATE shop.items SET price = 2 WHERE id = 2; APPLY BATCH";
                    case 2 -> "SELECT name FROM shop.unknown WHERE id IN (1, 2)";
                    default -> "SELECT FROM";
                };
        };
    }
}
