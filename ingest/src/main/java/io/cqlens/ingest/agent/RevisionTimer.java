package io.cqlens.ingest.agent;

import io.cqlens.core.event.LogKind;
import io.cqlens.core.message.Slice;
import io.cqlens.core.slice.Summariser;
import org.jspecify.annotations.Nullable;

/** Decides when an open slice is sent before its end. A busy query log closes a slice every minute, and needs no revision. But what a node warns of goes out at once, however busy its log is. */
final class RevisionTimer {
    /** New groups that come this close together go out as one message. */
    private static final long GATHER_MILLIS = 600;

    private static final long QUIET_MILLIS = 2_000;
    private static final long SHORTEST_INTERVAL_MILLIS = 10_000;
    private static final long OBSERVATION_INTERVAL_MILLIS = 3_000;
    private static final long LONGEST_WAIT_MILLIS = 65_000;
    private static final long NEVER = Long.MAX_VALUE / 2;

    private final boolean ofRequests;

    private long grewAt;
    private long observedSince = NEVER;
    private long unsentSince = NEVER;
    private long newGroupsSince = NEVER;
    private long notBefore = Long.MIN_VALUE;

    RevisionTimer(LogKind kind) {
        ofRequests = kind.holdsRequests();
    }

    /** The slice has taken a warning or a reading. */
    void observed(long now) {
        observedSince = Math.min(observedSince, now);
    }

    void grew(long now) {
        grewAt = now;
        unsentSince = Math.min(unsentSince, now);
    }

    void sent(Slice.Stage stage, int bytes, long now) {
        newGroupsSince = NEVER;
        if (stage != Slice.Stage.NEW_GROUPS) {
            unsentSince = NEVER;
            observedSince = NEVER;
        }
        if (stage == Slice.Stage.OPEN) {
            // A second more for each kB, so that a log that pauses often costs no more than a busy one.
            notBefore = now + (ofRequests ? SHORTEST_INTERVAL_MILLIS : OBSERVATION_INTERVAL_MILLIS) + bytes;
        }
    }

    /** The revision to send now, or null. */
    Slice.@Nullable Stage due(Summariser summariser, long now) {
        // A node's own log is seldom silent, and its other lines are not worth a revision.
        long wanted = ofRequests ? grewAt + QUIET_MILLIS : observedSince + GATHER_MILLIS;
        long openDue = Math.min(unsentSince + LONGEST_WAIT_MILLIS, Math.max(wanted, notBefore));
        if (summariser.hasGrown() && now >= openDue) {
            return Slice.Stage.OPEN;
        }
        newGroupsSince = summariser.hasNewGroups() ? Math.min(newGroupsSince, now) : NEVER;
        return now >= newGroupsSince + GATHER_MILLIS ? Slice.Stage.NEW_GROUPS : null;
    }
}
