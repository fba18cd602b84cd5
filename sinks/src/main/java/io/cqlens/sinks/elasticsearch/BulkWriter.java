package io.cqlens.sinks.elasticsearch;

import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import io.cqlens.core.document.Document;
import io.cqlens.core.error.UnreachableException;
import io.cqlens.report.ownership.Ownership;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes each record of a batch to the store or the dead-letter topic, and retries for as long as it takes. */
final class BulkWriter {
    private static final Logger LOG = LoggerFactory.getLogger(BulkWriter.class);
    private static final RetryPolicy<Boolean> UNTIL_SETTLED = RetryPolicy.<Boolean>builder()
            .handleResult(false)
            .abortOn(Throwable.class)
            .withBackoff(Duration.ofMillis(100), Duration.ofSeconds(5))
            .withMaxAttempts(-1)
            .build();

    /** A record, with no revision if it is not a document. */
    private record Item(ConsumerRecord<byte[], byte[]> record, Optional<Revision> revision) {}

    private final SearchStore store;
    private final Supplier<Ownership> teams;
    private final DeadLetters deadLetters;
    private final Consumer<Document> listener;
    private final Counter written;
    private final Counter superseded;
    private final Counter retried;
    private final Counter rejected;
    private final Counter malformed;
    private final Counter errors;
    private final Timer writes;
    private volatile @Nullable String problem;

    BulkWriter(
            SearchStore store,
            Supplier<Ownership> teams,
            DeadLetters deadLetters,
            Consumer<Document> listener,
            MeterRegistry metrics) {
        this.store = store;
        this.teams = teams;
        this.deadLetters = deadLetters;
        this.listener = listener;
        written = metrics.counter("cqlens.sink.documents", "outcome", "written");
        superseded = metrics.counter("cqlens.sink.documents", "outcome", "superseded");
        retried = metrics.counter("cqlens.sink.documents", "outcome", "retried");
        rejected = metrics.counter("cqlens.sink.dead.letters", "reason", "rejected");
        malformed = metrics.counter("cqlens.sink.dead.letters", "reason", "malformed");
        errors = metrics.counter("cqlens.sink.errors");
        writes = metrics.timer("cqlens.sink.write");
        Gauge.builder("cqlens.sink.blocked", () -> problem == null ? 0 : 1).register(metrics);
    }

    /** Why the batch in hand is not stored yet, if an attempt has failed. */
    Optional<String> problem() {
        return Optional.ofNullable(problem);
    }

    void write(Iterable<ConsumerRecord<byte[], byte[]>> records) {
        List<Item> left = new ArrayList<>();
        records.forEach(record -> left.add(new Item(record, Revision.in(record))));
        Failsafe.with(UNTIL_SETTLED).get(() -> {
            try {
                attempt(left);
            } catch (UnreachableException | KafkaException e) {
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
                failed(String.valueOf(e.getMessage()));
            }
            return left.isEmpty();
        });
        if (problem != null) {
            LOG.info("Documents are being stored again");
            problem = null;
        }
    }

    /** Removes the records that were stored or set aside from the list. */
    private void attempt(List<Item> left) throws InterruptedException {
        List<Revision> revisions =
                left.stream().flatMap(item -> item.revision().stream()).toList();
        Timer.Sample start = Timer.start();
        var results = store.write(revisions, teams.get()).iterator();
        start.stop(writes);
        String refusal = null;
        for (var items = left.iterator(); items.hasNext(); ) {
            Item item = items.next();
            if (item.revision().isEmpty()) {
                deadLetters.add(item.record(), "not a versioned document");
                malformed.increment();
            } else {
                WriteResult result = results.next();
                switch (result.outcome()) {
                    case WRITTEN -> {
                        written.increment();
                        listener.accept(item.revision().get().document());
                    }
                    case SUPERSEDED -> superseded.increment();
                    case REJECTED -> {
                        deadLetters.add(item.record(), result.describe());
                        rejected.increment();
                    }
                    case RETRY -> {
                        retried.increment();
                        refusal = result.describe();
                        continue;
                    }
                }
            }
            items.remove();
        }
        if (refusal != null) {
            failed("Elasticsearch put off some documents (" + refusal + ")");
        }
    }

    private void failed(String cause) {
        errors.increment();
        if (!cause.equals(problem)) {
            LOG.warn("{}. The documents stay in Kafka, and the write will be tried again", cause);
        }
        problem = cause;
    }
}
