package io.cqlens.core.summary;

import static java.util.Objects.requireNonNull;

import io.cqlens.core.skew.KeySample;
import io.cqlens.core.stored.Stored;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/**
 * Rows are sampled by hash (a bottom-k sample): the 128 written rows and the 128 read rows with the smallest pseudonyms.
 * Every node keeps the same rows, so the server sees each sampled row's whole history.
 *
 * @param forms what the kept writes refer to, by id
 * @param selections the columns that the kept reads selected, by shape id
 * @param writtenLimit written rows above this were left out, though there was room for them
 * @param readLimit the same for the read rows
 */
@Stored("written read forms selections writtenLimit readLimit")
public record RowSample(
        NavigableMap<Long, WrittenRow> written,
        NavigableMap<Long, ReadRow> read,
        Map<Long, WriteForm> forms,
        Map<String, List<String>> selections,
        long writtenLimit,
        long readLimit) {
    public static final int CAPACITY = KeySample.CAPACITY;
    public static final RowSample NONE =
            of(Collections.emptyNavigableMap(), Collections.emptyNavigableMap(), Map.of(), Map.of());

    /** A sample from which nothing was left out, other than for lack of room. */
    public static RowSample of(
            NavigableMap<Long, WrittenRow> written,
            NavigableMap<Long, ReadRow> read,
            Map<Long, WriteForm> forms,
            Map<String, List<String>> selections) {
        return new RowSample(written, read, forms, selections, Long.MAX_VALUE, Long.MAX_VALUE).trimmed();
    }

    /** Whether the sample would hold this row if it had been written. */
    public boolean coversWritesTo(long row) {
        return row <= (written.size() < CAPACITY ? writtenLimit : written.lastKey());
    }

    public boolean coversReadsOf(long row) {
        return row <= (read.size() < CAPACITY ? readLimit : read.lastKey());
    }

    public WriteForm formOf(RowWrite write) {
        return requireNonNull(forms.get(write.form()));
    }

    public static RowSample sum(List<RowSample> parts) {
        NavigableMap<Long, WrittenRow> written = new TreeMap<>();
        NavigableMap<Long, ReadRow> read = new TreeMap<>();
        Map<Long, WriteForm> forms = new HashMap<>();
        Map<String, List<String>> selections = new HashMap<>();
        long writtenLimit = Long.MAX_VALUE;
        long readLimit = Long.MAX_VALUE;
        for (RowSample part : parts) {
            add(part.written, written, WrittenRow::plus);
            add(part.read, read, ReadRow::plus);
            forms.putAll(part.forms);
            part.selections.forEach((shape, columns) -> selections.merge(shape, columns, RowSample::union));
            writtenLimit = Math.min(writtenLimit, part.writtenLimit);
            readLimit = Math.min(readLimit, part.readLimit);
        }
        return new RowSample(written, read, forms, selections, writtenLimit, readLimit).trimmed();
    }

    /** Without the written rows above one pseudonym and the read rows above another. */
    public RowSample upTo(long largestWritten, long largestRead) {
        if (written.higherKey(largestWritten) == null && read.higherKey(largestRead) == null) {
            return this;
        }
        return new RowSample(
                        written,
                        read,
                        forms,
                        selections,
                        written.higherKey(largestWritten) == null ? writtenLimit : largestWritten,
                        read.higherKey(largestRead) == null ? readLimit : largestRead)
                .trimmed();
    }

    private static <T> NavigableMap<Long, T> head(NavigableMap<Long, T> rows, long largest) {
        return rows.higherKey(largest) == null ? rows : new TreeMap<>(rows.headMap(largest, true));
    }

    /** Leaves out the rows above the limits, and the forms and selections that no kept row refers to. */
    private RowSample trimmed() {
        NavigableMap<Long, WrittenRow> keptWritten = head(written, writtenLimit);
        NavigableMap<Long, ReadRow> keptRead = head(read, readLimit);
        Map<Long, WriteForm> usedForms = new TreeMap<>();
        for (WrittenRow row : keptWritten.values()) {
            row.writes().forEach(write -> usedForms.computeIfAbsent(write.form(), forms::get));
        }
        Map<String, List<String>> usedSelections = new TreeMap<>();
        for (ReadRow row : keptRead.values()) {
            row.reads().forEach(one -> usedSelections.computeIfAbsent(one.shape(), selections::get));
        }
        return new RowSample(
                keptWritten,
                keptRead,
                usedForms,
                usedSelections,
                keptWritten.size() < CAPACITY ? writtenLimit : Long.MAX_VALUE,
                keptRead.size() < CAPACITY ? readLimit : Long.MAX_VALUE);
    }

    private static <T> void add(NavigableMap<Long, T> rows, NavigableMap<Long, T> sum, BinaryOperator<T> plus) {
        for (Map.Entry<Long, T> row : rows.entrySet()) {
            if (sum.size() == CAPACITY && row.getKey() > sum.lastKey()) {
                return;
            }
            sum.merge(row.getKey(), row.getValue(), plus);
            if (sum.size() > CAPACITY) {
                sum.pollLastEntry();
            }
        }
    }

    /** A shape's selection changes only when {@code *} meets a changed table. */
    private static List<String> union(List<String> left, List<String> right) {
        return left.equals(right)
                ? left
                : Stream.concat(left.stream(), right.stream())
                        .distinct()
                        .sorted()
                        .toList();
    }
}
