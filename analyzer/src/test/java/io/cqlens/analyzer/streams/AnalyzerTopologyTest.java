package io.cqlens.analyzer.streams;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Longs;
import io.cqlens.analyzer.topics.Barrier;
import io.cqlens.analyzer.topics.Topics;
import io.cqlens.core.document.Document;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.event.EventBatch;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Source;
import io.cqlens.core.judge.Analysis;
import io.cqlens.core.message.Heartbeat;
import io.cqlens.core.message.Message;
import io.cqlens.core.message.Slice;
import io.cqlens.core.wire.MalformedException;
import io.cqlens.core.wire.MessageCodec;
import io.cqlens.core.wire.RecordCodec;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.TopologyTestDriver;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.test.TestRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AnalyzerTopologyTest {
    private static final Topics TOPICS = new Topics("test");
    private static final Instant NOW = Instant.parse("2026-06-01T12:00:00Z");

    private final SimpleMeterRegistry registry = new SimpleMeterRegistry();
    private final List<TestRecord<String, byte[]>> published = new ArrayList<>();
    private TopologyTestDriver driver;

    @BeforeEach
    void start(@TempDir Path state) {
        driver = Batches.driver(TOPICS, state, registry, NOW);
    }

    @AfterEach
    void stop() {
        driver.close();
    }

    @Test
    void publishesOnAQuietTopicByTheWallClock() {
        Batches.slices(Batches.of("n1", 1, 1), Slice.Stage.NEW_GROUPS).forEach(this::send);
        pass(Duration.ofSeconds(2));

        assertThat(count("consistency-all")).isEqualTo(1);
    }

    @Test
    void aDrainGivesTheDocumentsOfASinglePassThoughSlicesRepeat() {
        send(Batches.of("n1", 1, 2_000));
        send(Batches.of("n2", 1, 4_000));
        send(Batches.of("n1", 1, 5_000));
        drain();

        var analysis = new Analysis(Batches.SETTINGS.rules().get(), cluster -> null);
        analysis.accept(Batches.of("n1", 1, 5_000));
        analysis.accept(Batches.of("n2", 1, 4_000));
        assertThat(documents()).containsExactlyInAnyOrderElementsOf(analysis.finish());
        assertThat(count("consistency-all")).isEqualTo(9_000);
        assertThat(count("hot-partition")).isPositive();
    }

    @Test
    void eachRevisionHasAHigherVersion() {
        for (int record = 1; record <= 3; record++) {
            send(Batches.of("n1", 1, record));
            drain();
        }

        assertThat(count("consistency-all")).isEqualTo(3);
        assertThat(published.stream()
                        .map(record -> record.headers().lastHeader(JudgeWork.VERSION_HEADER))
                        .map(header -> Longs.fromByteArray(header.value())))
                .isSorted()
                .doesNotHaveDuplicates();
    }

    @Test
    void setsPoisonAsideAndGoesOn() {
        byte[] whole = MessageCodec.encode(Batches.slices(Batches.of("n1", 1, 50), Slice.Stage.OPEN)
                        .get(0))
                .get(0);
        byte[] cutShort = Arrays.copyOf(whole, whole.length / 2);
        pipe(TOPICS.events(), new TestRecord<>("k", "{}".getBytes(UTF_8)));
        pipe(TOPICS.events(), new TestRecord<>(null, cutShort));
        pipe(TOPICS.events(), new TestRecord<>("k", (byte[]) null));
        send(Batches.of("n1", 1, 7));
        drain();

        assertThat(count("consistency-all")).isEqualTo(7);
        List<TestRecord<String, byte[]>> letters = read(TOPICS.deadLetters());
        assertThat(letters).extracting(TestRecord::value).containsExactly("{}".getBytes(UTF_8), cutShort, new byte[0]);
        assertThat(letters.get(1).headers().lastHeader("origin").value())
                .asString(UTF_8)
                .isEqualTo("test-events-0@1");
        assertThat(registry.get("cqlens.analyzer.dead.letters").counter().count())
                .isEqualTo(3);
    }

    @Test
    void damagedStateStopsItInsteadOfDroppingSoundEvents() {
        send(Batches.of("n1", 1, 5));
        KeyValueStore<String, byte[]> state = driver.getKeyValueStore(Topics.CLASSIFIER);
        try (var entries = state.all()) {
            entries.forEachRemaining(entry -> state.put(entry.key, new byte[] {1}));
        }

        assertThatThrownBy(() -> send(Batches.of("n1", 1, 9))).hasRootCauseInstanceOf(MalformedException.class);
        assertThat(read(TOPICS.deadLetters())).isEmpty();
    }

    @Test
    void anAgentIsLastSeenByTheServersClock() {
        long agentsClock = Instant.parse("2031-01-01T00:00:00Z").toEpochMilli();
        send(new Heartbeat(new Source("prod", "n1", LogKind.FQL), 1, agentsClock, 0));
        drain();

        assertThat(registry.get("cqlens.source.last.seen")
                        .tags("cluster", "prod", "node", "n1", "kind", "fql")
                        .timeGauge()
                        .value(TimeUnit.SECONDS))
                .isEqualTo((double) NOW.getEpochSecond());
    }

    private void send(Message message) {
        MessageCodec.encode(message).forEach(value -> pipe(TOPICS.events(), new TestRecord<>(message.key(), value)));
    }

    private void send(EventBatch log) {
        Batches.slices(log, Slice.Stage.OPEN).forEach(this::send);
    }

    private void pass(Duration time) {
        for (long step = 0; step < time.toMillis(); step += 100) {
            driver.advanceWallClockTime(Duration.ofMillis(100));
        }
    }

    private void drain() {
        for (String topic : List.of(TOPICS.events(), TOPICS.updates())) {
            var marker = new TestRecord<>("marker", new byte[0]);
            marker.headers().add(Barrier.HEADER, new byte[0]);
            pipe(topic, marker);
        }
    }

    private void pipe(String topic, TestRecord<String, byte[]> record) {
        driver.createInputTopic(topic, new StringSerializer(), new ByteArraySerializer())
                .pipeInput(record);
    }

    private List<TestRecord<String, byte[]>> read(String topic) {
        return driver.createOutputTopic(topic, new StringDeserializer(), new ByteArrayDeserializer())
                .readRecordsToList();
    }

    private Collection<Document> documents() {
        published.addAll(read(TOPICS.documents()));
        Map<String, Document> newest = new HashMap<>();
        published.forEach(record -> newest.put(record.key(), RecordCodec.decode(record.value(), Document.class)));
        return newest.values();
    }

    private long count(String rule) {
        return documents().stream()
                .mapToLong(each ->
                        each instanceof FindingWindow hour && hour.rule().equals(rule) ? hour.count() : 0)
                .sum();
    }
}
