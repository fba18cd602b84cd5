package io.cqlens.ingest.agent;

import io.cqlens.core.slice.Timeline;

/**
 * Holds a node's audit records back until its FQL for their time has been read. The timeline then knows that FQL covers
 * that time, and the traffic counts once.
 */
final class AuditDelay {
    /** How long FQL is given to show a request that the audit log has shown. */
    static final long WAIT_MILLIS = 4_000;

    /** How far the node's FQL has been read. */
    record Fql(long readUpTo, boolean atEnd) {
        /** FQL that is expected and has not begun. */
        static final Fql ABSENT = new Fql(0, true);
    }

    private long aheadMillis;

    /** Whether an audit record of this time may go. */
    boolean admits(long time, Fql fql, long wallClock) {
        // A log whose clock is ahead would else never grow old. Its newest record is taken to be of this moment.
        aheadMillis = time <= wallClock ? 0 : Math.max(aheadMillis, time - wallClock);
        return fql.readUpTo > time + Timeline.SLACK_MILLIS
                || (fql.atEnd && wallClock + aheadMillis - time >= WAIT_MILLIS);
    }
}
