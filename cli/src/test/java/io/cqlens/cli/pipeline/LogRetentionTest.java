package io.cqlens.cli.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Streams;
import com.google.common.util.concurrent.Uninterruptibles;
import io.cqlens.cli.config.Config;
import io.cqlens.cli.doctor.Doctor;
import io.cqlens.core.document.SourceWindow;
import io.cqlens.ingest.log.LogFile;
import io.cqlens.testkit.CassandraNode;
import io.cqlens.testkit.Cqlens;
import io.cqlens.testkit.KafkaBroker;
import io.cqlens.testkit.SearchServer;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/**
 * What each way of running the log keeps on a real node. The log rolls every second; the properties
 * {@code cqlens.test.minutely} and {@code cqlens.test.cassandra} choose the real cycle and another release.
 */
@Tag("slow")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class LogRetentionTest {
    private static final boolean MINUTELY = Boolean.getBoolean("cqlens.test.minutely");
    private static final String CYCLE = MINUTELY ? "MINUTELY" : "TEST_SECONDLY";
    private static final long CYCLE_MILLIS = MINUTELY ? 60_000 : 1_000;
    private static final CassandraNode.Options RELEASE =
            CassandraNode.Options.DEFAULT.withVersion(System.getProperty("cqlens.test.cassandra", CassandraNode.V5_0));
    private static final Path SCRIPT = Path.of(System.getProperty("cqlens.root"), "deploy/systemd/cqlens-fql");
    private static final String CLUSTER = "Osaka \"prod\" a/b: #1 'é' \\ $1";
    /** Three files of 80 MiB fit, and the fourth does not. */
    private static final String LIMIT = Long.toString(256L << 20);

    private static final long SPARSE = 80L << 20;
    private static final int READS_A_ROLL = 20;
    /** Each roll also takes a statement of this size, so that the script's limit is reached. */
    private static final int FILLER_BYTES = 4 << 20;

    @TempDir
    static Path directory;

    private static CassandraNode node;
    private static KafkaBroker broker;
    private static Deployment deployment;
    /** Its test is mostly waiting, which is done while the others run. */
    private static CompletableFuture<CassandraNode> withoutShrinking;

    private final List<Process> scripts = new ArrayList<>();
    private Cqlens agent;

    @BeforeAll
    static void start() throws IOException {
        var starting = CompletableFuture.supplyAsync(
                () -> CassandraNode.start(RELEASE.withYaml("cluster_name: '" + CLUSTER.replace("'", "''") + "'")));
        broker = KafkaBroker.start();
        deployment = new Deployment(directory, broker, SearchServer.shared(), "retention", Map.of());
        deployment.awaitReady(deployment.server("server"));
        node = starting.join();
        withoutShrinking = CompletableFuture.supplyAsync(LogRetentionTest::rollWithoutShrinking);
    }

    @AfterEach
    void stopLogging() throws InterruptedException {
        for (Process script : scripts) {
            script.destroyForcibly().waitFor();
        }
        if (agent != null) {
            agent.close();
        }
        node.nodetool("disablefullquerylog");
    }

    @AfterAll
    static void stop() {
        deployment.close();
        broker.close();
        node.close();
        withoutShrinking.join().close();
    }

    @Test
    void cassandrasOwnLimitEndsUpKeepingNoFileAndThatIsNoticed() throws IOException {
        Path log = directory.resolve("limited");
        try (var application = new Application(node, "limited")) {
            enableWithLimit(node, log);
            startAgent("limited", log);
            agent.awaitOutput("The cluster's name is \\Q" + CLUSTER + "\\E, but cqlens knows it as default");
            List<String> read = rollWhileFollowed(application, log, 3);
            deployment.await(
                    "the rolled files shrink",
                    () -> files(log).stream()
                                    .filter(file -> file.length() >= SPARSE)
                                    .count()
                            == 1);
            assertThat(Doctor.run(directory, "logs: " + log).problems())
                    .anyMatch(line -> line.matches("WARN log files .*(are shrunk|keeps no file).*"));

            read.addAll(rollWhileFollowed(application, log, 2));
            assertThat(files(log)).hasSize(1);
            assertThat(doctor(log).output()).contains(log + " keeps no file once it has rolled");
            for (int i = 0; i < 30 && agent.metric("cqlens_agent_files_deleted_at_roll") == 0; i++) {
                roll(application, log, 1, 0);
            }
            assertThat(agent.metric("cqlens_agent_files_deleted_at_roll")).isOne();
            application.endSlice(CYCLE_MILLIS);
            assertCount("limited", application.badReads());
            assertThat(agent.err()).as("files that were read to their end").doesNotContain(read);

            agent.stop();
            long counted = application.badReads();
            List<String> lost = roll(application, log, 3, READS_A_ROLL);
            roll(application, log, 1, 0);
            Cqlens again = deployment.agent("agent-limited", log, "--node=limited", "--once");
            again.result();
            assertThat(again.err()).contains(lost);
            assertCount("limited", counted);
            assertThat(gaps("limited").get("deleted-at-roll")).isGreaterThanOrEqualTo(lost.size());
        }
    }

    @Test
    void theScriptKeepsFilesWithinItsLimitAndThroughRestarts() throws Exception {
        Path log = directory.resolve("kept");
        try (var application = new Application(node, "kept")) {
            enableWithLimit(node, log);
            Process script = script("on", log);
            deployment.await("the script takes over", () -> timesTurnedOn(log) == 1);
            startAgent("kept", log);
            rollWhileFollowed(application, log, 6);
            deployment.await("a rolled file shrinks", () -> files(log).get(0).length() < SPARSE);

            agent.stop();
            roll(application, log, 3, READS_A_ROLL);
            startAgent("kept", log);
            application.endSlice(CYCLE_MILLIS);
            assertCount("kept", application.badReads());
            deployment.await("the oldest files go", () -> fillers(log) <= 6);
            assertThat(fillers(log)).isGreaterThanOrEqualTo(4);
            assertThat(doctor(log).output())
                    .contains("ok logging", "ok log files")
                    .doesNotContain("WARN fql");

            signal("STOP", script);
            node.restart();
            assertThat(doctor(log).output()).contains("WARN logging the log has been off since Cassandra restarted");
            signal("CONT", script);
            deployment.await("the script turns the log on again", () -> timesTurnedOn(log) == 2);
            application.reconnect();
            application.readBadly(READS_A_ROLL);
            application.endSlice(CYCLE_MILLIS);
            assertCount("kept", application.badReads());
            assertThat(gaps("kept")).isEmpty();
            assertThat(agent.metric("cqlens_agent_files_deleted_at_roll")).isZero();

            script.toHandle().destroy();
            assertThat(script.waitFor()).isZero();
            assertThat(doctor(log).output()).contains("- logging the log is off");
        }
    }

    @Test
    void aSampleDoesNotBlockQueriesAndRaisesNoAlarmOnceItIsOver() throws Exception {
        Path log = directory.resolve("sampled");
        try (var application = new Application(node, "sampled")) {
            Process script = script("sample", log);
            deployment.await("the sample begins", () -> timesTurnedOn(log) == 1);
            application.readBadly(1);
            assertThat(script.waitFor()).isZero();
        }

        assertThat(node.nodetool("getfullquerylog").replaceAll("[ \t]+", " ")).contains("enabled false");
        assertThat(node.output()).contains(log + " Roll cycle: " + CYCLE + " Blocking: false");
        assertThat(doctor(log).output()).contains("is sampled by a timer").doesNotContain("WARN log", "WARN fql");
    }

    @Test
    @Order(Integer.MAX_VALUE)
    void withoutShrinkingCassandrasOwnLimitHoldsForBothLogs() throws IOException {
        CassandraNode other = withoutShrinking.join();
        List<Path> logs = List.of(directory.resolve("whole-fql"), directory.resolve("whole-audit"));
        assertThat(Doctor.run(
                                directory,
                                "logs: " + logs.get(0),
                                "--cassandra-yaml",
                                other.directory() + "/cassandra.yaml")
                        .output())
                .contains("ok log files")
                .doesNotContain("WARN fql rolled", "WARN fql unless");
        try (var application = new Application(other, "later")) {
            roll(application, logs.get(0), 2, READS_A_ROLL);

            for (Path log : logs) {
                deployment.await("three rolled files stay", () -> files(log).size() == 4);
                assertThat(files(log)).allMatch(file -> file.length() == SPARSE);
            }
        }
    }

    private static CassandraNode rollWithoutShrinking() {
        CassandraNode other = CassandraNode.start(RELEASE.withJvm("-Dchronicle.queue.disableFileShrinking=true")
                .withYaml(
                        "audit_logging_options: {enabled: true, audit_logs_dir: '%s', roll_cycle: %s, max_log_size: %s}"
                                .formatted(directory.resolve("whole-audit"), CYCLE, LIMIT)));
        try (var application = new Application(other, "whole")) {
            enableWithLimit(other, directory.resolve("whole-fql"));
            roll(application, directory.resolve("whole-fql"), 4, READS_A_ROLL);
        }
        // Long enough for Chronicle to shrink them, and for doctor to be sure that it has not.
        Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(16));
        return other;
    }

    @Test
    void doctorNamesTheNodeThatStoppedAndTheOneWithNoLogButNotThoseThatSample() throws IOException {
        Path status = Files.writeString(directory.resolve("status.txt"), """
                Datacenter: dc1
                ===============
                --  Address   Load   Tokens  Owns  Host ID                               Rack
                UN  10.0.0.1  1 KiB  16      ?     00000000-0000-0000-0000-000000000001  r1
                UN  10.0.0.2  1 KiB  16      ?     00000000-0000-0000-0000-000000000002  r1
                UN  10.0.0.3  1 KiB  16      ?     00000000-0000-0000-0000-000000000003  r1
                """);
        IntPredicate sample = minute -> minute % 60 < 5;
        Cqlens busy = deployment.agent(
                "agent-busy",
                "--once",
                "--cluster=busy",
                "--status=" + status,
                auditLog("10.0.0.1", minute -> true),
                auditLog("10.0.0.2", minute -> minute < 120));
        Cqlens sampling = deployment.agent(
                "agent-sampling",
                "--once",
                "--cluster=sampling",
                auditLog("10.0.1.1", sample),
                auditLog("10.0.1.2", sample));
        busy.result();
        sampling.result();
        deployment.settle();

        List<String> problems = Doctor.run(
                        directory,
                        "elasticsearch: {url: '" + SearchServer.shared().url() + "', index_prefix: retention}")
                .problems();

        assertThat(problems)
                .filteredOn(line -> line.startsWith("WARN nodes logging cluster busy"))
                .satisfiesExactly(
                        line -> assertThat(line).contains("has stopped on 10.0.0.2"),
                        line -> assertThat(line).contains("No log came from", "10.0.0.3"));
        assertThat(problems).noneMatch(line -> line.contains("sampling"));
    }

    /** The last three hours of a node, with ten records in each of the chosen minutes. */
    private static Path auditLog(String address, IntPredicate minutes) throws IOException {
        long start = Instant.now().minus(Duration.ofHours(3)).toEpochMilli();
        String line = "user:app|host:/%s:7000|source:/10.0.9.9|port:4000|timestamp:%d|type:SELECT|category:QUERY"
                + "|ks:shop|scope:t|operation:SELECT v FROM shop.t WHERE k = 1";
        return Files.write(
                Files.createDirectory(directory.resolve(address)).resolve("audit.log"),
                IntStream.range(0, 1_800)
                        .filter(record -> minutes.test(record / 10))
                        .mapToObj(record -> line.formatted(address, start + record * 6_000L))
                        .toList());
    }

    @Test
    void initWritesAnyClusterNameSoThatItReadsBack() {
        Path target = directory.resolve("init");

        Cqlens.start(directory, "init", target, "--cassandra", node.hostAndPort())
                .result();

        assertThat(new Config(target.resolve("cqlens.yaml"), Map.of(), Map.of()).cluster())
                .isEqualTo(CLUSTER);
    }

    private static void enableWithLimit(CassandraNode on, Path log) {
        on.nodetool("enablefullquerylog", "--path", log.toString(), "--roll-cycle", CYCLE, "--max-log-size", LIMIT);
    }

    private Process script(String mode, Path log) throws IOException {
        var builder = new ProcessBuilder("sh", SCRIPT.toString(), mode)
                .redirectErrorStream(true)
                .redirectOutput(new File(log + ".out"));
        builder.environment()
                .putAll(Map.of(
                        "NODETOOL",
                        String.join(" ", node.nodetoolCommand()),
                        "FQL_DIR",
                        log.toString(),
                        "FQL_ROLL_CYCLE",
                        CYCLE,
                        "FQL_MAX_BYTES",
                        Integer.toString(7 * FILLER_BYTES),
                        "FQL_SECONDS",
                        "3",
                        "FQL_CHECK_SECONDS",
                        MINUTELY ? "30" : "2"));
        Process script = builder.start();
        scripts.add(script);
        return script;
    }

    private static long timesTurnedOn(Path log) {
        try (Stream<String> lines = Files.lines(Path.of(log + ".out"))) {
            return lines.filter(line -> line.startsWith("The log is on, in")).count();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void signal(String name, Process process) throws Exception {
        assertThat(new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                        .start()
                        .waitFor())
                .isZero();
    }

    private void startAgent(String name, Path log) {
        agent = deployment.agent("agent-" + name, log, "--node=" + name, "--cassandra=" + node.hostAndPort());
        agent.awaitOutput("Metrics and health at");
    }

    /** Lets the agent read each file before the next one begins, since a second is too short on a busy machine. */
    private List<String> rollWhileFollowed(Application application, Path log, int times) {
        List<String> names = new ArrayList<>();
        for (int i = 0; i < times; i++) {
            double before = agent.metric("cqlens_agent_records_total");
            names.addAll(roll(application, log, 1, READS_A_ROLL));
            deployment.await(
                    "the agent reads", () -> agent.metric("cqlens_agent_records_total") > before + READS_A_ROLL);
        }
        return names;
    }

    /** Each time, waits for the log's next period and sends its statements. Returns the files that they went to. */
    private static List<String> roll(Application application, Path log, int times, int reads) {
        List<String> names = new ArrayList<>();
        for (int i = 0; i < times; i++) {
            Uninterruptibles.sleepUninterruptibly(
                    Duration.ofMillis(CYCLE_MILLIS - Instant.now().toEpochMilli() % CYCLE_MILLIS));
            application.session().execute("SELECT key FROM system.local" + " ".repeat(FILLER_BYTES));
            application.readBadly(reads);
            Streams.findLast(files(log).stream()).ifPresent(file -> names.add(file.getName()));
        }
        return names;
    }

    private static void assertCount(String keyspace, long reads) {
        deployment.settleAt(reads, "consistency-all", keyspace);
        assertThat(deployment.count("consistency-all", keyspace)).isEqualTo(reads);
    }

    private static Map<String, Long> gaps(String node) {
        return deployment.stored(SourceWindow.class).stream()
                .filter(hour -> hour.node().equals(node))
                .flatMap(hour -> hour.reasons().entrySet().stream())
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Long::sum));
    }

    private static Doctor doctor(Path log) throws IOException {
        return Doctor.run(directory, "{cluster: named, logs: '" + log + "', cassandra: '" + node.hostAndPort() + "'}");
    }

    /** How many of the directory's files hold such a large statement. */
    private static long fillers(Path log) {
        long count = 0;
        for (File file : files(log)) {
            try {
                count += LogFile.probe(file.toPath()).size() > FILLER_BYTES ? 1 : 0;
            } catch (IOException justDeleted) {
                return fillers(log);
            }
        }
        return count;
    }

    private static List<File> files(Path log) {
        return Stream.of(log.toFile().listFiles((folder, name) -> name.endsWith(".cq4")))
                .sorted()
                .toList();
    }
}
