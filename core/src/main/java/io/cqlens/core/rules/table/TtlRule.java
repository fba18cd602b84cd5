package io.cqlens.core.rules.table;

import io.cqlens.core.document.Confidence;
import io.cqlens.core.rules.Need;
import io.cqlens.core.rules.TableWorkload;
import io.cqlens.core.rules.Thresholds;
import io.cqlens.core.schema.Column;
import io.cqlens.core.schema.Table;
import io.cqlens.core.summary.FormTally;
import io.cqlens.core.summary.KeyMinute;
import io.cqlens.core.summary.Metric;
import io.cqlens.core.summary.RowSample;
import io.cqlens.core.summary.Tally;
import io.cqlens.core.summary.Traffic;
import io.cqlens.core.summary.WriteForm;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A rule about two writes to a row whose TTLs do not fit together. Shapes raise a suspicion, and sampled rows confirm
 * or clear it.
 */
abstract class TtlRule implements TableRule {
    static final Set<Need> NEEDS = Set.of(Need.SCHEMA, Need.VALUES);

    /**
     * One row that shows the fault.
     *
     * @param columns the columns that the message names
     * @param gapMillis how far apart its cells expire
     */
    record FaultyRow(RowLife.Stamp write, Collection<String> columns, long gapMillis) {}

    /** Cells that expire closer together than this count as expiring together. */
    final long gapMillis;

    TtlRule(Thresholds thresholds) {
        gapMillis = thresholds.whole("min_gap_seconds", 60) * 1000;
    }

    /** Whether this write, made in the hour being judged, put the row at fault. */
    abstract @Nullable FaultyRow confirm(RowLife row, RowLife.Stamp write);

    /** Whether a row written in the first way and then in the second would be at fault. */
    abstract boolean suspects(FormTally first, FormTally second, Traffic day);

    /** @param sampled the share of the sampled rows that are at fault, in words */
    abstract TableViolation confirmed(
            TableWorkload workload, FaultyRow evidence, String sampled, Confidence confidence, Tally tally);

    abstract TableViolation suspected(TableWorkload workload, FormTally first, FormTally second);

    @Override
    public @Nullable Need missing(TableHistory history) {
        return history.missingForWrites(
                table -> mayMixTtls(history, table), Metric.UNKEYED_WRITES, Metric.UNKNOWN_TTLS);
    }

    @Override
    public final List<TableViolation> judge(TableHistory history) {
        Table table = history.table();
        if (table == null
                || history.hour(0).forms().values().stream().noneMatch(tally -> mayBeSecond(tally.form(), table))) {
            return List.of();
        }
        int hours = TableHistory.HORIZON_HOURS + 1;
        while (hours > 0 && !history.wroteWithTtl(hours - 1)) {
            hours--;
        }
        if (hours == 0) {
            return List.of();
        }
        List<RowLife> rows = RowLife.of(history, TableHistory.HORIZON_HOURS + 1).stream()
                .filter(RowLife::ttlsKnown)
                .toList();
        TableViolation violation = fromRows(history, rows);
        return Stream.ofNullable(violation == null ? fromShapes(history, table, rows) : violation)
                .toList();
    }

    private static boolean mayMixTtls(TableHistory history, Table table) {
        return history.hour(0).forms().values().stream().anyMatch(tally -> mayBeSecond(tally.form(), table))
                && history.count(Metric.EXPIRING, TableHistory.DAY_HOURS)
                                + history.count(Metric.UNKNOWN_TTLS, TableHistory.DAY_HOURS)
                        > 0;
    }

    /**
     * An INSERT of every column cannot cause this fault. Most tables have no other writes, so their history is not
     * read.
     */
    private static boolean mayBeSecond(WriteForm form, Table table) {
        return !form.written().isEmpty()
                && (form.action() == WriteForm.WriteKind.UPDATE
                        || !table.names(Column.Role.REGULAR).stream().allMatch(form::touches));
    }

    private @Nullable TableViolation fromRows(TableHistory history, List<RowLife> rows) {
        List<FaultyRow> sure = new ArrayList<>();
        List<FaultyRow> unsure = new ArrayList<>();
        for (RowLife row : rows) {
            for (RowLife.Stamp write : row.liveWritesSince(history.start() - KeyMinute.MILLIS)) {
                FaultyRow evidence = confirm(row, write);
                if (evidence != null
                        && history.hour(0).shapes().containsKey(write.form().shape())) {
                    (row.certain() ? sure : unsure).add(evidence);
                    break;
                }
            }
        }
        List<FaultyRow> found = sure.isEmpty() ? unsure : sure;
        if (found.isEmpty()) {
            return null;
        }
        FaultyRow worst = Collections.max(found, Comparator.comparingLong(FaultyRow::gapMillis));
        // The sample does not see a partition or range delete, which would have cleared the row.
        boolean certain = !sure.isEmpty() && history.count(Metric.WIDE_DELETES, TableHistory.DAY_HOURS) == 0;
        FormTally form = history.hour(0).forms().get(worst.write().form().key());
        Tally tally = form == null ? history.hour(0).tally(Metric.WRITES) : form.tally();
        return confirmed(
                history.workload(),
                worst,
                TablePhrases.sampled(found.size(), rows.size(), "row"),
                certain ? Confidence.CONFIRMED : Confidence.SUSPECTED,
                tally);
    }

    private @Nullable TableViolation fromShapes(TableHistory history, Table table, List<RowLife> rows) {
        Traffic day = history.trailing(TableHistory.DAY_HOURS);
        List<FormTally> seconds = new ArrayList<>(history.hour(0).forms().values());
        seconds.sort(Comparator.comparingLong((FormTally form) -> form.tally().count())
                .reversed());
        for (FormTally second : seconds) {
            for (FormTally first :
                    mayBeSecond(second.form(), table) ? day.forms().values() : List.<FormTally>of()) {
                if (suspects(first, second, day) && !cleared(first.form(), second.form(), rows, day)) {
                    return suspected(history.workload(), first, second);
                }
            }
        }
        return null;
    }

    /** Whether the sampled rows, none of which is at fault, speak against a suspicion. */
    private boolean cleared(WriteForm first, WriteForm second, List<RowLife> rows, Traffic day) {
        long longest = rows.stream()
                .mapToLong(row -> row.millisBetween(first, second))
                .max()
                .orElse(-1);
        boolean keysKnown = rows.stream()
                .anyMatch(row ->
                        row.writes().stream().anyMatch(write -> write.form().equals(second)));
        // A sample that is not full holds every row, except those whose keys Cassandra generates, which are all new.
        boolean keysMade = day.tally(Metric.GENERATED_ROWS).shapes().contains(second.shape())
                || (rows.size() < RowSample.CAPACITY && day.count(Metric.UNKEYED_WRITES) == 0);
        // INSERTs of different columns that never meet in one row are just sparse rows.
        boolean sparse = second.action() == WriteForm.WriteKind.INSERT
                && longest < 0
                && (keysKnown || keysMade || first.shape().equals(second.shape()));
        return sparse || longest > gapMillis;
    }

    /** Whether the second form gives values to some of the first one's columns, and leaves others as they are. */
    static boolean isStrictSubset(WriteForm second, WriteForm first) {
        return first.written().containsAll(second.written())
                && !leftOut(first, second).isEmpty();
    }

    static List<String> leftOut(WriteForm first, WriteForm second) {
        return first.written().stream()
                .filter(column -> !second.touches(column))
                .toList();
    }

    /** A TTL clause in an application that reads {@code TTL(column)} is taken to pass on the remaining TTL. */
    static boolean mayReuseTtl(WriteForm form, Traffic day) {
        return form.ownTtl() && day.count(Metric.TTL_READS) > 0;
    }

    static String verb(WriteForm form) {
        return form.action() == WriteForm.WriteKind.INSERT ? "An INSERT" : "An UPDATE";
    }
}
