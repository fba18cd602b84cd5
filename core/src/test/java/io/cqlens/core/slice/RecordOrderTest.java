package io.cqlens.core.slice;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import io.cqlens.core.document.Timing;
import io.cqlens.core.judge.Workload;
import io.cqlens.core.rules.Sent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A simulated node writes its requests as they end, stamped with their start. */
class RecordOrderTest {
    private static final String SCHEMA = "CREATE TABLE k.t (id int PRIMARY KEY, quick int, other int, slow int);";

    private record Run(String column, long start, long millis) {
        long end() {
            return start + millis;
        }
    }

    @Property(tries = 10, seed = "20270101")
    void aSlowQueryGetsNearlyAllOfItsTimeAndNeverMore(@ForAll long seed) {
        Random random = new Random(seed);
        List<Run> runs = quick(random, 4, 130_000);
        for (long start = 500; start < 129_000; start += 250) {
            runs.add(new Run("slow", start, 100 + random.nextInt(400)));
        }

        Workload log = log(runs, UnaryOperator.identity());

        Timing slow = log.timeOf("slow");
        assertThat(slow.isMeasured()).isFalse();
        assertThat((double) slow.totalMillis() / total(runs, "slow")).isBetween(0.93, 1.0);
        assertThat(log.timeOf("quick").totalMillis()).isLessThanOrEqualTo(total(runs, "quick"));
        assertThat(log.finding("slow-query").message()).contains("a median of at least");
    }

    @Test
    void aQueryThatIsMostOfTheTrafficStillGetsItsTime() {
        List<Run> runs = quick(new Random(1), 60, 50_000);
        LongStream.range(100, 9000).forEach(i -> runs.add(new Run("slow", 5 * i, 500)));

        assertThat((double) log(runs, UnaryOperator.identity()).timeOf("slow").totalMillis() / total(runs, "slow"))
                .isBetween(0.7, 1.0);
    }

    @ParameterizedTest
    @CsvSource({"4, 200", "4, 900", "4, 5000", "4, 25000", "4, 3600000", "200, 5000", "1000, 20000"})
    void aClockThatStepsBackInventsNoTime(int gap, long step) {
        List<Run> runs = quick(new Random(step), gap, 120_000);

        Workload log = log(runs, start -> start < 80_000 ? start : start - step);

        assertThat(log.timeOf("quick").maxMillis()).isLessThanOrEqualTo(2);
        assertThat(log.timeOf("other").maxMillis()).isLessThanOrEqualTo(2);
    }

    @Test
    void aStepJustBeforeTheEndOfTheLogInventsNoTime() {
        Workload log = log(quick(new Random(1), 4, 40_000), start -> start < 39_990 ? start : start - 20_000);

        assertThat(log.timeOf("quick").maxMillis()).isLessThanOrEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(longs = {20_000, 58_500})
    void aPauseOfTheNodeIsBlamedOnNoQuery(long pause) {
        List<Run> runs = quick(new Random(2), 4, 90_000);
        runs.removeIf(run -> run.end() >= pause && run.start() < pause + 3_000);
        IntStream.range(0, 30).forEach(i -> runs.add(new Run("slow", pause - 1, 3_005 + 2 * i)));

        Workload log = log(runs, UnaryOperator.identity());

        assertThat(log.timeOf("slow").maxMillis()).isLessThan(100);
        assertThat(log.fired()).doesNotContain("slow-query");
    }

    @Test
    void aLogThatIsSortedNewestFirstInventsNoTime() {
        Workload log = new Workload(SCHEMA);
        Lists.reverse(quick(new Random(3), 4, 20_000))
                .forEach(run -> log.sendAt(run.start(), read(run).inOrder()));

        assertThat(log.timeOf("quick").totalMillis()).isZero();
    }

    @Test
    void theOrderOfATextLogTellsNothing() {
        Workload log = new Workload(SCHEMA);
        List<Run> runs = quick(new Random(4), 4, 5_000);
        Collections.shuffle(runs, new Random(4));
        runs.forEach(run -> log.sendAt(run.start(), read(run).audited()));

        assertThat(log.timeOf("quick").isKnown()).isFalse();
    }

    @Test
    void whereANodeHasBothLogsTheMeasuredTimeCountsOnce() {
        List<Run> runs = quick(new Random(5), 4, 70_000);
        LongStream.range(1, 60).forEach(i -> runs.add(new Run("slow", 1000 * i, 300)));
        Workload log = log(runs, UnaryOperator.identity());
        runs.forEach(run -> log.sendAt(run.start(), read(run).took((int) run.millis())));

        assertThat(log.timeOf("slow"))
                .returns(true, Timing::isMeasured)
                .returns(59L, Timing::timed)
                .returns(59L * 300, Timing::totalMillis);
    }

    @Test
    void twoBinaryLogsOfOneNodeGiveTheirBoundOnce() {
        List<Run> runs = quick(new Random(6), 4, 50_000);
        LongStream.range(1, 40).forEach(i -> runs.add(new Run("slow", 1000 * i, 300)));
        Workload log = log(runs, UnaryOperator.identity());
        Timing fromFql = log.timeOf("slow");
        runs.forEach(run -> log.sendAt(run.start(), read(run).audited().inOrder()));

        assertThat(log.timeOf("slow")).isEqualTo(fromFql);
    }

    private static List<Run> quick(Random random, int meanGap, long until) {
        List<Run> runs = new ArrayList<>();
        for (double start = 0; start < (double) until; start += random.nextExponential() * meanGap) {
            runs.add(new Run(random.nextBoolean() ? "quick" : "other", (long) start, random.nextInt(3)));
        }
        return runs;
    }

    private static Workload log(List<Run> runs, UnaryOperator<Long> clock) {
        runs.sort(Comparator.comparingLong(Run::end));
        Workload log = new Workload(SCHEMA);
        runs.forEach(run -> log.sendAt(clock.apply(run.start()), read(run).inOrder()));
        return log;
    }

    private static Sent read(Run run) {
        return Sent.fql("SELECT " + run.column() + " FROM k.t WHERE id = ?", (int) run.start());
    }

    private static long total(List<Run> runs, String column) {
        return runs.stream()
                .filter(run -> run.column().equals(column))
                .mapToLong(Run::millis)
                .sum();
    }
}
