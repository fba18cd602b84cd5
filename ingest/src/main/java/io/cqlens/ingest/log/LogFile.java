package io.cqlens.ingest.log;

import com.google.common.io.CountingOutputStream;
import io.cqlens.core.event.LogKind;
import io.cqlens.ingest.archive.Compression;
import io.cqlens.ingest.chronicle.ChronicleCursor;
import io.cqlens.ingest.entry.EntryCursor;
import io.cqlens.ingest.entry.LogEntry;
import io.cqlens.ingest.entry.Malformed;
import io.cqlens.ingest.entry.Origin;
import io.cqlens.ingest.entry.Reasons;
import io.cqlens.ingest.tablestats.TableStatsCursor;
import io.cqlens.ingest.text.NodeLogCursor;
import io.cqlens.ingest.text.TextCursor;
import io.cqlens.probe.ring.RingHeader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/**
 * A file of a log, as its beginning shows it.
 *
 * @param readAs SYSTEM, DEBUG or STATS, or else a kind of query log. A system.log can also be read as an audit log
 * @param origin null if no record in it is understood
 * @param problem why none is, as a reason code; empty if one is, or if the file holds nothing yet
 * @param size the bytes to read, which in a queue file is far less than its length
 */
public record LogFile(
        Path path,
        LogKind readAs,
        boolean binary,
        boolean compressed,
        @Nullable Origin origin,
        String problem,
        long size,
        long modified) {

    public static final String QUEUE_SUFFIX = ".cq4";
    /** How many records make up a file's {@link #beginning}. */
    public static final int BEGINNING = 16;

    private static final int HEAD_BYTES = 512;
    /** A file that has given this many records, none of them understood, is no log. */
    private static final int MAX_SKIPPED = 10_000;

    /** Reads a query log as far as its first record. */
    public static LogFile probe(Path path) throws IOException {
        return probe(path, LogKind.AUDIT, EntryCursor.Tail.SNAPSHOT);
    }

    /** Reads as far as the first record of such a log. */
    public static LogFile probe(Path path, LogKind readAs, EntryCursor.Tail tail) throws IOException {
        long modified = Files.getLastModifiedTime(path).toMillis();
        byte[] head = head(path);
        boolean binary = ChronicleCursor.recognises(head) || path.toString().endsWith(QUEUE_SUFFIX);
        boolean compressed = Compression.of(head) != Compression.NONE;
        String problem = "";
        try (EntryCursor cursor = open(path, readAs, binary)) {
            for (int i = 0; i < MAX_SKIPPED && cursor.origin() == null; i++) {
                LogEntry entry = cursor.next(tail);
                if (entry == null) {
                    break;
                }
                problem = entry.envelope().reason();
            }
            Origin origin = cursor.origin();
            return new LogFile(
                    path, readAs, binary, compressed, origin, origin == null ? problem : "", cursor.size(), modified);
        } catch (Malformed | ZipException | EOFException e) {
            return new LogFile(path, readAs, binary, compressed, null, Reasons.DAMAGED_FILE, 0, modified);
        }
    }

    /** Reads the header of the probe's ring, which is a log even while it holds no record. */
    public static LogFile ofRing(Path path) throws IOException {
        try (FileChannel file = FileChannel.open(path)) {
            RingHeader header = RingHeader.read(file);
            var origin = new Origin(header.id(), LogKind.PROBE, header.created(), header.host());
            return new LogFile(path, LogKind.PROBE, false, false, origin, "", header.fileBytes(), header.created());
        }
    }

    /** The first bytes of a file. */
    public static byte[] head(Path path) throws IOException {
        try (InputStream in = Files.newInputStream(path)) {
            return in.readNBytes(HEAD_BYTES);
        }
    }

    EntryCursor open() throws IOException {
        return open(path, readAs, binary);
    }

    private static EntryCursor open(Path path, LogKind readAs, boolean binary) throws IOException {
        return switch (readAs) {
            case FQL, AUDIT -> binary ? new ChronicleCursor(path) : new TextCursor(path);
            case SYSTEM, DEBUG -> new NodeLogCursor(path, readAs);
            case STATS -> new TableStatsCursor(path);
            // Its beginning is overwritten, so it cannot be read from there as a file is.
            case PROBE -> throw new Malformed();
        };
    }

    public String name() {
        return String.valueOf(path.getFileName());
    }

    /** A file without a first record goes by what stays the same of it: a queue file's name, a text file's age. */
    public long id() {
        return origin != null ? origin.id() : Origin.idOf(problem + (binary ? name() : size + "/" + modified));
    }

    /** About when it begins, in epoch milliseconds. */
    public long time() {
        return origin != null && origin.time() != 0 ? origin.time() : modified;
    }

    public boolean isVacant() {
        return origin == null && problem.isEmpty();
    }

    /** The fingerprints of its first records, by which a copy of it is told from another file with the same id. */
    public long[] beginning() {
        LongStream.Builder fingerprints = LongStream.builder();
        int[] left = {BEGINNING};
        scan((time, fingerprint) -> {
            fingerprints.add(fingerprint);
            return --left[0] > 0;
        });
        return fingerprints.build().toArray();
    }

    /** Sees a file's records. */
    public interface Scanner {
        /** Returns whether to go on. */
        boolean record(long time, long fingerprint);
    }

    /** Shows the scanner each record that can be read. A file that has been deleted has none. */
    public void scan(Scanner scanner) {
        readWhile(entry -> entry.isSkipped() || scanner.record(entry.envelope().time(), Fingerprint.of(entry, host())));
    }

    /** Shows the visitor each record, skipped ones too, for as long as it returns true and the file can be read. */
    public void readWhile(Predicate<LogEntry> visitor) {
        try (EntryCursor cursor = open()) {
            LogEntry entry = cursor.next(EntryCursor.Tail.SNAPSHOT);
            while (entry != null && visitor.test(entry)) {
                entry = cursor.next(EntryCursor.Tail.SNAPSHOT);
            }
        } catch (IOException | Malformed gone) {
            // The reader reports the file when its turn comes.
        }
    }

    /** The address that its first record gives for its node, or empty. */
    public String host() {
        return origin == null ? "" : origin.host();
    }

    /** The name that it shares with the other files of a text log, or empty for a queue file. */
    public String stem() {
        return binary ? "" : Place.stemOf(name());
    }

    /** The same file under an id that also covers its name, for when another log has a file that begins like it. */
    LogFile underItsOwnId() {
        Origin own = origin == null
                ? null
                : new Origin(Origin.idOf(origin.id() + stem()), origin.kind(), origin.time(), origin.host());
        return new LogFile(path, readAs, binary, compressed, own, problem, size, modified);
    }

    /** As far as it can be unpacked. */
    long unpackedSize() {
        var bytes = new CountingOutputStream(OutputStream.nullOutputStream());
        try (InputStream raw = Files.newInputStream(path);
                InputStream in = Compression.of(head(path)).unpack(raw, () -> size)) {
            in.transferTo(bytes);
        } catch (IOException damaged) {
            // What came before the damage can still be read.
        }
        return bytes.getCount();
    }

    /** The same file as a query log that holds no record. */
    public LogFile withoutRequests() {
        return new LogFile(path, LogKind.AUDIT, binary, compressed, null, "", size, modified);
    }

    LogFile grownTo(long newSize, long newModified) {
        return new LogFile(path, readAs, binary, compressed, origin, problem, newSize, newModified);
    }
}
