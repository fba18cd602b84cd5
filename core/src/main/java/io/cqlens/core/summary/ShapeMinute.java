package io.cqlens.core.summary;

import io.cqlens.core.document.RoleLoad;
import io.cqlens.core.document.Timing;
import java.util.List;
import java.util.Map;

/**
 * One shape's requests in one minute.
 *
 * @param failed those that failed or were refused
 * @param failedOnReplicas those of them that timed out or failed on the replicas
 * @param failedAlone those of these that did so while the node's other queries succeeded
 * @param measured the times that a log measured
 * @param bounded the lower bounds from the order of a binary log, which may be of the same requests
 * @param roles by name with its {@link Tiers tier}
 */
public record ShapeMinute(
        long executions,
        long pages,
        long failed,
        long failedOnReplicas,
        long failedAlone,
        long cost,
        Times measured,
        Times bounded,
        Map<String, RoleLoad> roles) {
    public ShapeMinute {
        roles = Merge.compact(roles);
    }

    public static final ShapeMinute NONE = new ShapeMinute(0, 0, 0, 0, 0, 0, Times.NONE, Times.NONE, Map.of());

    /** @param victims the slow ones during which the node's other queries were not clearly quicker */
    public record Times(Timing all, long victims) {
        public static final Times NONE = new Times(Timing.NONE, 0);

        Times plus(Times other) {
            return other.all.isKnown() ? new Times(all.plus(other.all), victims + other.victims) : this;
        }
    }

    public ShapeMinute plus(ShapeMinute other) {
        return new ShapeMinute(
                executions + other.executions,
                pages + other.pages,
                failed + other.failed,
                failedOnReplicas + other.failedOnReplicas,
                failedAlone + other.failedAlone,
                cost + other.cost,
                measured.plus(other.measured),
                bounded.plus(other.bounded),
                other.roles.isEmpty()
                        ? roles
                        : Tiers.sum(List.of(roles, other.roles), RoleLoad::plus, Limits.MINUTE_ROLES, load -> load));
    }

    /** How often clients sent it, with a paged read counted once. */
    public long runs() {
        return executions + failed;
    }

    public Timing time() {
        return best().all().of(pages);
    }

    /** How many took at least so long while the node's other queries stayed quick. */
    public long slowAlone(long millis) {
        return Math.max(0, best().all().countFrom(millis) - best().victims());
    }

    public Map<String, RoleLoad> byRole() {
        return Tiers.byName(roles, RoleLoad::plus);
    }

    /** What is left of a slice's part if the node's other log has counted the same successful requests. */
    public ShapeMinute withoutExecutions() {
        return new ShapeMinute(0, 0, failed, failedOnReplicas, failedAlone, 0, measured, Times.NONE, roles);
    }

    /** The measured times, unless they cover so few nodes or seconds that the lower bounds say more. */
    private Times best() {
        boolean few = measured.all().timed() * 2 < bounded.all().timed();
        return few && measured.all().totalMillis() <= bounded.all().totalMillis() ? bounded : measured;
    }
}
