package io.cqlens.core.judge;

import io.cqlens.core.classify.Classifier;
import io.cqlens.core.document.ChangeWindow;
import io.cqlens.core.document.Document;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.QueryWindow;
import io.cqlens.core.event.EventBatch;
import io.cqlens.core.event.Source;
import io.cqlens.core.message.Message;
import io.cqlens.core.message.Slice;
import io.cqlens.core.message.Update;
import io.cqlens.core.rules.RuleBook;
import io.cqlens.core.rules.RuleTester;
import io.cqlens.core.slice.Summariser;
import io.cqlens.core.slice.Timeline;
import io.cqlens.core.state.StateStore;
import io.cqlens.core.state.Tick;
import io.cqlens.core.wire.RecordCodec;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;

/** Agents and both stages as they run: everything crosses a codec, and a restart keeps only the stores. */
final class Pipeline {
    static final Duration RETENTION = Duration.ofDays(30);

    /** Holds bytes, as RocksDB does. */
    static final class ByteStore implements StateStore {
        final TreeMap<String, byte[]> entries = new TreeMap<>();

        @Override
        public <T> T get(String key, Class<T> type) {
            byte[] bytes = entries.get(key);
            return bytes == null ? null : RecordCodec.decode(bytes, type);
        }

        @Override
        public void put(String key, Object value) {
            entries.put(key, RecordCodec.encode(value));
        }

        @Override
        public void delete(String key) {
            entries.remove(key);
        }

        @Override
        public <T> Map<String, T> range(String from, String to, Class<T> type, int limit) {
            Map<String, T> found = new LinkedHashMap<>();
            entries.subMap(from, to).keySet().stream().limit(limit).forEach(key -> found.put(key, get(key, type)));
            return found;
        }
    }

    final ByteStore classifierStore = new ByteStore();
    final ByteStore judgeStore = new ByteStore();
    /** Every revision that was published, in order. */
    final List<Document> published = new ArrayList<>();

    private final RuleBook rules;
    private final Map<String, Document> stored = new TreeMap<>();
    private final Map<String, Timeline> timelines = new HashMap<>();
    private final Map<Source, Summariser> agents = new LinkedHashMap<>();
    private Classifier classifier;
    private Judge judge;
    private long now = Instant.parse("2026-06-01T00:00:00Z").toEpochMilli();

    Pipeline(RuleBook rules) {
        this.rules = rules;
        restart();
    }

    void restart() {
        classifier = new Classifier(rules, classifierStore, RETENTION);
        judge = new Judge(rules, cluster -> null, judgeStore);
    }

    /** The agents forget all that they have read. */
    Pipeline restartAgents() {
        agents.clear();
        timelines.clear();
        return this;
    }

    /** An agent reads the events, and sends the slices that they close. */
    Summariser read(EventBatch batch) {
        Source source = batch.source();
        Summariser agent = agents.computeIfAbsent(
                source,
                unseen -> new Summariser(
                        source.kind(), timelines.computeIfAbsent(source.node(), node -> new Timeline()), this::send));
        agent.add(batch);
        return agent;
    }

    /** An agent reads the events, and sends all that it has. */
    Pipeline send(EventBatch batch) {
        read(batch).send(Slice.Stage.OPEN);
        return this;
    }

    Pipeline send(Message message) {
        classifier.accept(RuleTester.throughCodec(message), now, this::repartition);
        return this;
    }

    /** Moves the wall clock on, and does what has fallen due. */
    Pipeline pass(long millis) {
        now += millis;
        return tick(false, () -> true);
    }

    Pipeline drain() {
        return tick(true, () -> true);
    }

    Pipeline tick(boolean drain, BooleanSupplier hasTime) {
        classifier.tick(new Tick(now, drain, hasTime), this::repartition);
        judge.tick(new Tick(now, drain, hasTime), this::store);
        return this;
    }

    private void repartition(Update update) {
        judge.accept(RecordCodec.decode(RecordCodec.encode(update), Update.class), now);
    }

    private void store(Document document) {
        published.add(document);
        stored.put(document.id(), RecordCodec.decode(RecordCodec.encode(document), Document.class));
    }

    List<Document> all() {
        return List.copyOf(stored.values());
    }

    /** The stored documents without the retracted ones. */
    List<Document> documents() {
        return stored.values().stream()
                .filter(document -> !(document instanceof FindingWindow finding && finding.retracted()))
                .filter(document -> !(document instanceof QueryWindow query && query.retracted()))
                .filter(document -> !(document instanceof ChangeWindow change && change.retracted()))
                .toList();
    }

    List<FindingWindow> findings() {
        return Workload.only(FindingWindow.class, documents());
    }

    static EventBatch part(EventBatch batch, int from, int to) {
        return new EventBatch(
                batch.source(),
                batch.segment(),
                batch.secretId(),
                batch.placement(),
                batch.events().subList(from, to));
    }
}
