package io.cqlens.ingest.log;

import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Source;
import io.cqlens.core.message.Gap;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Knows which of a log's files there are, which are read, and which vanished before they were. */
final class FileTracker {
    /** A rename can hide a file from one listing. */
    private static final int MISSES_UNTIL_GONE = 2;

    private static final long STUCK_MILLIS = 10_000;
    /** Going back to a file means reading it from its start, so a second live file is visited only this often. */
    private static final long REVISIT_MILLIS = 60_000;
    /** The time of the last listing is stored to the minute, so that an idle reader's bookmark seldom changes. */
    private static final long LISTED_AT_MILLIS = 60_000;

    private final Source source;
    private final Listing listing;
    private final Rolls rolls;
    private final boolean following;
    private final boolean resuming;
    private final Map<Long, Progress> known = new LinkedHashMap<>();
    private final List<Gap> gaps = new ArrayList<>();
    private List<Progress> listed = List.of();
    private @Nullable Progress newest;
    private long listedAt;
    private boolean someAreMissing;
    /** The files before this index had nothing left to take. It spares {@link #next} a search of them all. */
    private int drainedBefore;

    private boolean first = true;
    private String stuckFile = "";
    private long stuckReportDue;

    FileTracker(Log log, Bookmark start, boolean following) {
        source = log.source();
        this.following = following;
        resuming = !start.marks().isEmpty();
        listing = new Listing(
                log,
                following,
                start.marks().stream().mapToLong(Mark::time).min().orElse(Long.MAX_VALUE));
        rolls = new Rolls(source, start.deletedAtRoll());
        listedAt = start.listedAt();
        for (Mark mark : start.marks()) {
            var progress = new Progress(mark);
            known.put(mark.id(), progress);
            newest = newest == null || newest.time <= mark.time() ? progress : newest;
        }
    }

    void lookIn(List<Place> places) {
        listing.lookIn(places);
    }

    /**
     * Looks for changes, at little cost if the folders have had none.
     *
     * @param open the file being read, or null
     * @param inUse accepts the files that are kept even if they are gone
     */
    void watch(long now, @Nullable Progress open, Predicate<Progress> inUse) {
        long wallClock = System.currentTimeMillis();
        List<LogFile> grown = someAreMissing ? null : listing.recheck(now, open == null ? null : open.file);
        if (grown == null) {
            update(now, inUse);
            return;
        }
        drainedBefore = 0;
        grown.forEach(file -> progressOf(file).listedAs(file));
        listedAt = wallClock;
        rolls.listed(listed, now);
        reportStuck(now);
    }

    /** Lists the files again. Those that {@code inUse} accepts are kept even if they are gone. */
    void update(long now, Predicate<Progress> inUse) {
        long wallClock = System.currentTimeMillis();
        known.values().forEach(progress -> progress.file = null);
        listed = new ArrayList<>();
        drainedBefore = 0;
        for (LogFile file : listing.list(now)) {
            Progress progress = progressOf(file);
            progress.listedAs(file);
            progress.superseded = listing.isSuperseded(file);
            progress.index = listed.size();
            listed.add(progress);
        }
        rolls.listed(listed, now);
        dropVanished(inUse);
        Progress last = listed.isEmpty() ? null : listed.get(listed.size() - 1);
        if (newest != null && newest.file == null) {
            gaps.addAll(rolls.unseen(newest, listed, listedAt));
        }
        newest = newest == null || (last != null && last.time >= newest.time) ? last : newest;
        listedAt = wallClock;
        if (first) {
            reopenWhatIsNeeded();
        }
        first = false;
        reportStuck(now);
    }

    private Progress progressOf(LogFile file) {
        return known.computeIfAbsent(
                file.id(), id -> new Progress(new Mark(id, file.name(), file.time(), 0, false, 0)));
    }

    private void dropVanished(Predicate<Progress> inUse) {
        someAreMissing = false;
        for (Iterator<Progress> all = known.values().iterator(); all.hasNext(); ) {
            Progress progress = all.next();
            if (progress.file != null) {
                continue;
            }
            if (++progress.missed == 1 && following) {
                rolls.deleted(progress, listed);
            }
            if ((progress.missed < MISSES_UNTIL_GONE && following) || inUse.test(progress)) {
                someAreMissing = true;
                continue;
            }
            all.remove();
            // Statistics that were replaced by newer ones are no loss.
            if (!progress.done && source.kind() != LogKind.STATS) {
                gaps.add(new Gap(source, progress.id, progress.time, progress.segment.file(), rolls.reasonForLoss()));
            }
        }
    }

    private void reopenWhatIsNeeded() {
        // A batch can begin in one file and end in the next, whose first records would else pass for a new request.
        if (source.kind() == LogKind.AUDIT) {
            listed.stream()
                    .filter(progress -> progress.done)
                    .reduce((a, b) -> b)
                    .ifPresent(last -> last.drained = false);
        }
        // Writes to a queue file need not show in a listing, so the newest is always opened.
        if (following && !listed.isEmpty()) {
            listed.get(listed.size() - 1).drained = false;
        }
    }

    private void reportStuck(long now) {
        LogFile stuck = following ? listing.stuck() : null;
        if (stuck == null || !stuck.name().equals(stuckFile)) {
            stuckFile = stuck == null ? "" : stuck.name();
            stuckReportDue = now + STUCK_MILLIS;
        } else if (now >= stuckReportDue) {
            stuckReportDue = Long.MAX_VALUE;
            gaps.add(new Gap(source, stuck.id(), stuck.time(), stuck.name(), stuck.problem()));
        }
    }

    /**
     * The file to read next: one that an earlier run began, or else the first with something left to take.
     *
     * @param open the file being read, which is no candidate, or null
     */
    @Nullable
    Progress next(@Nullable Progress open, long now) {
        while (drainedBefore < listed.size() && listed.get(drainedBefore).drained) {
            drainedBefore++;
        }
        Progress found = null;
        for (Progress progress : listed.subList(drainedBefore, listed.size())) {
            boolean waits = open != null && open.index < progress.index && now - progress.leftAt < REVISIT_MILLIS;
            if (!progress.drained && !progress.equals(open) && (progress.superseded || !waits)) {
                if (progress.resumed || !resuming) {
                    return progress;
                }
                found = found == null ? progress : found;
            }
        }
        return found;
    }

    boolean isLast(Progress progress) {
        return progress.file != null && progress.index == listed.size() - 1;
    }

    boolean keepsNoFiles() {
        return rolls.keepsNoFiles();
    }

    /** The files that are there, in the order of reading. */
    List<Progress> listed() {
        return listed;
    }

    /** @param held whether a request that began in a file has yet to be given out */
    Bookmark bookmark(Predicate<Progress> held) {
        List<Mark> marks = new ArrayList<>(known.size());
        known.values().forEach(progress -> marks.add(progress.toMark(progress.done && held.test(progress))));
        return new Bookmark(marks, listedAt - listedAt % LISTED_AT_MILLIS, rolls.deletedAtRoll());
    }

    List<Gap> takeGaps() {
        List<Gap> taken = List.copyOf(gaps);
        gaps.clear();
        return taken;
    }
}
