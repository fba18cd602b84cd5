package io.cqlens.report.model;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import io.cqlens.core.document.MinuteWindow;
import io.cqlens.core.document.QueryWindow;
import io.cqlens.core.document.RoleLoad;
import io.cqlens.core.document.Timing;
import io.cqlens.core.summary.Merge;
import io.cqlens.core.summary.Tiers;
import java.util.HashMap;
import java.util.Map;

/** Adds up one query's requests by step and by role, from its hours or from its minutes. */
final class QueryLoad {
    /** Generated credentials can bring a new role every hour. */
    private static final int ROLES_KEPT = 128;

    private static final class RoleSum {
        final Series.Sum series = new Series.Sum();
        RoleLoad load = new RoleLoad(0, 0, 0);
        boolean estimated;
    }

    private final Axis axis;
    private final Series.Sum series = new Series.Sum();
    private final Map<String, RoleSum> roles = new HashMap<>(2);
    private long requests;

    QueryLoad(Axis axis) {
        this.axis = axis;
    }

    /** An hour names each role's requests only, so its failures and time are divided by those. */
    void add(QueryWindow hour) {
        long start = hour.window().start();
        RoleLoad all = add(start, hour.pages(), hour.failed(), hour.time());
        Map<String, Long> sent = hour.callers().roles();
        long named = Math.max(1, hour.callers().named());
        boolean estimated = sent.size() > 1 && all.failed() + all.millis() > 0;
        sent.forEach((role, count) -> {
            // Only an audit log has failures, but the time may include nodes that keep none.
            long failed = Math.round((double) all.failed() * count / named);
            long millis = Math.round((double) all.millis() * count / Math.max(named, all.requests()));
            add(role, start, new RoleLoad(count, failed, millis), estimated);
        });
    }

    void add(long minute, MinuteWindow.Query query) {
        RoleLoad all = add(minute, query.pages(), query.failed(), query.time());
        Map<String, RoleLoad> sent = query.roles();
        if (sent.isEmpty()) {
            return;
        }
        boolean divide = all.millis() > 0 && sent.values().stream().allMatch(load -> load.millis() == 0);
        long succeeded = Math.max(
                Math.max(1, query.pages()),
                sent.values().stream()
                        .mapToLong(load -> load.requests() - load.failed())
                        .sum());
        sent.forEach((role, load) -> {
            long millis = divide
                    ? Math.round((double) all.millis() * (load.requests() - load.failed()) / succeeded)
                    : load.millis();
            add(role, minute, new RoleLoad(load.requests(), load.failed(), millis), divide && sent.size() > 1);
        });
    }

    private RoleLoad add(long time, long pages, long failed, Timing taken) {
        var load = new RoleLoad(pages + failed, failed, taken.totalMillis());
        requests += load.requests();
        series.add(axis, time, load);
        return load;
    }

    private void add(String role, long time, RoleLoad load, boolean estimated) {
        String name = roles.size() < ROLES_KEPT || roles.containsKey(role) ? role : Tiers.OTHER;
        RoleSum sum = roles.computeIfAbsent(name, unused -> new RoleSum());
        sum.load = sum.load.plus(load);
        sum.estimated |= estimated;
        sum.series.add(axis, time, load);
    }

    long requests() {
        return requests;
    }

    Series series() {
        return series.total();
    }

    /** Busiest first, with the series that another sum of the same requests has. */
    Map<String, Query.RoleUse> roles(QueryLoad charted) {
        ImmutableMap.Builder<String, Query.RoleUse> uses = ImmutableMap.builder();
        Map<String, Long> sent = Maps.transformValues(roles, sum -> sum.load.requests());
        for (String role : Merge.busiest(sent, sent.size()).keySet()) {
            RoleSum sum = requireNonNull(roles.get(role));
            RoleSum drawn = charted.roles.get(role);
            Series own = drawn == null ? Series.NONE : drawn.series.total();
            uses.put(role, new Query.RoleUse(sum.load, sum.estimated, own));
        }
        return uses.buildOrThrow();
    }
}
