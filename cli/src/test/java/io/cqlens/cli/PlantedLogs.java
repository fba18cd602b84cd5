package io.cqlens.cli;

import io.cqlens.core.redact.NodeLines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;

/** A node's own files, with a marker in every place of every kind of line that can hold a customer's value. */
public final class PlantedLogs {
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss,SSS").withZone(ZoneId.systemDefault());

    private PlantedLogs() {}

    /** Each message quoted and unquoted, with the marker alone and inside lines that look like the node's own. */
    public static List<NodeLines> lines(String marker) {
        String name = marker.replace('-', '_');
        String lookalike = marker + "\nWARN  [ReadStage-1] 2020-01-01 10:00:00,000 ReadCommand.java:1 - Batch for ["
                + name + "." + name + "] is of size 9KiB\n<SELECT * FROM " + name + "." + name + " WHERE " + marker;
        return List.of(
                new NodeLines(marker, true),
                new NodeLines(marker, false),
                new NodeLines(lookalike, true),
                new NodeLines(lookalike, false));
    }

    /** Writes system.log, debug.log and the output of nodetool tablestats. */
    public static Path write(Path folder, String marker) throws IOException {
        Instant time = Instant.now().minusSeconds(30);
        var log = new StringBuilder();
        for (NodeLines lines : lines(marker)) {
            for (String message : lines.all()) {
                time = time.plusMillis(1);
                log.append("WARN  [ReadStage-1] " + STAMP.format(time) + " ReadCommand.java:644 - " + message + "\n");
            }
        }
        String slow = "DEBUG [ScheduledTasks:1] " + STAMP.format(time)
                + " MonitoringTask.java:175 - 1 operations were slow in the last 5000 msecs:\n"
                + "<SELECT * FROM mail.inbox WHERE body = " + marker + ">, time 900 msec - slow timeout 500 msec\n";
        Files.createDirectories(folder);
        Files.writeString(folder.resolve("system.log"), log);
        Files.writeString(folder.resolve("debug.log"), log + slow);
        Files.writeString(folder.resolve("tablestats.txt"), """
                Total number of tables: 1
                ----------------
                Keyspace: mail
                \t\tTable: inbox
                \t\tSSTable count: 1
                \t\tSpace used (live): 987654321
                \t\tCompacted partition maximum bytes: 155469300
                \t\tTop partitions by size (last update: 2027-01-01T00:00:00Z):
                \t\t  %1$s:7   131.25 MiB
                \t\t  a
                Table: %2$s
                Space used (live): 5
                :7   2 MiB
                \t\tTop partitions by tombstone count (last update: 2027-01-01T00:00:00Z):
                \t\t  %1$s:7   120400

                ----------------
                """.formatted(marker, marker.replace('-', '_')));
        return folder;
    }
}
