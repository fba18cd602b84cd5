package io.cqlens.core.rules.table;

import static java.util.Objects.requireNonNull;

import io.cqlens.core.document.Confidence;
import io.cqlens.core.document.KeyShare;
import io.cqlens.core.document.Severity;
import io.cqlens.core.rules.Need;
import io.cqlens.core.rules.RuleDefinition;
import io.cqlens.core.rules.RuleTrait;
import io.cqlens.core.rules.advice.CqlText;
import io.cqlens.core.schema.Table;
import io.cqlens.core.skew.KeyCount;
import io.cqlens.core.skew.KeyCounts;
import io.cqlens.core.summary.Channel;
import io.cqlens.core.summary.Metric;
import io.cqlens.core.summary.RowSample;
import io.cqlens.core.summary.Tally;
import io.cqlens.core.summary.WriteForm;
import io.cqlens.core.summary.WrittenRow;
import io.cqlens.core.text.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A partition used as a queue: every read of its head walks over the tombstones of all that was consumed. */
record QueuePattern(long maxDeletes) implements TableRule {
    static final RuleDefinition DEFINITION = new RuleDefinition(
            "queue-pattern",
            Severity.HIGH,
            Set.of(Need.SCHEMA, Need.VALUES),
            set -> new QueuePattern(set.whole("max_deletes", 1000)),
            RuleTrait.NAMES_CAUSE);

    @Override
    public @Nullable Need missing(TableHistory history) {
        return history.missingForWrites(
                table -> !table.clustering().isEmpty() && history.hour(0).count(Metric.DELETES) > 0,
                Metric.UNKEYED_READS,
                Metric.UNKEYED_WRITES);
    }

    @Override
    public List<TableViolation> judge(TableHistory history) {
        Table table = history.table();
        if (table == null
                || table.clustering().isEmpty()
                || Stream.of(Channel.ROW_DELETES, Channel.HEAD_READS, Channel.TAIL_READS)
                        .allMatch(channel -> history.busiest(channel, 0).total() == 0)
                || history.trailingTotal(Channel.ROW_DELETES, TableHistory.DAY_HOURS) <= maxDeletes) {
            return List.of();
        }
        KeyCounts inserted = history.trailingBusiest(Channel.BYTES, TableHistory.DAY_HOURS);
        KeyCounts written = history.trailingBusiest(Channel.WRITES, TableHistory.DAY_HOURS);
        KeyCounts heads = history.trailingBusiest(Channel.HEAD_READS, TableHistory.DAY_HOURS);
        KeyCounts tails = history.trailingBusiest(Channel.TAIL_READS, TableHistory.DAY_HOURS);
        List<KeyCount> queues = new ArrayList<>();
        for (KeyCount deleted : history.trailingBusiest(Channel.ROW_DELETES, TableHistory.DAY_HOURS)
                .keys()) {
            KeyCount writes = written.find(deleted.key());
            KeyCount read = heads.find(deleted.key());
            if (read == null && writes != null) {
                read = pastLiveRows(history, tails.find(deleted.key()), writes, deleted);
            }
            // The inserts of small jobs do not rank among the keys with the most bytes, so also accept more writes than
            // deletes.
            boolean filled =
                    inserted.find(deleted.key()) != null || (writes != null && writes.count() > deleted.count());
            if (deleted.count() > maxDeletes
                    && filled
                    && read != null
                    && read.last() >= deleted.first()
                    && Math.max(read.last(), deleted.last()) >= history.start()) {
                queues.add(deleted);
            }
        }
        if (queues.isEmpty()) {
            return List.of();
        }
        Set<Long> keys = queues.stream().map(KeyCount::key).collect(Collectors.toCollection(TreeSet::new));
        int hours = history.hoursSinceFinding(DEFINITION.id(), "", TableHistory.DAY_HOURS);
        KeyCounts uncounted = history.trailingBusiest(Channel.ROW_DELETES, hours);
        List<KeyShare> shares = uncounted.keys().stream()
                .filter(key -> keys.contains(key.key()))
                .map(key -> key.shareOf(uncounted.total()))
                .toList();
        Tally tally = Tally.of(Stream.of(Channel.ROW_DELETES, Channel.HEAD_READS, Channel.TAIL_READS)
                        .flatMap(channel -> history.trailingBusiest(channel, hours).keys().stream())
                        .filter(key -> keys.contains(key.key()))
                        .toList())
                .part(shares.stream().mapToLong(KeyShare::count).sum());
        KeyCount worst = queues.get(0);
        KeyCount head = heads.find(worst.key());
        String message = "One partition is used as a queue: " + Numbers.count(worst.count(), "row")
                + " were deleted from it, and "
                + (head != null
                        ? Numbers.count(head.count(), "read") + " started among their tombstones"
                        : Numbers.count(
                                        Tally.of(List.of(requireNonNull(tails.find(worst.key()))))
                                                .count(),
                                        "read")
                                + " of its newest rows had a LIMIT above the rows that are left, and so ran on through the tombstones");
        String column = CqlText.name(table.clustering().get(0));
        String fix = "Have each reader remember the highest " + column + " that was deleted, and add AND " + column
                + " > ? to its read, so that it never meets the tombstones. A message broker suits a queue better.";
        return List.of(TableViolation.of(Severity.HIGH, Confidence.CONFIRMED, tally, message, fix)
                .withKeys(shares, keys));
    }

    /** The newest-first reads, if they ask for more rows than the partition has left. */
    private static @Nullable KeyCount pastLiveRows(
            TableHistory history, @Nullable KeyCount reads, KeyCount writes, KeyCount deletes) {
        if (reads == null) {
            return null;
        }
        RowSample sample = history.trailingRows(TableHistory.DAY_HOURS);
        long deleted = 0;
        long seenWhole = 0;
        for (WrittenRow row : sample.written().values()) {
            if (sample.formOf(row.writes().get(row.writes().size() - 1)).action() == WriteForm.WriteKind.DELETE_ROWS) {
                deleted++;
                seenWhole += row.count() > 1 ? 1 : 0;
            }
        }
        // Unless the deletes have reached the rows that the log saw written, any number of older rows may be left.
        double live = writes.count() - deletes.count() * (1 + (double) seenWhole / Math.max(1, deleted));
        // The margin allows for the rows that were live at the time of a read and were deleted after it.
        return seenWhole * 2 > deleted
                        && reads.count()
                                > (1.2 * live + 10) * Tally.of(List.of(reads)).count()
                ? reads
                : null;
    }

    @Override
    public Set<String> replaces() {
        return Set.of(LowCardinalityPartitionKey.DEFINITION.id());
    }
}
