package io.cqlens.ingest.agent;

import static io.cqlens.ingest.AuditLines.append;
import static io.cqlens.ingest.AuditLines.line;
import static io.cqlens.ingest.QueueWriter.HOUR;
import static io.cqlens.ingest.QueueWriter.START;
import static org.assertj.core.api.Assertions.assertThat;

import io.cqlens.core.message.Gap;
import io.cqlens.core.stored.Stored;
import io.cqlens.ingest.QueueWriter;
import io.cqlens.ingest.cluster.ClusterSettings;
import io.cqlens.ingest.discovery.Logs;
import io.cqlens.ingest.state.StateFile;
import io.cqlens.testkit.KafkaBroker;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs with one data directory and changing arguments count each record once. */
@Timeout(120)
@Tag("slow")
class RepeatedRunsTest {
    @TempDir
    Path temp;

    private Topic topic;
    private Path state;

    @BeforeEach
    void createTopic() throws Exception {
        topic = new Topic(KafkaBroker.shared(), Map.of());
        state = temp.resolve("state");
    }

    @AfterEach
    void closeTopic() {
        topic.close();
    }

    /** The checkpoint can be behind Kafka after a crash, and a release that kept no names has only the checkpoint. */
    @ParameterizedTest
    @ValueSource(strings = {"nothing", "checkpoint", "names"})
    void aNodeKeepsItsNameWhenAnotherIsAdded(String lost) throws IOException {
        once(QueueWriter.fql(temp.resolve("first/n1"), START, "a", "b"));
        Files.deleteIfExists(state.resolve(lost));
        FileUtils.moveDirectory(
                temp.resolve("first").toFile(), temp.resolve("second").toFile());
        QueueWriter.fql(temp.resolve("second/n2"), START + 1, "c");

        once(temp.resolve("second"));
        once(temp.resolve("second/n2"));
        once("db1=" + temp.resolve("second/n1"));

        assertThat(topic.counted()).containsValues(2, 1).hasSize(2).containsEntry("n2", 1);
        assertThat(topic.messages(Gap.class)).isEmpty();
    }

    @Test
    void twoNodesThatAreEachGivenAloneStayTwo() {
        once(QueueWriter.fql(temp.resolve("n1"), START, "same", "a"));
        once(QueueWriter.fql(temp.resolve("n2"), START, "same", "b"));
        once(temp.resolve("n1"), temp.resolve("n2"));
        once(append(temp.resolve("a1/audit.log"), lines(100, 120)));
        once(append(temp.resolve("a2/audit.log"), lines(100, 120).replace("10.0.0.1", "10.0.0.2")));

        assertThat(topic.counted()).isEqualTo(Map.of("local", 22, "local-2", 2, "10.0.0.2", 20));
    }

    @Test
    void aPieceOfALogIsComparedWithPiecesThatAreGone() throws IOException {
        int[][] pieces = {{40, 60}, {50, 80}, {45, 55}, {0, 44}, {0, 100}, {10, 90}};
        for (int[] piece : pieces) {
            Path file = append(temp.resolve("from" + piece[0] + "to" + piece[1] + ".log"), lines(piece[0], piece[1]));
            once(file);
            Files.delete(file);
        }

        assertThat(topic.counted()).isEqualTo(Map.of("local", 100));
    }

    @Test
    void aLongerCopyOfAFinishedFileAddsItsRest() {
        Path short1 = append(temp.resolve("logs/audit.log.1"), lines(0, 10));
        append(temp.resolve("logs/audit.log"), lines(20, 30));
        once(temp.resolve("logs"));
        append(short1, lines(10, 20));
        once(temp.resolve("logs"));

        assertThat(topic.counted()).isEqualTo(Map.of("local", 30));
    }

    @Test
    void aCopyThatTurnsUpAfterARunWithoutFingerprintsCountsOnce() throws IOException {
        append(temp.resolve("logs/system.log.1"), lines(0, 20));
        append(temp.resolve("logs/system.log.2"), lines(20, 40));
        append(temp.resolve("logs/system.log"), lines(40, 50));
        once(temp.resolve("logs"));
        FileUtils.deleteDirectory(state.resolve("fingerprints").toFile());
        append(temp.resolve("logs/audit.log"), lines(5, 60));
        once(temp.resolve("logs"));

        assertThat(topic.counted()).isEqualTo(Map.of("local", 60));
    }

    @Test
    void followsAFolderThatIsAddedForTheNextDay() throws Exception {
        append(temp.resolve("logs/mon/audit.log"), lines(0, 20));
        try (var following = new Following(topic.settings(state, ClusterSettings.NONE), temp.resolve("logs"))) {
            following.until(() -> topic.statements() == 20);
            append(temp.resolve("logs/tue/audit.log"), lines(10, 30) + line(24 * HOUR, "last"));
            following.until(() -> topic.slices().stream().anyMatch(slice -> slice.minute() == START + 24 * HOUR));
        }

        assertThat(topic.counted()).isEqualTo(Map.of("db1", 31));
    }

    @Stored("unknown")
    record Other(String unknown) {}

    @Stored("topic positions")
    record Incomplete(String topic, List<Map<String, String>> positions) {}

    @Test
    void aStateFileThatCannotBeDecodedCostsOnlyAReRead() {
        Path fql = QueueWriter.fql(temp.resolve("fql"), START, "a");
        once(fql);
        String name = topic.settings(state, ClusterSettings.NONE).topic();

        new StateFile<>(state.resolve("checkpoint"), Other.class).write(new Other("x"));
        once(fql);
        new StateFile<>(state.resolve("checkpoint"), Incomplete.class)
                .write(new Incomplete(name, List.of(Map.of("path", "x"))));
        new StateFile<>(state.resolve("names"), Other.class).write(new Other("x"));
        once(fql);

        assertThat(topic.slices()).hasSize(3);
        assertThat(topic.counted()).isEqualTo(Map.of("local", 1));
    }

    private static String lines(int from, int to) {
        return IntStream.range(from, to).mapToObj(i -> line(i * 100L, "q" + i)).collect(Collectors.joining());
    }

    private void once(Object... arguments) {
        try (Logs logs =
                        Logs.discover(Stream.of(arguments).map(Object::toString).toList(), "test", null, null, false);
                var agent = new Agent(
                        logs, topic.settings(state, ClusterSettings.NONE), Topic.SECRET, new SimpleMeterRegistry())) {
            agent.once();
        }
    }
}
