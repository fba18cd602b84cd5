package io.cqlens.server.doctor;

import io.cqlens.core.redact.Request;
import io.cqlens.core.text.Numbers;
import io.cqlens.ingest.entry.Reasons;
import io.cqlens.ingest.entry.Unreadable;
import io.cqlens.ingest.log.Log;
import io.cqlens.ingest.log.RequestReader;
import io.cqlens.probe.ring.RingHeader;
import io.cqlens.server.doctor.Checkup.Subject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LongSummaryStatistics;
import java.util.Set;

/** Tells whether the probe is on, whether its ring is safe where it is, and for how long it lets the agent be away. */
final class ProbeCheck {
    private static final Set<String> IN_MEMORY = Set.of("tmpfs", "ramfs");

    /** About how long an agent takes to be started again. */
    private static final long SHORTEST_MILLIS = 30_000;

    private ProbeCheck() {}

    static void run(Subject it, Log log) {
        Path ring = log.files().get(0).path();
        if (!Files.exists(ring)) {
            it.skip(log.name() + " is a copy in an archive");
            return;
        }
        try {
            String fileSystem = Files.getFileStore(ring).type();
            if (!IN_MEMORY.contains(fileSystem)) {
                it.warn(
                        ring + " is on a disk (" + fileSystem + "), so clients' values are written there, and a slow"
                                + " disk can hold up requests",
                        "give the probe a directory in memory, such as /run/cqlens-probe; see docs/probe.md");
            }
            if (Files.getPosixFilePermissions(ring).contains(PosixFilePermission.OTHERS_READ)) {
                it.warn("every user can read the values in " + ring, "chmod 640 " + ring);
            }
        } catch (IOException e) {
            throw Unreadable.refusal(ring.toString(), e);
        }
        Path off = ring.resolveSibling(RingHeader.OFF_FILE);
        if (Files.exists(off)) {
            it.warn("the probe is switched off", "delete " + off);
        }
        contents(it, log);
    }

    private static void contents(Subject it, Log log) {
        var times = new LongSummaryStatistics();
        boolean wrapped;
        try (RequestReader reader = RequestReader.of(log)) {
            for (Request request = reader.peek(); request != null; request = reader.peek()) {
                times.accept(request.envelope().time());
                reader.advance();
            }
            wrapped = reader.takeGaps().stream().anyMatch(gap -> gap.reason().equals(Reasons.OVERWRITTEN));
        }
        if (times.getCount() == 0) {
            it.skip("the ring holds no request yet");
            return;
        }
        long millis = times.getMax() - times.getMin();
        String holds = "the ring holds " + Numbers.count(times.getCount(), "request") + " of "
                + Numbers.duration(millis / 1000) + ", the last at "
                + Instant.ofEpochMilli(times.getMax()).truncatedTo(ChronoUnit.SECONDS);
        if (wrapped && millis < SHORTEST_MILLIS) {
            it.warn(holds + ", so a restart of the agent loses some", "raise mib= in the probe's -javaagent option");
        } else {
            it.ok(holds);
        }
    }
}
