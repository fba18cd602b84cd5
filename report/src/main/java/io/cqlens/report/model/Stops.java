package io.cqlens.report.model;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.Timing;
import io.cqlens.core.document.Window;
import io.cqlens.core.rules.Need;
import io.cqlens.core.rules.RuleBook;
import io.cqlens.report.ownership.Faults;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells which findings have stopped, and how long their queries took before and after. */
final class Stops {
    private static final long QUIET_MILLIS = 3 * Axis.MINUTE;

    /** A silence means something only if the finding would have occurred this often in it, at its earlier rate. */
    private static final int MISSED = 10;

    private final PeriodEvidence period;
    private final RuleBook rules;
    private final Axis steps;
    private final ListMultimap<List<String>, Query> queries;

    Stops(PeriodEvidence period, RuleBook rules, Axis steps, List<Query> queries) {
        this.period = period;
        this.rules = rules;
        this.steps = steps;
        this.queries = Multimaps.index(queries, query -> List.of(query.cluster(), query.shape()));
    }

    Finding.@Nullable Stop of(FindingTally finding, Finding.@Nullable Change change) {
        List<Query> own = finding.shapes().stream()
                .flatMap(shape -> queries.get(List.of(finding.cluster(), shape)).stream())
                .toList();
        if (finding.attempts() == 0 || (change != null && change.state() == Lifecycle.NO_DATA)) {
            return null;
        }
        if (change != null && change.state() == Lifecycle.RESOLVED) {
            Timing before = finding.time();
            return new Finding.Stop(
                    finding.lastSeen(),
                    before.requests() > 0 ? before : null,
                    ifTelling(Query.timeOf(own), finding, own));
        }
        Series series = Series.ofQueries(own);
        if (!hasStopped(finding, series)) {
            return null;
        }
        int last = steps.index(finding.lastSeen());
        if (own.isEmpty() || last < 0) {
            return new Finding.Stop(finding.lastSeen(), null, null);
        }
        Timing all = Query.timeOf(own);
        return new Finding.Stop(
                finding.lastSeen(),
                part(all, series, Math.max(0, steps.index(finding.firstSeen())), last + 1),
                ifTelling(part(all, series, last + 1, steps.size()), finding, own));
    }

    /** No requests afterwards mean that the queries ceased only if a query log went on, and lacks them to its end. */
    private @Nullable Timing ifTelling(Timing after, FindingTally finding, List<Query> own) {
        boolean ceased = !finding.shapes().isEmpty()
                && period.loggedUntil(finding.telling(), Set.of()) >= finding.lastSeen() + QUIET_MILLIS
                && own.stream().allMatch(query -> query.lastSeen() <= finding.lastSeen() + Axis.MINUTE);
        return after.requests() > 0 || ceased ? after : null;
    }

    private boolean hasStopped(FindingTally finding, Series series) {
        FindingWindow telling = finding.telling();
        Set<Need> needs = History.needs(rules, telling.rule());
        // A large partition is logged only when it is written, so silence says nothing of it.
        if (needs.contains(Need.TABLE_STATS) || Faults.describesRing(telling)) {
            return false;
        }
        long quiet = period.loggedUntil(telling, needs) - finding.lastSeen();
        long lasted = Math.max(Axis.MINUTE, finding.lastSeen() - finding.firstSeen());
        // A rule about a whole table may need most of an hour's traffic before it fires in that hour.
        boolean byTheHour = telling.query() == null && telling.keys().isEmpty() && !needs.contains(Need.NODE_LOG);
        return quiet >= (byTheHour ? Window.MILLIS : QUIET_MILLIS)
                && quiet > 2 * Math.max(finding.pauseMillis(), steps.longestGap(series.requests()))
                && (double) finding.attempts() * quiet / lasted >= MISSED;
    }

    /** The successful requests of some steps, which are timed as well as all of them are. */
    private static Timing part(Timing all, Series series, int from, int to) {
        long requests = sum(series.requests(), from, to) - sum(series.failed(), from, to);
        return new Timing(
                requests,
                all.isKnown() ? requests : 0,
                all.isMeasured() ? requests : 0,
                sum(series.millis(), from, to),
                0,
                "");
    }

    private static long sum(long[] figures, int from, int to) {
        return figures.length == 0 ? 0 : Arrays.stream(figures, from, to).sum();
    }
}
