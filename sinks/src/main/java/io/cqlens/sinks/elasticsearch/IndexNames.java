package io.cqlens.sinks.elasticsearch;

import io.cqlens.core.document.Document;
import io.cqlens.core.document.MinuteWindow;

/** Names the indices. */
record IndexNames(String prefix) {
    /** Goes up when a mapping changes in a way that existing indices cannot take. A new field is no such change. */
    static final int FORMAT = 1;

    /** All types of hourly document share one index a week, which keeps 90 days to about 14 shards. */
    IndexSeries hours() {
        return IndexSeries.weekly(prefix + "-hours-v" + FORMAT, "hours-template.json");
    }

    /** Minutes are sixty times as many as hours, so they are kept apart and for less long. */
    IndexSeries minutes() {
        return IndexSeries.daily(prefix + "-minutes-v" + FORMAT, "minutes-template.json");
    }

    String of(Document document) {
        return (document instanceof MinuteWindow ? minutes() : hours())
                .forTime(document.window().start());
    }

    String state() {
        return prefix + "-state-v" + FORMAT;
    }
}
