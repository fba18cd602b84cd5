package io.cqlens.core.wire;

import io.cqlens.core.summary.TimeRange;
import io.cqlens.core.summary.TimeRanges;
import java.util.ArrayList;
import java.util.List;

/** Packs each range as the pause before it and its length, since a quiet log leaves a range for every request. */
final class TimeRangesCodec {
    private TimeRangesCodec() {}

    static byte[] pack(TimeRanges ranges) {
        Output out = new Output();
        out.unsigned(ranges.list().size());
        long end = 0;
        for (TimeRange range : ranges.list()) {
            out.signed(range.from() - end);
            out.unsigned(range.until() - range.from());
            end = range.until();
        }
        return out.toBytes();
    }

    static TimeRanges unpack(byte[] bytes) {
        Input in = new Input(bytes, 0);
        List<TimeRange> ranges = new ArrayList<>();
        long end = 0;
        for (int left = in.count(); left > 0; left--) {
            long from = end + in.signed();
            end = from + in.unsigned();
            ranges.add(new TimeRange(from, end));
        }
        return new TimeRanges(ranges);
    }
}
