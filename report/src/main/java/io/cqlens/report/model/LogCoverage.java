package io.cqlens.report.model;

import io.cqlens.core.document.SourceWindow;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Source;
import java.util.Arrays;
import java.util.List;

/**
 * What was read from one log of one node.
 *
 * @param sum all of its hours as one, whose window and minutes mean nothing
 * @param hours the hours that have a record
 * @param minutes the minutes that have a record, at each step of {@link Report#hours()}
 * @param silent whether its agent had stopped reporting by the end of the period
 */
public record LogCoverage(
        SourceWindow sum, long hours, long[] minutes, boolean silent, List<SourceWindow.Problem> problems) {
    /** The share of a log that may be unparsed or skipped before that is the first thing to say of a result. */
    private static final double UNREAD_SHARE = 0.1;
    /** Fewer than this are excused, as the cut ends of a short excerpt, unless they are half of the log. */
    private static final int UNREAD_RECORDS = 10;

    /** Some logs as one, for their counts and times. */
    public static SourceWindow total(List<LogCoverage> logs) {
        SourceWindow nothing = SourceWindow.of(new Source("", "", LogKind.FQL), 0, 0, List.of(), null);
        return logs.stream().map(LogCoverage::sum).reduce(nothing, SourceWindow::plus);
    }

    public String cluster() {
        return sum.window().cluster();
    }

    public String node() {
        return sum.node();
    }

    /** Whether it is a query log, as opposed to a node's own log or its statistics. */
    public boolean holdsRequests() {
        return sum.kind().holdsRequests();
    }

    public long loggedMinutes() {
        return Arrays.stream(minutes).sum();
    }

    /** The share of requests and unreadable records that no rule saw. */
    double unreadShare() {
        long all = holdsRequests()
                ? sum.statements() + sum.failed() + sum.paired() + sum.skipped()
                : Math.max(sum.records(), sum.skipped());
        return (double) (sum.unparsed() + sum.skipped()) / Math.max(1, all);
    }

    boolean isLargelyUnread() {
        return unreadShare() >= (sum.unparsed() + sum.skipped() >= UNREAD_RECORDS ? UNREAD_SHARE : 0.5);
    }
}
