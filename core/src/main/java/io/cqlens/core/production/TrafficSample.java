package io.cqlens.core.production;

import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import java.util.List;
import java.util.stream.Stream;

/**
 * The queries of one result, and the time that they were counted in.
 *
 * @param logs the query logs that it was made from
 */
public record TrafficSample(List<ProductionQuery> queries, List<Log> logs) {
    /**
     * @param seconds the times, in seconds since 1970, between its first record and its last, without outages
     * @param mostSeconds the length of the hours that hold a record, which is less where it has long pauses
     */
    public record Log(String cluster, String node, RangeSet<Long> seconds, long mostSeconds) {}

    /** Whether both read one node's log of one time, and so count some of the same requests. */
    boolean overlaps(TrafficSample other, String cluster) {
        return logsOf(cluster)
                .anyMatch(log -> other.logsOf(cluster)
                        .anyMatch(theirs -> log.node().equals(theirs.node())
                                && log.seconds().asRanges().stream().anyMatch(theirs.seconds()::intersects)));
    }

    Stream<Log> logsOf(String cluster) {
        return logs.stream().filter(log -> log.cluster().equals(cluster));
    }

    /** The time in which at least one of the logs was written. */
    static long coveredSeconds(List<Log> logs) {
        RangeSet<Long> union = TreeRangeSet.create();
        logs.forEach(log -> union.addAll(log.seconds()));
        // A result gives the number of a log's hours and not which they are, so the pauses of all logs are taken to
        // coincide.
        double whole = logs.stream().mapToLong(log -> length(log.seconds())).sum();
        double written = logs.stream()
                .mapToLong(log -> Math.min(length(log.seconds()), log.mostSeconds()))
                .sum();
        return Math.max(1, Math.round(length(union) * written / Math.max(1, whole)));
    }

    private static long length(RangeSet<Long> seconds) {
        return seconds.asRanges().stream()
                .mapToLong(range -> range.upperEndpoint() - range.lowerEndpoint())
                .sum();
    }
}
