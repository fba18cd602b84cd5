package io.cqlens.ingest.agent;

import static org.assertj.core.api.Assertions.assertThat;

import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.QueryWindow;
import io.cqlens.core.document.SourceWindow;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.message.Gap;
import io.cqlens.core.message.Heartbeat;
import io.cqlens.ingest.QueueWriter;
import io.cqlens.ingest.cluster.ClusterSettings;
import io.cqlens.ingest.discovery.Logs;
import io.cqlens.ingest.probe.ProbeRing;
import io.cqlens.testkit.KafkaBroker;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The probe's ring through the agent, a real broker and the server's classifier. */
@Timeout(120)
class ProbeAgentTest {
    @TempDir
    Path folder;

    /** A run whose checkpoint is put back stands for an agent that was killed after it sent and before it saved. */
    @Test
    @Tag("slow")
    void readPlusLostIsWhatWasSentWhereverTheAgentStops() throws Exception {
        var random = new Random(3);
        long sent = 0;
        Path checkpoint = folder.resolve("state/checkpoint");
        try (var topic = new Topic(KafkaBroker.shared(), Map.of());
                var ring = new ProbeRing(folder.resolve("ring"), 16 << 10)) {
            for (int run = 0; run < 16; run++) {
                int more = 1 + random.nextInt(run % 2 == 0 ? 60 : 250);
                ring.reads(more);
                sent += more;
                byte[] before = Files.exists(checkpoint) ? Files.readAllBytes(checkpoint) : null;
                once(topic, "state", "ring");
                if (before != null && random.nextBoolean()) {
                    Files.write(checkpoint, before);
                } else if (run % 5 == 4) {
                    Files.delete(checkpoint);
                }

                SourceWindow read = sum(topic);
                assertThat(read.statements() + read.reasons().getOrDefault("overwritten", 0L))
                        .as("after run %d", run)
                        .isEqualTo(sent);
                assertThat(topic.stored(FindingWindow.class))
                        .filteredOn(finding -> finding.rule().equals("consistency-all"))
                        .extracting(FindingWindow::count)
                        .containsExactly(read.statements());
            }
            assertThat(sum(topic).reasons()).containsOnlyKeys("overwritten");
            assertThat(topic.messages(Gap.class).stream()
                            .mapToLong(Gap::records)
                            .sum())
                    .as("what the agent took for lost, some of which the server had")
                    .isGreaterThan(sum(topic).reasons().get("overwritten"));
        }
    }

    @ParameterizedTest
    @CsvSource({"ring, fql", "fql, ring"})
    void twoAgentsThatReadTheProbeAndFqlOfOneNodeCountOnce(String first, String second) throws Exception {
        try (var topic = new Topic(KafkaBroker.shared(), Map.of());
                var ring = new ProbeRing(folder.resolve("ring"), 16 << 10)) {
            ring.reads(3);
            QueueWriter.fql(
                    folder.resolve("fql"), QueueWriter.START, ProbeRing.SELECT, ProbeRing.SELECT, ProbeRing.SELECT);

            once(topic, "one", first);
            once(topic, "other", second);

            assertThat(List.of(sum(topic).statements(), sum(topic).paired())).containsExactly(3L, 3L);
            assertThat(topic.stored(QueryWindow.class))
                    .extracting(QueryWindow::executions)
                    .containsExactly(3L);
        }
    }

    @Test
    void aFollowedFqlRecordWaitsForTheProbesRecordOfTheSameRequest() throws Exception {
        // Ahead of the clock, so that the record's wait begins when the agent first sees it.
        long now = System.currentTimeMillis() + 600_000;
        try (var topic = new Topic(KafkaBroker.shared(), Map.of());
                var ring = new ProbeRing(folder.resolve("ring"), 16 << 10)) {
            QueueWriter.fql(folder.resolve("fql"), now, ProbeRing.SELECT);
            var settings = topic.settings(folder.resolve("state"), ClusterSettings.NONE);
            try (var agent = new Following(settings, folder.resolve("fql"), folder.resolve("ring"))) {
                agent.until(() -> topic.messages(Heartbeat.class).size() == 2);
                ring.at(now - QueueWriter.START)
                        .reads(1)
                        .at(now + 3_000 - QueueWriter.START)
                        .reads(1);
                agent.until(() -> agent.meters
                                .get("cqlens.agent.records")
                                .tag("kind", "fql")
                                .counter()
                                .count()
                        == 1);
            }

            assertThat(topic.stored(SourceWindow.class))
                    .filteredOn(read -> read.statements() > 0)
                    .extracting(SourceWindow::kind)
                    .containsOnly(LogKind.PROBE);
            assertThat(topic.statements()).isEqualTo(2);
        }
    }

    private void once(Topic topic, String state, String log) {
        try (Logs logs = Logs.discover(List.of(folder.resolve(log).toString()), "test", "db1", null, false);
                var agent = new Agent(
                        logs,
                        topic.settings(folder.resolve(state), ClusterSettings.NONE),
                        Topic.SECRET,
                        new SimpleMeterRegistry())) {
            agent.once();
        }
    }

    private static SourceWindow sum(Topic topic) {
        return topic.stored(SourceWindow.class).stream()
                .reduce(SourceWindow::plus)
                .orElseThrow();
    }
}
