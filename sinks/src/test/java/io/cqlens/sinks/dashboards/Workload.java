package io.cqlens.sinks.dashboards;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cqlens.core.document.Callers;
import io.cqlens.core.document.Document;
import io.cqlens.core.document.QueryWindow;
import io.cqlens.core.document.Severity;
import io.cqlens.core.document.TableWindow;
import io.cqlens.core.document.Timing;
import io.cqlens.core.document.Window;
import io.cqlens.core.event.BatchType;
import io.cqlens.core.event.Client;
import io.cqlens.core.event.Consistency;
import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.EventBatch;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Outcome;
import io.cqlens.core.event.Segment;
import io.cqlens.core.event.Source;
import io.cqlens.core.event.TableStats;
import io.cqlens.core.event.Write;
import io.cqlens.core.judge.Analysis;
import io.cqlens.core.message.Gap;
import io.cqlens.core.message.Heartbeat;
import io.cqlens.core.redact.Redactor;
import io.cqlens.core.redact.Request;
import io.cqlens.core.redact.Secret;
import io.cqlens.core.rules.RuleBook;
import io.cqlens.core.rules.RuleOverride;
import io.cqlens.core.rules.all.Rules;
import io.cqlens.core.schema.SchemaLoader;
import io.cqlens.core.schema.TableName;
import io.cqlens.sinks.fixture.RunningCluster;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Statements of two clusters, run through the real redactor, fold and judge. They span two hours, in two weeks. */
final class Workload {
    private static final long SUNDAY = Instant.parse("2027-01-03T23:10:00Z").toEpochMilli();
    private static final long MONDAY = Instant.parse("2027-01-04T00:10:00Z").toEpochMilli();
    private static final Source OSAKA = new Source("osaka", "o1", LogKind.FQL);
    private static final Source TOKYO = new Source("tokyo", "t1", LogKind.AUDIT);
    private static final String SCHEMA = """
            CREATE TABLE school.courses (id int PRIMARY KEY, title text);
            CREATE TABLE shop.orders (id int PRIMARY KEY, state text);
            CREATE TABLE misc.notes (id int PRIMARY KEY, body text);
            """;

    private final Secret secret = Secret.of(new byte[32]);
    private final Redactor redactor =
            new Redactor(secret, SchemaLoader.load(SCHEMA).schema());
    private final Analysis analysis = new Analysis(
            new RuleBook(
                    Stream.of("consistency-all", "filtering-without-partition-key", "hot-partition")
                            .map(id -> Rules.find(id).orElseThrow())
                            .toList(),
                    List.of(new RuleOverride("consistency-all", "*", "misc.*", null, Severity.LOW, Map.of()))),
            cluster -> null);
    private long record;

    private Workload() {}

    static List<Document> documents() {
        return new Workload().run();
    }

    /**
     * Six minutes of another cluster, in which reads pass over tombstones, and reads at ALL start to fail. One
     * table's lower bound of time and its statistics are added by hand.
     */
    static List<Document> incident() {
        var cluster = new RunningCluster();
        for (int second = 0; second < 360; second++) {
            long time = MONDAY + 1_000L * second;
            cluster.request(
                    time,
                    "stock_app",
                    Consistency.ALL,
                    "SELECT amount FROM shop.stock WHERE sku = " + second,
                    2,
                    second >= 300 && second % 2 == 0);
            if (second >= 300 && second % 10 == 0) {
                cluster.request(
                        time + 1,
                        "mail_app",
                        Consistency.ONE,
                        "SELECT body FROM shop.inbox WHERE owner = 7 LIMIT 10",
                        900,
                        false);
                cluster.request(
                        time + 2, "web", Consistency.ONE, "DELETE FROM shop.inbox WHERE owner = " + second, 1, false);
                cluster.tombstones(time + 500);
            }
        }
        List<Document> documents =
                new ArrayList<>(cluster.ship(MONDAY + 360_000, RunningCluster.AUDIT, RunningCluster.REPLICA));
        var hour = new Window("prod", Window.startOf(MONDAY), 0);
        var notes = new TableName("misc", "notes");
        var bound = new Timing.Sum();
        bound.add(1_000, false);
        documents.add(new QueryWindow(
                hour,
                notes,
                "5be0",
                "SELECT * FROM misc.notes",
                "select",
                1,
                1,
                0,
                0,
                0,
                1,
                Map.of(),
                Callers.NONE,
                MONDAY,
                MONDAY,
                bound.total().of(1),
                null));
        documents.add(new TableWindow(
                hour,
                notes,
                "((id))",
                1,
                0,
                1,
                0,
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                0,
                Timing.NONE,
                new TableStats(4_096, 30, 512, -1, -1, -1)));
        return documents;
    }

    private List<Document> run() {
        IntFunction<String> insert = i -> "INSERT INTO shop.orders (id, state) VALUES (" + i + ", 'paid')";
        IntFunction<String> scan = i -> "SELECT id FROM shop.orders WHERE state = 'paid' ALLOW FILTERING";
        IntFunction<String> halfOnOneKey =
                i -> "SELECT title FROM school.courses WHERE id = " + (i % 2 == 0 ? -1 : i % 100);

        send(OSAKA, SUNDAY, 4_000, Outcome.EXECUTED, Consistency.ONE, halfOnOneKey);
        send(OSAKA, SUNDAY + 60_000, 30, Outcome.EXECUTED, Consistency.ALL, insert);
        send(OSAKA, MONDAY, 12, Outcome.EXECUTED, Consistency.ALL, insert);
        send(
                OSAKA,
                MONDAY + 1_000,
                9,
                Outcome.EXECUTED,
                Consistency.ALL,
                i -> "DELETE FROM misc.notes WHERE id = " + i);
        // The test retracts this one.
        send(
                OSAKA,
                MONDAY + 2_000,
                5,
                Outcome.EXECUTED,
                Consistency.ALL,
                i -> "DELETE FROM school.courses WHERE id = " + i);
        analysis.accept(new Heartbeat(OSAKA, secret.id(), MONDAY + 600_000, 1_500).asRead());

        send(TOKYO, SUNDAY, 20, Outcome.EXECUTED, null, scan);
        send(TOKYO, SUNDAY + 1_000, 4, Outcome.FAILED, null, scan);
        send(TOKYO, SUNDAY + 2_000, 3, Outcome.EXECUTED, null, i -> "SELECT FROM WHERE");
        send(TOKYO, SUNDAY + 3_000, 2, Outcome.SKIPPED, null, null);
        analysis.accept(new Gap(TOKYO, 1, SUNDAY, "audit.1.log", "deleted-unread").asRead());
        return analysis.finish();
    }

    private void send(
            Source source, long time, int count, Outcome outcome, Consistency level, IntFunction<String> cql) {
        Client client = source.kind() == LogKind.AUDIT ? new Client("shop_app", "10.0.0.9", 0) : null;
        String reason = outcome == Outcome.SKIPPED ? "damaged-record" : outcome == Outcome.FAILED ? "timeout" : "";
        var events = IntStream.range(0, count)
                .mapToObj(i -> redactor.redact(new Request(
                        new Envelope(
                                ++record,
                                1,
                                time + i,
                                outcome,
                                reason,
                                BatchType.NONE,
                                level,
                                5_000,
                                false,
                                client,
                                Envelope.NOT_TIMED,
                                null),
                        null,
                        cql == null
                                ? List.of()
                                : List.of(new Request.Cql(cql.apply(i).getBytes(UTF_8), List.of(), false)),
                        Write.NO_TIMESTAMP)))
                .toList();
        analysis.accept(new EventBatch(source, new Segment(1, "log"), secret.id(), null, events));
    }
}
