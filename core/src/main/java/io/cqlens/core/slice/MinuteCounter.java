package io.cqlens.core.slice;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Maps;
import com.google.common.collect.Multiset;
import io.cqlens.core.document.RoleLoad;
import io.cqlens.core.document.Timing;
import io.cqlens.core.event.Client;
import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.Outcome;
import io.cqlens.core.event.Refusals;
import io.cqlens.core.summary.ShapeMinute;
import io.cqlens.core.summary.ShapeTally;
import io.cqlens.core.summary.Tiers;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Counts the time and the failures of one shape within a slice, in all and by role. */
final class MinuteCounter {
    private static final class RoleCounter {
        long requests;
        long failed;
        long millis;
    }

    private final NodePace pace;
    private final Timing.Sum times = new Timing.Sum();
    private final Map<String, RoleCounter> roles = new HashMap<>();

    /** As {@link NodePace} places them. */
    private final Multiset<Integer> slow = HashMultiset.create();

    private final Multiset<Integer> failures = HashMultiset.create();
    private final Timing.Sum bounds = new Timing.Sum();
    private long requests;

    MinuteCounter(NodePace pace) {
        this.pace = pace;
    }

    /** Takes a successful request. One from a binary log gets its time later, from {@link RecordOrder}. */
    void succeeded(Envelope envelope) {
        requests++;
        RoleCounter role = roleOf(envelope);
        if (role != null) {
            role.requests++;
        }
        if (envelope.millis() >= 0) {
            times.add(envelope.millis(), true);
            took(envelope, envelope.millis(), true);
        } else if (envelope.millis() == Envelope.NOT_TIMED) {
            pace.succeeded(envelope.time(), 0);
        }
    }

    /** @param counted false if the node's other log counts the request, and so gives its bound */
    void tookAtLeast(Envelope envelope, long millis, boolean counted) {
        if (counted) {
            bounds.add(millis, false);
        }
        took(envelope, millis, counted);
    }

    void failed(Envelope envelope) {
        requests++;
        RoleCounter role = roleOf(envelope);
        if (role != null) {
            role.requests++;
            role.failed++;
        }
        if (envelope.outcome() == Outcome.FAILED && !Refusals.includes(envelope.reason())) {
            int place = pace.failed(envelope.time());
            if (envelope.failedOnReplicas()) {
                failures.add(place);
            }
        }
    }

    boolean isEmpty() {
        return requests == 0;
    }

    ShapeMinute total(ShapeTally counts) {
        Map<String, RoleLoad> loads =
                Maps.transformValues(roles, role -> new RoleLoad(role.requests, role.failed, role.millis));
        long victims = slow.isEmpty() ? 0 : pace.victimsOfSlowness(slow);
        long failedAlone = failures.isEmpty()
                ? 0
                : failures.size() - pace.victimsOfFailure(failures, (double) failures.size() / requests);
        return new ShapeMinute(
                counts.executions(),
                counts.pages(),
                counts.failed(),
                failures.size(),
                failedAlone,
                counts.cost(),
                with(times.total(), victims),
                with(bounds.total(), victims),
                Tiers.rank(loads, RoleLoad::requests));
    }

    private static ShapeMinute.Times with(Timing times, long victims) {
        return times.isKnown() ? new ShapeMinute.Times(times, victims) : ShapeMinute.Times.NONE;
    }

    private void took(Envelope envelope, long millis, boolean kept) {
        int place = pace.succeeded(envelope.time(), millis);
        if (kept && millis >= NodePace.SLOW_MILLIS) {
            slow.add(place);
        }
        RoleCounter role = millis == 0 ? null : roleOf(envelope);
        if (role != null) {
            role.millis += millis;
        }
    }

    private @Nullable RoleCounter roleOf(Envelope envelope) {
        Client client = envelope.client();
        return client == null || client.role().isEmpty()
                ? null
                : roles.computeIfAbsent(client.role(), unseen -> new RoleCounter());
    }
}
