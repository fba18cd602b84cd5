package io.cqlens.sinks.elasticsearch;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import io.cqlens.core.document.Document;
import io.cqlens.core.error.BadInputException;
import io.cqlens.report.ownership.Ownership;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Carries the documents topic into the store, and enforces retention. An offset is committed only once its record is
 * stored or set aside, so stopping or killing the sink at any moment loses nothing.
 */
public final class DocumentSink implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(DocumentSink.class);

    private final SinkTopics topics;
    private final SearchStore store;
    private final DeadLetters deadLetters;
    private final BulkWriter writer;
    private final SinkLoop loop;
    private final Counter retentionErrors;
    private final Thread poller = new Thread(this::poll, "cqlens-sink");
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();
    private final ScheduledExecutorService writerThread =
            Executors.newSingleThreadScheduledExecutor(new ThreadFactoryBuilder()
                    .setNameFormat("cqlens-sink-writer")
                    .setDaemon(true)
                    .build());

    private DocumentSink(
            SinkTopics topics,
            SearchStore store,
            Supplier<Ownership> teams,
            MeterRegistry metrics,
            Consumer<Document> listener) {
        this.topics = topics;
        this.store = store;
        deadLetters = new DeadLetters(topics);
        writer = new BulkWriter(store, teams, deadLetters, listener, metrics);
        loop = new SinkLoop(topics, writer, writerThread);
        retentionErrors = metrics.counter("cqlens.sink.retention.errors");
        Gauge.builder("cqlens.sink.lag", loop::lag).register(metrics);
    }

    /**
     * Starts a sink, whether or not the store is up. The caller closes the store after the sink.
     *
     * @param listener hears of each document just written, on the writer's thread
     */
    @SuppressWarnings("FutureReturnValueIgnored") // The task catches its own failures, and ends with the executor.
    public static DocumentSink start(
            SinkTopics topics,
            SearchStore store,
            Supplier<Ownership> teams,
            MeterRegistry metrics,
            Consumer<Document> listener) {
        var sink = new DocumentSink(topics, store, teams, metrics, listener);
        // On the writer's thread, so that this sink cannot write to an index between the look at it and its deletion.
        sink.writerThread.scheduleWithFixedDelay(sink::enforceRetention, 10, 3_600, TimeUnit.SECONDS);
        sink.poller.start();
        return sink;
    }

    private void poll() {
        try {
            loop.run();
            stopped.complete(null);
        } catch (InterruptedException | RuntimeException | Error e) {
            stopped.completeExceptionally(e);
        }
    }

    private void enforceRetention() {
        try {
            store.enforceRetention().forEach(index -> LOG.info("Deleted the index {}, which is past retention", index));
        } catch (RuntimeException e) {
            if (!writerThread.isShutdown()) {
                retentionErrors.increment();
                LOG.warn("Old indices stay for another hour: {}", e.getMessage());
            }
        }
    }

    /**
     * Completes when the sink has stopped: normally after {@link #close}, with a {@link BadInputException} at a record
     * in a newer format, or with whatever else it could not get past.
     */
    public CompletableFuture<Void> stopped() {
        return stopped.copy();
    }

    /** Why documents are not being stored at the moment, for health checks. */
    public Optional<String> problem() {
        return stopped.isDone() ? Optional.of("The sink has stopped") : writer.problem();
    }

    /**
     * Waits until all that the topic holds now is stored and visible to searches, by this sink or others of its group.
     * Returns false if the time runs out or the sink is closed, and throws what stopped the sink if it failed.
     */
    public boolean awaitCaughtUp(Duration timeout) throws InterruptedException {
        long start = System.nanoTime();
        try (var progress = new GroupProgress(topics)) {
            progress.markEnd();
            while (!progress.reachedEnd()) {
                if (hasStopped() || Duration.ofNanos(System.nanoTime() - start).compareTo(timeout) > 0) {
                    return false;
                }
                Thread.sleep(50);
            }
        }
        store.refresh();
        return true;
    }

    private boolean hasStopped() {
        try {
            stopped.getNow(null);
            return stopped.isDone();
        } catch (CompletionException e) {
            Throwables.throwIfUnchecked(Objects.requireNonNullElse(e.getCause(), e));
            throw e;
        }
    }

    @Override
    public void close() {
        loop.stop();
        Uninterruptibles.joinUninterruptibly(poller);
        writerThread.shutdownNow();
        if (!Uninterruptibles.awaitTerminationUninterruptibly(writerThread, Duration.ofSeconds(5))) {
            LOG.debug("A write is still under way. Its records are not committed, and will be read again");
        }
        deadLetters.close();
    }
}
