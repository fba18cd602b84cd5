package io.cqlens.core.judge;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.cqlens.core.document.Ids;
import io.cqlens.core.event.ReadSignature;
import io.cqlens.core.event.Shape;
import io.cqlens.core.event.Statement;
import io.cqlens.core.schema.Table;
import io.cqlens.core.summary.Channel;
import io.cqlens.core.summary.EvidenceTally;
import io.cqlens.core.summary.KeyMinute;
import io.cqlens.core.summary.ShapeTally;
import io.cqlens.core.summary.Tally;
import io.cqlens.core.summary.Tiers;
import io.cqlens.core.summary.Traffic;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Ties what a node logged to the query shapes that fit it. The hour's shapes come from all coordinators, so it does not
 * matter that a replica logged the event.
 */
record EvidenceFit(Traffic traffic, HourMinutes minutes) {
    private static final int MAX_SHAPES = 16;

    /** The ids of the shapes that ran in or just before the events' minutes, and that could have caused them. */
    List<String> shapes(NavigableMap<Long, EvidenceTally> events) {
        EvidenceTally event = events.firstEntry().getValue();
        Map<String, Shape> running = new TreeMap<>();
        minutes.byShape().forEach((id, own) -> {
            ShapeTally shape = traffic.shapes().get(id);
            if (shape != null
                    && !id.equals(Tiers.OTHER)
                    && events.keySet().stream()
                            .anyMatch(
                                    start -> !own.subMap(start - KeyMinute.MILLIS, true, start + KeyMinute.MILLIS, true)
                                            .isEmpty())) {
                running.put(id, Workloads.shape(shape.text()));
            }
        });
        Collection<String> fitting = switch (event.kind()) {
            case TOMBSTONE_WARNING, TOMBSTONE_ABORT, SLOW_READ, TIMED_OUT_READ, LARGE_READ ->
                reads(running, event.read());
            case LARGE_BATCH, WIDE_BATCH ->
                Maps.filterValues(running, Shape::isBatch).keySet();
            case AGGREGATION ->
                those(running, statement -> statement.has(Statement.Trait.AGGREGATE) && !readsOnePartition(statement));
            case LARGE_PARTITION, PARTITION_TOMBSTONES -> usingKeys(events);
            case OVERSIZED_WRITE -> onlyOne(those(running, Statement::isWrite));
            case GUARDRAIL -> event.read() == null ? List.of() : reads(running, event.read());
            case GC_PAUSE, DROPPED_MESSAGES, PREPARED_DISCARDED -> List.of();
        };
        return fitting.stream().distinct().sorted().limit(MAX_SHAPES).toList();
    }

    private Collection<String> reads(Map<String, Shape> running, @Nullable ReadSignature read) {
        Map<String, Shape> selects =
                Maps.filterValues(running, shape -> shape.statements().get(0).kind() == Statement.Kind.SELECT);
        Table table = traffic.table();
        if (read == null || table == null) {
            return onlyOne(selects.keySet());
        }
        Set<String> first = those(selects, select -> read.isFirstPageOf(ReadSignature.of(select, table)));
        Set<String> later =
                those(selects, select -> read.isLaterPageOf(ReadSignature.of(select, table), table.clustering()));
        // An audit log does not mark pages, so a shape that was never seen to have a second may still be the only fit.
        Set<String> paged = Sets.filter(later, id -> {
            ShapeTally shape = requireNonNull(traffic.shapes().get(id));
            return shape.pages() > shape.executions();
        });
        return first.isEmpty() && paged.isEmpty() ? later : Sets.union(first, paged);
    }

    private boolean readsOnePartition(Statement select) {
        Table table = traffic.table();
        return table != null
                && table.partitionKey().stream().allMatch(column -> select.restricts(column, Statement.Operator.EQ));
    }

    /** A partition is logged when it is flushed or compacted, so any of the hour's requests to it may have made it. */
    private List<String> usingKeys(NavigableMap<Long, EvidenceTally> events) {
        Set<String> keys = events.values().stream()
                .flatMap(event -> event.keys().keySet().stream())
                .collect(Collectors.toSet());
        return Tally.of(minutes.byStart.values().stream()
                        .flatMap(minute -> Stream.of(Channel.READS, Channel.WRITES, Channel.BYTES, Channel.ROW_DELETES)
                                .flatMap(channel -> minute.on(channel).keys().stream()))
                        .filter(key -> keys.contains(Ids.hex(key.key())))
                        .toList())
                .shapes();
    }

    private static Set<String> those(Map<String, Shape> shapes, Predicate<Statement> test) {
        return Set.copyOf(
                Maps.filterValues(shapes, shape -> shape.statements().stream().anyMatch(test))
                        .keySet());
    }

    /** With nothing to tell shapes apart by, naming several would blame the innocent. */
    private static Set<String> onlyOne(Set<String> shapes) {
        return shapes.size() == 1 ? shapes : Set.of();
    }
}
