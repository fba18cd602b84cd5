package io.cqlens.core.document;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class TimingTest {
    @Property(tries = 100, seed = "20270101")
    void partsAddUpInAnyOrderAndPercentilesStayWithinFourPercent(@ForAll long seed) {
        Random random = new Random(seed);
        long[] times = random.doubles(1 + random.nextInt(2000))
                .mapToLong(x -> (long) Math.exp(12 * x * x) - 1)
                .sorted()
                .toArray();
        var whole = new Timing.Sum();
        List<Timing.Sum> parts = Stream.generate(Timing.Sum::new).limit(7).collect(Collectors.toList());
        for (long time : times) {
            whole.add(time, true);
            parts.get(random.nextInt(parts.size())).add(time, true);
        }
        Collections.shuffle(parts, random);

        Timing sum = parts.stream().map(Timing.Sum::total).reduce(Timing.NONE, Timing::plus);

        assertThat(sum).isEqualTo(whole.total());
        assertThat(sum.totalMillis()).isEqualTo(LongStream.of(times).sum());
        assertThat(sum.maxMillis()).isEqualTo(times[times.length - 1]);
        for (double share : new double[] {0, 0.5, 0.99, 1}) {
            long exact = times[(int) (share * (times.length - 1))];
            assertThat((double) sum.percentile(share)).isCloseTo((double) exact, within(0.5 + 0.04 * (double) exact));
        }
        assertThat(sum.countFrom(100))
                .isBetween(
                        LongStream.of(times).filter(time -> time >= 100).count(),
                        LongStream.of(times).filter(time -> time >= 96).count());
    }

    @Test
    void isALowerBoundUnlessNearlyAllRequestsWereMeasured() {
        var sum = new Timing.Sum();
        IntStream.range(0, 100).forEach(i -> sum.add(5, true));

        assertThat(sum.total().of(101).isMeasured()).isTrue();
        assertThat(sum.total().of(200).isMeasured()).isFalse();
        IntStream.range(0, 10).forEach(i -> sum.add(5, false));
        assertThat(sum.total().of(110).isMeasured()).isFalse();
        assertThat(Timing.NONE.of(5).isKnown()).isFalse();
    }
}
