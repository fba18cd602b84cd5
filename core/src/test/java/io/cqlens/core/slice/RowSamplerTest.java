package io.cqlens.core.slice;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import io.cqlens.core.summary.ReadRow;
import io.cqlens.core.summary.RowSample;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowSamplerTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 5, RowSample.CAPACITY - 1, RowSample.CAPACITY, RowSample.CAPACITY + 1, 3000})
    void keepsTheSmallestRowsWithTheirExactCounts(int distinct) {
        var random = new Random(distinct);
        long[] rows = random.longs(distinct).toArray();
        var sampler = new RowSampler();
        Map<Long, Long> counts = new TreeMap<>();
        for (int time = 0; time < 10_000; time++) {
            long row = rows[random.nextInt(distinct)];
            sampler.read(row, "shape", time);
            counts.merge(row, 1L, Long::sum);
        }

        RowSample sample = sampler.sample(Map.of(), Map.of("shape", List.of("v")));

        assertThat(Maps.transformValues(sample.read(), ReadRow::count).entrySet())
                .containsExactlyElementsOf(Iterables.limit(counts.entrySet(), RowSample.CAPACITY));
    }
}
