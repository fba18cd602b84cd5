package io.cqlens.core.slice;

import com.google.common.primitives.Longs;
import io.cqlens.core.summary.ReadRow;
import io.cqlens.core.summary.RowSample;
import io.cqlens.core.summary.RowWrite;
import io.cqlens.core.summary.WriteForm;
import io.cqlens.core.summary.WrittenRow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;

/** Collects a table's {@link RowSample} within a slice. */
final class RowSampler {
    private static final class RowEvents<T> {
        final List<T> kept = new ArrayList<>(2);
        long count;
        long first = Long.MAX_VALUE;
        long last = Long.MIN_VALUE;
    }

    /** The rows with the smallest pseudonyms, in order. Most rows are turned away by one comparison. */
    private static final class Smallest<T> {
        private final List<RowEvents<T>> events = new ArrayList<>();
        private long[] rows = new long[4];
        long largest = Long.MAX_VALUE;

        /** Takes a row that is not above {@link #largest}. */
        List<T> visit(long row, long time) {
            int found = Arrays.binarySearch(rows, 0, events.size(), row);
            RowEvents<T> history = found >= 0 ? events.get(found) : insert(-found - 1, row);
            history.count++;
            history.first = Math.min(history.first, time);
            history.last = Math.max(history.last, time);
            return history.kept;
        }

        private RowEvents<T> insert(int at, long row) {
            if (events.size() == RowSample.CAPACITY) {
                events.remove(RowSample.CAPACITY - 1);
            }
            rows = Longs.ensureCapacity(rows, events.size() + 1, events.size());
            System.arraycopy(rows, at, rows, at + 1, events.size() - at);
            rows[at] = row;
            events.add(at, new RowEvents<>());
            largest = events.size() == RowSample.CAPACITY ? rows[RowSample.CAPACITY - 1] : Long.MAX_VALUE;
            return events.get(at);
        }

        <R> NavigableMap<Long, R> byRow(Function<RowEvents<T>, R> summary) {
            NavigableMap<Long, R> byRow = new TreeMap<>();
            for (int at = 0; at < events.size(); at++) {
                byRow.put(rows[at], summary.apply(events.get(at)));
            }
            return byRow;
        }
    }

    private final Smallest<RowWrite> written = new Smallest<>();
    private final Smallest<ReadRow.Read> read = new Smallest<>();

    void wrote(long row, long form, long timestamp, long time, int ttl) {
        if (row <= written.largest) {
            WrittenRow.keep(written.visit(row, time), new RowWrite(form, timestamp, time, ttl));
        }
    }

    void read(long row, String shape, long time) {
        if (row <= read.largest) {
            ReadRow.keep(read.visit(row, time), new ReadRow.Read(time, shape));
        }
    }

    RowSample sample(Map<Long, WriteForm> forms, Map<String, List<String>> selections) {
        return RowSample.of(
                written.byRow(seen -> new WrittenRow(seen.count, seen.first, seen.last, List.copyOf(seen.kept))),
                read.byRow(seen -> new ReadRow(seen.count, List.copyOf(seen.kept))),
                forms,
                selections);
    }
}
