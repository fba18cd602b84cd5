package io.cqlens.core.rules.table;

import io.cqlens.core.document.Confidence;
import io.cqlens.core.document.Severity;
import io.cqlens.core.event.Evidence;
import io.cqlens.core.event.EvidenceKind;
import io.cqlens.core.event.ReadSignature;
import io.cqlens.core.rules.Need;
import io.cqlens.core.rules.RuleDefinition;
import io.cqlens.core.rules.RuleTrait;
import io.cqlens.core.rules.advice.CqlText;
import io.cqlens.core.schema.Table;
import io.cqlens.core.summary.Tally;
import io.cqlens.core.text.Numbers;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A node warned of a read, or aborted it, because it passed over too many tombstones. */
record TombstoneHeavyRead(long highFrom) implements TableRule {
    static final RuleDefinition DEFINITION = new RuleDefinition(
            "tombstone-heavy-read",
            Severity.MEDIUM,
            Set.of(Need.NODE_LOG),
            set -> new TombstoneHeavyRead(set.whole("high_from", 10_000)),
            RuleTrait.NAMES_CAUSE,
            RuleTrait.COUNTS_LOGGED_EVENTS);

    @Override
    public boolean counts(EvidenceKind kind) {
        return kind.isTombstoneRead();
    }

    @Override
    public List<TableViolation> judge(TableHistory history) {
        List<LoggedEvents> reads = history.evidence().stream()
                .filter(events -> counts(events.kind()))
                .toList();
        if (reads.isEmpty()) {
            return List.of();
        }
        Tally all = reads.stream().map(LoggedEvents::tally).reduce(Tally.NONE, Tally::plus);
        // A coordinator repeats the aborts that its replicas logged, so the larger of the two counts stands.
        long aborted = Collections.max(reads.stream()
                .filter(events -> events.kind() == EvidenceKind.TOMBSTONE_ABORT)
                .collect(Collectors.partitioningBy(
                        events -> events.earliest().detail().equals(Evidence.BY_COORDINATOR),
                        Collectors.summingLong(events -> events.tally().count())))
                .values());
        LoggedEvents worst = Collections.max(reads, Comparator.comparingLong(LoggedEvents::largest));
        ReadSignature read = worst.earliest().read();
        String message = "Reads "
                + (read == null
                        ? ""
                        : "of " + read.describe() + (read.where().isEmpty() && !read.reversed() ? " " : ", "))
                + "passed over as many as " + Numbers.count(worst.largest(), "tombstone") + " on "
                + LoggedEvents.nodesOf(reads)
                + (aborted == 0
                        ? ""
                        : ", and " + Numbers.number(aborted) + (aborted == 1 ? " was" : " were") + " aborted");
        Severity severity =
                aborted > 0 ? Severity.CRITICAL : worst.largest() >= highFrom ? Severity.HIGH : Severity.MEDIUM;
        return List.of(TableViolation.of(severity, Confidence.CONFIRMED, all, message, fix(history.table(), read))
                .withKeys(LoggedEvents.keysOf(reads, all), Set.of()));
    }

    private static String fix(@Nullable Table table, @Nullable ReadSignature read) {
        String lasting =
                " Then leave fewer tombstones: delete a range or a whole partition in place of single rows, and leave values unset in place of null. Compaction drops the old ones only after gc_grace_seconds.";
        if (read != null && !read.onePartition()) {
            return "Read by partition key, since a scan passes over every deleted row of the table." + lasting;
        }
        if (table != null && table.clustering().isEmpty()) {
            return "A partition of this table is one row, so the tombstones are in its collections. Freeze a collection that is written whole, or keep its elements as rows of another table.";
        }
        String column = table == null
                ? "the first clustering column"
                : CqlText.names(table.clustering().subList(0, 1));
        return "Start the read after the deleted rows: remember where the live rows begin, and give that as a bound on "
                + column + "." + lasting;
    }
}
