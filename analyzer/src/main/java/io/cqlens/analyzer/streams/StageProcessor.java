package io.cqlens.analyzer.streams;

import static java.util.Objects.requireNonNull;

import io.cqlens.analyzer.migration.Version1Records;
import io.cqlens.analyzer.state.KeyValueState;
import io.cqlens.analyzer.topics.Barrier;
import io.cqlens.core.rules.RuleBook;
import io.cqlens.core.state.StateStore;
import io.cqlens.core.state.Tick;
import java.time.Duration;
import java.util.function.Supplier;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;

/**
 * Drives one stage for one partition: hands it each record, ticks it by the wall clock so that a quiet topic still
 * publishes, and drains it at a {@link Barrier}'s marker.
 */
final class StageProcessor<V> implements Processor<String, byte[], String, V> {
    private static final Duration TICK = Duration.ofMillis(500);
    /** Keeps a backlog of due work from holding up polls and commits. */
    private static final Duration LONGEST_TICK = Duration.ofMillis(250);

    interface Work {
        void accept(Record<String, byte[]> record, long now);

        void tick(Tick tick);
    }

    interface WorkFactory<V> {
        Work create(ProcessorContext<String, V> context, RuleBook rules, StateStore state);
    }

    private record Started<V>(ProcessorContext<String, V> context, RuleBook rules, Work work) {}

    private final String store;
    private final WorkFactory<V> factory;
    private final Supplier<RuleBook> rules;
    private @Nullable Started<V> started;

    StageProcessor(String store, Supplier<RuleBook> rules, WorkFactory<V> factory) {
        this.rules = rules;
        this.store = store;
        this.factory = factory;
    }

    /** Kafka Streams calls this again after it has rolled the store back, so nothing on the heap outlives that. */
    @Override
    public void init(ProcessorContext<String, V> context) {
        started = start(context);
        context.schedule(TICK, PunctuationType.WALL_CLOCK_TIME, this::tick);
    }

    private Started<V> start(ProcessorContext<String, V> context) {
        RuleBook book = rules.get();
        var state = new KeyValueState(context, store, Version1Records::decode);
        return new Started<>(context, book, factory.create(context, book, state));
    }

    /** All that a stage knows is in its store, so changed rules take effect by starting it anew. */
    private Started<V> current() {
        Started<V> stage = requireNonNull(started);
        if (!stage.rules().equals(rules.get())) {
            stage = start(stage.context());
            started = stage;
        }
        return stage;
    }

    @Override
    public void process(Record<String, byte[]> record) {
        Started<V> stage = current();
        long now = stage.context().currentSystemTimeMs();
        if (Barrier.isMarker(record.headers())) {
            stage.work().tick(Tick.draining(now));
            stage.context().commit();
        } else {
            stage.work().accept(record, now);
        }
    }

    private void tick(long now) {
        Work work = current().work();
        long start = System.nanoTime();
        work.tick(new Tick(now, false, () -> System.nanoTime() - start < LONGEST_TICK.toNanos()));
    }
}
