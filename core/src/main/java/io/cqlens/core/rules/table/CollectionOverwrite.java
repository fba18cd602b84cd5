package io.cqlens.core.rules.table;

import io.cqlens.core.document.Confidence;
import io.cqlens.core.document.Severity;
import io.cqlens.core.rules.Need;
import io.cqlens.core.rules.RuleDefinition;
import io.cqlens.core.rules.advice.CqlText;
import io.cqlens.core.schema.Column;
import io.cqlens.core.schema.Table;
import io.cqlens.core.summary.FormTally;
import io.cqlens.core.summary.Metric;
import io.cqlens.core.summary.RowSample;
import io.cqlens.core.summary.WriteForm;
import io.cqlens.core.summary.WrittenRow;
import io.cqlens.core.text.Numbers;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Assigning a whole collection or user type that is not frozen also stores a deletion of the old one, each time. */
record CollectionOverwrite(long minWrites) implements TableRule {
    static final RuleDefinition DEFINITION = new RuleDefinition(
            "collection-overwrite",
            Severity.LOW,
            Set.of(Need.SCHEMA, Need.VALUES),
            set -> new CollectionOverwrite(set.whole("min_writes", 1000)));

    @Override
    public @Nullable Need missing(TableHistory history) {
        return history.missingForWrites(
                table -> history.hour(0).count(Metric.COLLECTION_INSERTS) > 0, Metric.UNKEYED_WRITES);
    }

    @Override
    public List<TableViolation> judge(TableHistory history) {
        Table table = history.table();
        if (table == null) {
            return List.of();
        }
        long updates = countIfGoingOn(history, Metric.COLLECTION_OVERWRITES);
        if (updates >= minWrites) {
            // An audit log does not show that a value was left unset.
            boolean seen = history.hour(0).count(Metric.WITH_VALUES) > 0;
            return violation(
                    history,
                    table,
                    Metric.COLLECTION_OVERWRITES,
                    seen ? Confidence.CONFIRMED : Confidence.SUSPECTED,
                    Numbers.count(updates, "UPDATE") + " assign the whole of %s");
        }
        long inserts = countIfGoingOn(history, Metric.COLLECTION_INSERTS);
        if (inserts < minWrites) {
            return List.of();
        }
        RowSample sample = history.trailingRows(TableHistory.DAY_HOURS);
        long rewrittenRows = 0;
        long rewrites = 0;
        long sampled = 0;
        for (WrittenRow row : sample.written().values()) {
            List<WriteForm> forms = row.writes().stream().map(sample::formOf).toList();
            long assigning = forms.stream()
                    .filter(form -> form.action() == WriteForm.WriteKind.INSERT
                            && !assigned(form, table).isEmpty())
                    .count();
            // Only the latest writes of a row are kept, and they stand for all of them.
            long all = row.count() * assigning / forms.size();
            boolean rewritten =
                    assigning > 1 && forms.stream().noneMatch(form -> form.action() == WriteForm.WriteKind.DELETE_ROWS);
            rewrittenRows += rewritten ? 1 : 0;
            rewrites += rewritten ? all - 1 : 0;
            sampled += all;
        }
        return (double) inserts * rewrites < (double) minWrites * Math.max(1, sampled)
                ? List.of()
                : violation(
                        history,
                        table,
                        Metric.COLLECTION_INSERTS,
                        Confidence.CONFIRMED,
                        Numbers.count(inserts, "INSERT") + " assign the whole of %s, and write "
                                + TablePhrases.sampled(
                                        rewrittenRows, sample.written().size(), "row") + " more than once");
    }

    private static long countIfGoingOn(TableHistory history, Metric metric) {
        return history.hour(0).count(metric) == 0 ? 0 : history.count(metric, TableHistory.DAY_HOURS);
    }

    private static List<String> assigned(WriteForm form, Table table) {
        return table.columns().stream()
                .filter(column -> column.type().isMultiCell()
                        && form.written().contains(column.name())
                        && form.replaces(column.name()))
                .map(Column::name)
                .toList();
    }

    private static List<TableViolation> violation(
            TableHistory history, Table table, Metric metric, Confidence confidence, String message) {
        List<String> shapes = history.hour(0).tally(metric).shapes();
        List<String> columns = history.hour(0).forms().values().stream()
                .map(FormTally::form)
                .filter(form -> shapes.contains(form.shape()))
                .flatMap(form -> assigned(form, table).stream())
                .distinct()
                .sorted()
                .toList();
        String names = columns.isEmpty() ? "a collection" : CqlText.names(columns);
        boolean list =
                columns.stream().anyMatch(column -> table.typeOf(column).name().equals("list"));
        return List.of(TableViolation.of(
                Severity.LOW,
                confidence,
                history.uncounted(DEFINITION, metric),
                message.formatted(names),
                "If " + names
                        + " is always written whole, move the data to a new column of the frozen type, since Cassandra cannot freeze a column in place. Leave it unset where it has not changed."
                        + (list
                                ? " Do not append to a list instead: a retried append adds its items twice."
                                : " Otherwise write only the elements or fields that change.")));
    }
}
