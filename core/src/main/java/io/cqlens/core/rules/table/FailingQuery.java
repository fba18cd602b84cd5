package io.cqlens.core.rules.table;

import io.cqlens.core.document.Confidence;
import io.cqlens.core.document.Severity;
import io.cqlens.core.rules.Need;
import io.cqlens.core.rules.RuleDefinition;
import io.cqlens.core.rules.RuleTrait;
import io.cqlens.core.summary.Metric;
import io.cqlens.core.summary.ShapeMinute;
import io.cqlens.core.text.Numbers;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Many requests of a shape time out or fail on the replicas, while the other queries of the same node succeed. */
record FailingQuery(long minFailures, double share) implements TableRule {
    static final RuleDefinition DEFINITION = new RuleDefinition(
            "failing-query",
            Severity.HIGH,
            Set.of(Need.FAILURES),
            set -> new FailingQuery(set.whole("min_failures", 10), set.get("share", 0.2)),
            RuleTrait.MEASURES_HARM);

    @Override
    public @Nullable Need missing(TableHistory history) {
        return history.hour(0).count(Metric.WITH_CALLERS) == 0 ? Need.FAILURES : null;
    }

    @Override
    public List<TableViolation> judge(TableHistory history) {
        return BadMinutes.find(
                        history,
                        ShapeMinute::failedAlone,
                        minute -> minute.pages() + minute.failed(),
                        (failed, all) -> failed >= minFailures && failed >= share * all)
                .entrySet()
                .stream()
                .map(shape -> violation(history, shape.getKey(), shape.getValue()))
                .toList();
    }

    private static TableViolation violation(
            TableHistory history, String shape, NavigableMap<Long, ShapeMinute> minutes) {
        ShapeMinute sum =
                history.recentMinutes(shape).subMap(minutes.firstKey(), true, minutes.lastKey(), true).values().stream()
                        .reduce(ShapeMinute.NONE, ShapeMinute::plus);
        long failed = sum.failedOnReplicas();
        String message = Numbers.number(failed) + " of " + Numbers.count(sum.pages() + sum.failed(), "request")
                + " timed out or failed on the replicas, while other queries succeeded";
        return new TableViolation(
                Severity.HIGH,
                Confidence.CONFIRMED,
                BadMinutes.tally(history, shape, minutes, failed),
                failed,
                shape,
                message,
                "Make each request do less, such as by a smaller page, a narrower range or a smaller batch. Do not retry it at once, since a request that timed out may still be running. The replicas' system.log shows whether tombstones or a large partition are the cause.",
                List.of(),
                Set.of(),
                null);
    }
}
