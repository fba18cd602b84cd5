package io.cqlens.server.doctor;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.cqlens.core.event.LogKind;
import io.cqlens.ingest.entry.Unreadable;
import io.cqlens.ingest.log.Log;
import io.cqlens.ingest.log.LogFile;
import io.cqlens.ingest.log.Place;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A directory that Cassandra writes a binary log to, and what its files show. They may be deleted at any moment. */
record LogFolder(Path path, LogKind kind) {
    /** Whether Chronicle cuts a file down to its content after it rolls, which Cassandra's size limit does not expect. */
    enum Shrinking {
        ON,
        OFF,
        UNKNOWN
    }

    /** How {@code deploy/systemd/cqlens-fql} is running on this directory. */
    enum ScriptState {
        ON("on", Duration.ofMinutes(5)),
        PRUNE("prune", Duration.ofMinutes(5)),
        SAMPLE("sample", Duration.ofHours(25));

        private final String mark;
        private final Duration longestPause;

        ScriptState(String mode, Duration longestPause) {
            this.mark = "cqlens-fql-" + mode;
            this.longestPause = longestPause;
        }
    }

    /** Chronicle grows a file in steps of 64 MiB, with 16 MiB to spare. So the shortest is 80 MiB. */
    private static final long STEP_BYTES = 64L << 20;

    private static final long SPARE_BYTES = 16L << 20;
    /** Chronicle shrinks a file 10 seconds after it rolls. */
    private static final Duration SHRUNK_BY = Duration.ofSeconds(15);

    private static final String METADATA = "metadata.cq4t";
    private static final int METADATA_BYTES = 1024;
    private static final char INT64 = 0xA7;

    /** None for a text log, for single files, and for an archive once its unpacked copy is gone. */
    static Stream<LogFolder> of(Log log) {
        return log.places().stream()
                .filter(place -> place.stem().isEmpty() && place.wholeFolder())
                .map(Place::folder)
                .filter(folder -> Files.exists(folder.resolve(METADATA)))
                .map(folder -> new LogFolder(folder, log.source().kind()));
    }

    /** The length at which a file with this much content rolls. */
    static long sparseLength(long content) {
        return Math.max(1, (content + STEP_BYTES - 1) / STEP_BYTES) * STEP_BYTES + SPARE_BYTES;
    }

    /** Oldest first. */
    List<Path> files() {
        try (Stream<Path> listing = Files.list(path)) {
            return listing.filter(file -> file.toString().endsWith(LogFile.QUEUE_SUFFIX))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw Unreadable.refusal(path.toString(), e);
        }
    }

    Instant lastWrite() {
        return newest().map(file -> Instant.ofEpochMilli(file.modified())).orElse(Instant.EPOCH);
    }

    /** Changes with every record. A file's time does not, because the file is written through memory. */
    String writePosition() {
        return newest().map(file -> file.name() + ":" + file.size()).orElse("");
    }

    Optional<ScriptState> script() {
        return Stream.of(ScriptState.values())
                .filter(script -> path.resolve(script.mark).toFile().lastModified()
                        > Instant.now().minus(script.longestPause).toEpochMilli())
                .findFirst();
    }

    boolean isKeptBy(ScriptState state) {
        return script().equals(Optional.of(state));
    }

    /** Whether the script ran here without a pause until it was killed, which leaves a log that nothing limits. */
    boolean isAbandoned() {
        return script().isEmpty()
                && Stream.of(ScriptState.ON, ScriptState.PRUNE)
                        .anyMatch(script -> Files.exists(path.resolve(script.mark)));
    }

    /** Goes by the newest file that can tell, since older ones may be from before the node's options were changed. */
    Shrinking shrinking() {
        List<Path> files = files();
        long settled = Instant.now().minus(SHRUNK_BY).toEpochMilli();
        for (int i = files.size() - 2; i >= 0; i--) {
            long length = files.get(i).toFile().length();
            if (length > 0 && length != sparseLength(length - SPARE_BYTES)) {
                return Shrinking.ON;
            }
            // A file rolls when the next one gets its first record.
            if (length > 0
                    && probe(files.get(i + 1))
                            .filter(next -> next.time() < settled)
                            .isPresent()) {
                return Shrinking.OFF;
            }
        }
        return Shrinking.UNKNOWN;
    }

    /** Whether the only file left is not the first that Chronicle's own listing knew when the log last rolled. */
    boolean keepsNoRolledFile() {
        try (InputStream in = Files.newInputStream(path.resolve(METADATA))) {
            byte[] metadata = in.readNBytes(METADATA_BYTES);
            return cycle(metadata, "listing.lowestCycle") < cycle(metadata, "listing.highestCycle")
                    && files().size() == 1;
        } catch (IOException e) {
            return false;
        }
    }

    /** Opening the table through Chronicle would lock it. A value follows its name, after padding and a type code. */
    private static long cycle(byte[] metadata, String name) throws IOException {
        String text = new String(metadata, ISO_8859_1);
        int code = text.contains(name) ? text.indexOf(INT64, text.indexOf(name)) : -1;
        if (code < 0 || code + 1 + Long.BYTES > metadata.length) {
            throw new IOException("no " + name);
        }
        return ByteBuffer.wrap(metadata).order(ByteOrder.LITTLE_ENDIAN).getLong(code + 1);
    }

    private Optional<LogFile> newest() {
        return files().stream().reduce((older, newer) -> newer).flatMap(LogFolder::probe);
    }

    private static Optional<LogFile> probe(Path file) {
        try {
            return Optional.of(LogFile.probe(file));
        } catch (IOException deleted) {
            return Optional.empty();
        }
    }
}
