package io.cqlens.core.change;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.math.LongMath;
import io.cqlens.core.document.Callers;
import io.cqlens.core.document.ChangeKind;
import io.cqlens.core.document.ChangeWindow;
import io.cqlens.core.document.Position;
import io.cqlens.core.document.RoleLoad;
import io.cqlens.core.document.Timing;
import io.cqlens.core.document.Window;
import io.cqlens.core.rules.table.TableHistory;
import io.cqlens.core.schema.TableName;
import io.cqlens.core.summary.KeyMinute;
import io.cqlens.core.summary.ShapeCaller;
import io.cqlens.core.summary.ShapeMinute;
import io.cqlens.core.summary.ShapeTally;
import io.cqlens.core.summary.Tiers;
import io.cqlens.core.text.Numbers;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the changes of one query shape in one hour. */
final class ShapeChanges {
    private static final long MINUTE = KeyMinute.MILLIS;
    private static final int MIN_RUNS = 10;

    /** Had it been running before, the minutes without it would have held this many runs. None has a chance of 1 in 8,000. */
    private static final int EXPECTED_RUNS = 9;

    /** One more request a second. */
    private static final int RATE_RISE = 60;

    private static final int MIN_BAD = 5;
    private static final double MIN_BAD_SHARE = 0.05;
    private static final int MEAN_RISE_MILLIS = 10;
    private static final int SLOW_MILLIS = 20;
    private static final int MIN_TIMED = 20;

    private final TableHistory history;
    private final Window window;
    private final TableName table;
    private final String id;
    private final ShapeTally shape;
    private final Jumps jumps;
    private final NavigableMap<Long, ShapeMinute> minutes;

    ShapeChanges(TableHistory history, Window window, TableName table, String id, ShapeTally shape) {
        this.history = history;
        this.window = window;
        this.table = table;
        this.id = id;
        this.shape = shape;
        jumps = new Jumps(history);
        minutes = history.recentMinutes(id);
        minutes.putAll(hour(-1).headMap(history.start() + Window.MILLIS + TableHistory.LOOK_AHEAD_MINUTES * MINUTE));
    }

    List<ChangeWindow> find() {
        List<ChangeWindow> changes = new ArrayList<>();
        long requests = 0;
        for (ShapeMinute minute : minutes.values()) {
            requests += minute.pages() + minute.failed();
        }
        if (requests < MIN_RUNS) {
            return changes;
        }
        ChangeWindow appeared = newQuery();
        if (appeared != null) {
            changes.add(appeared);
        }
        rate(changes);
        latency(changes);
        failures(changes);
        return changes;
    }

    private @Nullable ChangeWindow newQuery() {
        long first = minutes.firstKey();
        Position sample = shape.seen().sample();
        long runs = minutes.values().stream().mapToLong(ShapeMinute::runs).sum();
        if (first < history.start() || sample == null || runs < MIN_RUNS) {
            return null;
        }
        long span = (minutes.lastKey() - first) / MINUTE + 1;
        long needed = Math.max(
                Math.max(Jumps.MIN_BASELINE, longestPause() + 1),
                LongMath.divide(EXPECTED_RUNS * span, runs, RoundingMode.CEILING));
        // Its own node must have been logging, and in a log that shows this shape: an audit log may leave keyspaces
        // out.
        if (history.minutesLogged(sample.node(), shape.callers().isEmpty(), first, (int) needed) < needed
                || ranEarlier()) {
            return null;
        }
        long failed = minutes.values().stream().mapToLong(ShapeMinute::failed).sum();
        String message = "A new query ran " + Numbers.count(runs, "time") + " in " + Numbers.count(span, "minute")
                + (failed == 0 ? "" : ", and failed " + Numbers.count(failed, "time"));
        return change(
                ChangeKind.NEW_QUERY,
                first,
                message,
                callers(first, first + MINUTE, Collections.emptyNavigableMap(), RoleLoad::requests));
    }

    /** The most minutes in a row that were logged without it, once it had begun. */
    private long longestPause() {
        long longest = 0;
        long pause = 0;
        for (long minute = minutes.firstKey(); minute < minutes.lastKey(); minute += MINUTE) {
            pause = minutes.containsKey(minute) ? 0 : pause + (history.nodesLogged(minute) > 0 ? 1 : 0);
            longest = Math.max(longest, pause);
        }
        return longest;
    }

    /** An hour that had more shapes than are told apart may have had this one. */
    private boolean ranEarlier() {
        return IntStream.rangeClosed(1, TableHistory.HORIZON_HOURS)
                .mapToObj(ago -> history.hour(ago).shapes())
                .anyMatch(shapes -> {
                    ShapeTally earlier = shapes.get(id);
                    return shapes.containsKey(Tiers.OTHER)
                            || (earlier != null && earlier.pages() + earlier.failed() > 0);
                });
    }

    private void rate(List<ChangeWindow> changes) {
        NavigableMap<Long, Double> runs = series(ShapeMinute::runs);
        for (Jumps.Jump jump : jumps.find(runs, RATE_RISE, candidate -> jumps.isRealRise(runs, candidate))) {
            // A query that has just appeared is reported as new, or else was not seen to be absent.
            boolean justAppeared = jump.baseline(minutes).isEmpty() && !ranEarlier();
            if (!justAppeared && !isDaily(jump, ShapeMinute::runs)) {
                String message = "The rate rose to " + Numbers.number((long) jump.value()) + " a minute, from "
                        + (jump.level() == 0 ? "none" : "at most " + Numbers.number((long) jump.level()))
                        + " in the hour before";
                changes.add(change(ChangeKind.RATE, jump, message, RoleLoad::requests));
            }
        }
    }

    private void latency(List<ChangeWindow> changes) {
        ToDoubleFunction<ShapeMinute> mean = minute -> minute.time().meanMillis();
        for (Jumps.Jump jump : jumps.find(series(mean), MEAN_RISE_MILLIS, this::manyAreSlower)) {
            if (!isDaily(jump, mean)) {
                Timing now = requireNonNull(minutes.get(jump.reached())).time();
                String bound = now.isMeasured() ? "" : "at least ";
                String message = "The mean time rose to " + bound + Numbers.millis(Math.round(now.meanMillis()))
                        + ", from " + bound
                        + Numbers.millis(
                                Math.round(sum(jump.baseline(minutes)).time().meanMillis()));
                changes.add(change(
                        ChangeKind.LATENCY,
                        jump,
                        message,
                        load -> load.millis() > 0 ? load.millis() : load.requests()));
            }
        }
    }

    /** One very slow request moves a mean, and so does a pause of the node. Neither is a change of the query. */
    private boolean manyAreSlower(Jumps.Jump jump) {
        Timing before = sum(jump.baseline(minutes)).time();
        ShapeMinute now = requireNonNull(minutes.get(jump.reached()));
        return before.timed() >= MIN_TIMED
                && before.isMeasured() == now.time().isMeasured()
                && now.slowAlone(Math.max(SLOW_MILLIS, 2 * before.percentile(0.99)))
                        >= Math.max(MIN_BAD, MIN_BAD_SHARE * now.time().timed());
    }

    private void failures(List<ChangeWindow> changes) {
        for (Jumps.Jump jump : jumps.find(series(ShapeMinute::failed), MIN_BAD, this::largerShareFails)) {
            ShapeMinute now = requireNonNull(minutes.get(jump.reached()));
            String message = Numbers.number(now.failed()) + " of "
                    + Numbers.count(now.pages() + now.failed(), "request") + " failed in a minute, against "
                    + (jump.level() == 0 ? "none" : "at most " + Numbers.number((long) jump.level()))
                    + " in the hour before"
                    + (2 * now.failedAlone() < now.failedOnReplicas() ? ". Other queries failed too" : "");
            changes.add(change(ChangeKind.FAILURES, jump, message, RoleLoad::failed));
        }
    }

    /** Only an audit log shows failures, so the minutes before must have come from one too. */
    private boolean largerShareFails(Jumps.Jump jump) {
        ShapeMinute before = sum(jump.baseline(minutes));
        ShapeMinute now = requireNonNull(minutes.get(jump.reached()));
        double usual = (double) before.failed() / Math.max(1, before.pages() + before.failed());
        double expected = usual * (now.pages() + now.failed());
        return !before.roles().isEmpty()
                && now.failed() >= MIN_BAD_SHARE * (now.pages() + now.failed())
                && now.failed() >= 3 * expected + 6 * Math.sqrt(expected) + MIN_BAD;
    }

    private boolean isDaily(Jumps.Jump jump, ToDoubleFunction<ShapeMinute> figure) {
        return Jumps.isDaily(jump, ago -> hour(ago).values().stream().map(figure::applyAsDouble));
    }

    private NavigableMap<Long, ShapeMinute> hour(int ago) {
        return history.shapeMinutes(ago).getOrDefault(id, Collections.emptyNavigableMap());
    }

    private NavigableMap<Long, Double> series(ToDoubleFunction<ShapeMinute> figure) {
        return Maps.transformValues(minutes, figure::applyAsDouble);
    }

    private static ShapeMinute sum(Map<Long, ShapeMinute> some) {
        return some.values().stream().reduce(ShapeMinute.NONE, ShapeMinute::plus);
    }

    private ChangeWindow change(ChangeKind kind, Jumps.Jump jump, String message, ToLongFunction<RoleLoad> figure) {
        return change(
                kind, jump.at(), message, callers(jump.reached(), jump.reached(), jump.baseline(minutes), figure));
    }

    private ChangeWindow change(ChangeKind kind, long at, String message, Callers callers) {
        return new ChangeWindow(window, table, kind, at, id, shape.text(), "", message, callers);
    }

    /** The roles that account for the rise of a figure from one minute to another, both included, and their clients. */
    private Callers callers(
            long from, long to, NavigableMap<Long, ShapeMinute> baseline, ToLongFunction<RoleLoad> figure) {
        Map<String, RoleLoad> during = sum(minutes.subMap(from, true, to, true)).byRole();
        Map<String, RoleLoad> before = sum(baseline).byRole();
        Set<String> roles = risen(
                Maps.transformValues(during, figure::applyAsLong),
                Maps.transformValues(before, figure::applyAsLong),
                baseline.size());

        // Only a client with many requests in a minute is recorded for that minute. For the others the hour must do.
        NavigableMap<Long, KeyMinute> around = history.minutes(60, TableHistory.LOOK_AHEAD_MINUTES);
        Map<String, Long> busy = clients(around.subMap(from, true, to, true).values(), roles);
        Set<String> risen = risen(
                busy, clients(Maps.filterKeys(around, baseline::containsKey).values(), roles), baseline.size());
        Map<String, Long> clients = risen.isEmpty() ? busy : Maps.filterKeys(busy, risen::contains);
        boolean hourIsTheirs = roles.containsAll(
                Tiers.byName(shape.callers().roles(), Long::sum).keySet());
        return new Callers(
                        new TreeMap<>(
                                Maps.transformValues(Maps.filterKeys(during, roles::contains), RoleLoad::requests)),
                        clients.isEmpty() && hourIsTheirs
                                ? Tiers.byName(shape.callers().clients(), Long::sum)
                                : clients)
                .brief();
    }

    private Map<String, Long> clients(Collection<KeyMinute> some, Set<String> roles) {
        Map<String, Long> requests = new TreeMap<>();
        some.forEach(minute -> Tiers.byName(minute.callers(), Long::sum).forEach((name, count) -> {
            ShapeCaller caller = ShapeCaller.named(name);
            if (caller.shape().equals(id)
                    && (roles.contains(caller.role()) || caller.role().isEmpty())) {
                requests.merge(caller.client(), count, Long::sum);
            }
        }));
        return requests;
    }

    /** The names whose figure is over one and a half times its mean of the minutes before. */
    private static Set<String> risen(Map<String, Long> during, Map<String, Long> before, int minutesBefore) {
        return during.keySet().stream()
                .filter(name -> during.getOrDefault(name, 0L)
                        > 1.5 * before.getOrDefault(name, 0L) / Math.max(1, minutesBefore))
                .collect(Collectors.toSet());
    }
}
