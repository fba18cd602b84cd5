package io.cqlens.ingest.log;

import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Segment;
import io.cqlens.core.message.Gap;
import io.cqlens.core.redact.Request;
import java.io.Closeable;
import java.nio.file.Path;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Gives a log's requests in order, each once. It serves one thread. */
public interface RequestReader extends Closeable {
    /** Reads what the log holds now. */
    static RequestReader of(Log log) {
        return of(log, Bookmark.START, null, false, () -> 0);
    }

    /**
     * Goes on from a bookmark.
     *
     * @param fingerprints a folder in which to remember this log's records between runs, or null
     * @param following whether more may be written; if not, nothing is held back at the end
     * @param clock milliseconds since any fixed moment
     */
    static RequestReader of(
            Log log, Bookmark start, @Nullable Path fingerprints, boolean following, LongSupplier clock) {
        return log.source().kind() == LogKind.PROBE
                ? new ProbeReader(log, start, following, clock)
                : new LogReader(log, start, fingerprints, following, clock);
    }

    /** Also reads the files of other places from now on, as when a folder is added for each day. */
    void lookIn(List<Place> places);

    /** The next request, which stays the next until {@link #advance}; null if there is none just now. */
    @Nullable
    Request peek();

    /** Counts the request from {@link #peek} as given out. */
    void advance();

    /** The file of the request from {@link #peek}. */
    Segment segment();

    /** Whether the last {@link #peek} found nothing more in the log. */
    boolean atEnd();

    /** The time of the last record read, or 0. */
    long lastTime();

    /** How many bytes have been read. */
    long position();

    /** Looks for new and vanished files without reading, so that a loss is noticed while the caller is held up. */
    void watch();

    /** The losses noticed since the last call. */
    List<Gap> takeGaps();

    /** Whether the node deletes each file as soon as it has rolled, so that any stop of the reader loses records. */
    boolean keepsNoFiles();

    /** Where another reader goes on after the last request given out. */
    Bookmark bookmark();

    @Override
    void close();
}
