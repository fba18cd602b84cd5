package io.cqlens.ingest.discovery;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.cqlens.ingest.archive.Compression;
import io.cqlens.ingest.chronicle.ChronicleCursor;
import io.cqlens.ingest.entry.Bytes;
import io.cqlens.ingest.log.LogFile;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** What a file is, as the first bytes of it tell once it is decompressed. */
enum Content {
    ARCHIVE,
    COMPRESSED_QUEUE,
    FQLTOOL_DUMP,
    /** Text whose lines end in a carriage return alone, which would pass for one huge record. */
    NO_LINE_FEEDS,
    QUEUE_METADATA,
    /** A queue file or text, which may hold a log. */
    POSSIBLE_LOG,
    OTHER;

    private static final int HEAD_BYTES = 4096;
    private static final int TAR_MAGIC_AT = 257;

    static Content of(Path path, Compression packing) throws IOException {
        if (path.toString().endsWith(".cq4t")) {
            return QUEUE_METADATA;
        }
        byte[] head;
        try (InputStream raw = Files.newInputStream(path);
                InputStream in = packing.unpack(raw, () -> 0)) {
            head = in.readNBytes(HEAD_BYTES);
            if (packing == Compression.ZIP && hasSeveralEntries(path)) {
                return ARCHIVE;
            }
        } catch (ZipException | EOFException damaged) {
            return path.toString().matches(".*\\.(tar\\.gz|tgz)") ? ARCHIVE : POSSIBLE_LOG;
        }
        if (packing != Compression.ZIP && Bytes.startsWith(head, TAR_MAGIC_AT, head.length, Bytes.of("ustar"))) {
            return ARCHIVE;
        }
        if (ChronicleCursor.recognises(head) || path.toString().endsWith(LogFile.QUEUE_SUFFIX)) {
            return packing == Compression.NONE ? POSSIBLE_LOG : COMPRESSED_QUEUE;
        }
        String text = new String(head, ISO_8859_1);
        if (text.contains("Query start time: ") && text.contains("Protocol version: ") && !text.contains("|source:")) {
            return FQLTOOL_DUMP;
        }
        if (text.indexOf('\n') < 0
                && text.lines()
                                .filter(line -> line.contains("|operation:")
                                        || line.contains("scylla-audit")
                                        || line.contains(".java:"))
                                .count()
                        > 1) {
            return NO_LINE_FEEDS;
        }
        long controls = text.chars().filter(c -> c > 0 && c < '\t').count();
        return controls > head.length / 100 ? OTHER : POSSIBLE_LOG;
    }

    private static boolean hasSeveralEntries(Path path) throws IOException {
        try (var zip = new ZipFile(path.toFile(), ISO_8859_1)) {
            return zip.size() > 1;
        }
    }
}
