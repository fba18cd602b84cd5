package io.cqlens.ingest.log;

import com.google.common.util.concurrent.Uninterruptibles;
import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.Segment;
import io.cqlens.core.event.Source;
import io.cqlens.core.message.Gap;
import io.cqlens.core.redact.Request;
import io.cqlens.ingest.entry.Reasons;
import io.cqlens.ingest.probe.ProbeRecords;
import io.cqlens.probe.ring.RingCursor;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads the probe's ring. A ring is one segment whose records are numbered without a break, so whatever lies between
 * two records that were read is a gap of a known size. The gap is given out with the record that follows it.
 *
 * <p>A log has more than one ring if the probe has made its file anew, or if copies from several times are given.
 */
final class ProbeReader implements RequestReader {
    private static final long WATCH_MILLIS = 500;

    /** A node that was killed can leave a hole with records after it. A quiet ring is searched for those once. */
    private static final long QUIET_MILLIS = 30_000;

    /** How long a thread of the node is given to finish a record that a later one has overtaken. */
    private static final int PATIENCE_MILLIS = 200;

    /** A hole before a request that is older than this is no longer being filled. */
    private static final long RECENT_MILLIS = 60_000;

    /** A mark's time is kept to the minute, so that the bookmark seldom changes. */
    private static final long MARK_MILLIS = 60_000;

    /** @param end the last record to read */
    private record OpenRing(Segment segment, RingCursor cursor, long end) {}

    private final Source source;
    private final boolean following;
    private final LongSupplier clock;
    private final ProbeRecords records = new ProbeRecords();
    private final Map<Long, Mark> marks = new LinkedHashMap<>();
    /** The id of the ring that was last opened at each path. */
    private final Map<Path, Long> opened = new HashMap<>();

    private final List<Gap> gaps = new ArrayList<>();
    private final Queue<OpenRing> waiting = new PriorityQueue<>(
            Comparator.comparingLong((OpenRing ring) -> ring.cursor.header().created())
                    .thenComparingLong(OpenRing::end));

    private List<Place> places;
    private @Nullable OpenRing ring;
    private @Nullable Request next;
    private String reasonForLoss = Reasons.HALF_WRITTEN;
    private long given;
    private long lastTime;
    private long position;
    private long watchAt;

    /** When to search past the end, by the reader's clock: 0 for at once, and never if that has been done. */
    private long searchAt;

    private boolean movedSinceSearch;

    ProbeReader(Log log, Bookmark start, boolean following, LongSupplier clock) {
        source = log.source();
        places = log.places();
        this.following = following;
        this.clock = clock;
        findRings();
        for (LogFile file : log.files()) {
            if (!opened.containsValue(file.id())) {
                gaps.add(new Gap(source, file.id(), file.time(), file.name(), Reasons.UNREADABLE_FILE));
            }
        }
        for (Mark mark : start.marks()) {
            if (log.files().stream().anyMatch(file -> file.id() == mark.id())) {
                marks.put(mark.id(), mark);
            } else if (!mark.done()) {
                // How far that ring went cannot be told.
                gaps.add(new Gap(source, mark.id(), mark.time(), mark.file(), Reasons.DELETED_UNREAD));
            }
        }
    }

    @Override
    public @Nullable Request peek() {
        while (next == null) {
            OpenRing open = ring;
            if (open == null || !step(open)) {
                if (waiting.isEmpty()) {
                    // A ring that this finds waits for the next call, which first drains the one that it replaced.
                    watch();
                    break;
                }
                turnTo(waiting.remove());
            } else if (open.cursor.number() > given) {
                next = decode(open.cursor);
            }
        }
        return next;
    }

    @Override
    public void advance() {
        Envelope envelope = Objects.requireNonNull(next).envelope();
        if (envelope.record() > given + 1) {
            long since = lastTime == 0 ? envelope.time() : lastTime;
            gaps.add(new Gap(
                    source, segment().id(), since, segment().file(), reasonForLoss, given + 1, envelope.record() - 1));
        }
        reasonForLoss = Reasons.HALF_WRITTEN;
        given = envelope.record();
        lastTime = envelope.time();
        next = null;
    }

    @Override
    public Segment segment() {
        return Objects.requireNonNull(ring).segment;
    }

    @Override
    public boolean atEnd() {
        return next == null;
    }

    @Override
    public long lastTime() {
        return lastTime;
    }

    @Override
    public long position() {
        return position;
    }

    @Override
    public void lookIn(List<Place> newPlaces) {
        places = newPlaces;
    }

    @Override
    public void watch() {
        if (following && clock.getAsLong() >= watchAt) {
            watchAt = clock.getAsLong() + WATCH_MILLIS;
            findRings();
        }
    }

    @Override
    public List<Gap> takeGaps() {
        List<Gap> taken = List.copyOf(gaps);
        gaps.clear();
        return taken;
    }

    @Override
    public boolean keepsNoFiles() {
        return false;
    }

    @Override
    public Bookmark bookmark() {
        mark(false);
        return new Bookmark(List.copyOf(marks.values()), 0, 0);
    }

    /** A mapping ends when it is garbage. */
    @Override
    public void close() {
        waiting.clear();
        ring = null;
    }

    private Request decode(RingCursor cursor) {
        ByteBuffer record = cursor.record();
        position += record.remaining();
        boolean startsSlice = cursor.beginsBlock() || cursor.number() > given + 1;
        return records.decode(
                record,
                cursor.number(),
                startsSlice,
                lastTime == 0 ? cursor.header().created() : lastTime);
    }

    /** Moves to the next record that can be read, if there is one by now. */
    private boolean step(OpenRing open) {
        RingCursor cursor = open.cursor;
        if (!following && cursor.number() >= open.end) {
            return false;
        }
        if (cursor.next()) {
            movedSinceSearch = true;
            return true;
        }
        if (following && waiting.isEmpty() && !cursor.isBehind() && !isSearchDue()) {
            return false;
        }
        if (!cursor.isLapped()) {
            RingCursor ahead = cursor.copy();
            if (!ahead.seek()) {
                return false;
            }
            boolean recent = ProbeRecords.timeOf(ahead.record()) > System.currentTimeMillis() - RECENT_MILLIS;
            for (int waited = 0; recent && waited < PATIENCE_MILLIS; waited++) {
                if (cursor.next()) {
                    return true;
                }
                Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(1));
            }
        }
        reasonForLoss = cursor.isLapped() ? Reasons.OVERWRITTEN : reasonForLoss;
        // The same kill may have left more holes.
        searchAt = 0;
        return cursor.seek();
    }

    private boolean isSearchDue() {
        long now = clock.getAsLong();
        if (movedSinceSearch && searchAt != 0) {
            searchAt = now + QUIET_MILLIS;
        }
        movedSinceSearch = false;
        boolean due = now >= searchAt;
        searchAt = due ? Long.MAX_VALUE : searchAt;
        return due;
    }

    private void turnTo(OpenRing later) {
        mark(true);
        ring = later;
        Mark earlier = marks.get(later.segment.id());
        given = earlier == null ? 0 : earlier.record();
        lastTime = earlier == null ? 0 : earlier.time();
        searchAt = 0;
        later.cursor.skipToBlockOf(given + 1);
    }

    private void mark(boolean done) {
        if (ring != null) {
            Segment segment = ring.segment;
            long time = lastTime == 0 ? ring.cursor.header().created() : lastTime;
            marks.put(segment.id(), new Mark(segment.id(), segment.file(), time - time % MARK_MILLIS, given, done, 0));
        }
    }

    private void findRings() {
        places.stream().flatMap(place -> place.files().stream()).forEach(this::openIfNew);
    }

    private void openIfNew(Path path) {
        try {
            if (!Objects.equals(opened.get(path), LogFile.ofRing(path).id())) {
                RingCursor cursor = RingCursor.open(path);
                RingCursor end = cursor.copy();
                end.skipToEnd();
                var segment = new Segment(cursor.header().id(), String.valueOf(path.getFileName()));
                opened.put(path, segment.id());
                waiting.add(new OpenRing(segment, cursor, end.number()));
            }
        } catch (IOException notThere) {
            // The probe may be making the file anew. One that was there when the log was found is reported as a gap.
        }
    }
}
