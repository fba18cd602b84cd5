package io.cqlens.core.event;

import org.jspecify.annotations.Nullable;

/**
 * What only the probe tells of a request.
 *
 * @param startsSlice whether it is the first of a block of the probe's ring, or follows records that were lost
 * @param unprepared whether it was sent as text. Cassandra does not tell this of a protocol batch's members
 * @param rows how many a SELECT returned
 * @param notApplied whether it was a lightweight transaction whose condition did not hold
 * @param app null if the client did not name its software
 */
public record ProbeFacts(
        boolean startsSlice,
        boolean unprepared,
        int rows,
        boolean notApplied,
        @Nullable ClientApp app) {}
