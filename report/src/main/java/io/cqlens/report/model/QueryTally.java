package io.cqlens.report.model;

import static java.util.Objects.requireNonNullElseGet;

import io.cqlens.core.document.MinuteWindow;
import io.cqlens.core.document.ProbeCounts;
import io.cqlens.core.document.QueryWindow;
import io.cqlens.core.document.Timing;
import io.cqlens.core.event.Shape;
import io.cqlens.report.ownership.Ownership;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Adds up the hours of one query shape. */
final class QueryTally {
    private static final int CLIENTS_KEPT = 10;

    private final ClusterTable place;
    private final String shape;
    private final String kind;
    private final NameCounts consistency = new NameCounts();
    private final NameCounts clients = new NameCounts(CLIENTS_KEPT);
    private final Timing.Sum time = new Timing.Sum();
    private final QueryLoad byHour;
    private @Nullable QueryLoad byMinute;
    private @Nullable ProbeCounts probe;
    private String text;
    private long executions;
    private long pages;
    private long failed;
    private long prepares;
    private long bytes;
    private long cost;
    private long firstSeen;
    private long lastSeen;

    QueryTally(QueryWindow first, Axis axis) {
        place = new ClusterTable(first.window().cluster(), first.table());
        shape = first.shape();
        kind = first.kind();
        text = first.query();
        byHour = new QueryLoad(axis);
    }

    void add(QueryWindow hour) {
        text = Shape.moreTelling(text, hour.query());
        executions += hour.executions();
        pages += hour.pages();
        failed += hour.failed();
        prepares += hour.prepares();
        bytes += hour.bytes();
        cost += hour.cost();
        consistency.add(hour.consistency());
        clients.add(hour.callers().clients());
        firstSeen = KeyTally.earliestKnown(firstSeen, hour.firstSeen());
        lastSeen = Math.max(lastSeen, hour.lastSeen());
        time.add(hour.time());
        probe = ProbeCounts.sum(probe, hour.probe());
        byHour.add(hour);
    }

    /** Takes a minute of an hour that was added before. */
    void add(Axis axis, long minute, MinuteWindow.Query part) {
        if (byMinute == null) {
            byMinute = new QueryLoad(axis);
        }
        byMinute.add(minute, part);
    }

    /** @param minutesCharted whether the report's series are those of the minutes */
    Query query(Ownership ownership, Map<String, Long> executionsByCluster, boolean minutesCharted) {
        QueryLoad minutes = requireNonNullElseGet(byMinute, () -> new QueryLoad(new Axis(0, 1, 0)));
        QueryLoad charted = minutesCharted ? minutes : byHour;
        Map<String, Query.RoleUse> roles = (minutes.requests() >= byHour.requests() ? minutes : byHour).roles(charted);
        return new Query(
                place.cluster(),
                place.table(),
                shape,
                text,
                kind,
                executions,
                (double) executions / Math.max(1, executionsByCluster.getOrDefault(place.cluster(), 0L)),
                pages,
                failed,
                prepares,
                bytes,
                cost,
                consistency.largestFirst(),
                roles,
                clients.largest(CLIENTS_KEPT),
                firstSeen,
                lastSeen,
                time.total(),
                probe,
                charted.series(),
                ownership.team(place.cluster(), place.table(), roles.keySet()));
    }
}
