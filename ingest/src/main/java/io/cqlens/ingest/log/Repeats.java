package io.cqlens.ingest.log;

import io.cqlens.core.event.LogKind;
import io.cqlens.ingest.archive.Scratch;
import io.cqlens.ingest.entry.LogEntry;
import io.cqlens.ingest.entry.Unreadable;
import io.cqlens.ingest.log.FingerprintFiles.Extent;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds the records of a text file that another file of the same node has already given. Text can be cut anywhere,
 * so two files can overlap without beginning alike. A record that one file holds three times and another twice counts
 * three times.
 */
final class Repeats implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(Repeats.class);
    /** What a data directory keeps for each log: 16 million records. */
    private static final long MAX_KEPT_BYTES = 256L << 20;

    private record LastRecord(long time, long fingerprint) {}

    private interface FingerprintStep {
        void run() throws IOException;
    }

    private final LogKind kind;
    private final @Nullable Path folder;
    private final boolean following;
    private final Scratch scratch = new Scratch();
    private @Nullable FingerprintFiles files;
    private boolean active;
    private boolean warned;
    private String host = "";
    /** The sorted fingerprints that overlapping files gave, and which of them the open file has matched. */
    private long[] given = {};

    private final BitSet matched = new BitSet();
    /** Each overlapping file's last record, which may have been cut short, by the fingerprint of the one before it. */
    private final Map<Long, LastRecord> lastRecords = new HashMap<>();

    private long previous;
    private boolean previousRepeated;

    /** @param folder where fingerprints are kept between runs, or null if there is no other run */
    Repeats(LogKind kind, @Nullable Path folder, boolean following) {
        this.kind = kind;
        this.folder = folder;
        this.following = following;
    }

    /** Has the files read again that an earlier run finished without leaving fingerprints. */
    void rereadUnknown(List<Progress> listed) {
        if (isNeeded(listed) && listed.stream().anyMatch(file -> !file.resumed)) {
            attempt(() -> {
                for (Progress file : listed) {
                    file.drained &= files().has(file.id);
                }
            });
        }
    }

    /** Starts on a file, whose every record must then be tested in order. */
    void open(LogFile file, List<Progress> listed) {
        active = isNeeded(listed);
        host = file.host();
        previousRepeated = false;
        if (active) {
            attempt(() -> {
                loadOverlapping(file, listed);
                files().begin(file.id());
            });
        }
    }

    boolean test(LogEntry entry) {
        if (!active || entry.isSkipped()) {
            // A line that cannot be read has no fingerprint, and goes with the record before it.
            return active && previousRepeated;
        }
        long time = entry.envelope().time();
        long fingerprint = Fingerprint.of(entry, host);
        LastRecord cut = previousRepeated ? lastRecords.get(previous) : null;
        previousRepeated = match(fingerprint) || (cut != null && cut.time == time && match(cut.fingerprint));
        previous = fingerprint;
        try {
            files().add(time, fingerprint | (previousRepeated ? FingerprintFiles.REPEATED : 0));
        } catch (IOException e) {
            warn(e);
        }
        return previousRepeated;
    }

    void flush() {
        if (files != null) {
            attempt(files::flush);
        }
    }

    void closeFile() {
        given = new long[0];
        matched.clear();
        lastRecords.clear();
        if (files != null) {
            attempt(files::close);
        }
    }

    @Override
    public void close() {
        closeFile();
        scratch.close();
    }

    /** Queue files overlap only as copies of one another, which begin alike. But text may come in a later run. */
    private boolean isNeeded(List<Progress> listed) {
        return kind != LogKind.FQL
                && kind != LogKind.STATS
                && ((folder != null && !following)
                        || ((following || listed.size() > 1)
                                && listed.stream().anyMatch(file -> file.file != null && !file.file.binary())));
    }

    private void loadOverlapping(LogFile file, List<Progress> listed) throws IOException {
        LongStream.Builder all = LongStream.builder();
        Ends own = new Ends(file);
        for (Extent other : List.copyOf(files().extents())) {
            if (other.id() != file.id() && overlaps(own, other, listed)) {
                long[] lastTwo = new long[3];
                files().scan(other, (time, fingerprint) -> {
                    if ((fingerprint & FingerprintFiles.REPEATED) == 0) {
                        all.add(fingerprint);
                    }
                    lastTwo[0] = lastTwo[1];
                    lastTwo[1] = fingerprint & ~FingerprintFiles.REPEATED;
                    lastTwo[2] = time;
                    return true;
                });
                lastRecords.put(lastTwo[0], new LastRecord(lastTwo[2], lastTwo[1]));
            }
        }
        given = all.build().toArray();
        Arrays.sort(given);
    }

    private boolean overlaps(Ends own, Extent other, List<Progress> listed) throws IOException {
        boolean otherIsEarlier = other.from() <= own.file.time();
        long depth = otherIsEarlier ? other.until() - own.file.time() : own.until() - other.from();
        if (Math.abs(depth) > Overlap.SURE_MILLIS) {
            return depth > 0;
        }
        boolean rotated = isRotatedFrom(own.file, other, listed);
        // Records are not quite in the order of their times, so either file may be the one that begins first.
        var ownInOther = new Overlap(own.file.beginning());
        files().scan(other, ownInOther);
        if (ownInOther.isFound(rotated) || other.from() < own.file.time() - Overlap.SURE_MILLIS) {
            return ownInOther.isFound(rotated);
        }
        var otherInOwn = new Overlap(files().beginning(other));
        own.file.scan((time, fingerprint) ->
                time <= other.from() + Overlap.SURE_MILLIS && otherInOwn.record(time, fingerprint));
        return otherInOwn.isFound(rotated);
    }

    private static boolean isRotatedFrom(LogFile file, Extent other, List<Progress> listed) {
        return listed.stream()
                .filter(progress -> progress.id == other.id())
                .anyMatch(progress -> progress.file != null
                        && progress.file
                                .path()
                                .resolveSibling(progress.file.stem())
                                .equals(file.path().resolveSibling(file.stem())));
    }

    private boolean match(long fingerprint) {
        // Fingerprints are even, so the search for the odd number below ends just before the first equal one.
        int first = given.length == 0 ? 0 : -Arrays.binarySearch(given, fingerprint - 1) - 1;
        int free = matched.nextClearBit(first);
        boolean found = free < given.length && given[free] == fingerprint;
        if (found) {
            matched.set(free);
        }
        return found;
    }

    private FingerprintFiles files() throws IOException {
        if (files == null) {
            files = folder == null
                    ? new FingerprintFiles(scratch.newFolder(), Long.MAX_VALUE)
                    : new FingerprintFiles(folder, MAX_KEPT_BYTES);
        }
        return files;
    }

    private void attempt(FingerprintStep step) {
        try {
            step.run();
        } catch (IOException e) {
            warn(e);
        }
    }

    /** A full disk must not stop an agent. A single pass can be run again, and would else give a wrong count. */
    private void warn(IOException e) {
        String what = "cannot keep the fingerprints of records in " + (folder == null ? "a temporary folder" : folder);
        if (folder == null) {
            throw Unreadable.refusal(what, e);
        }
        if (!warned) {
            LOG.warn("{}: {}; going on, but files that overlap may count twice", what, Unreadable.cause(e));
        }
        warned = true;
    }

    /** Finds where a file ends only when that is needed, since it takes a pass over the file. */
    private static final class Ends {
        final LogFile file;
        private long last = Long.MAX_VALUE;
        private long until = Long.MIN_VALUE;

        Ends(LogFile file) {
            this.file = file;
        }

        long until() {
            if (until == Long.MIN_VALUE) {
                until = file.time();
                file.scan((time, fingerprint) -> {
                    until = Math.min(last, time);
                    last = time;
                    return true;
                });
            }
            return until;
        }
    }
}
