package io.cqlens.core.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cqlens.core.summary.TimeRange;
import io.cqlens.core.summary.TimeRanges;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TimeRangesCodecTest {
    private static final TimeRanges ONE_REQUEST_A_MINUTE = new TimeRanges(LongStream.range(0, 60)
            .map(minute -> 1_798_761_600_000L + minute * 60_000)
            .mapToObj(time -> new TimeRange(time, time + 1))
            .toList());

    @Test
    void anyRangesAreReadBack() {
        var random = new Random(1);
        for (int size = 0; size < 200; size++) {
            var ranges = new TimeRanges(Stream.generate(() -> new TimeRange(
                            random.nextLong() >> random.nextInt(Long.SIZE),
                            random.nextLong() >> random.nextInt(Long.SIZE)))
                    .limit(size)
                    .toList());

            assertThat(TimeRangesCodec.unpack(TimeRangesCodec.pack(ranges))).isEqualTo(ranges);
        }
    }

    @Test
    void aRangeOfAQuietLogTakesFourBytes() {
        assertThat(TimeRangesCodec.pack(ONE_REQUEST_A_MINUTE)).hasSize(4 + 60 * 4);
    }

    @Test
    void bytesThatAreCutShortAreRefused() {
        byte[] whole = TimeRangesCodec.pack(ONE_REQUEST_A_MINUTE);
        for (int length = 0; length < whole.length; length++) {
            byte[] part = Arrays.copyOf(whole, length);

            assertThatThrownBy(() -> TimeRangesCodec.unpack(part)).isInstanceOf(MalformedException.class);
        }
    }
}
