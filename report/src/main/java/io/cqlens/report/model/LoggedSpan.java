package io.cqlens.report.model;

import io.cqlens.core.document.Document;
import io.cqlens.core.document.EvidenceWindow;
import io.cqlens.core.document.MinuteWindow;
import io.cqlens.core.document.QueryWindow;
import io.cqlens.core.document.SourceWindow;
import io.cqlens.core.document.TableWindow;
import io.cqlens.core.document.Window;
import io.cqlens.core.event.LogKind;
import java.util.LongSummaryStatistics;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds the time that some documents cover. Heartbeats, rings and table statistics do not count, since they may be read long after the traffic. */
final class LoggedSpan implements Consumer<Document> {
    private final LongSummaryStatistics hours = new LongSummaryStatistics();
    private final LongSummaryStatistics requestMinutes = new LongSummaryStatistics();
    private final LongSummaryStatistics eventMinutes = new LongSummaryStatistics();

    @Override
    public void accept(Document document) {
        if (isInLogTime(document)) {
            hours.accept(document.window().start());
        }
        if (document instanceof MinuteWindow minute) {
            requestMinutes.accept(minute.minute());
        } else if (document instanceof EvidenceWindow hour) {
            hour.minutes().forEach(minute -> eventMinutes.accept(minute.start()));
        }
    }

    private static boolean isInLogTime(Document document) {
        return (document instanceof QueryWindow query && !query.retracted())
                || (document instanceof SourceWindow log && log.minutes() != 0 && log.kind() != LogKind.STATS)
                || (document instanceof TableWindow table && table.reads() + table.writes() > 0)
                || document instanceof EvidenceWindow;
    }

    /** The hours that have records, cut to the bounds. If none has, it is the hour within them that is nearest to now. */
    Period period(Period bounds, long now) {
        if (hours.getCount() > 0) {
            return new Period(hours.getMin(), hours.getMax() + Window.MILLIS).within(bounds);
        }
        long start = Window.startOf(Math.max(bounds.from(), Math.min(now, bounds.to() - 1)));
        return new Period(start, start + Window.MILLIS).within(bounds);
    }

    /** From the first request to the last, since a node's own log may reach back for weeks before a short capture. */
    @Nullable
    Axis minuteSteps() {
        LongSummaryStatistics minutes = requestMinutes.getCount() > 0 ? requestMinutes : eventMinutes;
        return minutes.getCount() == 0
                ? null
                : Axis.ofMinutes(new Period(minutes.getMin(), minutes.getMax() + Axis.MINUTE));
    }
}
