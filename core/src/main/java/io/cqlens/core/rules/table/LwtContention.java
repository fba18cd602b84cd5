package io.cqlens.core.rules.table;

import static java.util.Objects.requireNonNull;

import io.cqlens.core.document.Confidence;
import io.cqlens.core.document.Severity;
import io.cqlens.core.rules.Need;
import io.cqlens.core.rules.RuleDefinition;
import io.cqlens.core.rules.RuleTrait;
import io.cqlens.core.rules.advice.CqlText;
import io.cqlens.core.skew.KeyCount;
import io.cqlens.core.summary.Channel;
import io.cqlens.core.summary.Metric;
import io.cqlens.core.text.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** LWTs on one partition take turns, so at this rate they are likely to collide and retry. Timeouts show that they did, and so do conditions that did not hold. */
record LwtContention(long minLwts, double minPerSecond) implements TableRule {
    static final RuleDefinition DEFINITION = new RuleDefinition(
            "lwt-contention",
            Severity.MEDIUM,
            Set.of(Need.SCHEMA, Need.VALUES),
            set -> new LwtContention(set.whole("min_lwts", 100), set.get("min_per_second", 10)),
            RuleTrait.NAMES_CAUSE);

    /** The share of LWTs that failed, or did not apply, from which the contention is taken as shown. */
    private static final double FAILING = 0.2;

    @Override
    public @Nullable Need missing(TableHistory history) {
        return history.missingForWrites(table -> history.hour(0).count(Metric.CONDITIONAL) > 0, Metric.UNKEYED_WRITES);
    }

    @Override
    public List<TableViolation> judge(TableHistory history) {
        long lwts = history.busiest(Channel.CONDITIONAL, 0).total();
        if (lwts == 0 || history.table() == null) {
            return List.of();
        }
        Bursts bursts = Bursts.find(
                history, Channel.CONDITIONAL, 2, key -> key.count() >= minLwts && key.perSecond() >= minPerSecond);
        if (bursts.keys().isEmpty()) {
            return List.of();
        }
        KeyCount worst = bursts.worst();
        boolean failing = worst.failed() >= FAILING * worst.count();
        boolean losing = worst.notApplied() >= FAILING * worst.count();
        return List.of(
                TableViolation.ofKeys(
                        failing ? Severity.HIGH : Severity.MEDIUM,
                        failing || losing ? Confidence.CONFIRMED : Confidence.SUSPECTED,
                        bursts.keys(),
                        lwts,
                        "One partition took " + Numbers.count(worst.count(), "LWT") + " at "
                                + RateScale.describe(worst.perSecond())
                                + outcomes(worst),
                        "LWTs take turns for each value of the partition key "
                                + CqlText.tuple(requireNonNull(history.table()).partitionKey())
                                + ". Put what is contended under a finer key, or send all writes of one key through one writer."));
    }

    private static String outcomes(KeyCount key) {
        List<String> parts = new ArrayList<>();
        if (key.failed() > 0) {
            parts.add(Numbers.number(key.failed()) + " failed");
        }
        if (key.notApplied() > 0) {
            parts.add(Numbers.number(key.notApplied()) + " did not apply");
        }
        return parts.isEmpty() ? "" : ", of which " + String.join(" and ", parts);
    }
}
