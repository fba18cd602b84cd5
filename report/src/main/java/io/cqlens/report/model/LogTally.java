package io.cqlens.report.model;

import com.google.common.math.LongMath;
import io.cqlens.core.document.SourceWindow;
import io.cqlens.core.document.SourceWindow.Problem;
import io.cqlens.core.event.Source;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;

/** Adds up the hours of one log of one node. */
final class LogTally {
    private static final int PROBLEMS_KEPT = 100;

    private final Axis axis;
    private final long[] minutes;
    /** The sum keeps only as many as an hour does. */
    private final TreeSet<Problem> problems = new TreeSet<>(Comparator.comparing(Problem::file)
            .thenComparingLong(Problem::record)
            .thenComparing(Problem::reason));

    private SourceWindow sum;
    private long hours;
    private long watchedFrom = Long.MAX_VALUE;

    LogTally(Source source, Axis axis) {
        this.axis = axis;
        minutes = new long[axis.size()];
        sum = SourceWindow.of(source, 0, 0, List.of(), null);
    }

    void add(SourceWindow hour) {
        sum = sum.plus(hour);
        if (hour.heartbeat() != 0 || hour.minutes() != 0) {
            watchedFrom =
                    Math.min(watchedFrom, hour.heartbeat() != 0 ? hour.window().start() : hour.firstSeen());
        }
        axis.add(minutes, hour.window().start(), Long.bitCount(hour.minutes()));
        if (hour.minutes() != 0 && hour.window().generation() == 0) {
            hours++;
        }
        problems.addAll(hour.problems());
        while (problems.size() > PROBLEMS_KEPT) {
            problems.pollLast();
        }
    }

    /** An empty query log may be switched off, but a node's own log is known to be quiet as far as an agent has read. */
    long loggedUntil() {
        return sum.kind().holdsRequests()
                ? sum.lastSeen()
                : Math.max(sum.lastSeen(), sum.heartbeat() - sum.lagMillis());
    }

    /** The minutes of a period from the first sign that the log was read to the last. */
    long watchedMinutes(Period period) {
        Period watched = new Period(watchedFrom, loggedUntil() + 1).within(period);
        return watched.from() < watched.to()
                ? LongMath.divide(watched.to() - watched.from(), Axis.MINUTE, RoundingMode.CEILING)
                : 0;
    }

    /** Whether an agent reported on this log, as opposed to a reader that went through it once. */
    boolean hadAgent() {
        return sum.heartbeat() != 0;
    }

    /** @param aliveAfter an agent with no sign of life since then is silent */
    LogCoverage coverage(long aliveAfter) {
        return coverage(hadAgent() && Math.max(sum.heartbeat(), sum.lastSeen()) < aliveAfter);
    }

    LogCoverage coverage(boolean silent) {
        return new LogCoverage(sum, hours, minutes, silent, List.copyOf(problems));
    }
}
