package io.cqlens.core.document;

import io.cqlens.core.stored.Stored;

/**
 * What one role sent, as an audit log tells it.
 *
 * @param requests the failed ones included
 * @param millis the time of the successful ones, or 0 where the audit log does not give it
 */
@Stored("requests failed millis")
public record RoleLoad(long requests, long failed, long millis) {
    public RoleLoad plus(RoleLoad other) {
        return new RoleLoad(requests + other.requests, failed + other.failed, millis + other.millis);
    }
}
