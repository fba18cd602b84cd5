package io.cqlens.core.rules.table;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Multiset;
import io.cqlens.core.document.Confidence;
import io.cqlens.core.document.Severity;
import io.cqlens.core.rules.Need;
import io.cqlens.core.rules.RuleDefinition;
import io.cqlens.core.rules.RuleTrait;
import io.cqlens.core.rules.advice.CqlText;
import io.cqlens.core.schema.Column;
import io.cqlens.core.schema.Table;
import io.cqlens.core.summary.FormTally;
import io.cqlens.core.summary.Metric;
import io.cqlens.core.summary.ReadRow;
import io.cqlens.core.summary.RowSample;
import io.cqlens.core.summary.RowWrite;
import io.cqlens.core.summary.Tally;
import io.cqlens.core.summary.WriteForm;
import io.cqlens.core.summary.WrittenRow;
import io.cqlens.core.text.Numbers;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The application reads a row, changes it and writes it back, which loses updates whenever two clients overlap. */
record ReadBeforeWrite(long minUpdates, double minShare, long withinMillis) implements TableRule {
    static final RuleDefinition DEFINITION = new RuleDefinition(
            "read-before-write",
            Severity.LOW,
            Set.of(Need.SCHEMA, Need.VALUES),
            set -> new ReadBeforeWrite(
                    set.whole("min_updates", 100), set.get("min_share", 0.5), set.whole("within_millis", 1000)),
            RuleTrait.SAMPLES_ROWS);

    private static final Set<String> TIMES = Set.of("timestamp", "date", "time", "timeuuid");

    /** A pair counts only if a read would fall that close to the update by chance less often than this. */
    private static final double MAX_CHANCE = 0.1;

    private static final int MIN_SAMPLED = 10;

    /**
     * When the sample holds few updated rows, this many read-then-update pairs are enough, provided that every sampled
     * update follows a read.
     */
    private static final int MIN_UNANIMOUS = 4;

    private static final long READ_BACK_MILLIS = 2;

    /** Where an update's nearest read of the same row and columns lies. */
    private enum Order {
        BEFORE,
        SAME_MILLISECOND,
        JUST_AFTER,
        APART
    }

    @Override
    public @Nullable Need missing(TableHistory history) {
        return history.hour(0).count(Metric.READS) == 0
                ? null
                : history.missingForWrites(
                        table -> history.hour(0).count(Metric.PLAIN_UPDATES) > 0,
                        Metric.UNKEYED_READS,
                        Metric.UNKEYED_WRITES);
    }

    @Override
    public List<TableViolation> judge(TableHistory history) {
        Table table = history.table();
        if (table == null
                || plainWrites(history, 1).count() == 0
                || history.hour(0).count(Metric.READS) == 0
                || plainWrites(history, TableHistory.DAY_HOURS).count() < minUpdates) {
            return List.of();
        }
        RowSample sample = history.trailingRows(2);
        Tally reads = history.tally(Metric.READS, 2);
        Set<String> columns = new TreeSet<>();
        Multiset<Order> orders = EnumMultiset.create(Order.class);
        for (Map.Entry<Long, WrittenRow> row : sample.written().entrySet()) {
            ReadRow read = sample.read().get(row.getKey());
            for (RowWrite write :
                    sample.coversReadsOf(row.getKey()) ? row.getValue().writes() : List.<RowWrite>of()) {
                WriteForm form = sample.formOf(write);
                boolean readsForgotten = read != null
                        && read.count() > read.reads().size()
                        && write.time() < read.reads().get(0).time();
                // A row's first INSERT makes it, whatever was read before.
                boolean rewrites = form.action() == WriteForm.WriteKind.UPDATE
                        || (form.action() == WriteForm.WriteKind.INSERT
                                && write.time() > row.getValue().first()
                                && !wasDeleted(row.getValue(), sample));
                if (rewrites && !form.conditional() && !readsForgotten) {
                    Order order = read == null || form.renewsWholeRow(table)
                            ? Order.APART
                            : order(write, form, row.getValue(), read, sample, reads, table);
                    orders.add(order);
                    columns.addAll(order == Order.APART ? List.of() : form.written());
                }
            }
        }
        // Logs count in milliseconds, so within one the pairs that straddle a tick tell which came first.
        boolean readsBack = orders.count(Order.JUST_AFTER) > orders.count(Order.BEFORE);
        int pairs = orders.count(Order.BEFORE) + (readsBack ? 0 : orders.count(Order.SAME_MILLISECOND));
        int updates = orders.size();
        if (pairs < (updates < MIN_SAMPLED ? Math.max(MIN_UNANIMOUS, updates) : minShare * updates)) {
            return List.of();
        }
        String message = TablePhrases.sampled(pairs, updates, "write") + " to existing rows follow, within "
                + Numbers.duration(Math.max(1, withinMillis / 1000)) + ", a read of the same row and columns";
        return List.of(
                TableViolation.of(
                        Severity.LOW,
                        Confidence.CONFIRMED,
                        plainWrites(history, history.hoursSinceFinding(DEFINITION.id(), "", TableHistory.DAY_HOURS)),
                        message,
                        "Write "
                                + Numbers.some(
                                        columns.stream().map(CqlText::name).toList(), 5)
                                + " without reading first. If a new value depends on the old one, make the write conditional on the value that was read, with IF, and make every other write of that column conditional too."));
    }

    private static Tally plainWrites(TableHistory history, int hours) {
        Tally sum = Tally.NONE;
        for (int ago = 0; ago < hours; ago++) {
            for (FormTally kind : history.hour(ago).forms().values()) {
                if (!kind.form().conditional() && !kind.form().written().isEmpty()) {
                    sum = sum.plus(kind.tally());
                }
            }
        }
        return sum;
    }

    private static boolean wasDeleted(WrittenRow row, RowSample sample) {
        return row.writes().stream()
                .anyMatch(write -> sample.formOf(write).action() == WriteForm.WriteKind.DELETE_ROWS);
    }

    /** Reading a whole row and then stamping it with the time, as a log-in does, uses nothing of what was read. */
    private static boolean usesWhatItRead(List<String> selected, List<String> set, Table table) {
        boolean onlyTimes = set.stream()
                .map(table::column)
                .allMatch(
                        column -> column != null && TIMES.contains(column.type().name()));
        boolean wholeRow = selected.size() > set.size() && selected.containsAll(table.names(Column.Role.REGULAR));
        return !Collections.disjoint(selected, set) && !(onlyTimes && wholeRow);
    }

    private Order order(
            RowWrite write,
            WriteForm form,
            WrittenRow written,
            ReadRow row,
            RowSample sample,
            Tally reads,
            Table table) {
        double meanInterval = (double) (reads.last() - reads.first()) / row.count();
        List<ReadRow.Read> latest = row.reads();
        if (row.count() > latest.size()) {
            // A burst is busy however long the silence around it.
            meanInterval = Math.min(
                    meanInterval,
                    (latest.get(latest.size() - 1).time() - latest.get(0).time()) / (latest.size() - 1.0));
        }
        // A row that is read once and written once is not busy, however short the log.
        boolean once = row.count() == 1
                && written.writes().stream()
                                .filter(other -> other.form() == write.form())
                                .filter(other ->
                                        form.action() == WriteForm.WriteKind.UPDATE || other.time() > written.first())
                                .count()
                        == 1;
        // Adding to a counter or a collection loses no other client's update.
        List<String> set = form.written().stream().filter(form::replaces).toList();
        for (ReadRow.Read read : latest) {
            long gap = write.time() - read.time();
            if (gap >= -READ_BACK_MILLIS
                    && gap <= withinMillis
                    && (once || Math.abs(gap) + 1 < MAX_CHANCE * meanInterval)
                    && usesWhatItRead(requireNonNull(sample.selections().get(read.shape())), set, table)) {
                return gap > 0 ? Order.BEFORE : gap == 0 ? Order.SAME_MILLISECOND : Order.JUST_AFTER;
            }
        }
        return Order.APART;
    }
}
