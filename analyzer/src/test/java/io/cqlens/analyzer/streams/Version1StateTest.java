package io.cqlens.analyzer.streams;

import static org.assertj.core.api.Assertions.assertThat;

import io.cqlens.analyzer.topics.Barrier;
import io.cqlens.analyzer.topics.Topics;
import io.cqlens.core.classify.Classifier;
import io.cqlens.core.document.Document;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.QueryWindow;
import io.cqlens.core.document.SourceWindow;
import io.cqlens.core.document.TableWindow;
import io.cqlens.core.document.TopologyWindow;
import io.cqlens.core.event.Source;
import io.cqlens.core.judge.Analysis;
import io.cqlens.core.message.ClusterSnapshot;
import io.cqlens.core.message.Gap;
import io.cqlens.core.message.Message;
import io.cqlens.core.message.Slice;
import io.cqlens.core.slice.Summariser;
import io.cqlens.core.slice.Timeline;
import io.cqlens.core.wire.MessageCodec;
import io.cqlens.core.wire.RecordCodec;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.KeyValue;
import org.apache.kafka.streams.TestInputTopic;
import org.apache.kafka.streams.TopologyTestDriver;
import org.apache.kafka.streams.test.TestRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Today's topology takes over from a version 1 server that was stopped in the middle of its work. */
class Version1StateTest {
    private static final Topics TOPICS = new Topics("test");
    private static final Recording VERSION_1 = new Recording("version-1/server.tsv.gz");
    private static final long STOPPED_AT = VERSION_1.number("clock", 0);
    private static final int FIRST_BATCH_OF_THE_REST_ENDS = 310;
    private static final Map<String, Object> ONE_PASS = counts(onePass(log -> RecordedLog.SECONDS));
    private static final List<String> STORES = List.of(Topics.CLASSIFIER, Topics.JUDGE);

    /** The newest revision of each document, as in Elasticsearch. */
    private final Map<String, Document> index = new HashMap<>();

    private TopologyTestDriver driver;

    @BeforeEach
    void takeOver(@TempDir Path state) {
        driver = Batches.driver(TOPICS, state, new SimpleMeterRegistry(), Instant.ofEpochMilli(STOPPED_AT));
        STORES.forEach(store -> driver.<String, byte[]>getKeyValueStore(store).putAll(VERSION_1.section(store)));
        VERSION_1.section("documents").forEach(this::store);
        topic(TOPICS.updates()).pipeKeyValueList(VERSION_1.section("updates"));
    }

    @AfterEach
    void nothingWasSetAside() {
        try (var running = driver) {
            assertThat(running.producedTopicNames()).doesNotContain(TOPICS.deadLetters());
        }
    }

    @Test
    void finishesWhatWasLeftByTheWallClockAlone() {
        for (int i = 0; i < 60; i++) {
            driver.advanceWallClockTime(Duration.ofSeconds(5));
        }

        assertThat(counts(stored())).isEqualTo(counts(onePass(Version1StateTest::secondsRead)));
    }

    @Test
    void goesOnWithVersion1Batches() {
        topic(TOPICS.events()).pipeKeyValueList(VERSION_1.section("rest"));

        assertThat(drainedCounts()).isEqualTo(ONE_PASS);
    }

    @Test
    void goesOnWithAnUpgradedAgent() {
        upgradedAgentsReadFrom(Version1StateTest::secondsRead);

        assertThat(drainedCounts()).isEqualTo(ONE_PASS);
    }

    /** A version 1 checkpoint does not say what the other log has counted, so only the server knows. */
    @Test
    void pairsAnAuditLogThatTrailedFqlWhenItsAgentWasUpgraded() {
        topic(TOPICS.events()).pipeKeyValueList(VERSION_1.section("rest").subList(0, 1));
        upgradedAgentsReadFrom(log -> log == 0 ? FIRST_BATCH_OF_THE_REST_ENDS : secondsRead(log));

        assertThat(drainedCounts()).isEqualTo(ONE_PASS);
    }

    @Test
    void countsOnlyTheRestWhenAVersion1AgentReadsAllAgain() {
        topic(TOPICS.events()).pipeKeyValueList(VERSION_1.section("whole"));

        assertThat(drainedCounts()).isEqualTo(ONE_PASS);
    }

    @Test
    void countsNothingWhenEitherAgentReadsAllAgainAfterTheUpgrade() {
        upgradedAgentsReadFrom(Version1StateTest::secondsRead);
        drain();
        upgradedAgentsReadFrom(log -> 0);
        topic(TOPICS.events()).pipeKeyValueList(VERSION_1.section("whole"));

        assertThat(drainedCounts()).isEqualTo(ONE_PASS);
    }

    /** An agent that has lost its checkpoint sends the whole minute in which version 1 stopped as one slice. */
    @Test
    void aSliceThatWasPartlyCountedIsAGapAndNeverCountsTwice() {
        upgradedAgentsReadFrom(log -> 0);
        upgradedAgentsReadFrom(log -> 0);
        drain();

        Analysis expected = analysis();
        for (int log = 0; log < RecordedLog.SOURCES.size(); log++) {
            Source source = RecordedLog.SOURCES.get(log);
            expected.accept(RecordedLog.between(source, 0, secondsRead(log)));
            expected.accept(RecordedLog.between(source, (secondsRead(log) / 60 + 1) * 60, RecordedLog.SECONDS));
        }
        List<Document> withoutTheGaps = expected.finish();
        assertThat(sum(stored(), SourceWindow.class, SourceWindow::records))
                .isEqualTo(sum(withoutTheGaps, SourceWindow.class, SourceWindow::records));
        assertThat(sum(stored(), QueryWindow.class, QueryWindow::executions))
                .isEqualTo(sum(withoutTheGaps, QueryWindow.class, QueryWindow::executions));
        assertThat(sum(
                        stored(),
                        SourceWindow.class,
                        read -> read.reasons().getOrDefault(Classifier.PARTLY_COUNTED, 0L)))
                .isEqualTo(RecordedLog.SOURCES.size());
    }

    @Test
    void documentsHaveTheIdsThatVersion1WouldHaveGivenThem() {
        upgradedAgentsReadFrom(Version1StateTest::secondsRead);
        drain();

        List<Document> released = VERSION_1.section("final-documents").stream()
                .map(entry -> RecordCodec.decode(entry.value, Document.class))
                .toList();
        assertThat(released.stream().map(Document::id))
                .containsExactlyElementsOf(VERSION_1.section("final-documents").stream()
                        .map(entry -> entry.key)
                        .toList());
        assertThat(counts(ofUnchangedRules(stored()))).isEqualTo(counts(ofUnchangedRules(released)));
        assertThat(only(FindingWindow.class, stored())
                        .filter(hour -> !hour.retracted())
                        .map(FindingWindow::id))
                .as("queue-pattern now replaces low-cardinality-partition-key")
                .containsExactlyInAnyOrderElementsOf(only(FindingWindow.class, released)
                        .filter(hour -> !hour.retracted() && !hour.rule().equals("low-cardinality-partition-key"))
                        .map(FindingWindow::id)
                        .toList());
        assertThat(only(FindingWindow.class, stored()).map(FindingWindow::rule))
                .contains("consistency-all", "hot-partition");
    }

    @Test
    void takesTheOtherMessagesOfAVersion1AgentAndKnowsAGapAgain() {
        topic(TOPICS.events()).pipeKeyValueList(VERSION_1.section("others"));
        drain();

        assertThat(only(TopologyWindow.class, stored())
                        .map(ring -> ring.window().cluster()))
                .contains("third");
        assertThat(sum(stored(), SourceWindow.class, SourceWindow::gaps)).isEqualTo(2);
        assertThat(only(SourceWindow.class, stored()).map(SourceWindow::heartbeat))
                .contains(RecordedLog.START, STOPPED_AT);
    }

    @Test
    void allThatVersion1StoredExpires() {
        topic(TOPICS.events()).pipeKeyValueList(VERSION_1.section("rest").subList(0, 4));
        drain();
        for (long day = 0; day < Batches.SETTINGS.retention().toDays() + 20; day++) {
            driver.advanceWallClockTime(Duration.ofDays(1));
        }

        List<String> keys = new ArrayList<>();
        for (String store : STORES) {
            try (var entries = driver.<String, byte[]>getKeyValueStore(store).all()) {
                entries.forEachRemaining(entry -> keys.add(entry.key));
            }
        }
        // Both versions keep the last revision number, and two small records for each table, for good.
        assertThat(keys).isNotEmpty().allMatch(key -> key.matches("#version|(past|pending)/.*"));
    }

    private static List<Document> ofUnchangedRules(Collection<Document> documents) {
        Set<String> changed = Set.of("hot-partition", "ttl-lost-on-update", "low-cardinality-partition-key");
        return documents.stream()
                .filter(document -> !(document instanceof FindingWindow hour && changed.contains(hour.rule())))
                .toList();
    }

    private static int secondsRead(int log) {
        return (int) VERSION_1.number("seconds-read", log);
    }

    private void upgradedAgentsReadFrom(IntUnaryOperator second) {
        Map<String, Timeline> timelines = new HashMap<>();
        for (int log = 0; log < RecordedLog.SOURCES.size(); log++) {
            Source source = RecordedLog.SOURCES.get(log);
            var agent = new Summariser(
                    source.kind(), timelines.computeIfAbsent(source.node(), node -> new Timeline()), this::send);
            agent.add(RecordedLog.between(source, second.applyAsInt(log), RecordedLog.SECONDS));
            agent.send(Slice.Stage.OPEN);
        }
    }

    private static List<Document> onePass(IntUnaryOperator seconds) {
        Analysis analysis = analysis();
        for (int log = 0; log < RecordedLog.SOURCES.size(); log++) {
            analysis.accept(RecordedLog.between(RecordedLog.SOURCES.get(log), 0, seconds.applyAsInt(log)));
        }
        return analysis.finish();
    }

    /** It has the gap and the rings that version 1 was sent. */
    private static Analysis analysis() {
        var analysis = new Analysis(Batches.SETTINGS.rules().get(), cluster -> null);
        analysis.accept(new Gap(RecordedLog.SOURCES.get(0), 7, RecordedLog.START, "lost", "deleted-unread").asRead());
        analysis.accept(ring(RecordedLog.CLUSTER, RecordedLog.START));
        analysis.accept(ring(RecordedLog.CLUSTER, STOPPED_AT));
        analysis.accept(ring("other", STOPPED_AT));
        return analysis;
    }

    private static ClusterSnapshot ring(String cluster, long time) {
        return new ClusterSnapshot(cluster, time, RecordedLog.RING, RecordedLog.SCHEMA.keyspaces());
    }

    /** The figures of each document that is not withdrawn, by its id. Estimates from samples are left out. */
    private static Map<String, Object> counts(Collection<Document> documents) {
        Map<String, Object> counts = new TreeMap<>();
        for (Document document : documents) {
            if (document instanceof FindingWindow hour && !hour.retracted()) {
                // Version 1 did not count a key's failures, and a topology finding has the time of its ring.
                counts.put(
                        hour.id(),
                        List.of(
                                hour.rule(),
                                hour.finding(),
                                hour.severity(),
                                hour.count(),
                                hour.rule().equals("hot-partition") ? 0 : hour.failed(),
                                hour.count() == 0 ? List.of() : List.of(hour.firstSeen(), hour.lastSeen())));
            } else if (document instanceof QueryWindow hour && !hour.retracted()) {
                // Version 1 did not keep a batch's type, and gave a table that the schema lacks an assumed cost.
                counts.put(
                        hour.id(),
                        List.of(
                                hour.window(),
                                hour.table(),
                                hour.shape(),
                                hour.query().replace("UNLOGGED ", ""),
                                hour.kind(),
                                hour.executions(),
                                hour.pages(),
                                hour.failed(),
                                hour.prepares(),
                                hour.bytes(),
                                RecordedLog.SCHEMA.table(hour.table()) == null ? 0 : hour.cost(),
                                hour.consistency(),
                                hour.callers()));
            } else if (document instanceof TableWindow hour) {
                counts.put(hour.id(), List.of(hour.table(), hour.reads(), hour.writes(), hour.fromFql()));
            } else if (document instanceof SourceWindow hour) {
                counts.put(
                        hour.id(),
                        List.of(
                                hour.node(),
                                hour.records(),
                                hour.statements(),
                                hour.failed(),
                                hour.unparsed(),
                                hour.paired(),
                                hour.gaps(),
                                hour.minutes()));
            } else if (document instanceof TopologyWindow hour) {
                counts.put(hour.id(), hour.nodes());
            }
        }
        return counts;
    }

    private static <D> long sum(Collection<Document> documents, Class<D> type, ToLongFunction<D> figure) {
        return only(type, documents).mapToLong(figure).sum();
    }

    private static <D> Stream<D> only(Class<D> type, Collection<Document> documents) {
        return documents.stream().filter(type::isInstance).map(type::cast);
    }

    private void send(Message message) {
        MessageCodec.encode(message).forEach(value -> topic(TOPICS.events()).pipeInput(message.key(), value));
    }

    private Map<String, Object> drainedCounts() {
        drain();
        return counts(stored());
    }

    private void drain() {
        for (String name : List.of(TOPICS.events(), TOPICS.updates())) {
            var marker = new TestRecord<>("marker", new byte[0]);
            marker.headers().add(Barrier.HEADER, new byte[0]);
            topic(name).pipeInput(marker);
        }
    }

    private TestInputTopic<String, byte[]> topic(String name) {
        return driver.createInputTopic(name, new StringSerializer(), new ByteArraySerializer());
    }

    private Collection<Document> stored() {
        driver.createOutputTopic(TOPICS.documents(), new StringDeserializer(), new ByteArrayDeserializer())
                .readKeyValuesToList()
                .forEach(this::store);
        return index.values();
    }

    private void store(KeyValue<String, byte[]> record) {
        index.put(record.key, RecordCodec.decode(record.value, Document.class));
    }
}
