package io.cqlens.core.rules.table;

import com.google.common.collect.Maps;
import io.cqlens.core.document.Confidence;
import io.cqlens.core.document.Severity;
import io.cqlens.core.document.Timing;
import io.cqlens.core.rules.Need;
import io.cqlens.core.rules.RuleDefinition;
import io.cqlens.core.rules.RuleTrait;
import io.cqlens.core.summary.ShapeMinute;
import io.cqlens.core.text.Numbers;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Most requests of a shape are slow, while the other queries of the same node are quick. */
record SlowQuery(long minExecutions, long medianMillis, long highFromMillis) implements TableRule {
    static final RuleDefinition DEFINITION = new RuleDefinition(
            "slow-query",
            Severity.MEDIUM,
            Set.of(Need.TIME),
            set -> new SlowQuery(
                    set.whole("min_executions", 20), set.whole("median_ms", 100), set.whole("high_from_ms", 1000)),
            RuleTrait.MEASURES_HARM);

    @Override
    public @Nullable Need missing(TableHistory history) {
        List<Timing> times = history.shapeMinutes(0).values().stream()
                .flatMap(minutes -> minutes.values().stream())
                .map(ShapeMinute::time)
                .toList();
        return times.stream().anyMatch(time -> time.requests() > 0)
                        && times.stream().noneMatch(Timing::isKnown)
                ? Need.TIME
                : null;
    }

    @Override
    public List<TableViolation> judge(TableHistory history) {
        return BadMinutes.find(
                        history,
                        minute -> minute.slowAlone(medianMillis),
                        minute -> minute.time().timed(),
                        (slow, timed) -> timed >= minExecutions && 2 * slow > timed)
                .entrySet()
                .stream()
                .map(shape -> violation(history, shape.getKey(), shape.getValue()))
                .filter(Objects::nonNull)
                .toList();
    }

    private @Nullable TableViolation violation(
            TableHistory history, String shape, NavigableMap<Long, ShapeMinute> minutes) {
        // The minute in which a query turns slow may be mostly quick, and would hide what the others show.
        NavigableMap<Long, ShapeMinute> slow = Maps.filterValues(
                minutes,
                minute -> 2 * minute.slowAlone(medianMillis) > minute.time().timed());
        if (slow.isEmpty()) {
            return null;
        }
        var sum = new Timing.Sum();
        slow.values().forEach(minute -> sum.add(minute.time()));
        Timing time = sum.total();
        long median = time.percentile(0.5);
        return TableViolation.of(
                        median >= highFromMillis ? Severity.HIGH : Severity.MEDIUM,
                        Confidence.CONFIRMED,
                        BadMinutes.tally(
                                history,
                                shape,
                                slow,
                                slow.values().stream()
                                        .mapToLong(ShapeMinute::executions)
                                        .sum()),
                        "The query took a median of " + (time.isMeasured() ? "" : "at least ") + Numbers.millis(median)
                                + ", while the node's other queries stayed quick",
                        "No rule names a cause in these logs. Give cqlens the replicas' system.log and the output of nodetool tablestats, which show tombstones and large partitions, or trace one request with TRACING ON in cqlsh. A smaller page or LIMIT shortens a read of many rows.")
                .about(shape);
    }
}
