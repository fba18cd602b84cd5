package io.cqlens.core.change;

import static java.util.Objects.requireNonNull;

import io.cqlens.core.document.Window;
import io.cqlens.core.rules.table.TableHistory;
import io.cqlens.core.summary.KeyMinute;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the minutes of an hour in which a figure jumped: it is three times its highest value of the hour before, and was
 * not about as high at the same time yesterday. The highest value, unlike a mean, makes a job that runs every few
 * minutes or every hour a part of the usual traffic.
 */
final class Jumps {
    /** A change needs this many logged minutes before it. */
    static final int MIN_BASELINE = 3;

    private static final long MINUTE = KeyMinute.MILLIS;
    private static final int FACTOR = 3;

    /** With fewer minutes before it, a single high minute may be a burst of a kind that the log has yet to show. */
    private static final int FULL_BASELINE = 15;

    /** A figure may take this long to reach its new level, and that is one change. */
    private static final long RAMP = 5 * MINUTE;

    /**
     * @param at the minute in which the rise began
     * @param reached the minute in which it was large enough
     * @param level the highest value from {@code from} up to, and without, {@code until}
     */
    record Jump(long at, long reached, long from, long until, double level, double value) {
        <T> NavigableMap<Long, T> baseline(NavigableMap<Long, T> minutes) {
            return minutes.subMap(from, true, until, false);
        }
    }

    private final TableHistory history;

    Jumps(TableHistory history) {
        this.history = history;
    }

    /**
     * @param series the figure by minute, for this hour and the one before; it is zero in a minute that is missing
     * @param rise the least by which it must grow
     * @param holds a further test, which only a few minutes reach
     */
    List<Jump> find(NavigableMap<Long, Double> series, double rise, Predicate<Jump> holds) {
        List<Jump> jumps = new ArrayList<>();
        long last = Long.MIN_VALUE;
        for (Map.Entry<Long, Double> minute : series.subMap(history.start() - RAMP, history.start() + Window.MILLIS)
                .entrySet()) {
            long now = minute.getKey();
            Jump jump = minute.getValue() < rise || now <= last + RAMP ? null : at(series, now, rise);
            if (jump != null && loggedMinutes(jump) >= MIN_BASELINE && holds.test(jump)) {
                last = now;
                if (now >= history.start()) {
                    jumps.add(jump);
                }
            }
        }
        return jumps;
    }

    /** Whether a count's jump is no effect of more nodes logging, and no lone burst at the start of a log. */
    boolean isRealRise(NavigableMap<Long, Double> counts, Jump jump) {
        double perNode = jump.baseline(counts).entrySet().stream()
                .mapToDouble(minute -> minute.getValue() / Math.max(1, history.nodesLogged(minute.getKey())))
                .max()
                .orElse(0);
        return jump.value() / Math.max(1, history.nodesLogged(jump.reached())) >= FACTOR * perNode
                && (loggedMinutes(jump) >= FULL_BASELINE
                        || LongStream.of(1, 2)
                                .allMatch(later -> counts.getOrDefault(jump.reached() + later * MINUTE, 0.0)
                                                >= FACTOR * jump.level()
                                        && counts.containsKey(jump.reached() + later * MINUTE)));
    }

    /**
     * Whether the figure was about as high a day earlier. Three hours are looked at, which allows for a change of the clocks.
     *
     * @param hoursAgo gives the figure's values in an earlier hour
     */
    static boolean isDaily(Jump jump, IntFunction<Stream<Double>> hoursAgo) {
        return IntStream.of(24, 23, 25)
                .anyMatch(hours -> hoursAgo.apply(hours).anyMatch(value -> 2 * value >= jump.value()));
    }

    private @Nullable Jump at(NavigableMap<Long, Double> series, long now, double rise) {
        double value = requireNonNull(series.get(now));
        // The minute before may hold the first seconds of the rise, so it is left out.
        long from = now - Window.MILLIS - RAMP;
        double level = 0;
        for (double earlier :
                series.subMap(from, true, now - MINUTE, false).descendingMap().values()) {
            level = Math.max(level, earlier);
            if (value < FACTOR * level || value < level + rise) {
                return null;
            }
        }
        double before = series.getOrDefault(now - MINUTE, 0.0);
        boolean began = before > 1.5 * level && before - level > (value - level) / 20 && now > history.start();
        return new Jump(began ? now - MINUTE : now, now, from, began ? now - MINUTE : now, level, value);
    }

    private long loggedMinutes(Jump jump) {
        return LongStream.iterate(
                        jump.until() - MINUTE,
                        minute -> minute >= Math.max(jump.from(), history.start() - Window.MILLIS),
                        minute -> minute - MINUTE)
                .filter(minute -> history.nodesLogged(minute) > 0)
                .limit(FULL_BASELINE)
                .count();
    }
}
