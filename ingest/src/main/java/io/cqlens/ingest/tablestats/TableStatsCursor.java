package io.cqlens.ingest.tablestats;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Observation;
import io.cqlens.core.event.Outcome;
import io.cqlens.core.redact.Request;
import io.cqlens.ingest.entry.EntryCursor;
import io.cqlens.ingest.entry.LogEntry;
import io.cqlens.ingest.entry.Origin;
import io.cqlens.ingest.entry.Reasons;
import io.cqlens.ingest.text.TextFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gives a file of {@code nodetool tablestats} as one record, dated by the file's time. A file that is written anew has
 * a new id, and so is read again.
 */
public final class TableStatsCursor implements EntryCursor {
    private static final int HEAD_BYTES = 16 << 10;

    /** The output for about 10,000 tables. */
    private static final int MAX_BYTES = 16 << 20;

    private final long size;
    private @Nullable Origin origin;
    private @Nullable LogEntry entry;

    public TableStatsCursor(Path path) throws IOException {
        try (var file = new TextFile(path)) {
            long time = file.lastWritten();
            size = file.size();
            byte[] bytes = file.content().readNBytes(MAX_BYTES + 1);
            List<Observation> readings = bytes.length > MAX_BYTES ? List.of() : TableStatsFormats.read(text(bytes));
            if (bytes.length > MAX_BYTES) {
                entry = LogEntry.skipped(1, Reasons.TOO_LARGE);
            } else if (!readings.isEmpty()) {
                origin = new Origin(Origin.idOf(time + readings.toString()), LogKind.STATS, time, "");
                entry = LogEntry.of(Request.ofReadings(Envelope.of(1, time, Outcome.IGNORED, "", null), readings));
            }
        }
    }

    public static boolean recognises(Path path) {
        try (var file = new TextFile(path)) {
            return TableStatsFormats.recognises(text(file.content().readNBytes(HEAD_BYTES)));
        } catch (IOException damaged) {
            return false;
        }
    }

    private static String text(byte[] bytes) {
        // Output that was pasted from a web page can be indented with no-break spaces.
        return new String(bytes, UTF_8).replace("\ufeff", "").replace('\u00a0', ' ');
    }

    @Override
    public @Nullable LogEntry next(Tail tail) {
        LogEntry only = entry;
        entry = null;
        return only;
    }

    @Override
    public @Nullable Origin origin() {
        return origin;
    }

    @Override
    public long position() {
        return size;
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public boolean replaced() {
        return false;
    }

    @Override
    public void close() {}
}
