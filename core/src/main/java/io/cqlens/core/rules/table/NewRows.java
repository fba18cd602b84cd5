package io.cqlens.core.rules.table;

import io.cqlens.core.summary.Metric;
import io.cqlens.core.summary.RowSample;
import io.cqlens.core.summary.Traffic;
import io.cqlens.core.summary.WriteForm;
import io.cqlens.core.summary.WrittenRow;
import java.util.Collection;
import java.util.stream.LongStream;

/** Tells a table that keeps gaining rows from one whose rows are overwritten. */
final class NewRows {
    private static final double LATE_SHARE = 0.2;

    /** The number of new rows comes from a sample, so deletes of this share of them count as all. */
    private static final double KEEPS_UP = 0.75;

    /** Fewer INSERTs may only be the filling of a fixed set of rows. */
    private static final int MIN_INSERTS = 1000;

    private NewRows() {}

    /** The share of the writes that made a new row, or 0 if rows have stopped arriving. */
    static double share(TableHistory history, int hours) {
        long writes = history.count(Metric.WRITES, hours);
        double generated = Math.min(1, (double) history.count(Metric.GENERATED_ROWS, hours) / Math.max(1, writes));
        RowSample sample = history.trailingRows(hours);
        Collection<WrittenRow> rows = sample.written().values();
        if (generated >= 0.5 || rows.isEmpty()) {
            return generated;
        }
        long sampledWrites = rows.stream().mapToLong(WrittenRow::count).sum();
        boolean arriving = keepArriving(rows, sampledWrites)
                || (history.count(Metric.INSERTS, 2) >= MIN_INSERTS && insertedOnce(sample));
        return arriving ? (double) rows.size() / sampledWrites : 0;
    }

    /** Whether new rows keep arriving, and deletes do not keep up with them. */
    static boolean accumulate(TableHistory history, int hours) {
        Traffic traffic = history.trailing(hours);
        long writes = traffic.count(Metric.VIEW_WRITES)
                + traffic.forms().values().stream()
                        .mapToLong(form -> form.tally().count())
                        .sum();
        return traffic.count(Metric.DELETES) < KEEPS_UP * share(history, hours) * writes;
    }

    /** Whether most rows had one INSERT, which made them, however often they were updated afterwards. */
    private static boolean insertedOnce(RowSample sample) {
        long once = sample.written().values().stream()
                .filter(row -> row.writes().stream()
                                .filter(write -> sample.formOf(write).action() == WriteForm.WriteKind.INSERT)
                                .count()
                        == 1)
                .count();
        return once * 2 > sample.written().size();
    }

    /**
     * Tells new rows from rewritten ones. A fixed set of rows is all seen early in a period, whereas a growing table
     * shows rows for the first time all through it.
     */
    private static boolean keepArriving(Collection<WrittenRow> rows, long writes) {
        long[] times = rows.stream()
                .flatMapToLong(row -> LongStream.of(row.first(), row.last()))
                .sorted()
                .toArray();
        long middle = times[times.length / 2];
        long late = rows.stream().filter(row -> row.first() > middle).count();
        long once = rows.stream().filter(row -> row.count() == 1).count();
        return late >= LATE_SHARE * rows.size() || once * 2 >= writes;
    }
}
