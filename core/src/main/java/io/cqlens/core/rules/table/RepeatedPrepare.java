package io.cqlens.core.rules.table;

import io.cqlens.core.document.Confidence;
import io.cqlens.core.document.Severity;
import io.cqlens.core.rules.Need;
import io.cqlens.core.rules.RuleDefinition;
import io.cqlens.core.rules.RuleTrait;
import io.cqlens.core.summary.Channel;
import io.cqlens.core.summary.Metric;
import io.cqlens.core.summary.Tally;
import io.cqlens.core.text.Numbers;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A client prepares a statement before each use, which doubles its round trips. */
record RepeatedPrepare(long minPrepares) implements TableRule {
    static final RuleDefinition DEFINITION = new RuleDefinition(
            "repeated-prepare",
            Severity.LOW,
            Set.of(Need.AUDIT),
            set -> new RepeatedPrepare(set.whole("min_prepares", 100)),
            RuleTrait.COUNTS_PREPARES);

    private static final int MINUTES = 10;

    @Override
    public @Nullable Need missing(TableHistory history) {
        return history.hour(0).count(Metric.WITH_CALLERS) == 0 ? Need.AUDIT : null;
    }

    @Override
    public List<TableViolation> judge(TableHistory history) {
        Tally prepares = history.hour(0).tally(Metric.PREPARES);
        if (prepares.count() == 0) {
            return List.of();
        }
        Bursts bursts = Bursts.find(history, Channel.PREPARES, MINUTES, key -> key.count() >= minPrepares);
        if (bursts.keys().isEmpty()) {
            return List.of();
        }
        return List.of(TableViolation.ofKeys(
                        Severity.LOW,
                        Confidence.CONFIRMED,
                        bursts.keys(),
                        prepares.count(),
                        "One connection prepared the same text "
                                + Numbers.count(bursts.worst().count(), "time") + " within " + MINUTES + " minutes",
                        "Prepare each statement once, when the application starts, and keep it.")
                .withKeys(List.of(), Set.of()));
    }
}
