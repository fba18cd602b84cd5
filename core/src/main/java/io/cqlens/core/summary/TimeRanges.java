package io.cqlens.core.summary;

import java.util.List;

/** Ranges in the order of time. Unlike a plain list of them, it is stored in a few bytes for each. */
public record TimeRanges(List<TimeRange> list) {
    public static final TimeRanges NONE = new TimeRanges(List.of());
}
