package io.cqlens.cli.probe;

import io.cqlens.analyzer.topics.Topics;
import io.cqlens.core.classify.Classifier;
import io.cqlens.core.document.Document;
import io.cqlens.core.document.QueryWindow;
import io.cqlens.core.document.SourceWindow;
import io.cqlens.core.judge.Judge;
import io.cqlens.core.message.Message;
import io.cqlens.core.rules.RuleBook;
import io.cqlens.core.rules.all.Rules;
import io.cqlens.core.state.MemoryStore;
import io.cqlens.core.state.Tick;
import io.cqlens.core.wire.MessageCodec;
import io.cqlens.core.wire.RecordCodec;
import io.cqlens.testkit.KafkaBroker;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** Reads what agents send to a real broker, and counts it with the server's classifier and judge. */
final class CountingServer implements AutoCloseable {
    private final TopicPartition events = new TopicPartition(new Topics("cqlens").events(), 0);
    private final RuleBook rules = new RuleBook(Rules.ALL, List.of());
    private final Classifier classifier = new Classifier(rules, new MemoryStore(), Duration.ofDays(1));
    private final Judge judge = new Judge(rules, cluster -> null, new MemoryStore());
    private final Map<String, Document> documents = new HashMap<>();
    private final KafkaConsumer<byte[], byte[]> consumer;

    CountingServer(KafkaBroker broker) throws Exception {
        Map<String, Object> properties = new HashMap<>(broker.clientProperties());
        try (Admin admin = Admin.create(properties)) {
            admin.createTopics(List.of(new NewTopic(events.topic(), 1, (short) 1)))
                    .all()
                    .get();
        }
        consumer = new KafkaConsumer<>(properties, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        consumer.assign(List.of(events));
        consumer.seek(events, 0);
    }

    /** The executions of the queries on a table, and the requests that were reported as lost. */
    long readOrLost(String table) {
        long end = consumer.endOffsets(List.of(events)).get(events);
        while (consumer.position(events) < end) {
            for (var record : consumer.poll(Duration.ofMillis(100))) {
                Message message = RecordCodec.decode(MessageCodec.content(record.value()), Message.class);
                classifier.accept(message, 0, update -> judge.accept(update, 0));
            }
        }
        classifier.tick(Tick.draining(0), update -> judge.accept(update, 0));
        judge.tick(Tick.draining(0), document -> documents.put(document.id(), document));
        return lost()
                + documents.values().stream()
                        .mapToLong(document -> document instanceof QueryWindow query
                                        && query.table().table().equals(table)
                                ? query.executions()
                                : 0)
                        .sum();
    }

    /** As of the last {@link #readOrLost}. */
    long lost() {
        return documents.values().stream()
                .mapToLong(document -> document instanceof SourceWindow read
                        ? read.reasons().getOrDefault("overwritten", 0L)
                                + read.reasons().getOrDefault("half-written-record", 0L)
                        : 0)
                .sum();
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
}
