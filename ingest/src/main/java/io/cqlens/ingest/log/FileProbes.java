package io.cqlens.ingest.log;

import io.cqlens.core.event.LogKind;
import io.cqlens.ingest.entry.Bytes;
import io.cqlens.ingest.entry.EntryCursor;
import io.cqlens.ingest.entry.Reasons;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Remembers how each file begins, so that a file is opened again only when its attributes have changed. */
final class FileProbes {
    /** A file that is being created or compressed looks broken for a moment. */
    static final long SETTLING_MILLIS = 10_000;
    /** Searching a growing file for its first record again and again may take this share of the time. */
    private static final int PROBE_DUTY = 200;

    private record Known(
            LogFile file, @Nullable Object inode, long length, FileTime modified, byte[] head, long notBefore) {}

    private final LogKind kind;
    private final boolean following;
    private final Map<Path, Known> known = new HashMap<>();
    private final Map<LogFile, Long> unpackedSizes = new HashMap<>();
    private final Map<Path, LogFile> justFound = new HashMap<>();
    private Set<Path> looked = new HashSet<>();

    /** @param found the files as a search has just seen them, which a single pass need not open again to list them */
    FileProbes(LogKind kind, boolean following, List<LogFile> found) {
        this.kind = kind;
        this.following = following;
        if (!following) {
            found.forEach(file -> justFound.put(file.path(), file));
        }
    }

    /** Forgets the files that were not looked at since the last call. */
    void forgetOthers() {
        known.keySet().retainAll(looked);
        unpackedSizes.keySet().removeIf(file -> !looked.contains(file.path()));
        looked = new HashSet<>();
    }

    /** Whether the file begins with nothing but zeros, as one does that Chronicle has only just made. */
    boolean isBlank(LogFile file) {
        Known probed = known.get(file.path());
        return probed != null && Arrays.equals(probed.head, new byte[probed.head.length]);
    }

    /** Whether the file may still be in the middle of being compressed. */
    boolean isBeingCompressed(LogFile file) {
        return following && file.compressed() && file.modified() > System.currentTimeMillis() - SETTLING_MILLIS;
    }

    /** How many bytes of the file can be read once it is decompressed. */
    long unpackedSize(LogFile file) {
        return file.compressed() ? unpackedSizes.computeIfAbsent(file, LogFile::unpackedSize) : file.size();
    }

    /** The file as it is now, or nothing if it is gone. */
    Optional<LogFile> look(Path path) {
        looked.add(path);
        if (justFound.containsKey(path)) {
            return Optional.of(justFound.remove(path));
        }
        try {
            BasicFileAttributes now = Files.readAttributes(path, BasicFileAttributes.class);
            if (!now.isRegularFile()) {
                return Optional.empty();
            }
            Known file = refresh(path, known.get(path), now);
            known.put(path, file);
            return Optional.of(file.file);
        } catch (NoSuchFileException gone) {
            return Optional.empty();
        } catch (IOException e) {
            boolean binary = path.toString().endsWith(LogFile.QUEUE_SUFFIX);
            var file = new LogFile(
                    path,
                    kind,
                    binary,
                    false,
                    null,
                    Reasons.UNREADABLE_FILE,
                    0,
                    path.toFile().lastModified());
            return Files.exists(path) ? Optional.of(file) : Optional.empty();
        }
    }

    private Known refresh(Path path, @Nullable Known before, BasicFileAttributes now) throws IOException {
        if (before != null && Objects.equals(before.inode, now.fileKey()) && now.size() >= before.length) {
            LogFile file = before.file;
            boolean unchanged =
                    now.size() == before.length && now.lastModifiedTime().equals(before.modified);
            // Writes through a mapping need not show in a file's attributes.
            if (file.origin() == null
                    ? (unchanged && !file.binary()) || System.nanoTime() - before.notBefore < 0
                    : unchanged) {
                return before;
            }
            // Statistics are written anew each time, and begin as they did before.
            if (file.origin() != null && !file.binary() && kind != LogKind.STATS) {
                byte[] head = LogFile.head(path);
                if (Bytes.startsWith(head, 0, head.length, before.head)) {
                    LogFile grown =
                            file.grownTo(now.size(), now.lastModifiedTime().toMillis());
                    return new Known(grown, now.fileKey(), now.size(), now.lastModifiedTime(), head, before.notBefore);
                }
            }
        }
        byte[] head = LogFile.head(path);
        long started = System.nanoTime();
        boolean fresh = now.lastModifiedTime().toMillis() > System.currentTimeMillis() - SETTLING_MILLIS;
        LogFile file =
                LogFile.probe(path, kind, following && fresh ? EntryCursor.Tail.QUIET : EntryCursor.Tail.SNAPSHOT);
        long notBefore =
                now.size() < 1 << 20 || file.binary() ? started : started + (System.nanoTime() - started) * PROBE_DUTY;
        return new Known(file, now.fileKey(), now.size(), now.lastModifiedTime(), head, notBefore);
    }
}
