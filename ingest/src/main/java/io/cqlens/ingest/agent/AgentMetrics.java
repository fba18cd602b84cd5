package io.cqlens.ingest.agent;

import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Outcome;
import io.cqlens.core.event.Source;
import io.cqlens.core.message.Gap;
import io.cqlens.ingest.entry.Reasons;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.Locale;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The agent's meters. Their tags hold only node names and fixed codes. */
final class AgentMetrics {
    private final MeterRegistry registry;
    private final Counter sentBytes;
    private final Counter sendErrors;
    private final Counter checkpointErrors;

    AgentMetrics(MeterRegistry registry) {
        this.registry = registry;
        sentBytes = Counter.builder("cqlens.agent.sent")
                .baseUnit("bytes")
                .description("Acknowledged by Kafka")
                .register(registry);
        sendErrors = Counter.builder("cqlens.agent.send.errors")
                .description("Failed attempts to send to Kafka")
                .register(registry);
        checkpointErrors = Counter.builder("cqlens.agent.checkpoint.errors")
                .description("Failed attempts to write the checkpoint")
                .register(registry);
    }

    void sent(int bytes) {
        sentBytes.increment(bytes);
    }

    void sendFailed() {
        sendErrors.increment();
    }

    void checkpointFailed() {
        checkpointErrors.increment();
    }

    void watchUnsent(LongSupplier bytes) {
        Gauge.builder("cqlens.agent.unsent", bytes::getAsLong)
                .baseUnit("bytes")
                .description("Waiting for Kafka, in memory or on disk")
                .register(registry);
    }

    void watchCluster(BooleanSupplier connected) {
        Gauge.builder("cqlens.agent.cassandra.connected", () -> connected.getAsBoolean() ? 1 : 0)
                .description("1 while schema changes are being followed")
                .register(registry);
    }

    void watchLog(Source source, LongSupplier lagMillis, BooleanSupplier keepsNoFiles) {
        Gauge.builder("cqlens.agent.files.deleted.at.roll", () -> keepsNoFiles.getAsBoolean() ? 1 : 0)
                .description("1 while the node deletes each log file as soon as it rolls")
                .tags(tags(source))
                .register(registry);
        Gauge.builder("cqlens.agent.lag", () -> lagMillis.getAsLong() / 1000.0)
                .baseUnit("seconds")
                .description("How far the last record read trails the clock; 0 at the end of the log")
                .tags(tags(source))
                .register(registry);
        // A counter that first appears at 1 shows no increase, so an alert would miss the first loss.
        count("records", source, null, 0);
        count("skipped", source, Reasons.DAMAGED_RECORD, 0);
        count("skipped", source, Reasons.UNKNOWN_LAYOUT, 0);
        count("gaps", source, Reasons.DELETED_UNREAD, 0);
        count("gaps", source, source.kind() == LogKind.PROBE ? Reasons.OVERWRITTEN : Reasons.DELETED_AT_ROLL, 0);
    }

    void read(Source source, long records) {
        count("records", source, null, records);
    }

    void problem(Source source, Envelope envelope) {
        count(envelope.outcome() == Outcome.SKIPPED ? "skipped" : "unparsed", source, envelope.reason(), 1);
    }

    void gap(Gap gap) {
        count("gaps", gap.source(), gap.reason(), 1);
    }

    private void count(String name, Source source, @Nullable String reason, long amount) {
        registry.counter(
                        "cqlens.agent." + name,
                        reason == null ? tags(source) : tags(source).and("reason", reason))
                .increment((double) amount);
    }

    private static Tags tags(Source source) {
        return Tags.of("node", source.node(), "kind", source.kind().name().toLowerCase(Locale.ROOT));
    }
}
