package io.cqlens.report.model;

import com.google.common.math.LongMath;
import io.cqlens.core.document.Window;
import java.math.RoundingMode;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Equal steps of time. A series has one figure a step, so its size does not grow with the period. */
public record Axis(long start, long step, int size) {
    public static final long MINUTE = 60_000;
    static final long FIVE_MINUTES = 300_000;

    /** Enough for the hours of a week in which clocks go back. */
    private static final int MAX_STEPS = 170;

    private static final int MAX_SERIES_STEPS = 31;
    private static final long DAY = 24 * Window.MILLIS;

    /** Steps of the given unit where they fit, or else of whole hours. */
    static Axis over(Period period, long unit) {
        long start = Window.startOf(period.from() + Window.MILLIS - 1);
        long span = Math.max(0, period.to() - start);
        long step = span <= unit * MAX_STEPS
                ? unit
                : LongMath.divide(span, Window.MILLIS * MAX_STEPS, RoundingMode.CEILING) * Window.MILLIS;
        return covering(start, period.to(), step);
    }

    /** Every query has a figure for each step, so a long period gets few: a week has one for each six hours. */
    static Axis ofSeries(Period wholeHours) {
        Axis hours = over(wholeHours, Window.MILLIS);
        long span = Math.max(0, wholeHours.to() - hours.start());
        long step = LongStream.of(1, 2, 3, 6, 12)
                .map(length -> length * Window.MILLIS)
                .filter(length -> span <= length * MAX_SERIES_STEPS)
                .findFirst()
                .orElseGet(() -> LongMath.divide(span, DAY * MAX_SERIES_STEPS, RoundingMode.CEILING) * DAY);
        return covering(hours.start(), wholeHours.to(), step);
    }

    /** Minutes for up to six hours, and five minutes for up to a day. Null for a period that is longer, or empty. */
    static @Nullable Axis ofMinutes(Period period) {
        long span = period.to() - period.from();
        if (span <= 0 || span > DAY) {
            return null;
        }
        long step = span <= 6 * Window.MILLIS ? MINUTE : FIVE_MINUTES;
        return covering(Math.floorDiv(period.from(), step) * step, period.to(), step);
    }

    private static Axis covering(long start, long end, long step) {
        return new Axis(start, step, (int) LongMath.divide(Math.max(0, end - start), step, RoundingMode.CEILING));
    }

    public boolean isByMinute() {
        return step == MINUTE;
    }

    /** The step that holds a time, or -1. */
    int index(long time) {
        return time < start || (time - start) / step >= size ? -1 : (int) ((time - start) / step);
    }

    /** The length of the longest run of zeros between two figures. */
    long longestGap(long[] series) {
        int longest = 0;
        int last = -1;
        for (int index = 0; index < series.length; index++) {
            if (series[index] != 0) {
                longest = last < 0 ? 0 : Math.max(longest, index - last - 1);
                last = index;
            }
        }
        return longest * step;
    }

    void add(long[] series, long time, long amount) {
        int index = index(time);
        if (index >= 0) {
            series[index] += amount;
        }
    }
}
