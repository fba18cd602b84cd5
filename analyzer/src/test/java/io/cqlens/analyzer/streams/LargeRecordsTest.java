package io.cqlens.analyzer.streams;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import io.cqlens.analyzer.state.KeyValueState;
import io.cqlens.analyzer.topics.Barrier;
import io.cqlens.analyzer.topics.Topics;
import io.cqlens.core.document.Document;
import io.cqlens.core.document.NotEvaluated;
import io.cqlens.core.document.TopologyWindow;
import io.cqlens.core.document.TopologyWindow.DomainLoss;
import io.cqlens.core.message.ClusterSnapshot;
import io.cqlens.core.message.Message;
import io.cqlens.core.message.RingOutline;
import io.cqlens.core.message.RingPiece;
import io.cqlens.core.rules.topology.TopologyAnalysis;
import io.cqlens.core.schema.Keyspace;
import io.cqlens.core.state.MemoryStore;
import io.cqlens.core.topology.Node;
import io.cqlens.core.topology.Ring;
import io.cqlens.core.wire.Fragment;
import io.cqlens.core.wire.MessageCodec;
import io.cqlens.core.wire.RecordCodec;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.TopologyTestDriver;
import org.apache.kafka.streams.processor.api.MockProcessorContext;
import org.apache.kafka.streams.state.KeyValueStore;
import org.apache.kafka.streams.state.Stores;
import org.apache.kafka.streams.test.TestRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Records that are larger than a broker takes, at each hop of the topology. */
class LargeRecordsTest {
    private static final Topics TOPICS = new Topics("test");
    private static final Instant NOW = Instant.parse("2026-06-01T12:00:00Z");
    private static final List<Keyspace> KEYSPACES =
            List.of(new Keyspace("shop", Keyspace.Strategy.NETWORK_TOPOLOGY, Map.of("dc1", 3)));

    private final Random random = new Random(1);
    private final List<Node> nodes = IntStream.range(0, 500)
            .mapToObj(node -> new Node(
                    "10.0." + node / 250 + "." + node % 250,
                    "",
                    "dc1",
                    "r" + node % 2,
                    Node.Status.UNKNOWN,
                    Node.Membership.NORMAL,
                    random.longs(256).boxed().toList()))
            .toList();
    private final ClusterSnapshot snapshot =
            new ClusterSnapshot("prod", NOW.toEpochMilli(), new Ring(Ring.MURMUR3, nodes), KEYSPACES);

    @AutoClose
    private TopologyTestDriver driver;

    @BeforeEach
    void start(@TempDir Path state) {
        driver = Batches.driver(TOPICS, state, new SimpleMeterRegistry(), NOW);
    }

    @Test
    void aMessageInFragmentsIsJudgedWithNoRecordOverTheLimit() {
        send(snapshot);

        assertThat(drain())
                .containsExactlyInAnyOrderElementsOf(TopologyAnalysis.analyze(
                        snapshot, null, Batches.SETTINGS.rules().get()));
        for (String topic : List.of(TOPICS.updates(), TOPICS.changelog(Topics.JUDGE))) {
            assertThat(read(topic))
                    .isNotEmpty()
                    .allMatch(value -> value == null || value.length <= MessageCodec.MAX_BYTES);
        }
    }

    @Test
    void theOutlinesOfManyAgentsMakeOneRingWithAllTheirStatuses() {
        send(new RingPiece("prod", 1, nodes.subList(0, 250), KEYSPACES));
        send(new RingPiece("prod", 2, nodes.subList(250, 500), List.of()));
        send(outline(2, Map.of("10.0.0.1", Node.Status.DOWN)));
        send(outline(1, Map.of("10.0.0.1", Node.Status.UP, "10.0.0.2", Node.Status.UP)));

        TopologyWindow topology = topologyIn(drain());

        assertThat(topology.nodes()).hasSize(500);
        assertThat(topology.nodes().stream()
                        .filter(node -> !node.status().equals("unknown"))
                        .map(node -> node.address() + " " + node.status()))
                .containsExactlyInAnyOrder("10.0.0.1 down", "10.0.0.2 up");
    }

    @Test
    void aRingThatLacksAPieceIsNotEvaluated() {
        send(new RingPiece("prod", 1, nodes.subList(0, 250), KEYSPACES));
        send(outline(0, Map.of()));

        List<Document> documents = drain();

        assertThat(documents).hasSize(1);
        assertThat(topologyIn(documents).notEvaluated())
                .extracting(NotEvaluated::rule)
                .contains("rack-count-below-rf");
    }

    @Test
    void aLargeValueLeavesNoFragmentBehindAfterARestart() {
        var context = new MockProcessorContext<String, byte[]>();
        KeyValueStore<String, byte[]> store = Stores.keyValueStoreBuilder(
                        Stores.inMemoryKeyValueStore("s"), Serdes.String(), Serdes.ByteArray())
                .withLoggingDisabled()
                .build();
        store.init(context.getStateStoreContext(), store);
        var before = new KeyValueState(context, "s", RecordCodec::decode);
        before.put("a/replaced", snapshot);
        before.put("a/deleted", snapshot);

        var after = new KeyValueState(context, "s", RecordCodec::decode);
        assertThat(after.range("a/", "b", ClusterSnapshot.class, 9).values()).containsExactly(snapshot, snapshot);
        after.put("a/replaced", new Versions.LastVersion(1));
        after.delete("a/deleted");

        assertThat(store.approximateNumEntries()).isEqualTo(1);
    }

    @Test
    void fragmentsOfTwoSendersMayInterleave() {
        var reassembly = new Reassembly(new MemoryStore());
        byte[][] records = {new byte[2_000_000], new byte[2_000_000]};
        Arrays.stream(records).forEach(random::nextBytes);
        List<byte[]> joined = new ArrayList<>();

        for (int index = 0; index < 3; index++) {
            for (int sender = 0; sender < 2; sender++) {
                byte[] fragment = Fragment.split(records[sender]).get(index);
                joined.add(reassembly.add("task " + sender, fragment));
            }
        }

        assertThat(joined).containsExactly(null, null, null, null, records[0], records[1]);
        assertThat(reassembly.add("task 0", Fragment.split(records[0]).get(2)))
                .as("the last one again")
                .isNull();
    }

    @Test
    void aTopologyThatIsTooLargeKeepsItsWorstDomainsAndSaysSo() {
        TopologyWindow small = topologyIn(TopologyAnalysis.analyze(
                snapshot, null, Batches.SETTINGS.rules().get()));
        List<DomainLoss> losses = IntStream.range(0, 80_000)
                .mapToObj(n -> new DomainLoss("shop", "dc1", "host", "h" + n, n / 1e5, 0, List.of("10.0.0.1")))
                .toList();

        byte[] bytes = DocumentBytes.of(
                new TopologyWindow(small.window(), small.nodes(), losses, List.of(), List.of(), List.of()));

        var stored = (TopologyWindow) RecordCodec.decode(bytes, Document.class);
        assertThat(bytes.length).isLessThanOrEqualTo(MessageCodec.MAX_BYTES);
        assertThat(stored.nodes()).isEqualTo(small.nodes());
        assertThat(stored.failureDomains()).hasSize(40_000).startsWith(losses.get(79_999));
        assertThat(stored.notEvaluated()).singleElement().asString().contains("the worst 40000 of 80000");
    }

    @Test
    void aForeignRecordIsCutToFitTheDeadLetterTopic() {
        pipe(TOPICS.events(), new TestRecord<>("k", new byte[3_000_000]));

        assertThat(read(TOPICS.deadLetters()))
                .extracting(value -> value.length)
                .containsExactly(MessageCodec.MAX_BYTES);
    }

    private static RingOutline outline(int later, Map<String, Node.Status> statuses) {
        return new RingOutline("prod", NOW.toEpochMilli() + later, Ring.MURMUR3, List.of(1L, 2L), statuses);
    }

    private static TopologyWindow topologyIn(List<Document> documents) {
        return Iterables.getLast(Iterables.filter(documents, TopologyWindow.class));
    }

    private void send(Message message) {
        MessageCodec.encode(message).forEach(value -> pipe(TOPICS.events(), new TestRecord<>(message.key(), value)));
    }

    private List<Document> drain() {
        var headers = new RecordHeaders().add(Barrier.HEADER, new byte[0]);
        pipe(TOPICS.events(), new TestRecord<>("marker", new byte[0], headers));
        pipe(TOPICS.updates(), new TestRecord<>("marker", new byte[0], headers));
        return read(TOPICS.documents()).stream()
                .map(value -> RecordCodec.decode(value, Document.class))
                .toList();
    }

    private void pipe(String topic, TestRecord<String, byte[]> record) {
        driver.createInputTopic(topic, new StringSerializer(), new ByteArraySerializer())
                .pipeInput(record);
    }

    private List<byte[]> read(String topic) {
        return driver.createOutputTopic(topic, new StringDeserializer(), new ByteArrayDeserializer())
                .readValuesToList();
    }
}
