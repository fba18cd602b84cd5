package io.cqlens.server.runtime;

import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.Futures;
import io.cqlens.analyzer.streams.AnalysisSettings;
import io.cqlens.analyzer.streams.Analyzer;
import io.cqlens.analyzer.streams.ServerInstance;
import io.cqlens.analyzer.topics.Barrier;
import io.cqlens.core.document.Document;
import io.cqlens.core.document.Ids;
import io.cqlens.core.error.UnreachableException;
import io.cqlens.server.embedded.DataDirectory;
import io.cqlens.server.health.HealthServer;
import io.cqlens.server.settings.ServerSettings;
import io.cqlens.sinks.elasticsearch.DocumentSink;
import io.cqlens.sinks.elasticsearch.SearchSettings;
import io.cqlens.sinks.elasticsearch.SearchStore;
import io.cqlens.sinks.elasticsearch.SinkTopics;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.jspecify.annotations.Nullable;

/** Everything from the events topic to the store. */
record Backend(PreparedKafka kafka, Analyzer analyzer, SearchStore store, DocumentSink sink) {
    private static final Duration SINK_CHECK_INTERVAL = Duration.ofSeconds(1);
    private static final Duration STORE_PATIENCE = Duration.ofMinutes(1);

    /** A backend whose events topic already takes records, so that reading can overlap the rest of its start. */
    static final class Starting {
        private final ServerSettings settings;
        private final DataDirectory directory;
        private final Lifetime lifetime;
        private final Reloader reloader;
        private final AnalysisSettings analysis;
        private final StartingStore store;
        private final PreparedKafka kafka;

        Starting(ServerSettings settings, Reloader reloader, DataDirectory directory, Lifetime lifetime) {
            this.settings = settings;
            this.directory = directory;
            this.lifetime = lifetime;
            this.reloader = reloader;
            analysis = new AnalysisSettings(
                    () -> reloader.current().rules(), reloader.inventories()::of, settings.retention());
            store = lifetime.own(new StartingStore(settings, directory));
            kafka = PreparedKafka.open(settings, directory, lifetime);
        }

        PreparedKafka kafka() {
            return kafka;
        }

        /** For a process that goes on running. The listener hears of each document that this process stores. */
        Backend finish(MeterRegistry registry, Consumer<Document> listener, BooleanSupplier agentIsBehind) {
            Backend backend = finishForOnePass(registry, listener);

            var backlog =
                    new KafkaBacklog(kafka.cluster(), kafka.topics(), sinkGroup(kafka, settings.search(), directory));
            lifetime.own(StatusReporter.start(backend, backlog, reloader, agentIsBehind));
            return backend;
        }

        Backend finishForOnePass(MeterRegistry registry, Consumer<Document> listener) {
            var instance = new ServerInstance(
                    directory.instanceId(), directory.folder("analyzer"), settings.analyzerThreads());
            Analyzer analyzer = lifetime.own(
                    Analyzer.start(kafka.cluster(), kafka.topics(), kafka.layout(), instance, analysis, registry));
            SearchStore ready = store.await();
            SinkTopics topics = sinkTopics(kafka, settings, directory);
            DocumentSink sink = lifetime.own(
                    DocumentSink.start(topics, ready, () -> reloader.current().ownership(), registry, listener));
            return new Backend(kafka, analyzer, ready, sink);
        }
    }

    void reportReadinessTo(HealthServer health) {
        health.require("analyzer", analyzer::isReady);
        health.require("sink", () -> sink.problem().isEmpty());
    }

    void throwIfFailed() {
        analyzer.throwIfFailed();
        if (sink.stopped().isDone()) {
            Futures.getUnchecked(sink.stopped());
        }
    }

    /** Returns when all that the events topic holds can be read from the store. The check ends the wait by throwing. */
    void drain(Runnable check) throws InterruptedException {
        new Barrier(kafka.cluster(), kafka.topics(), check).drain();
        var troubled = Stopwatch.createStarted();
        while (!sink.awaitCaughtUp(SINK_CHECK_INTERVAL)) {
            check.run();
            Optional<String> problem = sink.problem();
            if (problem.isEmpty()) {
                troubled.reset().start();
            } else if (troubled.elapsed().compareTo(STORE_PATIENCE) > 0) {
                throw new UnreachableException(
                        problem.get() + "; the results wait in Kafka for the next run", new TimeoutException());
            }
        }
    }

    private static SinkTopics sinkTopics(PreparedKafka kafka, ServerSettings settings, DataDirectory directory) {
        Map<String, String> properties = new HashMap<>(kafka.cluster().properties());
        // A restart then takes the place of the killed process, instead of waiting for its session to end.
        properties.put(ConsumerConfig.GROUP_INSTANCE_ID_CONFIG, directory.instanceId());
        properties.putIfAbsent(ConsumerConfig.SESSION_TIMEOUT_MS_CONFIG, "20000");
        return new SinkTopics(
                properties,
                kafka.topics().documents(),
                kafka.topics().deadLetters(),
                sinkGroup(kafka, settings.search(), directory));
    }

    /**
     * A consumer group's offsets record which documents one store holds. Servers share a store, and so a group. With an
     * embedded Kafka or store, a data directory can meet several stores over time, so each store gets a group of its
     * own, which starts from the first document.
     */
    private static String sinkGroup(PreparedKafka kafka, @Nullable SearchSettings named, DataDirectory directory) {
        String shared = kafka.topics().sinkGroup();
        if (named == null) {
            return shared + "-" + directory.instanceId();
        }
        return kafka.embedded() ? shared + "-" + Ids.of(named.endpoint().url(), named.indexPrefix()) : shared;
    }
}
