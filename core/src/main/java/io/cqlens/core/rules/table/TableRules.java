package io.cqlens.core.rules.table;

import io.cqlens.core.rules.RuleDefinition;
import java.util.List;

/** The rules that judge a table as a whole. */
public final class TableRules {
    public static final List<RuleDefinition> ALL = List.of(
            HotPartition.DEFINITION,
            LowCardinalityPartitionKey.DEFINITION,
            TimeBucketHotspot.DEFINITION,
            UnboundedPartitionGrowth.DEFINITION,
            ReadBeforeWrite.DEFINITION,
            TokenUnawareRouting.DEFINITION,
            TtlPartialRefresh.DEFINITION,
            TtlLostOnUpdate.DEFINITION,
            TtlGhostRow.DEFINITION,
            TwcsMisuse.DEFINITION,
            NullBindingTombstones.DEFINITION,
            CollectionOverwrite.DEFINITION,
            QueuePattern.DEFINITION,
            GcGraceBelowHintWindow.DEFINITION,
            LwtMixedWithPlainWrite.DEFINITION,
            LwtContention.DEFINITION,
            LiteralsNotBound.DEFINITION,
            RepeatedPrepare.DEFINITION,
            CounterReusedAfterDelete.DEFINITION,
            ConcurrentSchemaChange.DEFINITION,
            RangeTombstoneBuildup.DEFINITION,
            ReadOverExpiredRows.DEFINITION,
            UnboundedCollectionGrowth.DEFINITION,
            TwcsTooManyWindows.DEFINITION,
            TombstoneHeavyRead.DEFINITION,
            LargePartition.DEFINITION,
            SlowQuery.DEFINITION,
            FailingQuery.DEFINITION);

    private TableRules() {}
}
