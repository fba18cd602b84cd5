package io.cqlens.report.model;

import io.cqlens.core.document.Timing;
import java.util.Comparator;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** Ranks rows by the time that their requests took. */
final class TimeRank {
    /** Hardly any request is served in less. */
    private static final double LEAST_MILLIS = 0.1;

    private TimeRank() {}

    /**
     * Most time first. The lower bound of a quick query is about zero however often it runs, so a time that was not
     * measured counts as no less than the least that so many requests take. Rows without any time thus rank by requests.
     */
    static <T> Comparator<T> of(Function<T, Timing> time, ToLongFunction<T> requests) {
        return Comparator.comparingDouble(row -> -weight(time.apply(row), requests.applyAsLong(row)));
    }

    private static double weight(Timing time, long requests) {
        return time.isMeasured()
                ? (double) time.totalMillis()
                : Math.max((double) time.totalMillis(), requests * LEAST_MILLIS);
    }
}
