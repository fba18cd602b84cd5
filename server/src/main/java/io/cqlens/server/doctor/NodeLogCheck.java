package io.cqlens.server.doctor;

import static java.util.stream.Collectors.joining;

import io.cqlens.core.event.LogKind;
import io.cqlens.ingest.log.Log;
import io.cqlens.ingest.log.Place;
import io.cqlens.server.doctor.Checkup.Subject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks that the node's {@code system.log} and {@code debug.log} are read, and that they will tell what they can. */
final class NodeLogCheck {
    private static final String THRESHOLD = "set partition_size_warn_threshold: 100MiB in cassandra.yaml";

    private NodeLogCheck() {}

    /** @param settings null if they are not known */
    static void run(Subject it, List<Log> found, @Nullable LogSettings settings) {
        List<Log> logs = found.stream()
                .filter(log ->
                        log.source().kind() == LogKind.SYSTEM || log.source().kind() == LogKind.DEBUG)
                .toList();
        List<Path> unreadable = logs.stream()
                .flatMap(log -> log.places().stream().filter(Place::wholeFolder))
                .flatMap(place -> Stream.of("system.log", "debug.log").map(place.folder()::resolve))
                .filter(file -> Files.exists(file) && !Files.isReadable(file))
                .distinct()
                .toList();
        unreadable.forEach(file -> it.warn(file + " cannot be read", "add this user to the group of Cassandra's logs"));
        if (logs.isEmpty()) {
            it.skip("none is read, so tombstone warnings, large partitions and slow reads are not seen; add"
                    + " /var/log/cassandra to logs:, and let this user read it");
            return;
        }
        it.ok("times are read as "
                + logs.stream().map(log -> log.zone().getId()).distinct().collect(joining(", ")));
        if (unreadable.isEmpty() && logs.stream().noneMatch(log -> log.source().kind() == LogKind.DEBUG)) {
            it.skip("no debug.log is read, which alone names the slow and timed-out reads");
        }
        if (settings != null && settings.limitsPartitions()) {
            return;
        }
        if (settings != null && settings.hasPartitionGuardrail()) {
            it.warn("this node logs no large partition, since Cassandra 5.0 has no threshold by default", THRESHOLD);
        } else {
            it.skip("Cassandra 5.0, unlike 4.0 and 4.1, logs no large partition unless you " + THRESHOLD);
        }
    }
}
