package io.cqlens.ingest.log;

import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Segment;
import io.cqlens.ingest.chronicle.RollPeriod;
import io.cqlens.ingest.entry.EntryCursor;
import io.cqlens.ingest.entry.LogEntry;
import io.cqlens.ingest.entry.Malformed;
import io.cqlens.ingest.entry.Reasons;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** The records of a log, from one file to the next. */
final class Records implements Closeable {
    private static final long LISTING_MILLIS = 500;
    private static final long QUIET_MILLIS = 500;
    /** After this long a line without its line feed is taken as it is, and a deleted file is let go. */
    private static final long STALE_MILLIS = 60_000;

    private static final int MAX_FAILED_OPENS = 3;

    /** A record that was queued at the end of a roll period may be written a moment after it. */
    private static final long ROLL_MILLIS = 5_000;

    private final FileTracker tracker;
    private final Repeats repeats;
    private final boolean following;
    private final LongSupplier clock;
    private final Predicate<Progress> held;
    private @Nullable Progress current;
    private @Nullable EntryCursor cursor;
    private @Nullable RollPeriod period;
    private EntryCursor.Tail tail = EntryCursor.Tail.OPEN;
    private boolean atEnd;
    private long listedAt;
    private long quietPosition;
    private long quietSince;
    private long finishedBytes;
    private int failedOpens;

    /** @param held whether a request that began in a file has yet to be given out */
    Records(FileTracker tracker, Repeats repeats, boolean following, LongSupplier clock, Predicate<Progress> held) {
        this.tracker = tracker;
        this.repeats = repeats;
        this.following = following;
        this.clock = clock;
        this.held = held;
    }

    /** The next record, or null if there is none for now. */
    @Nullable
    LogEntry next() {
        while (true) {
            EntryCursor open = cursor;
            Progress file = current;
            if (open == null || file == null) {
                Progress next = nextFile();
                LogEntry problem = next == null ? null : open(next);
                if (next == null || problem != null) {
                    return problem;
                }
                continue;
            }
            LogEntry entry = open.next(tail);
            if (entry == null) {
                if (!moveOn(open, file)) {
                    return null;
                }
                continue;
            }
            boolean repeated = repeats.test(entry);
            if (entry.envelope().record() > file.taken) {
                file.taken = entry.envelope().record();
                file.done = false;
                atEnd &= open.replaced();
                tail = tail == EntryCursor.Tail.CLOSED || !following ? tail : EntryCursor.Tail.OPEN;
                if (!repeated) {
                    return entry;
                }
            }
        }
    }

    /** The file of the last record. */
    Progress file() {
        return Objects.requireNonNull(current);
    }

    long position() {
        return finishedBytes + (cursor == null ? 0 : cursor.position());
    }

    /** Looks for new and vanished files if that is due. */
    void watch() {
        if (following && clock.getAsLong() - listedAt >= LISTING_MILLIS) {
            listedAt = clock.getAsLong();
            tracker.watch(listedAt, cursor == null ? null : current, this::isInUse);
        }
    }

    void list() {
        listedAt = clock.getAsLong();
        tracker.update(listedAt, this::isInUse);
    }

    private boolean isInUse(Progress file) {
        return (cursor != null && file.equals(current)) || held.test(file);
    }

    private @Nullable Progress nextFile() {
        watch();
        return tracker.next(null, clock.getAsLong());
    }

    /** Opens a file, or returns the record that stands for it if it cannot be. */
    private @Nullable LogEntry open(Progress progress) {
        LogFile file = Objects.requireNonNull(progress.file);
        current = progress;
        progress.segment = new Segment(progress.id, file.name());
        progress.resumed = false;
        period = file.binary() ? Rolls.periodOf(progress) : null;
        atEnd = false;
        quietPosition = -1;
        tail = progress.superseded || file.readAs() == LogKind.STATS
                ? EntryCursor.Tail.CLOSED
                : following ? EntryCursor.Tail.OPEN : EntryCursor.Tail.SNAPSHOT;
        try {
            cursor = file.open();
            boolean untouched = file.binary() && file.path().toFile().lastModified() == file.modified();
            LogFile opened = file.origin() == null || untouched
                    ? file
                    : LogFile.probe(file.path(), file.readAs(), EntryCursor.Tail.SNAPSHOT);
            if (opened.id() != file.id() && opened.underItsOwnId().id() != file.id()) {
                throw new NoSuchFileException(file.name());
            }
            failedOpens = 0;
            repeats.open(file, tracker.listed());
            return null;
        } catch (IOException | Malformed e) {
            close();
            if (file.origin() != null && ++failedOpens < MAX_FAILED_OPENS) {
                // It was rotated or deleted since it was listed.
                list();
                return null;
            }
            failedOpens = 0;
            progress.drained = true;
            progress.done = file.origin() == null;
            return LogEntry.skipped(++progress.taken, file.origin() == null ? file.problem() : Reasons.UNREADABLE_FILE);
        }
    }

    /** Decides what the end of a file means, and tells whether there may be more to read at once. */
    private boolean moveOn(EntryCursor open, Progress file) {
        if (open.replaced()) {
            file.done = atEnd;
            close();
            list();
            return true;
        }
        atEnd = true;
        repeats.flush();
        // A queue file's size is where its last record begins, which is before the position if that record was read.
        LogFile listed = file.file;
        file.size = Math.max(listed == null ? 0 : listed.size(), open.position() - (period == null ? 0 : 1));
        file.closed = tail == EntryCursor.Tail.CLOSED;
        file.done = file.closed
                || file.missed > 1
                || (period != null && period.end() + ROLL_MILLIS < System.currentTimeMillis());
        if (file.closed || !following) {
            return leave(open, file, file.done || !tracker.isLast(file));
        }
        watch();
        Progress next = tracker.next(file, clock.getAsLong());
        EntryCursor.Tail before = tail;
        tail = tailNow(open, file, next != null);
        if (tail.compareTo(before) > 0) {
            return true;
        }
        if (next != null && tail == EntryCursor.Tail.SNAPSHOT) {
            return leave(open, file, true);
        }
        if (next != null && file.file != null && next.index < file.index) {
            // An older file has turned up. This one is opened again after it.
            close();
            return true;
        }
        return false;
    }

    private boolean leave(EntryCursor open, Progress file, boolean done) {
        file.drained = true;
        file.done = done;
        file.leftAt = clock.getAsLong();
        finishedBytes += open.position();
        close();
        return true;
    }

    private EntryCursor.Tail tailNow(EntryCursor open, Progress progress, boolean othersWait) {
        long now = clock.getAsLong();
        if (open.position() != quietPosition) {
            quietPosition = open.position();
            quietSince = now;
        }
        LogFile file = progress.file;
        if (file == null) {
            // A file that one listing lacks may be in the middle of a rename.
            boolean over = progress.missed > 1 && (othersWait || now - quietSince >= STALE_MILLIS);
            return over
                    ? EntryCursor.Tail.CLOSED
                    : now - quietSince < QUIET_MILLIS ? EntryCursor.Tail.OPEN : EntryCursor.Tail.QUIET;
        }
        if (progress.superseded) {
            return EntryCursor.Tail.CLOSED;
        }
        boolean stale = file.modified() < System.currentTimeMillis() - STALE_MILLIS;
        if (now - quietSince < QUIET_MILLIS && !(stale && othersWait)) {
            return EntryCursor.Tail.OPEN;
        }
        return stale || othersWait ? EntryCursor.Tail.SNAPSHOT : EntryCursor.Tail.QUIET;
    }

    @Override
    public void close() {
        repeats.closeFile();
        IOUtils.closeQuietly(cursor);
        cursor = null;
    }
}
