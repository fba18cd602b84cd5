package io.cqlens.core.document;

import io.cqlens.core.stored.Stored;
import org.jspecify.annotations.Nullable;

/**
 * What the probe saw of a query shape's successful requests. Every page of a read is a request.
 *
 * @param requests those that the probe counted, which are all of them only if it ran on every node
 * @param unprepared how many of those were sent as text
 * @param rows the rows that they returned
 * @param notApplied how many were lightweight transactions whose condition did not hold
 */
@Stored("requests unprepared rows notApplied")
public record ProbeCounts(long requests, long unprepared, long rows, long notApplied) {
    /** Null stands for requests that the probe did not see. */
    public static @Nullable ProbeCounts sum(@Nullable ProbeCounts one, @Nullable ProbeCounts other) {
        if (one == null || other == null) {
            return one == null ? other : one;
        }
        return new ProbeCounts(
                one.requests + other.requests,
                one.unprepared + other.unprepared,
                one.rows + other.rows,
                one.notApplied + other.notApplied);
    }

    public ProbeCounts scaled(double share) {
        return new ProbeCounts(
                Math.round(requests * share),
                Math.round(unprepared * share),
                Math.round(rows * share),
                Math.round(notApplied * share));
    }
}
