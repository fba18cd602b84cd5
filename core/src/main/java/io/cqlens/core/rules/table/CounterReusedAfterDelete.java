package io.cqlens.core.rules.table;

import io.cqlens.core.document.Confidence;
import io.cqlens.core.document.Severity;
import io.cqlens.core.rules.Need;
import io.cqlens.core.rules.RuleDefinition;
import io.cqlens.core.rules.RuleTrait;
import io.cqlens.core.rules.advice.CqlText;
import io.cqlens.core.schema.Table;
import io.cqlens.core.summary.KeyMinute;
import io.cqlens.core.summary.Metric;
import io.cqlens.core.summary.WriteForm;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Cassandra cannot reset a counter: once deleted, it may stay deleted or come back with its old value. */
final class CounterReusedAfterDelete implements TableRule {
    static final RuleDefinition DEFINITION = new RuleDefinition(
            "counter-reused-after-delete",
            Severity.HIGH,
            Set.of(Need.SCHEMA, Need.VALUES),
            set -> new CounterReusedAfterDelete(),
            RuleTrait.SAMPLES_ROWS);

    @Override
    public @Nullable Need missing(TableHistory history) {
        return history.missingForWrites(
                table -> table.holdsCounters() && history.count(Metric.DELETES, TableHistory.DAY_HOURS) > 0,
                Metric.UNKEYED_WRITES);
    }

    @Override
    public List<TableViolation> judge(TableHistory history) {
        Table table = history.table();
        if (table == null || !table.holdsCounters() || history.hour(0).count(Metric.PLAIN_UPDATES) == 0) {
            return List.of();
        }
        List<RowLife> rows = RowLife.of(history, TableHistory.HORIZON_HOURS + 1);
        Set<String> counters = new TreeSet<>();
        long reused = 0;
        for (RowLife row : rows) {
            List<String> own = reusedCounters(row, history.start());
            counters.addAll(own);
            reused += own.isEmpty() ? 0 : 1;
        }
        if (reused == 0) {
            return List.of();
        }
        String names = CqlText.names(counters);
        return List.of(TableViolation.of(
                Severity.HIGH,
                Confidence.CONFIRMED,
                history.hour(0).tally(Metric.PLAIN_UPDATES),
                "In " + TablePhrases.sampled(reused, rows.size(), "row") + ", the counter " + names
                        + " is changed after it was deleted, so its value is undefined",
                "Never use a deleted counter again. To reset " + names
                        + ", subtract its value, or count under a new key, such as one that holds the day."));
    }

    private static List<String> reusedCounters(RowLife row, long since) {
        List<WriteForm> deletes = new ArrayList<>();
        List<String> reused = new ArrayList<>();
        for (RowLife.Stamp stamp : row.writes()) {
            if (stamp.form().action() != WriteForm.WriteKind.UPDATE) {
                deletes.add(stamp.form());
            } else if (stamp.write().time() >= since - KeyMinute.MILLIS) {
                stamp.form().written().stream()
                        .filter(counter -> deletes.stream().anyMatch(delete -> delete.changes(counter)))
                        .forEach(reused::add);
            }
        }
        return reused;
    }
}
