package io.cqlens.ingest.agent;

import static io.cqlens.ingest.AuditLines.append;
import static io.cqlens.ingest.AuditLines.line;
import static io.cqlens.ingest.QueueWriter.HOUR;
import static io.cqlens.ingest.QueueWriter.START;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.cqlens.core.error.BadInputException;
import io.cqlens.core.error.UnreachableException;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Placement;
import io.cqlens.core.event.Source;
import io.cqlens.core.message.ClusterSnapshot;
import io.cqlens.core.message.Gap;
import io.cqlens.core.message.Heartbeat;
import io.cqlens.core.message.Slice;
import io.cqlens.ingest.QueueWriter;
import io.cqlens.ingest.Reading;
import io.cqlens.ingest.cluster.ClusterSettings;
import io.cqlens.ingest.discovery.Logs;
import io.cqlens.testkit.KafkaBroker;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The agent against a real Kafka broker. */
@Timeout(180)
class AgentTest {
    private static final String READ = "SELECT v FROM shop.t WHERE k = 1";
    private static final String TABLE = "CREATE TABLE shop.t (k int PRIMARY KEY, v int);";

    @TempDir
    Path temp;

    private Topic topic;
    private Path fql;
    private Path state;

    @BeforeEach
    void createTopic() throws Exception {
        topic = new Topic(KafkaBroker.shared(), Map.of());
        fql = Files.createDirectory(temp.resolve("fql"));
        state = temp.resolve("state");
    }

    @AfterEach
    void closeTopic() {
        topic.close();
    }

    @Test
    void aSecondPassSendsOnlyWhatIsNewEvenUnderAnotherHostName() {
        try (var writer = new QueueWriter(fql)) {
            writer.queries(READ).at(START + HOUR).queries(READ, READ);
            once("db1", fql);
            writer.queries(READ);
            once("renamed", fql);
        }

        assertThat(topic.slices())
                .extracting(slice -> slice.segment().file(), Slice::first, Slice::last, Slice::stage)
                .containsExactly(
                        tuple("20260302-10.cq4", 1L, 1L, Slice.Stage.CLOSED),
                        tuple("20260302-11.cq4", 1L, 2L, Slice.Stage.OPEN),
                        tuple("20260302-11.cq4", 3L, 3L, Slice.Stage.OPEN));
        assertThat(topic.statements()).isEqualTo(4);
    }

    @Test
    void anArchiveUnpackedAnewIsNotSentAgain() {
        once(null, Reading.resource("ring-fql.tar.gz"));
        once(null, Reading.resource("ring-fql.tar.gz"));

        assertThat(topic.statements()).isEqualTo(12_844);
        assertThat(topic.messages(Gap.class)).isEmpty();
    }

    @Test
    void aDamagedOrLostOrUnwritableCheckpointCostsOnlyAReRead() throws IOException {
        QueueWriter.fql(fql, START, READ, READ);
        once("db1", fql);
        byte[] checkpoint = Files.readAllBytes(state.resolve("checkpoint"));
        checkpoint[checkpoint.length / 2] ^= 1;
        Files.write(state.resolve("checkpoint"), checkpoint);
        once("db1", fql);
        Files.delete(state.resolve("checkpoint"));
        Files.createSymbolicLink(state.resolve("checkpoint.new"), Path.of("/dev/full"));

        MeterRegistry meters = once("db1", fql);

        assertThat(topic.slices()).hasSize(3);
        assertThat(topic.statements()).isEqualTo(2);
        assertThat(meters.get("cqlens.agent.checkpoint.errors").counter().count())
                .isPositive();
    }

    @Test
    void aRestartRemembersATableThatTheLogCreated() {
        QueueWriter.fql(fql, START, TABLE, "CREATE ROLE r WITH PASSWORD = 'hunter2'");
        once("db1", fql);
        QueueWriter.fql(fql, START + HOUR, READ);
        once("db1", fql);

        assertThat(tablesKnown()).containsExactly(true);
        assertThat(state.resolve("checkpoint")).content(ISO_8859_1).doesNotContain("hunter2");
    }

    @Test
    void reportsSkipsAndGaps() throws IOException {
        Path audit = append(temp.resolve("audit.log"), line(0, READ));
        once("db1", audit);
        Files.writeString(audit, line(1, READ + ";") + "rubbish\n");

        MeterRegistry meters = once("db1", audit);

        assertThat(topic.messages(Gap.class))
                .extracting(Gap::file, Gap::reason)
                .containsExactly(tuple("audit.log", "deleted-unread"));
        assertThat(meters.get("cqlens.agent.gaps").counter().count()).isEqualTo(1);
        assertThat(meters.get("cqlens.agent.records").counter().count()).isEqualTo(2);
        assertThat(meters.get("cqlens.agent.skipped")
                        .tag("reason", "unknown-layout")
                        .counter()
                        .count())
                .isEqualTo(1);
    }

    @Test
    void followsALogThatBeginsLaterAndASchemaThatChanges() throws Exception {
        Path schema = append(temp.resolve("schema.cql"), "CREATE TABLE shop.other (k int PRIMARY KEY);");
        Path status = append(
                temp.resolve("status.txt"),
                "Datacenter: east\n--  Address Load Tokens Owns Host ID Rack\nUN  10.0.0.1  1 KiB  16  ?  b742f849-ddd1-4cd1-83b7-65333cc6e8ba  r1\n");
        AgentSettings settings = topic.settings(state, new ClusterSettings(List.of(schema), null, status, null))
                .onNode(List.of("10.0.0.1"));
        try (var following = new Following(settings, fql);
                var writer = new QueueWriter(fql)) {
            writer.queries(READ);
            following.until(() -> topic.statements() == 1);
            assertThatThrownBy(() -> once("db1", fql))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining("another agent");

            append(
                    schema,
                    TABLE
                            + "CREATE KEYSPACE shop WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1};");
            following.until(() -> topic.messages(ClusterSnapshot.class).size() == 2);
            writer.queries(READ);
            following.until(() -> topic.messages(Slice.class).stream().anyMatch(slice -> slice.last() == 2));
        }
        once("db1", fql);

        assertThat(tablesKnown()).contains(false, true);
        assertThat(topic.statements()).isEqualTo(2);
        assertThat(topic.slices()).extracting(Slice::placement).containsOnly(new Placement("10.0.0.1", "east", 1));
        assertThat(topic.messages(Heartbeat.class))
                .extracting(Heartbeat::source)
                .contains(new Source("test", "db1", LogKind.FQL));
    }

    @Test
    void pairsTheAuditLogWithFqlAlsoInALaterRun() throws Exception {
        int count = 40_000;
        QueueWriter.fql(fql, START, Collections.nCopies(count, READ).toArray(String[]::new));
        Path audit = append(temp.resolve("audit.log"), line(-9_000, READ) + line(0, READ) + line(count / 2, READ));

        try (var following = new Following(topic.settings(state, ClusterSettings.NONE), audit, fql)) {
            following.until(
                    () -> topic.slices().stream().anyMatch(slice -> slice.read().paired() == 2));
        }
        append(audit, line(count - 1, READ) + line(count + 9_000, READ));
        once("db1", audit);

        assertThat(topic.statements()).isEqualTo(count + 2);
    }

    /** For each statement that was sent, whether its table's definition went with it. */
    private List<Boolean> tablesKnown() {
        return topic.messages(Slice.class).stream()
                .flatMap(slice -> slice.groups().stream())
                .map(group -> group.facts().statements().get(0).table() != null)
                .toList();
    }

    @Test
    void nothingGetsInBehindAMessageThatKafkaRefused() throws Exception {
        try (var writer = new QueueWriter(fql)) {
            writer.queries(IntStream.range(0, 3_000)
                    .mapToObj(i -> READ.replace("v", "v" + i))
                    .toArray(String[]::new));
            writer.at(START + HOUR).queries(READ);
        }
        try (var narrow = new Topic(KafkaBroker.shared(), Map.of("max.message.bytes", "2000"))) {
            AgentSettings usual = narrow.settings(state, ClusterSettings.NONE);
            var impatient = new AgentSettings(
                    usual.kafka(), usual.topic(), state, usual.cluster(), List.of(), Duration.ofSeconds(2));
            assertThatThrownBy(() -> once(impatient, "db1", fql))
                    .isInstanceOf(UnreachableException.class)
                    .hasMessageContaining("raise max.message.bytes");

            assertThat(narrow.messages()).isEmpty();
            assertThat(state.resolve("checkpoint")).doesNotExist();
        }
    }

    @Test
    @Tag("slow")
    void aSinglePassGivesUpOnAMissingTopic() {
        QueueWriter.fql(fql, START, READ);
        var settings = new AgentSettings(
                KafkaBroker.shared().clientProperties(),
                "missing",
                state,
                ClusterSettings.NONE,
                List.of(),
                Duration.ofSeconds(1));

        assertThatThrownBy(() -> once(settings, "db1", fql))
                .isInstanceOf(UnreachableException.class)
                .hasMessageContaining("`cqlens server` creates the topic");
    }

    @Test
    @Tag("slow")
    void keepsSlicesOnDiskThroughAnOutageOfASecuredBrokerAndARestart() throws Exception {
        int minutes = 24 * 60;
        try (KafkaBroker broker = KafkaBroker.startSecure();
                var secured = new Topic(broker, Map.of());
                var writer = new QueueWriter(fql).queries(READ)) {
            Map<String, String> wrongLogin = new HashMap<>(broker.clientProperties());
            wrongLogin.computeIfPresent(
                    "sasl.jaas.config", (name, login) -> login.replace(KafkaBroker.PASSWORD, "hunter2"));
            assertThatThrownBy(
                            () -> once(new AgentSettings(wrongLogin, "any", state, ClusterSettings.NONE), "db1", fql))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageNotContaining("hunter2");

            AgentSettings usual = secured.settings(state, ClusterSettings.NONE);
            Map<String, String> impatient = new HashMap<>(usual.kafka());
            impatient.putAll(Map.of("delivery.timeout.ms", "4000", "request.timeout.ms", "3000"));
            var settings = new AgentSettings(impatient, usual.topic(), state, ClusterSettings.NONE);
            try (var following = new Following(settings, fql)) {
                following.until(() -> secured.statements() == 1);
                broker.kill();
                IntStream.rangeClosed(1, minutes)
                        .forEach(i -> writer.at(START + i * 60_000L).queries(READ, READ));
                following.until(() -> !following.agent.isSending()
                        && following
                                        .meters
                                        .get("cqlens.agent.records")
                                        .counter()
                                        .count()
                                == 1 + 2 * minutes);
                assertThat(following
                                .meters
                                .get("cqlens.agent.send.errors")
                                .counter()
                                .count())
                        .isPositive();
            }
            assertThat(state.resolve("spool")).isNotEmptyDirectory();
            FileUtils.cleanDirectory(fql.toFile());
            broker.restart();

            try (var following = new Following(settings, fql)) {
                following.until(() -> secured.statements() == 1 + 2 * minutes);
            }
            assertThat(state.resolve("spool")).isEmptyDirectory();
            assertThat(secured.messages(Gap.class)).isEmpty();
        }
    }

    @Test
    void aDamagedSpoolIsAGap() throws IOException {
        Files.writeString(Files.createDirectories(state.resolve("spool")).resolve("0"), "damaged");
        once("db1", QueueWriter.fql(fql, START, READ));

        assertThat(topic.messages(Gap.class)).extracting(Gap::file).containsExactly("spool");
        assertThat(topic.statements()).isEqualTo(1);
    }

    private MeterRegistry once(String node, Path log) {
        return once(topic.settings(state, ClusterSettings.NONE), node, log);
    }

    private static MeterRegistry once(AgentSettings settings, String node, Path log) {
        var meters = new SimpleMeterRegistry();
        try (Logs logs = Logs.discover(List.of(log.toString()), "test", node, null, false);
                var agent = new Agent(logs, settings, Topic.SECRET, meters)) {
            agent.once();
        }
        return meters;
    }
}
