package io.cqlens.cli.pipeline;

import static org.assertj.core.api.Assertions.fail;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.util.concurrent.Uninterruptibles;
import io.cqlens.analyzer.topics.Barrier;
import io.cqlens.analyzer.topics.KafkaCluster;
import io.cqlens.analyzer.topics.Topics;
import io.cqlens.core.document.Document;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.sinks.elasticsearch.SearchSettings;
import io.cqlens.sinks.elasticsearch.SearchStore;
import io.cqlens.testkit.Cqlens;
import io.cqlens.testkit.KafkaBroker;
import io.cqlens.testkit.SearchServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;

/** Agents and servers as processes of their own, around a real Kafka and a real Elasticsearch. */
final class Deployment implements AutoCloseable {
    static final int PARTITIONS = 2;

    private static final Duration PATIENCE = Duration.ofSeconds(90);

    final Topics topics = new Topics("cqlens");
    final KafkaCluster kafka;
    private final Path directory;
    private final Path config;
    private final SearchStore store;
    private final List<Cqlens> processes = new ArrayList<>();

    Deployment(Path directory, KafkaBroker broker, SearchServer search, String indexPrefix, Map<String, String> tuning)
            throws IOException {
        this.directory = directory;
        kafka = new KafkaCluster(broker.clientProperties());
        store = new SearchStore(SearchSettings.of(search.url()).withPrefix(indexPrefix));
        Map<String, String> properties = new HashMap<>(broker.clientProperties());
        properties.putAll(tuning);
        // JSON is YAML.
        config = Files.writeString(
                directory.resolve("deployment.yaml"),
                new ObjectMapper()
                        .writeValueAsString(Map.of(
                                "kafka", Map.of("properties", properties, "partitions", PARTITIONS),
                                "elasticsearch", Map.of("url", search.url(), "index_prefix", indexPrefix),
                                "analyzer", Map.of("threads", 1),
                                "metrics", Map.of("port", 0),
                                "live", Map.of("port", 0))));
    }

    /** Sets a key of the configuration, for the processes that start from now on. */
    void configure(String key, Object value) throws IOException {
        var json = new ObjectMapper();
        var all = (ObjectNode) json.readTree(config.toFile());
        Path next = Files.writeString(
                directory.resolve("next.yaml"),
                all.set(key, json.valueToTree(value)).toString());
        Files.move(next, config, StandardCopyOption.ATOMIC_MOVE);
    }

    Cqlens server(String name) {
        return start("server", name);
    }

    Cqlens agent(String name, Object... arguments) {
        return start("agent", name, arguments);
    }

    Cqlens agentWithHeap(String heap, String name, Object... arguments) {
        List<Object> all = List.of(commandLine("agent", name, arguments));
        return track(Cqlens.start(directory, List.of(heap, "-Xmn42m", "-XX:+UseSerialGC"), all));
    }

    Cqlens launch(List<String> launcher, String command, String name, Object... arguments) {
        return track(Cqlens.launch(directory, launcher, List.of(commandLine(command, name, arguments))));
    }

    Path dataOf(String name) {
        return directory.resolve(name);
    }

    private Cqlens start(String command, String name, Object... arguments) {
        return track(Cqlens.start(directory, commandLine(command, name, arguments)));
    }

    private Object[] commandLine(String command, String name, Object... arguments) {
        Stream<Object> common = Stream.of(command, "--config", config, "--data-dir", dataOf(name));
        return Stream.concat(common, Stream.of(arguments)).toArray();
    }

    private Cqlens track(Cqlens process) {
        processes.add(process);
        return process;
    }

    /** All that any process has printed. */
    String logs() {
        return processes.stream().map(each -> each.out() + each.err()).collect(Collectors.joining("\n"));
    }

    <D extends Document> List<D> stored(Class<D> type) {
        List<Document> documents = new ArrayList<>();
        store.read(Long.MIN_VALUE, Long.MAX_VALUE, List.of(), documents::add);
        return documents.stream().filter(type::isInstance).map(type::cast).toList();
    }

    long count(String rule, String keyspace) {
        return stored(FindingWindow.class).stream()
                .filter(hour ->
                        hour.rule().equals(rule) && hour.table().keyspace().equals(keyspace))
                .mapToLong(FindingWindow::count)
                .sum();
    }

    /** Drains the servers until they have counted so many, since by themselves they judge a table every 20 seconds. */
    void settleAt(long count, String rule, String keyspace) {
        await(count + " requests are counted", () -> {
            settle();
            return count(rule, keyspace) >= count;
        });
        settle();
    }

    /** Waits until all that Kafka holds is stored, so that a count that is right is not just on its way past. */
    void settle() {
        Instant deadline = Instant.now().plus(PATIENCE);
        new Barrier(kafka, topics, () -> failAfter(deadline, "the analyzer drains")).drain();
        Map<TopicPartition, OffsetSpec> partitions = new HashMap<>();
        for (int partition = 0; partition < PARTITIONS; partition++) {
            partitions.put(new TopicPartition(topics.documents(), partition), OffsetSpec.latest());
        }
        kafka.await(kafka.admin().listOffsets(partitions).all())
                .forEach((partition, end) ->
                        await("the sink catches up", () -> committed(topics.sinkGroup(), partition) >= end.offset()));
        store.refresh();
    }

    long committed(String group, TopicPartition partition) {
        var offset = kafka.await(kafka.admin().listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata())
                .get(partition);
        return offset == null ? 0 : offset.offset();
    }

    void awaitReady(Cqlens server) {
        server.awaitOutput("Live report at");
        await("the server is ready", () -> server.metric("cqlens_ready{") == 2);
    }

    void await(String what, BooleanSupplier condition) {
        await(what, PATIENCE, condition);
    }

    void await(String what, Duration patience, BooleanSupplier condition) {
        Instant deadline = Instant.now().plus(patience);
        while (!condition.getAsBoolean()) {
            failAfter(deadline, what);
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(200));
        }
    }

    private void failAfter(Instant deadline, String what) {
        if (Instant.now().isAfter(deadline)) {
            fail("Gave up waiting until %s:%n%s", what, logs());
        }
    }

    @Override
    public void close() {
        processes.forEach(Cqlens::close);
        store.close();
        kafka.close();
    }
}
