package io.cqlens.sinks.elasticsearch;

import static io.cqlens.sinks.elasticsearch.Samples.finding;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Longs;
import io.cqlens.core.wire.RecordCodec;
import io.cqlens.report.ownership.Ownership;
import io.cqlens.sinks.elasticsearch.DeadLetterReplay.Result;
import io.cqlens.testkit.KafkaBroker;
import io.cqlens.testkit.SearchServer;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class DeadLetterReplayTest {
    private static final long NOW = System.currentTimeMillis() * 1_000;

    private final String prefix = Samples.uniqueName();

    @AutoClose
    private final SearchStore store =
            new SearchStore(SearchSettings.of(SearchServer.shared().url()).withPrefix(prefix));

    @AutoClose
    private DocumentsTopic topic;

    @AutoClose
    private DeadLetters letters;

    @BeforeEach
    void connect() throws Exception {
        topic = new DocumentsTopic(KafkaBroker.shared());
        letters = new DeadLetters(topic.sinkTopics(Map.of()));
    }

    @Test
    void storesTheNewestRevisionOfEachOnceAndSaysWhatItLeft() throws Exception {
        store.write(List.of(new Revision(finding("mended since", 9), NOW + 9)), Ownership.NONE);
        setAside(RecordCodec.encode(finding("mended since", 1)), NOW + 1);
        setAside(RecordCodec.encode(finding("lost", 2)), NOW + 2);
        setAside(RecordCodec.encode(finding("lost", 1)), NOW + 1);
        setAside(RecordCodec.encode(finding("past retention", 1)), NOW - TimeUnit.DAYS.toMicros(91));
        setAside("{}".getBytes(UTF_8), NOW);
        byte[] newer = RecordCodec.encode(finding("newer", 1));
        newer[5]++;
        setAside(newer, NOW);

        assertThat(replay()).isEqualTo(new Result(1, 2, Map.of(), 1, 1, 1));
        assertThat(replay()).isEqualTo(new Result(0, 3, Map.of(), 1, 1, 1));

        assertThat(Samples.readAll(store)).containsExactlyInAnyOrder(finding("mended since", 9), finding("lost", 2));
        assertThat(topic.deadLetters()).hasSize(6);
    }

    @Test
    void aDocumentThatTheIndexCannotTakeIsReplayedOnceThatIsMended() throws Exception {
        var operator = new Operator(SearchServer.shared().url());
        String index = new IndexNames(prefix).hours().forTime(Samples.HOUR);
        operator.call(
                "PUT", index, Map.of("mappings", Map.of("properties", Map.of("rule.name", Map.of("type", "long")))));
        topic.publish(NOW, List.of(finding("a", 1)));
        try (var sink = DocumentSink.start(
                topic.sinkTopics(Map.of()), store, () -> Ownership.NONE, new SimpleMeterRegistry(), stored -> {})) {
            assertThat(sink.awaitCaughtUp(Duration.ofMinutes(1))).isTrue();
        }

        assertThat(replay().refused()).isEqualTo(Map.of("400 document_parsing_exception", 1L));
        operator.call("DELETE", index, Map.of());

        assertThat(replay().written()).isEqualTo(1);
        assertThat(Samples.readAll(store)).containsExactly(finding("a", 1));
    }

    private void setAside(byte[] value, long version) throws InterruptedException {
        var record = new ConsumerRecord<>("documents", 0, 0, new byte[1], value);
        record.headers().add(SinkTopics.VERSION_HEADER, Longs.toByteArray(version));
        letters.add(record, "403 cluster_block_exception");
    }

    private Result replay() {
        return DeadLetterReplay.run(topic.sinkTopics(Map.of("fetch.max.wait.ms", 10)), store, Ownership.NONE);
    }
}
