package io.cqlens.analyzer.streams;

import io.cqlens.analyzer.topics.Topics;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.kafka.streams.KafkaStreams;

/** The few of Kafka Streams' thousands of metrics that an operator needs. */
final class StreamsGauges {
    private StreamsGauges() {}

    static void register(KafkaStreams streams, Topics topics, MeterRegistry registry) {
        Map.of("events", topics.events(), "updates", topics.updates())
                .forEach((label, topic) -> gauge(
                                "lag", "Records waiting in this server's partitions", () -> lag(streams, topic))
                        .tag("topic", label)
                        .register(registry));
        gauge("tasks", "Partitions that this server classifies or judges", () -> tasks(streams))
                .register(registry);
    }

    private static double lag(KafkaStreams streams, String topic) {
        // Kafka writes the dots of a topic's name as underscores in some releases.
        String plain = topic.replace('.', '_');
        return streams.metrics().values().stream()
                .filter(metric -> metric.metricName().name().equals("records-lag"))
                .filter(metric -> plain.equals(
                        metric.metricName().tags().getOrDefault("topic", "").replace('.', '_')))
                .mapToDouble(metric -> ((Number) metric.metricValue()).doubleValue())
                .filter(Double::isFinite)
                .sum();
    }

    private static int tasks(KafkaStreams streams) {
        return streams.metadataForLocalThreads().stream()
                .mapToInt(thread -> thread.activeTasks().size())
                .sum();
    }

    private static Gauge.Builder<Supplier<Number>> gauge(String name, String description, Supplier<Number> value) {
        return Gauge.builder("cqlens.analyzer." + name, value).description(description);
    }
}
