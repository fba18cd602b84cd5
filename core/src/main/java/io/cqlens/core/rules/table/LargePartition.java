package io.cqlens.core.rules.table;

import io.cqlens.core.document.Confidence;
import io.cqlens.core.document.Severity;
import io.cqlens.core.event.EvidenceKind;
import io.cqlens.core.rules.Need;
import io.cqlens.core.rules.RuleDefinition;
import io.cqlens.core.rules.RuleTrait;
import io.cqlens.core.rules.advice.CqlText;
import io.cqlens.core.schema.Table;
import io.cqlens.core.summary.KeyMinute;
import io.cqlens.core.summary.Tally;
import io.cqlens.core.text.Numbers;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A node logged a large partition as it wrote it, or its statistics show one. */
record LargePartition(long highFrom, long criticalFrom) implements TableRule {
    static final RuleDefinition DEFINITION = new RuleDefinition(
            "large-partition",
            Severity.MEDIUM,
            Set.of(Need.TABLE_STATS),
            set -> new LargePartition(
                    set.whole("high_from_mib", 100) << 20, set.whole("critical_from_mib", 1024) << 20),
            RuleTrait.NAMES_CAUSE,
            RuleTrait.OUTLASTS_SIGHTINGS,
            RuleTrait.COUNTS_LOGGED_EVENTS);

    @Override
    public boolean counts(EvidenceKind kind) {
        return kind == EvidenceKind.LARGE_PARTITION;
    }

    @Override
    public List<TableViolation> judge(TableHistory history) {
        List<LoggedEvents> logged = history.evidence().stream()
                .filter(events -> counts(events.kind()))
                .toList();
        long written = logged.stream().mapToLong(LoggedEvents::largest).max().orElse(0);
        long measured = history.stats().largestPartition();
        if (logged.isEmpty() && measured <= highFrom) {
            return List.of();
        }
        long largest = Math.max(written, measured);
        // The statistics round up by as much as a fifth, so they add nothing to a logged size that is that close.
        boolean byLog = written * 1.2 >= measured;
        Tally seen = logged.isEmpty()
                ? readings(history)
                : logged.stream().map(LoggedEvents::tally).reduce(Tally.NONE, Tally::plus);
        String message = byLog
                ? "A partition of at least " + Numbers.bytes(written) + " was written to disk on "
                        + LoggedEvents.nodesOf(logged)
                : "The largest partition holds about " + Numbers.bytes(largest) + ", by the node's statistics";
        long size = byLog ? written : largest;
        Severity severity =
                size >= criticalFrom ? Severity.CRITICAL : size >= highFrom ? Severity.HIGH : Severity.MEDIUM;
        return List.of(TableViolation.of(severity, Confidence.CONFIRMED, seen, message, fix(history.table()))
                .withKeys(LoggedEvents.keysOf(logged, seen), Set.of()));
    }

    /** A reading is no event, so it gives a time and no count. */
    private static Tally readings(TableHistory history) {
        List<Long> minutes = history.minutesOf(0).values().stream()
                .filter(minute -> minute.load().stats() != null)
                .map(KeyMinute::start)
                .toList();
        return Tally.NONE.part(0, minutes.get(0), minutes.get(minutes.size() - 1));
    }

    private static String fix(@Nullable Table table) {
        if (table != null && table.clustering().isEmpty()) {
            return "A partition of this table is one row, so its values or collections are large. Keep them in pieces, under keys of their own.";
        }
        return "Split the partition: add a time bucket or a shard number to the partition key"
                + (table == null ? "" : " " + CqlText.tuple(table.partitionKey()))
                + ". That takes a new table, and every read must then name the buckets or shards that it covers. If old rows can go, give them a TTL instead.";
    }
}
