package io.cqlens.core.rules.table;

import io.cqlens.core.document.Callers;
import io.cqlens.core.document.Confidence;
import io.cqlens.core.document.Severity;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.rules.RuleDefinition;
import io.cqlens.core.summary.SchemaChange;
import io.cqlens.core.summary.Tally;
import io.cqlens.core.text.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Each coordinator applies a schema change by itself, so two that overlap can leave the nodes with different tables. */
record ConcurrentSchemaChange(long withinMillis) implements TableRule {
    static final RuleDefinition DEFINITION = new RuleDefinition(
            "concurrent-schema-change",
            Severity.HIGH,
            Set.of(),
            set -> new ConcurrentSchemaChange(set.whole("within_seconds", 5) * 1000));

    @Override
    public List<TableViolation> judge(TableHistory history) {
        if (history.hour(0).changes().isEmpty()) {
            return List.of();
        }
        // A node with FQL and an audit log has each change twice, and FQL does not name the client.
        for (Predicate<LogKind> log : List.<Predicate<LogKind>>of(LogKind::holdsCallers, LogKind::holdsValues)) {
            List<SchemaChange> changes = effective(history, log);
            List<SchemaChange> racing = changes.stream()
                    .filter(one -> changes.stream()
                            .anyMatch(
                                    other -> race(one, other) && Math.max(one.time(), other.time()) >= history.start()))
                    .toList();
            if (!racing.isEmpty()) {
                return List.of(violation(racing, history.start()));
            }
        }
        return List.of();
    }

    /** The latest changes, without those that found the table there already and did nothing. */
    private List<SchemaChange> effective(TableHistory history, Predicate<LogKind> log) {
        List<SchemaChange> effective = new ArrayList<>();
        long created = Long.MAX_VALUE;
        for (int ago = TableHistory.HORIZON_HOURS; ago >= 0; ago--) {
            for (SchemaChange change : history.hour(ago).changes()) {
                boolean idle = change.ifNotExists() && change.time() - withinMillis > created;
                if (log.test(change.log()) && !idle && change.time() >= history.start() - withinMillis) {
                    effective.add(change);
                }
                created = change.kind().startsWith("DROP") ? Long.MAX_VALUE : Math.min(created, change.time());
            }
        }
        return effective;
    }

    /** One migration may send each step through another coordinator, but it sends no step twice. */
    private boolean race(SchemaChange one, SchemaChange other) {
        return Math.abs(one.time() - other.time()) <= withinMillis
                && (!one.client().equals(other.client())
                        || (one.text() == other.text()
                                && !one.place().node().equals(other.place().node())));
    }

    private static TableViolation violation(List<SchemaChange> racing, long since) {
        Callers callers = Callers.NONE;
        Tally tally = Tally.NONE;
        for (SchemaChange change : racing) {
            tally = change.time() < since
                    ? tally
                    : tally.plus(new Tally(1, change.time(), change.time(), change.place(), List.of(change.shape())));
            callers = callers.plus(new Callers(
                    change.role().isEmpty() ? Map.of() : Map.of(change.role(), 1L),
                    change.client().isEmpty() ? Map.of() : Map.of(change.client(), 1L)));
        }
        long nodes =
                racing.stream().map(change -> change.place().node()).distinct().count();
        String message = String.join(
                        " and ",
                        racing.stream().map(SchemaChange::kind).distinct().toList()) + " ran "
                + Numbers.count(racing.size(), "time") + " on this table, at most seconds apart, "
                + (callers.clients().isEmpty()
                        ? ""
                        : "from " + Numbers.count(callers.clients().size(), "client") + " ") + "through "
                + Numbers.count(nodes, "coordinator");
        return TableViolation.of(
                        Severity.HIGH,
                        Confidence.CONFIRMED,
                        tally,
                        message,
                        "Change the schema from one process, such as a migration job, and wait for schema agreement after each statement. IF NOT EXISTS is no lock. Check now that nodetool describecluster shows one schema version.")
                .sentBy(callers, false);
    }
}
