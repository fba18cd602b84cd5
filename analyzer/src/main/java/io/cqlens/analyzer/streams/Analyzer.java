package io.cqlens.analyzer.streams;

import static org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse.REPLACE_THREAD;
import static org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse.SHUTDOWN_CLIENT;

import com.google.common.base.Throwables;
import io.cqlens.analyzer.state.BoundedRocksDb;
import io.cqlens.analyzer.topics.KafkaCluster;
import io.cqlens.analyzer.topics.TopicSetup.TopicLayout;
import io.cqlens.analyzer.topics.Topics;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.streams.CloseOptions;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One running member of the analyzer. It rides out an outage of Kafka. Any other failure stops it with its transaction
 * aborted, so the record at fault is still there for the next start.
 */
public final class Analyzer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Analyzer.class);
    private static final Duration LONGEST_CLOSE = Duration.ofSeconds(20);

    private final KafkaStreams streams;
    private final BrokerProbe probe;
    private final AtomicReference<@Nullable RuntimeException> failure = new AtomicReference<>();

    private Analyzer(KafkaStreams streams, BrokerProbe probe) {
        this.streams = streams;
        this.probe = probe;
    }

    public static Analyzer start(
            KafkaCluster kafka,
            Topics topics,
            TopicLayout layout,
            ServerInstance instance,
            AnalysisSettings settings,
            MeterRegistry registry) {
        BoundedRocksDb.loadLibrary(instance.directory());
        var streams = new KafkaStreams(
                AnalyzerTopology.build(topics, settings, new Meters(registry)),
                StreamsProperties.of(kafka.properties(), topics, layout, instance));
        StreamsGauges.register(streams, topics, registry);
        var analyzer = new Analyzer(streams, new BrokerProbe(kafka));
        streams.setUncaughtExceptionHandler(analyzer::handle);
        streams.start();
        return analyzer;
    }

    /** Whether it is connected, has its share of the partitions and has restored their state. */
    public boolean isReady() {
        return streams.state() == KafkaStreams.State.RUNNING && probe.answered();
    }

    /** Throws what stopped it, if anything did. */
    public void throwIfFailed() {
        RuntimeException cause = failure.get();
        if (cause != null) {
            throw cause;
        }
    }

    private StreamThreadExceptionResponse handle(Throwable thrown) {
        RuntimeException cause = StreamFailures.fatal(thrown);
        if (cause == null) {
            LOG.warn(
                    "Kafka does not answer ({}); resuming from the last commit",
                    Throwables.getRootCause(thrown).getMessage());
            // Kafka Streams ends the old thread by throwing the failure again, which would be printed as a fault of
            // ours.
            Thread.currentThread().setUncaughtExceptionHandler((thread, handled) -> {});
            return REPLACE_THREAD;
        }
        failure.compareAndSet(null, cause);
        return SHUTDOWN_CLIENT;
    }

    /** Commits, and hands the partitions to the other servers at once. */
    @Override
    public void close() {
        probe.close();
        streams.close(CloseOptions.groupMembershipOperation(CloseOptions.GroupMembershipOperation.LEAVE_GROUP)
                .withTimeout(LONGEST_CLOSE));
    }
}
