package io.cqlens.core.slice;

import com.google.common.collect.Multiset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * How one node's requests fared in each second of a slice. It tells a query that was slow or failed by itself from a victim
 * of a pause, an overload or an outage, during which the others fared no better.
 */
final class NodePace {
    /** Quicker requests are never called slow. */
    static final long SLOW_MILLIS = 16;

    /** Times are counted by their number of binary digits, and failures after the slowest. */
    private static final int FAILED = 24;

    private static final int GRADES = FAILED + 1;

    /** A time with this many digits fewer, so at least an eighth as long, is about as slow. */
    private static final int ALIKE = 2;

    private final long minute;

    /** Few logs fill many seconds, so each is made when it is first needed. */
    private final int[] @Nullable [] seconds = new int[SliceCounter.SECONDS][];

    NodePace(long minute) {
        this.minute = minute;
    }

    /** Counts a successful request, and gives its place: its second and its grade. */
    int succeeded(long start, long millis) {
        return add(start, Math.min(FAILED - 1, Long.SIZE - Long.numberOfLeadingZeros(millis)));
    }

    int failed(long time) {
        return add(time, FAILED);
    }

    /** @param own the places of one shape's slow requests */
    long victimsOfSlowness(Multiset<Integer> own) {
        int[] at = own.elementSet().stream()
                .mapToInt(place -> place / GRADES)
                .distinct()
                .sorted()
                .toArray();
        // A pause catches the few requests in flight, among many quick ones of the same second.
        boolean oneMoment = at.length > 0 && at[at.length - 1] - at[0] <= 1;
        return count(own, (others, grade) -> {
            long alike = sum(others, grade - ALIKE);
            return 2 * alike >= sum(others, 0) || (oneMoment && alike > 0);
        });
    }

    /**
     * @param own the places of one shape's failures
     * @param share their part of its requests
     */
    long victimsOfFailure(Multiset<Integer> own, double share) {
        return count(own, (others, grade) -> sum(others, 0) == 0 || others[FAILED] > share / 2 * sum(others, 0));
    }

    private long count(Multiset<Integer> own, BiPredicate<long[], Integer> isVictim) {
        long victims = 0;
        Map<Integer, long[]> bySecond = new HashMap<>();
        for (int place : own.elementSet()) {
            long[] others = bySecond.computeIfAbsent(place / GRADES, second -> {
                long[] near = others(own, second - 1, second + 1);
                return sum(near, 0) > 0 ? near : others(own, 0, seconds.length);
            });
            victims += isVictim.test(others, place % GRADES) ? own.count(place) : 0;
        }
        return victims;
    }

    private long[] others(Multiset<Integer> own, int from, int to) {
        long[] others = new long[GRADES];
        for (int second = Math.max(0, from); second <= Math.min(to, seconds.length - 1); second++) {
            int[] grades = seconds[second];
            for (int grade = 0; grades != null && grade < GRADES; grade++) {
                others[grade] += grades[grade] == 0 ? 0 : grades[grade] - own.count(second * GRADES + grade);
            }
        }
        return others;
    }

    private static long sum(long[] grades, int from) {
        return Arrays.stream(grades, from, GRADES).sum();
    }

    private int add(long time, int grade) {
        int second = (int) ((time - minute + SliceCounter.STRAGGLER_MILLIS) / 1000);
        int[] grades = seconds[second];
        if (grades == null) {
            grades = new int[GRADES];
            seconds[second] = grades;
        }
        grades[grade]++;
        return second * GRADES + grade;
    }
}
