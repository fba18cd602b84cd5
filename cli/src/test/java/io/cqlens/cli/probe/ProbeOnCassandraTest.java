package io.cqlens.cli.probe;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.tuple;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.DriverException;
import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.DefaultBatchType;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.cql.Statement;
import com.datastax.oss.driver.api.core.servererrors.CoordinatorException;
import io.cqlens.core.document.Document;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.QueryWindow;
import io.cqlens.core.document.Window;
import io.cqlens.core.event.BatchType;
import io.cqlens.core.event.Client;
import io.cqlens.core.event.Consistency;
import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.Outcome;
import io.cqlens.core.judge.Analysis;
import io.cqlens.core.redact.Request;
import io.cqlens.core.redact.Secret;
import io.cqlens.core.rules.RuleBook;
import io.cqlens.core.rules.all.Rules;
import io.cqlens.ingest.cluster.Cluster;
import io.cqlens.ingest.cluster.ClusterSettings;
import io.cqlens.ingest.discovery.Logs;
import io.cqlens.ingest.replay.Replay;
import io.cqlens.testkit.CassandraNode;
import io.cqlens.testkit.Cqlens;
import io.cqlens.testkit.KafkaBroker;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The probe inside each supported Cassandra. A node takes long to start, so each serves all of the checks. */
@Tag("slow")
@Timeout(400)
class ProbeOnCassandraTest {
    private static final String PASSWORD = "zq7hunter2";
    private static final int SENDERS = 8;

    @TempDir
    Path work;

    @ParameterizedTest
    @ValueSource(strings = {CassandraNode.V4_0, CassandraNode.V4_1, CassandraNode.V5_0})
    void insideARealNode(String version) throws Exception {
        // One of the nodes starts without the probe's directory.
        boolean missing = version.equals(CassandraNode.V4_1);
        Path directory = missing ? work.resolve("later") : Files.createDirectory(work.resolve("probe"));
        try (var probed = new ProbedNode(version, directory)) {
            assertThat(probed.lines()).singleElement().asString().contains(missing ? "is not a directory" : "is on");
            PlantedWorkload.createSchema(probed.session);
            Files.createDirectories(directory);
            ProbedNode.await(() -> probed.lines().stream().anyMatch(line -> line.contains("is on")));

            probed.session.execute("CREATE TABLE shop.probed (k text, c int, v blob, l list<int>, PRIMARY KEY (k, c))");

            aRecordHasWhatNeitherLogHasAlone(probed, !version.equals(CassandraNode.V4_0));
            noPasswordEntersTheRing(probed);
            thePlantedWorkloadGivesWhatFqlAndTheAuditLogGive(probed);
            assertThat(probed.lines().stream().skip(1)).noneMatch(line -> line.contains("WARN"));
            assertThat(probed.node.output()).doesNotContain("Failed notifying listeners");

            if (version.equals(CassandraNode.V5_0)) {
                readPlusLostIsSentThroughKills(probed);
            }
        }
    }

    private static void aRecordHasWhatNeitherLogHasAlone(ProbedNode probed, boolean knowsApplications)
            throws IOException {
        CqlSession session = probed.session;
        probed.switchOff();
        session.execute("SELECT * FROM shop.probed WHERE k = 'while off'");
        probed.switchOn();
        assertThat(Files.readString(probed.ring, ISO_8859_1)).doesNotContain("while off");
        probed.emptyRing();
        String longKey = "k".repeat(5_000);
        long before = System.currentTimeMillis();

        PreparedStatement insert = session.prepare("INSERT INTO shop.probed (k, c, v, l) VALUES (?, ?, ?, ?)");
        session.execute(insert.bind(longKey, 1, ByteBuffer.allocate(2 << 20), Collections.nCopies(10_000, 7))
                .setQueryTimestamp(42));
        session.execute(BatchStatement.newInstance(
                DefaultBatchType.UNLOGGED,
                insert.bind(longKey, 2, null),
                insert.bind(longKey, 3, ByteBuffer.allocate(1_500))));
        session.execute(SimpleStatement.newInstance("SELECT c FROM shop.probed WHERE k = :k", Map.of("k", longKey))
                        .setPageSize(2)
                        .setConsistencyLevel(ConsistencyLevel.QUORUM))
                .all();
        for (int i = 0; i < 2; i++) {
            session.execute("INSERT INTO shop.probed (k, c) VALUES ('once', 1) IF NOT EXISTS");
        }
        for (Statement<?> failing : List.<Statement<?>>of(
                insert.bind("k", 1).setConsistencyLevel(ConsistencyLevel.THREE),
                SimpleStatement.newInstance("SELECT nothing FROM shop.probed WHERE k = :k", Map.of("k", "k")),
                BatchStatement.newInstance(
                        DefaultBatchType.LOGGED,
                        insert.bind("a", 1, ByteBuffer.allocate(60_000)),
                        insert.bind("b", 1)))) {
            assertThat(catchThrowable(() -> session.execute(failing))).isInstanceOf(DriverException.class);
        }
        session.execute("UPDATE shop.probed SET v = 0x" + "00".repeat(ProbedNode.RING_MIB << 16)
                + " WHERE k = 'big' AND c = 1");

        List<Request> requests = probed.requests();
        assertThat(requests.stream().map(Request::envelope))
                .extracting(
                        Envelope::outcome,
                        Envelope::reason,
                        envelope -> envelope.probe().unprepared(),
                        envelope -> envelope.probe().rows(),
                        envelope -> envelope.probe().notApplied(),
                        Envelope::laterPage)
                .containsExactly(
                        tuple(Outcome.PREPARED, "", false, 0, false, false),
                        tuple(Outcome.EXECUTED, "", false, 0, false, false),
                        tuple(Outcome.EXECUTED, "", false, 0, false, false),
                        tuple(Outcome.EXECUTED, "", true, 2, false, false),
                        tuple(Outcome.EXECUTED, "", true, 1, false, true),
                        tuple(Outcome.EXECUTED, "", true, 0, false, false),
                        tuple(Outcome.EXECUTED, "", true, 0, true, false),
                        tuple(Outcome.FAILED, "unavailable", false, 0, false, false),
                        tuple(Outcome.REJECTED, "invalid", true, 0, false, false),
                        tuple(Outcome.FAILED, "batch-too-large", false, 0, false, false),
                        tuple(Outcome.UNPARSED, "record-too-large", true, 0, false, false));
        Request large = requests.get(1);
        assertThat(large.timestamp()).isEqualTo(42);
        assertThat(large.queries().get(0).values().get(0)).isEqualTo(longKey.getBytes(UTF_8));
        assertThat(large.queries().get(0).sizesOnly())
                .isEqualTo(Map.of(2, new Request.ValueSize(2 << 20, 0), 3, new Request.ValueSize(80_004, 10_000)));
        assertThat(large.envelope().time()).isGreaterThanOrEqualTo(before);
        assertThat(large.envelope().millis()).isPositive().isLessThan((int) (System.currentTimeMillis() - before));
        assertThat(requests.get(2).envelope().batchType()).isEqualTo(BatchType.UNLOGGED);
        assertThat(requests.get(2).queries())
                .extracting(query -> query.sizesOnly().size())
                .containsExactly(0, 1);
        Envelope read = requests.get(3).envelope();
        assertThat(List.of(read.consistency(), read.pageSize())).containsExactly(Consistency.QUORUM, 2);
        assertThat(requests.get(3).queries().get(0).values()).containsExactly(longKey.getBytes(UTF_8));
        assertThat(requests.get(9).queries())
                .as("the members of a failed batch")
                .hasSize(2);
        assertThat(read.client()).extracting(Client::role, Client::address).containsExactly("cassandra", "127.0.0.1");
        assertThat(read.probe().app().driver()).containsIgnoringCase("java driver");
        assertThat(read.probe().app().application()).isEqualTo(knowsApplications ? "till 2" : "");
    }

    private static void noPasswordEntersTheRing(ProbedNode probed) throws IOException {
        CqlSession session = probed.session;
        probed.emptyRing();
        List<String> texts = Stream.of(
                        "CREATE ROLE kim WITH LOGIN = true AND PASSWORD = '%s'",
                        "/* SELECT */ alter user kim with password '%s'",
                        "CREATE ROLE lee WITH OPTIONS = {'secret': '%s'}",
                        "ALTER ROLE nobody WITH PASSWORD = $$%s$$",
                        "CREATE ROLE lee WITH PASWORD = '%s'",
                        "CREATE ROLE lee WITH PASSWORD = %s",
                        "CRATE USER lee '%s'",
                        "SELECT * FROM shop.probed; CREATE ROLE lee WITH PASWORD = '%s'",
                        "BEGIN BATCH CREATE ROLE lee WITH PASSWORD = '%s'; APPLY BATCH",
                        "UPDATE system_auth.roles SET salted_hash = '%s' WHERE role = 'kim'",
                        "UPDATE system_auth.roles SET salted = '%s' WHERE role = 'kim'",
                        "BEGIN BATCH UPDATE system_auth.roles SET salted_hash = '%s' WHERE role = 'kim'; APPLY BATCH")
                .map(text -> text.formatted(PASSWORD))
                .toList();
        var harmless = SimpleStatement.newInstance("INSERT INTO shop.probed (k, c) VALUES ('harmless', 1)");
        int sent = 0;
        for (String text : texts) {
            attempt(() -> session.execute(text));
            attempt(() -> session.execute(
                    BatchStatement.newInstance(DefaultBatchType.LOGGED, harmless, SimpleStatement.newInstance(text))));
            sent += 3;
            if (attempt(() -> session.prepare(text))) {
                attempt(() -> session.execute(session.prepare(text).bind()));
                attempt(() -> session.execute(BatchStatement.newInstance(
                        DefaultBatchType.LOGGED, session.prepare(text).bind())));
                sent += 2;
            }
        }
        session.execute("UPDATE system_auth.roles SET salted_hash = ? WHERE role = 'kim'", PASSWORD);
        session.execute(harmless);

        assertThat(Files.readString(probed.ring, ISO_8859_1).contains(PASSWORD))
                .as("the password is in the ring")
                .isFalse();
        assertThat(Files.readString(probed.ring, ISO_8859_1).contains("'harmless'"))
                .isTrue();
        assertThat(probed.requests()).as("each still counts").hasSize(sent + 2);
        assertThat(probed.requests().get(0).queries().get(0).text())
                .asString(UTF_8)
                .isEqualTo("CREATE ROLE");
    }

    /** Whether the node took it. */
    private static boolean attempt(Runnable request) {
        try {
            request.run();
            return true;
        } catch (CoordinatorException refused) {
            return false;
        }
    }

    private static void thePlantedWorkloadGivesWhatFqlAndTheAuditLogGive(ProbedNode probed) throws Exception {
        // The counts below are those of one hour's documents.
        ProbedNode.await(() -> System.currentTimeMillis() % Window.MILLIS < Window.MILLIS - 40_000);
        probed.emptyRing();
        Path fql = probed.node.enableFullQueryLog("HOURLY");
        Path audit = probed.node.enableBinaryAuditLog();
        PlantedWorkload.send(probed.session);
        attempt(() -> probed.session.execute("SELECT * FROM shop.probed WHERE v = 0x00"));
        probed.node.nodetool("disablefullquerylog");
        probed.node.nodetool("disableauditlog");

        List<String> fromProbe = results(probed.directory);

        assertThat(fromProbe).containsExactlyElementsOf(results(fql, audit));
        assertThat(results(audit, fql, probed.directory)).containsExactlyElementsOf(fromProbe);
        assertThat(fromProbe)
                .anyMatch(line -> line.matches("consistency-all school.accounts .* 300 0 \\[cassandra]"))
                .anyMatch(line -> line.matches("filtering-without-partition-key school.members .* 150 0 .*"))
                .anyMatch(line -> line.startsWith("hot-partition school.courses"))
                .anyMatch(line -> line.startsWith("ttl-partial-refresh school.sessions"))
                .anyMatch(line -> line.startsWith("low-cardinality-partition-key school.roster"));
    }

    /** Each finding and each query of the applications, with its counts and roles. */
    private static List<String> results(Path... logs) throws IOException {
        List<Document> documents;
        try (Logs found = Logs.discover(Stream.of(logs).map(Path::toString).toList(), "test", null, null, false)) {
            var schema = new ClusterSettings(List.of(PlantedWorkload.SCHEMA), null, null, null);
            documents = new Replay(found, Cluster.read(schema).view(), Secret.of(new byte[32]), List.of())
                    .analyse(new Analysis(new RuleBook(Rules.ALL, List.of()), name -> null), () -> {});
        }
        List<String> lines = new ArrayList<>();
        for (Document document : documents) {
            if (document instanceof FindingWindow found) {
                lines.add(line(
                        found.rule(),
                        found.table(),
                        found.shapes(),
                        found.severity(),
                        found.count(),
                        found.failed(),
                        found.callers().roles().keySet()));
            } else if (document instanceof QueryWindow query && query.table().holdsUserData()) {
                lines.add(line(
                        query.table(),
                        query.query(),
                        query.executions(),
                        query.pages(),
                        query.failed(),
                        query.prepares(),
                        query.bytes(),
                        query.consistency(),
                        query.callers()));
            }
        }
        Collections.sort(lines);
        return lines;
    }

    private static String line(Object... parts) {
        return Stream.of(parts).map(String::valueOf).collect(Collectors.joining(" "));
    }

    private void readPlusLostIsSentThroughKills(ProbedNode probed) throws Exception {
        // The comment makes each record so long that a thousand of them go round the ring.
        PreparedStatement read = probed.session.prepare(
                "SELECT c FROM shop.probed WHERE k = ? /* " + "-".repeat(ProbedNode.RING_MIB << 10) + " */");
        probed.emptyRing();
        try (KafkaBroker broker = KafkaBroker.start();
                var server = new CountingServer(broker)) {
            Supplier<Cqlens> agent = () -> {
                Cqlens started = Cqlens.start(
                        work,
                        "agent",
                        probed.directory,
                        "--kafka",
                        broker.bootstrapServers(),
                        "--data-dir",
                        work.resolve("agent"),
                        "--metrics-port",
                        0);
                started.awaitOutput("Following");
                return started;
            };
            var answered = new AtomicLong();
            Runnable request = () -> {
                probed.session.execute(read.bind("k" + answered.get()));
                answered.incrementAndGet();
            };

            try (Cqlens killed = agent.get()) {
                send(request, 600).join();
                ProbedNode.await(() -> server.readOrLost("probed") > 0);
                CompletableFuture<Void> load = send(request, 3_000);
                ProbedNode.await(() -> answered.get() > 1_200);
                killed.close();
                load.join();
            }
            try (Cqlens stopped = agent.get()) {
                ProbedNode.await(() -> server.readOrLost("probed") >= answered.get());
                stopped.stop();
            }
            assertThat(server.readOrLost("probed")).isEqualTo(3_600);
            long lostToTheKill = server.lost();
            assertThat(lostToTheKill).isPositive();

            send(request, 2_400).join();
            try (Cqlens last = agent.get()) {
                ProbedNode.await(() -> server.readOrLost("probed") >= answered.get());
                assertThat(server.readOrLost("probed")).isEqualTo(6_000);
                assertThat(server.lost() - lostToTheKill).isBetween(1_380L, 1_650L);

                CompletableFuture<Void> load = send(request, 1_000_000);
                ProbedNode.await(() -> answered.get() > 6_500 || load.isDone());
                assertThat(load).isNotDone();
                probed.node.kill();
                assertThat(catchThrowable(load::join)).hasCauseInstanceOf(DriverException.class);
                probed.session.close();
                probed.node.restart();
                probed.connect();
                probed.session.execute("SELECT * FROM shop.probed WHERE k = 'after'");
                ProbedNode.await(() -> server.readOrLost("probed") > answered.get());
                last.stop();
            }
            assertThat(server.readOrLost("probed") - 1).isBetween(answered.get(), answered.get() + SENDERS);
        }
    }

    /** Fails if any request does. */
    private static CompletableFuture<Void> send(Runnable request, int count) {
        return CompletableFuture.allOf(IntStream.range(0, SENDERS)
                .mapToObj(sender -> CompletableFuture.runAsync(
                        () -> IntStream.range(0, count / SENDERS).forEach(i -> request.run()),
                        work -> new Thread(work).start()))
                .toArray(CompletableFuture[]::new));
    }
}
