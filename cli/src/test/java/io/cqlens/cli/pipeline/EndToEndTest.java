package io.cqlens.cli.pipeline;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import io.cqlens.analyzer.topics.Topics;
import io.cqlens.cli.PlantedLogs;
import io.cqlens.core.document.EvidenceWindow;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.SourceWindow;
import io.cqlens.core.document.TableWindow;
import io.cqlens.core.event.EvidenceKind;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.redact.NodeLines;
import io.cqlens.testkit.CassandraNode;
import io.cqlens.testkit.Cqlens;
import io.cqlens.testkit.KafkaBroker;
import io.cqlens.testkit.SearchServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** Cassandra 5.0 with both logs on, an agent, Kafka behind SASL_SSL, a server and Elasticsearch, on default timing. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class EndToEndTest {
    private static final String KEYSPACE = "end_to_end";
    private static final String INDEX_PREFIX = "end-to-end";
    private static final String MARKER = "zq7-private";
    private static final String TABLE_COMMENT = "ALTER TABLE end_to_end.items WITH comment = '" + MARKER + "'";

    @TempDir
    static Path directory;

    private static CassandraNode cassandra;
    private static KafkaBroker broker;
    private static Deployment deployment;
    private static Application application;
    private static Path fql;
    private static Cqlens agent;
    private static Cqlens server;

    @BeforeAll
    static void start() throws IOException {
        var node = CompletableFuture.supplyAsync(() -> CassandraNode.start(CassandraNode.Options.DEFAULT));
        broker = KafkaBroker.startSecure();
        // Kafka Streams would delete the updates before they could be searched for the marker.
        Map<String, String> keepUpdates = Map.of("repartition.purge.interval.ms", "86400000");
        deployment = new Deployment(directory, broker, SearchServer.shared(), INDEX_PREFIX, keepUpdates);
        server = deployment.server("server");
        cassandra = node.join();
        application = new Application(cassandra, KEYSPACE);
        fql = cassandra.enableFullQueryLog("TEST_SECONDLY");
        agent = deployment.agent(
                "agent", fql, cassandra.enableBinaryAuditLog(), "--cassandra", cassandra.hostAndPort());
        deployment.awaitReady(server);
    }

    @AfterAll
    static void stop() {
        application.close();
        deployment.close();
        broker.close();
        cassandra.close();
    }

    @Test
    @Order(1)
    void countsExactlyAcrossLogRolls() {
        int filesBefore = logFiles();
        application.underLoad(() -> deployment.await("the log has rolled", () -> logFiles() >= filesBefore + 3));

        deployment.await("all is read", () -> deployment.count("consistency-all", KEYSPACE) >= application.badReads());
        deployment.await("the audit log is read", () -> pairedAuditRecords() >= application.badReads());
        deployment.settle();

        assertThat(deployment.count("consistency-all", KEYSPACE)).isEqualTo(application.badReads());
        assertThat(deployment.stored(SourceWindow.class))
                .allSatisfy(hour -> assertThat(hour.gaps() + hour.skipped() + hour.unparsed())
                        .isZero());
    }

    @Test
    @Order(2)
    void oneBadQueryFollowedBySilenceAppears() {
        application.session().execute("SELECT id FROM end_to_end.items WHERE price = 3 ALLOW FILTERING");
        long sent = System.nanoTime();

        deployment.await("it appears", () -> deployment.count("filtering-without-partition-key", KEYSPACE) > 0);

        System.out.printf(
                "From one bad query to a searchable finding: %d ms%n", (System.nanoTime() - sent) / 1_000_000);
        assertThat(deployment.count("filtering-without-partition-key", KEYSPACE))
                .isEqualTo(1);
        assertThat(liveReport()).contains("filtering-without-partition-key");
    }

    @Test
    @Order(3)
    void aWrongKafkaPasswordIsNamedAndNotQuoted(@TempDir Path home) throws IOException {
        String login = broker.clientProperties().get("sasl.jaas.config").replace(KafkaBroker.PASSWORD, "hunter2");
        try (var wrong =
                new Deployment(home, broker, SearchServer.shared(), "unused", Map.of("sasl.jaas.config", login))) {
            Cqlens refused = wrong.server("server");

            assertThat(refused.exitStatus()).isEqualTo(3);
            assertThat(refused.err()).contains("Authentication failed").doesNotContain("hunter2");
        }
    }

    @Test
    @Order(4)
    void noValueReachesATopicIndexStoreOrLog() throws Exception {
        long rejectedBefore = failedRequests();
        plantMarker(application.session());
        deployment.await("the last statement is read", () -> failedRequests() >= rejectedBefore + 3);
        plantMarkerInNodeLogs();
        deployment.settle();
        deployment.await("the page has the evidence", () -> liveReport().contains("tombstone-heavy-read"));
        String page = liveReport();
        agent.stop();
        server.stop();

        Map<String, String> places = new HashMap<>();
        for (String topic :
                deployment.kafka.await(deployment.kafka.admin().listTopics().names())) {
            places.put(topic, Contents.ofTopic(deployment.kafka, topic));
        }
        assertThat(places.remove(deployment.topics.deadLetters())).isEmpty();
        places.put("indices", Contents.ofIndices(SearchServer.shared().url(), INDEX_PREFIX));
        places.put("state stores", Contents.ofStores(deployment.dataOf("server")));
        // The planted statements did reach each place, in a form that this search can read. The classifier keeps none.
        assertThat(places.keySet()).hasSize(7);
        places.forEach((place, content) -> {
            boolean ofClassifier = place.equals(deployment.topics.changelog(Topics.CLASSIFIER));
            assertThat(content.contains(ofClassifier ? "SourceWindow" : "UPDATE end_to_end.items SET name"))
                    .as(place)
                    .isTrue();
        });
        assertThat(deployment.stored(FindingWindow.class))
                .anyMatch(hour -> hour.rule().equals("hot-partition"));
        assertThat(deployment.stored(EvidenceWindow.class))
                .filteredOn(hour -> !hour.keys().isEmpty())
                .extracting(EvidenceWindow::kind)
                .contains(
                        EvidenceKind.TOMBSTONE_WARNING,
                        EvidenceKind.TOMBSTONE_ABORT,
                        EvidenceKind.SLOW_READ,
                        EvidenceKind.TIMED_OUT_READ,
                        EvidenceKind.LARGE_READ,
                        EvidenceKind.LARGE_PARTITION,
                        EvidenceKind.PARTITION_TOMBSTONES,
                        EvidenceKind.OVERSIZED_WRITE,
                        EvidenceKind.GUARDRAIL);
        assertThat(deployment.stored(TableWindow.class))
                .anyMatch(hour -> hour.stats().bytes() == 987_654_321);

        places.put("the live page", page);
        for (Path file : Contents.files(deployment.dataOf("node-logs"))) {
            places.put(file.toString(), Files.readString(file, ISO_8859_1));
        }
        // The agent keeps the schema, table comments included, in its private folder on the node.
        String checkpoint = Files.readString(deployment.dataOf("agent/agent/checkpoint"), ISO_8859_1);
        places.put("the checkpoint", checkpoint.replace(TABLE_COMMENT, ""));
        places.put("logs", deployment.logs());
        String token = Long.toString(PlantedLogs.lines(MARKER).get(0).token());
        for (String secret : List.of(
                MARKER,
                MARKER.replace('-', '_'),
                token,
                HexFormat.of().formatHex(MARKER.getBytes(UTF_8)),
                KafkaBroker.PASSWORD,
                Cqlens.SECRET)) {
            places.forEach((place, content) -> assertThat(content.contains(secret))
                    .as("%s in %s", secret, place)
                    .isFalse());
        }
    }

    private static void plantMarker(CqlSession session) {
        String update = "UPDATE end_to_end.items SET name = ? WHERE id = ?";
        String literal = "UPDATE end_to_end.items SET name = '%1$s' WHERE id = $$%1$s$$".formatted(MARKER);
        session.execute(literal);
        session.execute("/* %1$s */ %2$s -- %1$s\n".formatted(MARKER, literal));
        session.execute("BEGIN BATCH %1$s; %1$s; APPLY BATCH".formatted(literal));
        session.execute("INSERT INTO end_to_end.items JSON '{\"id\": \"%s\"}'".formatted(MARKER));
        session.execute(TABLE_COMMENT);
        var prepared = session.prepare(update);
        session.execute(BatchStatement.newInstance(
                BatchType.LOGGED, prepared.bind(MARKER, MARKER), SimpleStatement.newInstance(literal)));
        // As a hot key, it also becomes the evidence of a finding.
        for (int i = 0; i < 3_000; i++) {
            session.execute(prepared.bind(MARKER, MARKER));
        }
        for (String invalid : List.of(
                "UPDATE end_to_end.items SET price = '%s' WHERE id = 'a'",
                "SELECT \"%s\" FROM end_to_end.items", "SELECT FROM '%s'")) {
            assertThatThrownBy(() -> session.execute(invalid.formatted(MARKER)))
                    .hasMessageContaining(invalid.startsWith("SELECT FROM") ? "line 1" : MARKER);
        }
    }

    /** One node cannot be made to write every kind of line, so a second agent is given a folder that has them all. */
    private static void plantMarkerInNodeLogs() throws IOException {
        Path logs = PlantedLogs.write(directory.resolve("planted"), MARKER);
        Path schema = Files.writeString(directory.resolve("mail.cql"), NodeLines.SCHEMA);
        Cqlens reader = deployment.agent("node-logs", logs, "--schema", schema, "--node", "db2", "--once");
        assertThat(reader.exitStatus()).as(reader.err()).isZero();
    }

    private static String liveReport() {
        try (var page = URI.create(server.awaitOutput("Live report at (\\S+)") + "report.json")
                .toURL()
                .openStream()) {
            return new String(page.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static int logFiles() {
        return fql.toFile().list((folder, name) -> name.endsWith(".cq4")).length;
    }

    private static long pairedAuditRecords() {
        return deployment.stored(SourceWindow.class).stream()
                .filter(hour -> hour.kind() == LogKind.AUDIT)
                .mapToLong(SourceWindow::paired)
                .sum();
    }

    private static long failedRequests() {
        return deployment.stored(SourceWindow.class).stream()
                .mapToLong(SourceWindow::failed)
                .sum();
    }
}
