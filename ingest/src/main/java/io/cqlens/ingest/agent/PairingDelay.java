package io.cqlens.ingest.agent;

import io.cqlens.core.slice.Timeline;

/**
 * Holds a record back until the node's preferred logs have been read for its time: the probe's ring before FQL, and both
 * before an audit log. The timeline then knows which of them covers that time, and the traffic counts once.
 */
final class PairingDelay {
    /** How long a preferred log is given to show a request that this one has shown. */
    static final long WAIT_MILLIS = 4_000;

    /** How far a preferred log has been read. */
    record Preferred(long readUpTo, boolean atEnd) {
        /** One that is expected and has not begun. */
        static final Preferred ABSENT = new Preferred(0, true);
    }

    private long aheadMillis;

    /** Whether a record of this time may go. */
    boolean admits(long time, Preferred log, long wallClock) {
        // A log whose clock is ahead would else never grow old. Its newest record is taken to be of this moment.
        aheadMillis = time <= wallClock ? 0 : Math.max(aheadMillis, time - wallClock);
        return log.readUpTo > time + Timeline.SLACK_MILLIS
                || (log.atEnd && wallClock + aheadMillis - time >= WAIT_MILLIS);
    }
}
