package io.cqlens.report.model;

import com.google.common.collect.Comparators;
import io.cqlens.core.document.Confidence;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.Timing;
import io.cqlens.core.event.Shape;
import io.cqlens.core.lint.LintListing;
import io.cqlens.core.rules.topology.TopologyRules;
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
            .thenComparingLong(hour -> hour.window().generation());

    private final Axis axis;
    private final long[] trend;
    private final Set<String> shapes = new TreeSet<>();
    private final KeyTally keys = KeyTally.latestFirst();
    private final NameCounts roles = new NameCounts();
    private final NameCounts clients = new NameCounts();
    private final Timing.Sum time = new Timing.Sum();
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
    private long activeMillis;

    FindingTally(FindingWindow first, Axis axis) {
        this.axis = axis;
        trend = new long[axis.size()];
        telling = first;
    }

    void add(FindingWindow hour) {
        if (TopologyRules.includes(hour.rule())) {
            // It describes a state, which the newest ring and inventory give best.
            telling = hour.window().start() > telling.window().start() ? hour : telling;
            confidence = telling.confidence();
        } else {
            telling = MOST_TELLING_FIRST.compare(hour, telling) < 0 ? hour : telling;
            confidence = hour.confidence() == Confidence.CONFIRMED ? Confidence.CONFIRMED : confidence;
        }
        if (hour.query() != null) {
            query = query == null ? hour.query() : Shape.moreTelling(query, hour.query());
        }
        // An hour names no library if it lacked the schema, or was stored by an earlier release.
        library = Comparators.max(library, hour.library());
        hours++;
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
        axis.add(trend, hour.window().start(), Math.max(1, hour.count() + hour.failed()));
    }

    /** The hour whose wording stands for them all. */
    FindingWindow telling() {
        return telling;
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

    /** How long it paused between its hours: the longest run of hours without it, or else the mean time between two. */
    long pauseMillis() {
        return Math.max(axis.longestGap(trend), (lastSeen - firstSeen - activeMillis) / Math.max(1, hours - 1));
    }

    Finding finding(
            Ownership ownership,
            LintListing listing,
            LocalDate today,
            ClearKeys clearKeys,
            Finding.@Nullable Change change,
            boolean estimated,
            Finding.@Nullable Stop stop) {
        String cluster = telling.window().cluster();
        Map<String, Long> byRole = roles.largestFirst();
        boolean absent = change != null && change.state().isAbsent();
        Mute mute = listing.silence(telling.sample(), telling.table(), telling.rule())
                .map(reason -> new Mute(telling.rule(), telling.table().toString(), cluster, reason, null))
                .orElse(ownership.mute(cluster, telling.rule(), telling.table(), library, today));
        return new Finding(
                telling.finding(),
                cluster,
                telling.rule(),
                telling.severity(),
                confidence,
                telling.table(),
                telling.tableKey(),
                query,
                List.copyOf(shapes),
                count,
                failed,
                cost,
                firstSeen,
                lastSeen,
                telling.sample(),
                telling.message(),
                telling.fix(),
                keys.leading(0, telling.table(), clearKeys),
                byRole,
                clients.largest(CLIENTS_SHOWN),
                callersInferred,
                ownership.team(cluster, telling.table(), byRole.keySet()),
                mute,
                mute != null && mute.holdsOn(today),
                change,
                absent ? new long[0] : trend,
                time(),
                estimated,
                stop);
    }
}
