package io.cqlens.ingest.log;

import io.cqlens.core.document.Ids;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the records that were read from each file of a log, so that a later file can be compared with one that is
 * gone. A record takes 16 bytes: its time, and its {@link Fingerprint} with the lowest bit set if it was a repeat.
 */
final class FingerprintFiles implements Closeable {
    static final long REPEATED = 1;

    private static final int RECORD_BYTES = 2 * Long.BYTES;

    /**
     * What was read from one file.
     *
     * @param from the time of its first record
     * @param until the earlier time of its last two records, so that one record with a wrong date does not stretch it
     */
    record Extent(long id, long from, long until, long records) {}

    private final Path folder;
    private final long maxBytes;
    private final Map<Long, Extent> extents = new HashMap<>();
    private final ByteBuffer buffer = ByteBuffer.allocate(1024 * RECORD_BYTES);
    private @Nullable FileChannel out;
    private long writing;

    /** @param maxBytes beyond this, the files with the oldest records are forgotten */
    FingerprintFiles(Path folder, long maxBytes) throws IOException {
        this.folder = Files.createDirectories(folder);
        this.maxBytes = maxBytes;
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "[0-9a-f]".repeat(16))) {
            for (Path file : files) {
                measure(HexFormat.fromHexDigitsToLong(String.valueOf(file.getFileName())));
            }
        }
    }

    Collection<Extent> extents() {
        return extents.values();
    }

    boolean has(long id) {
        return extents.containsKey(id);
    }

    /** Starts on a file. One that is read again is overwritten in place, so a crash never shortens what is kept. */
    void begin(long id) throws IOException {
        close();
        long excess = extents.values().stream().mapToLong(Extent::records).sum() * RECORD_BYTES - maxBytes;
        List<Extent> oldestFirst = excess <= 0
                ? List.of()
                : extents.values().stream()
                        .sorted(Comparator.comparingLong(Extent::until))
                        .toList();
        for (int i = 0; excess > 0; i++) {
            Extent old = oldestFirst.get(i);
            Files.deleteIfExists(path(old.id()));
            extents.remove(old.id());
            excess -= old.records() * RECORD_BYTES;
        }
        writing = id;
        out = FileChannel.open(path(id), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    }

    void add(long time, long flaggedFingerprint) throws IOException {
        if (!buffer.putLong(time).putLong(flaggedFingerprint).hasRemaining()) {
            flush();
        }
    }

    void flush() throws IOException {
        try {
            for (buffer.flip(); out != null && buffer.hasRemaining(); ) {
                out.write(buffer);
            }
        } finally {
            buffer.clear();
        }
    }

    /** Shows the scanner a file's records, each fingerprint with its flag. */
    void scan(Extent extent, LogFile.Scanner scanner) throws IOException {
        try (DataInputStream in = read(extent.id())) {
            long record = 0;
            while (record < extent.records() && scanner.record(in.readLong(), in.readLong())) {
                record++;
            }
        }
    }

    /** What {@link LogFile#beginning} gave for the file. */
    long[] beginning(Extent extent) throws IOException {
        long[] fingerprints = new long[(int) Math.min(extent.records(), LogFile.BEGINNING)];
        try (DataInputStream in = read(extent.id())) {
            for (int i = 0; i < fingerprints.length; i++) {
                in.skipNBytes(Long.BYTES);
                fingerprints[i] = in.readLong() & ~REPEATED;
            }
        }
        return fingerprints;
    }

    /** Ends the file that was begun. */
    @Override
    public void close() throws IOException {
        if (out != null) {
            try (FileChannel unused = out) {
                flush();
            } finally {
                out = null;
            }
            measure(writing);
        }
    }

    private void measure(long id) throws IOException {
        long records = Files.size(path(id)) / RECORD_BYTES;
        if (records > 0) {
            long until = Math.min(timeOf(id, Math.max(0, records - 2)), timeOf(id, records - 1));
            extents.put(id, new Extent(id, timeOf(id, 0), until, records));
        }
    }

    private long timeOf(long id, long record) throws IOException {
        try (DataInputStream in = read(id)) {
            in.skipNBytes(record * RECORD_BYTES);
            return in.readLong();
        }
    }

    private DataInputStream read(long id) throws IOException {
        return new DataInputStream(new BufferedInputStream(Files.newInputStream(path(id))));
    }

    private Path path(long id) {
        return folder.resolve(Ids.hex(id));
    }
}
