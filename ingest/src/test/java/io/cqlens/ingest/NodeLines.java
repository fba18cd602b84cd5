package io.cqlens.ingest;

import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Events as Cassandra writes them to system.log and debug.log. */
public final class NodeLines {
    /** What the node's clock shows at the first event. */
    public static final LocalDateTime START = LocalDateTime.parse("2026-03-02T10:00:00");

    private static final DateTimeFormatter STAMP = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss,SSS");

    private NodeLines() {}

    public static String event(String level, LocalDateTime time, String message) {
        return "%-5s [ReadStage-1] %s ReadCommand.java:605 - %s\n".formatted(level, STAMP.format(time), message);
    }

    public static String event(String level, int second, String message) {
        return event(level, START.plusSeconds(second), message);
    }

    public static String tombstones(Object key) {
        return "Read 1 live rows and 1400 tombstone cells for query SELECT * FROM shop.jobs WHERE queue = '" + key
                + "' LIMIT 100 ALLOW FILTERING; token 42 (see tombstone_warn_threshold)";
    }

    /** A tombstone warning in each of these seconds, with the second as its key. */
    public static String warnings(int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(second -> event("WARN", second, tombstones(second)))
                .collect(Collectors.joining());
    }

    public static String tableStats(long bytes) {
        return "Total number of tables: 1\n----------------\nKeyspace : shop\n\t\tTable: jobs\n\t\tSSTable count: 1\n"
                + "\t\tSpace used (live): " + bytes + "\n\n";
    }
}
