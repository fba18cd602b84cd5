package io.cqlens.report.model;

import io.cqlens.core.document.Window;

/**
 * A span of event time in epoch milliseconds. An hour's documents belong to the period in which the hour starts.
 *
 * @param to exclusive
 */
public record Period(long from, long to) {
    public static final Period ALWAYS = new Period(Long.MIN_VALUE, Long.MAX_VALUE);

    public boolean holds(long time) {
        return time >= from && time < to;
    }

    /** The hours that it touches. */
    Period wholeHours() {
        return new Period(Window.startOf(from), Window.startOf(to + Window.MILLIS - 1));
    }

    Period within(Period bounds) {
        return new Period(Math.max(from, bounds.from), Math.min(to, bounds.to));
    }
}
