package io.cqlens.ingest.log;

import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Segment;
import io.cqlens.core.message.Gap;
import io.cqlens.core.redact.Request;
import io.cqlens.ingest.audit.RequestJoiner;
import io.cqlens.ingest.entry.LogEntry;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads a log that is kept in files. It never waits.
 *
 * <p>To go on from a {@link Bookmark} it reads the unfinished file from its start and leaves out what was given
 * before. That costs a moment, and makes the requests the same wherever the earlier run stopped.
 */
final class LogReader implements RequestReader {
    /** How many requests one call may leave out before it lets the caller get on with its other duties. */
    private static final int MAX_PASSED_OVER = 100_000;

    private final FileTracker tracker;
    private final Repeats repeats;
    private final Records records;
    private final RequestJoiner<Progress> joiner = new RequestJoiner<>();
    private final @Nullable LocalTimes localTimes;
    private final boolean following;
    private final LongSupplier clock;
    private @Nullable Request next;
    private @Nullable Progress file;
    private long lastTime;
    private boolean atEnd;

    /** The parameters are those of {@link RequestReader#of}. */
    LogReader(Log log, Bookmark start, @Nullable Path fingerprints, boolean following, LongSupplier clock) {
        this.following = following;
        this.clock = clock;
        LogKind kind = log.source().kind();
        localTimes = kind == LogKind.SYSTEM || kind == LogKind.DEBUG ? new LocalTimes(log.zone()) : null;
        tracker = new FileTracker(log, start, following);
        repeats = new Repeats(kind, fingerprints, following);
        records = new Records(tracker, repeats, following, clock, this::holds);
        records.list();
        if (log.places().size() > 1) {
            repeats.rereadUnknown(tracker.listed());
        }
    }

    @Override
    public void lookIn(List<Place> places) {
        tracker.lookIn(places);
    }

    @Override
    public @Nullable Request peek() {
        for (int passed = 0; next == null && (passed < MAX_PASSED_OVER || !following); passed++) {
            Request request = read();
            atEnd = request == null;
            if (request == null) {
                break;
            }
            if (request.envelope().record() > Objects.requireNonNull(file).given) {
                next = request;
            }
        }
        return next;
    }

    @Override
    public void advance() {
        Objects.requireNonNull(file).given =
                Objects.requireNonNull(next).envelope().record();
        next = null;
    }

    @Override
    public Segment segment() {
        return Objects.requireNonNull(file).segment;
    }

    @Override
    public boolean atEnd() {
        return atEnd;
    }

    @Override
    public long lastTime() {
        return lastTime;
    }

    @Override
    public long position() {
        return records.position();
    }

    @Override
    public void watch() {
        records.watch();
    }

    @Override
    public List<Gap> takeGaps() {
        return tracker.takeGaps();
    }

    @Override
    public boolean keepsNoFiles() {
        return tracker.keepsNoFiles();
    }

    @Override
    public Bookmark bookmark() {
        repeats.flush();
        return tracker.bookmark(this::holds);
    }

    @Override
    public void close() {
        records.close();
        repeats.close();
    }

    private boolean holds(Progress progress) {
        return (next != null && progress.equals(file)) || joiner.holds(progress);
    }

    private @Nullable Request read() {
        RequestJoiner.Joined<Progress> joined = joiner.poll();
        while (joined == null) {
            LogEntry entry = records.next();
            if (entry == null) {
                joined = following ? joiner.pollIdle(clock.getAsLong()) : joiner.release();
                if (joined == null) {
                    return null;
                }
                break;
            }
            entry = dated(entry);
            if (joiner.passes(entry)) {
                file = records.file();
                return entry.request();
            }
            joiner.add(entry, records.file(), clock.getAsLong());
            joined = joiner.poll();
        }
        file = joined.file();
        return joined.request();
    }

    /** A record without a time takes that of the one before it, or else of its file. */
    private LogEntry dated(LogEntry entry) {
        if (localTimes != null && entry.envelope().time() > 0) {
            lastTime = localTimes.toEpoch(records.file().id, entry.envelope().time());
            return entry.at(lastTime);
        }
        if (entry.envelope().time() > 0) {
            lastTime = entry.envelope().time();
            return entry;
        }
        return entry.at(localTimes != null && lastTime > 0 ? lastTime : Math.max(lastTime, records.file().time));
    }
}
