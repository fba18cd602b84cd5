package io.cqlens.sinks.elasticsearch;

import static io.cqlens.sinks.elasticsearch.FaultyProxy.PASS;
import static io.cqlens.sinks.elasticsearch.Samples.finding;
import static io.cqlens.sinks.elasticsearch.Samples.readAll;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Longs;
import com.google.common.util.concurrent.Uninterruptibles;
import io.cqlens.core.document.Document;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.error.BadInputException;
import io.cqlens.core.wire.RecordCodec;
import io.cqlens.report.ownership.Ownership;
import io.cqlens.testkit.KafkaBroker;
import io.cqlens.testkit.SearchServer;
import io.cqlens.testkit.SecureElasticsearch;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(300)
class DocumentSinkTest {
    private static final Duration LONG_ENOUGH = Duration.ofMinutes(2);
    private static final Map<String, Object> QUICK = Map.of("heartbeat.interval.ms", 100, "fetch.max.wait.ms", 50);

    private final Deque<AutoCloseable> opened = new ArrayDeque<>();
    private final MeterRegistry metrics = new SimpleMeterRegistry();
    private final List<Document> heard = new CopyOnWriteArrayList<>();
    private final String prefix = Samples.uniqueName();
    private final Operator operator = new Operator(SearchServer.shared().url());
    private DocumentsTopic topic;
    private FaultyProxy proxy;
    private SearchStore store;

    @BeforeEach
    void connect() throws Exception {
        topic = open(new DocumentsTopic(KafkaBroker.shared()));
        proxy = open(new FaultyProxy(SearchServer.shared().url()));
        store = open(new SearchStore(SearchSettings.of(proxy.url()).withPrefix(prefix)));
    }

    @AfterEach
    void close() throws Exception {
        for (AutoCloseable each : opened) {
            each.close();
        }
    }

    @Test
    void storesCommittedDocumentsAndNoAbortedOnes() throws Exception {
        DocumentSink sink = start(QUICK);
        assertThat(sink.awaitCaughtUp(LONG_ENOUGH)).as("on an empty topic").isTrue();
        topic.publish(2, List.of(finding("a", 2)));
        topic.publish(1, List.of(finding("a", 1)));
        topic.abort(List.of(topic.record(finding("a", 3), 3), topic.record(finding("b", 1), 1)));

        assertThat(sink.awaitCaughtUp(LONG_ENOUGH)).isTrue();
        assertThat(readAll(store)).containsExactly(finding("a", 2));
        assertThat(heard).containsExactly(finding("a", 2));
        assertThat(counted("cqlens.sink.documents", "outcome", "written")).isEqualTo(1);
        assertThat(counted("cqlens.sink.documents", "outcome", "superseded")).isEqualTo(1);
    }

    @Test
    void aLoneFindingBecomesSearchableByItself() throws Exception {
        start(QUICK);
        topic.publish(1, List.of(finding("a", 1)));
        await(() -> store.count() == 1);
        assertThat(readAll(store)).containsExactly(finding("a", 1));
    }

    @Test
    void setsAsideOnlyTheItemThatIsAtFault() throws Exception {
        List<FindingWindow> findings = findings(4);
        String rejected = findings.get(0).id();
        Map<String, Integer> failTwice =
                Map.of(findings.get(1).id(), 403, findings.get(2).id(), 503);
        proxy.itemStatus =
                id -> id.equals(rejected) ? 400 : attempts(id) <= 2 ? failTwice.getOrDefault(id, PASS) : PASS;
        topic.publish(1, findings);

        assertThat(start(QUICK).awaitCaughtUp(LONG_ENOUGH)).isTrue();
        assertThat(readAll(store)).containsExactlyInAnyOrderElementsOf(findings.subList(1, 4));
        assertThat(findings).extracting(each -> attempts(each.id())).containsExactly(1, 3, 3, 1);
        assertThat(counted("cqlens.sink.dead.letters", "reason", "rejected")).isEqualTo(1);
        assertThat(topic.deadLetters()).singleElement().satisfies(letter -> {
            assertThat(RecordCodec.decode(letter.value(), Document.class)).isEqualTo(findings.get(0));
            assertThat(letter.headers().lastHeader("version").value()).isEqualTo(Longs.toByteArray(1));
            assertThat(letter.headers().lastHeader("reason").value())
                    .asString(UTF_8)
                    .isEqualTo("400 document_parsing_exception");
        });
    }

    @ParameterizedTest
    @CsvSource({
        "index.blocks.write, 403 cluster_block_exception",
        "index.blocks.read_only_allow_delete, 429 cluster_block_exception"
    })
    void waitsOutABlockOfTheIndex(String block, String answer) throws Exception {
        waitsOut(
                answer,
                index -> operator.call("PUT", index + "/_settings", Map.of(block, true)),
                index -> operator.call("PUT", index + "/_settings", Map.of(block, false)));
    }

    @Test
    void waitsForAClosedIndex() throws Exception {
        waitsOut(
                "400 index_closed_exception",
                index -> operator.call("POST", index + "/_close", Map.of()),
                index -> operator.call("POST", index + "/_open", Map.of()));
    }

    @Test
    void waitsForAnIngestPipelineThatIsMissing() throws Exception {
        waitsOut(
                "400 illegal_argument_exception",
                index -> operator.call("PUT", index + "/_settings", Map.of("index.default_pipeline", "gone")),
                index -> operator.call("PUT", index + "/_settings", Map.of("index.default_pipeline", "_none")));
    }

    @ParameterizedTest
    @Tag("slow")
    @CsvSource({"cluster.max_shards_per_node, 1, 1000", "cluster.blocks.read_only, true, false"})
    void startsAndWaitsWhileTheClusterCreatesNoIndex(String setting, String blocking, String usual) throws Exception {
        var server = open(SearchServer.elasticsearch8());
        var own = new Operator(server.url());
        own.call("PUT", "another-index", Map.of());
        own.call("PUT", "_cluster/settings", Map.of("persistent", Map.of(setting, blocking)));
        store = open(new SearchStore(SearchSettings.of(server.url())));

        store.prepare();
        topic.publish(1, findings(3));
        DocumentSink sink = start(QUICK);
        await(() -> sink.problem().isPresent());
        own.call("PUT", "_cluster/settings", Map.of("persistent", Map.of(setting, usual)));

        assertThat(sink.awaitCaughtUp(LONG_ENOUGH)).isTrue();
        assertThat(readAll(store)).containsExactlyInAnyOrderElementsOf(findings(3));
    }

    @Test
    @Tag("slow")
    void waitsForAPrivilegeThatIsMissing() throws Exception {
        var server = open(
                SecureElasticsearch.start(
                        "cqlens: {cluster: [manage_index_templates], indices:"
                                + " [{names: ['cqlens*'], privileges: [manage, read]}, {names: ['cqlens-state*'], privileges: [all]}]}"));
        var endpoint = new Endpoint(
                URI.create(server.url()),
                server.caFile(),
                SecureElasticsearch.USER,
                SecureElasticsearch.PASSWORD,
                null);
        store = open(new SearchStore(new SearchSettings(endpoint, "cqlens", SearchSettings.DEFAULT_RETENTION)));
        topic.publish(1, findings(3));

        DocumentSink sink = start(QUICK);
        await(() -> counted("cqlens.sink.documents", "outcome", "retried") >= 6);

        assertThat(sink.problem().orElseThrow()).contains("403 security_exception");
        assertThat(topic.deadLetters()).isEmpty();
    }

    private void waitsOut(String answer, Consumer<String> block, Consumer<String> lift) throws Exception {
        DocumentSink sink = start(QUICK);
        topic.publish(1, findings(1));
        assertThat(sink.awaitCaughtUp(LONG_ENOUGH)).isTrue();
        String index = new IndexNames(prefix).hours().forTime(Samples.HOUR);

        block.accept(index);
        topic.publish(2, findings(5));
        await(() -> sink.problem().isPresent());
        assertThat(sink.problem().orElseThrow()).contains(answer);
        lift.accept(index);

        assertThat(sink.awaitCaughtUp(LONG_ENOUGH)).isTrue();
        assertThat(readAll(store)).containsExactlyInAnyOrderElementsOf(findings(5));
        assertThat(topic.deadLetters()).isEmpty();
    }

    @Test
    void storesAndReadsOnAServerlessProject() throws Exception {
        proxy.serverless = true;
        store.prepare();
        topic.publish(1, Samples.oneOfEach("text"));

        assertThat(start(QUICK).awaitCaughtUp(LONG_ENOUGH)).isTrue();

        assertThat(readAll(store)).containsExactlyInAnyOrderElementsOf(Samples.oneOfEach("text"));
        assertThat(store.state().create("claim", "mine")).isPresent();
        assertThat(store.state().list("cl")).hasSize(1);
        assertThat(store.enforceRetention()).isEmpty();
        assertThat(operator.call("GET", prefix + "-findings/_mapping", Map.of()))
                .contains("\"dynamic\":\"strict\"");
    }

    @Test
    void aLetterThatIsTooLargeForItsTopicKeepsItsOrigin() throws Exception {
        byte[] noise = new byte[2_000_000];
        new Random(1).nextBytes(noise);
        try (var letters = new DeadLetters(topic.sinkTopics(Map.of()))) {
            letters.add(new ConsumerRecord<>("documents", 0, 7, new byte[1], noise), "too large");
        }

        assertThat(topic.deadLetters())
                .singleElement()
                .satisfies(letter -> assertThat(
                                letter.headers().lastHeader("origin").value())
                        .asString(UTF_8)
                        .isEqualTo("documents-0@7"));
    }

    @Test
    void splitsARequestThatIsTooLarge() throws Exception {
        List<FindingWindow> findings = findings(9);
        proxy.requestStatus =
                ids -> ids.size() > 2 || ids.contains(findings.get(0).id()) ? 413 : PASS;
        topic.publish(1, findings);

        assertThat(start(QUICK).awaitCaughtUp(LONG_ENOUGH)).isTrue();
        assertThat(readAll(store)).containsExactlyInAnyOrderElementsOf(findings.subList(1, 9));
        assertThat(topic.deadLetters()).hasSize(1);
    }

    @Test
    void setsPoisonRecordsAsideAndGoesOn() throws Exception {
        byte[] sound = RecordCodec.encode(finding("a", 1));
        byte[] one = Longs.toByteArray(1);
        topic.commit(List.of(
                topic.record("k", "not a document".getBytes(UTF_8), one),
                topic.record("k", null, one),
                topic.record("k", Arrays.copyOf(sound, sound.length / 2), one),
                topic.record("k", RecordCodec.encode(finding(null, 0, "no cluster", 1)), one),
                topic.record("k", sound, new byte[3]),
                topic.record("k", sound, Longs.toByteArray(-1)),
                topic.record("k", sound, one)));

        assertThat(start(QUICK).awaitCaughtUp(LONG_ENOUGH)).isTrue();
        assertThat(readAll(store)).containsExactly(finding("a", 1));
        assertThat(topic.deadLetters()).hasSize(6);
        assertThat(counted("cqlens.sink.dead.letters", "reason", "malformed")).isEqualTo(6);
    }

    @Test
    void stopsAtANewerFormatAndLeavesItInTheTopic() throws Exception {
        byte[] newer = RecordCodec.encode(finding("a", 1));
        newer[5]++;
        topic.commit(List.of(topic.record("k", newer, Longs.toByteArray(1))));

        for (int restart = 0; restart < 2; restart++) {
            DocumentSink sink = start(QUICK);
            assertThatThrownBy(() -> sink.awaitCaughtUp(LONG_ENOUGH))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining("Record 0 of", "newer format", "upgrade");
            assertThat(sink.stopped()).isCompletedExceptionally();
            assertThat(sink.problem()).isPresent();
        }
        assertThat(topic.deadLetters()).isEmpty();
    }

    @Test
    void commitsNothingWhileTheStoreRefusesSoASuccessorStoresItAll() throws Exception {
        proxy.requestStatus = ids -> List.of(429, 503, 401, 403).get(attempts(ids.get(0)) % 4);
        topic.publish(1, findings(10));
        DocumentSink first = start(QUICK);
        await(() -> counted("cqlens.sink.errors") >= 4);
        assertThat(first.problem()).isPresent();
        assertThat(metrics.get("cqlens.sink.blocked").gauge().value()).isEqualTo(1);
        assertThat(first.awaitCaughtUp(Duration.ZERO)).isFalse();
        first.close();
        assertThat(first.stopped()).isCompleted();

        proxy.requestStatus = ids -> PASS;
        assertThat(start(QUICK).awaitCaughtUp(LONG_ENOUGH)).isTrue();
        assertThat(readAll(store)).containsExactlyInAnyOrderElementsOf(findings(10));
        assertThat(topic.deadLetters()).isEmpty();
    }

    @Test
    void keepsItsPlaceInTheGroupWhileAWriteHangsAndAnotherSinkJoins() throws Exception {
        var release = new CountDownLatch(1);
        proxy.requestStatus = ids -> {
            Uninterruptibles.awaitUninterruptibly(release);
            return PASS;
        };
        topic.publish(1, findings(30));
        var impatient = Map.of("max.poll.interval.ms", 2_000, "heartbeat.interval.ms", 100, "max.poll.records", 4);
        DocumentSink first = start(impatient);
        await(() -> !proxy.sent.isEmpty());
        List<String> before = topic.members();
        Thread.sleep(3_000);
        start(impatient);
        await(() -> topic.members().size() == 2);
        assertThat(topic.members()).containsAll(before);

        release.countDown();
        assertThat(first.awaitCaughtUp(LONG_ENOUGH)).isTrue();
        assertThat(readAll(store)).containsExactlyInAnyOrderElementsOf(findings(30));
    }

    @Test
    @Tag("slow")
    void losesNothingWhenTheStoreAndASecuredBrokerAreKilled() throws Exception {
        var broker = open(KafkaBroker.startSecure());
        var server = open(SearchServer.elasticsearch8());
        topic = open(new DocumentsTopic(broker));
        store = open(new SearchStore(SearchSettings.of(server.url())));
        List<FindingWindow> findings = findings(3_000);
        DocumentSink sink = start(Map.of());
        topic.publish(1, findings.subList(0, 2_000));
        await(() -> !heard.isEmpty());
        server.kill();
        topic.publish(1, findings.subList(2_000, 3_000));
        await(() -> sink.problem().isPresent());
        broker.restart();
        server.restart();

        assertThat(sink.awaitCaughtUp(LONG_ENOUGH)).isTrue();
        assertThat(readAll(store)).containsExactlyInAnyOrderElementsOf(findings);
        assertThat(sink.problem()).isEmpty();
    }

    private DocumentSink start(Map<String, ?> properties) {
        return open(DocumentSink.start(topic.sinkTopics(properties), store, () -> Ownership.NONE, metrics, heard::add));
    }

    private <T extends AutoCloseable> T open(T resource) {
        opened.push(resource);
        return resource;
    }

    private int attempts(String id) {
        return Collections.frequency(proxy.sent, id);
    }

    private double counted(String name, String... tags) {
        return metrics.get(name).tags(tags).counter().count();
    }

    private static List<FindingWindow> findings(int count) {
        return IntStream.range(0, count).mapToObj(i -> finding("f" + i, i)).toList();
    }

    private static void await(Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            Thread.sleep(20);
        }
    }
}
