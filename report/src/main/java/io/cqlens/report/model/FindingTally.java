package io.cqlens.report.model;

import com.google.common.collect.Comparators;
import com.google.common.primitives.Longs;
import io.cqlens.core.document.Confidence;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.Timing;
import io.cqlens.core.event.Shape;
import io.cqlens.core.lint.LintListing;
import io.cqlens.core.rules.topology.TopologyRules;
import io.cqlens.core.schema.TableName;
import io.cqlens.report.ownership.Faults;
import io.cqlens.report.ownership.Mute;
import io.cqlens.report.ownership.Ownership;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Adds up the hours of one finding, in any order. */
final class FindingTally {
    static final int CLIENTS_SHOWN = 5;
    private static final Comparator<FindingWindow> MOST_TELLING_FIRST = Comparator.comparing(FindingWindow::severity)
            .thenComparing(FindingWindow::confidence)
            // The wording names a key, and that should be the one that is hot now.
            .thenComparingLong(
                    hour -> hour.keys().isEmpty() ? 0 : -hour.window().start())
            .thenComparing(Comparator.comparingLong(FindingWindow::count).reversed())
            .thenComparing(Comparator.comparingLong(FindingWindow::lastSeen).reversed())
            .thenComparingLong(hour -> hour.window().generation())
            .thenComparing(FindingWindow::finding);

    private static final Comparator<FindingWindow> NEWEST_FIRST = Comparator.comparingLong(
                    (FindingWindow hour) -> -hour.window().start())
            .thenComparing(MOST_TELLING_FIRST);

    /** What a report adds to the stored hours of a finding. */
    record Course(Finding.@Nullable Change change, boolean estimated, Finding.@Nullable Stop stop, boolean fixed) {}

    private final Axis axis;
    private final long[] trend;
    private final Set<String> shapes = new TreeSet<>();
    private final KeyTally keys = KeyTally.latestFirst();
    private final NameCounts roles = new NameCounts();
    private final NameCounts clients = new NameCounts();
    private final Timing.Sum time = new Timing.Sum();
    private final FaultParts parts = new FaultParts();

    private FindingWindow telling;
    private Confidence confidence = Confidence.SUSPECTED;
    private @Nullable String query;
    private String library = "";
    private long count;
    private long failed;
    private long cost;
    private long firstSeen = Long.MAX_VALUE;
    private long lastSeen = Long.MIN_VALUE;
    private boolean callersInferred;
    private int hours;
    private long earlierPause;
    private long activeMillis;

    FindingTally(FindingWindow first, Axis axis) {
        this.axis = axis;
        trend = new long[axis.size()];
        telling = first;
    }

    void add(FindingWindow hour) {
        boolean newHour = !TopologyRules.includes(hour.rule()) || parts.add(hour);
        if (Faults.describesRing(hour)) {
            // It describes a state, which the newest ring and inventory give best.
            telling = NEWEST_FIRST.compare(hour, telling) < 0 ? hour : telling;
            confidence = telling.confidence();
        } else {
            telling = MOST_TELLING_FIRST.compare(hour, telling) < 0 ? hour : telling;
            confidence = hour.confidence() == Confidence.CONFIRMED ? Confidence.CONFIRMED : confidence;
        }
        if (hour.query() != null && !TopologyRules.includes(hour.rule())) {
            query = query == null ? hour.query() : Shape.moreTelling(query, hour.query());
        }
        // An hour names no library if it lacked the schema, or was stored by an earlier release.
        library = Comparators.max(library, hour.library());
        hours += newHour ? 1 : 0;
        activeMillis += hour.lastSeen() - hour.firstSeen();
        time.add(hour.time());
        count += hour.count();
        failed += hour.failed();
        cost += hour.cost();
        firstSeen = Math.min(firstSeen, hour.firstSeen());
        lastSeen = Math.max(lastSeen, hour.lastSeen());
        shapes.addAll(hour.shapes());
        keys.add(hour.keys());
        roles.add(hour.callers().roles());
        clients.add(hour.callers().clients());
        callersInferred |= hour.callersInferred();
        // A topology or schema finding counts nothing, yet its trend must show when it held.
        axis.add(trend, hour.window().start(), Math.max(newHour ? 1 : 0, hour.count() + hour.failed()));
    }

    /** The hour whose wording stands for them all. */
    FindingWindow telling() {
        return telling;
    }

    String cluster() {
        return telling.window().cluster();
    }

    long count() {
        return count;
    }

    long attempts() {
        return count + failed;
    }

    Set<String> shapes() {
        return shapes;
    }

    long firstSeen() {
        return firstSeen;
    }

    long lastSeen() {
        return lastSeen;
    }

    Timing time() {
        return time.total();
    }

    /** Takes note of the period before, since a job that runs once a week is not fixed each time that it ends. */
    void follow(FindingTally earlier) {
        earlierPause = firstSeen - earlier.lastSeen;
    }

    /** How long it has been known to pause: before this period, in a run of hours without it, or on average between two. */
    long pauseMillis() {
        long usual = (lastSeen - firstSeen - activeMillis) / Math.max(1, hours - 1);
        return Longs.max(earlierPause, axis.longestGap(trend), usual);
    }

    Finding finding(Ownership ownership, LintListing listing, LocalDate today, ClearKeys clearKeys, Course course) {
        Finding.Change change = course.change();
        Map<String, Long> byRole = roles.largestFirst();
        boolean absent = change != null && change.state().isAbsent();
        String id = Faults.id(telling);
        FaultParts.Whole whole = parts.join(telling, part -> ownership.mute(part, library, today), today);
        Mute mute = listing.silence(telling.sample(), telling.table(), telling.rule())
                .map(reason -> new Mute(new Mute.OneFinding(id), reason, null, null))
                .orElse(whole.mute());
        TableName subject = Faults.subject(telling);
        return new Finding(
                id,
                cluster(),
                telling.rule(),
                telling.severity(),
                confidence,
                subject,
                subject.equals(telling.table()) ? telling.tableKey() : "",
                query,
                List.copyOf(shapes),
                count,
                failed,
                cost,
                firstSeen,
                lastSeen,
                telling.sample(),
                whole.message(),
                whole.fix(),
                keys.leading(telling, clearKeys),
                byRole,
                clients.largest(CLIENTS_SHOWN),
                callersInferred,
                ownership.team(telling, byRole.keySet()),
                mute,
                mute != null && mute.holdsOn(today),
                change,
                absent ? new long[0] : trend,
                time(),
                course.estimated(),
                course.stop(),
                course.fixed(),
                whole.keyspaces());
    }
}
