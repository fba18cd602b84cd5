package io.cqlens.core.rules.table;

import io.cqlens.core.document.Confidence;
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
import io.cqlens.core.text.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A read must merge every range tombstone in the part of the partition that it covers. */
record RangeTombstoneBuildup(long maxDeletes) implements TableRule {
    static final RuleDefinition DEFINITION = new RuleDefinition(
            "range-tombstone-buildup",
            Severity.MEDIUM,
            Set.of(Need.SCHEMA, Need.VALUES),
            set -> new RangeTombstoneBuildup(set.whole("max_deletes", 1000)),
            RuleTrait.NAMES_CAUSE);

    @Override
    public @Nullable Need missing(TableHistory history) {
        return history.missingForWrites(
                table -> !table.clustering().isEmpty() && history.hour(0).count(Metric.WIDE_DELETES) > 0,
                Metric.UNKEYED_READS,
                Metric.UNKEYED_WRITES);
    }

    @Override
    public List<TableViolation> judge(TableHistory history) {
        Table table = history.table();
        KeyCounts reads = history.busiest(Channel.HEAD_READS, 0);
        if (table == null
                || table.clustering().isEmpty()
                || reads.keys().isEmpty()
                || history.trailingTotal(Channel.RANGE_DELETES, TableHistory.DAY_HOURS) <= maxDeletes) {
            return List.of();
        }
        List<KeyCount> piles = new ArrayList<>();
        List<KeyCount> slowed = new ArrayList<>();
        for (KeyCount deletes : history.trailingBusiest(Channel.RANGE_DELETES, TableHistory.DAY_HOURS)
                .keys()) {
            KeyCount read = reads.find(deletes.key());
            if (deletes.distinct() > maxDeletes && read != null && read.last() > deletes.first()) {
                piles.add(deletes);
                slowed.add(read);
            }
        }
        if (piles.isEmpty()) {
            return List.of();
        }
        String column = CqlText.name(table.clustering().get(0));
        return List.of(TableViolation.ofKeys(
                Severity.MEDIUM,
                Confidence.CONFIRMED,
                slowed,
                reads.total(),
                "One partition took " + Numbers.count(piles.get(0).count(), "range delete") + ", and "
                        + Numbers.count(slowed.get(0).count(), "read") + " went across their tombstones",
                "Delete fewer, wider ranges of " + column
                        + ": a range that is open at one end replaces the tombstones before it. Or let the rows expire, or bound the reads to the "
                        + column + " values that are live."));
    }
}
