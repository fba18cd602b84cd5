package io.cqlens.ingest.log;

import io.cqlens.core.event.LogKind;
import io.cqlens.ingest.entry.Origin;
import io.cqlens.ingest.entry.Reasons;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lists a log's files in order. It goes by the folder and the files' content, never by a queue's metadata. */
final class Listing {
    /** A change to a rotated file does not show in its folder's time, so all files are looked at this often. */
    private static final long FULL_LISTING_MILLIS = 60_000;

    private final LogKind kind;
    private final boolean following;
    private final boolean withRotated;
    private final FileProbes probes;
    private final FolderTimes folders = new FolderTimes();
    private final Set<Long> superseded = new HashSet<>();
    /** The files that may be written to, as last seen. */
    private final Map<Path, LogFile> live = new HashMap<>();

    private final Set<Path> chosen = new HashSet<>();
    private List<Place> places;
    private long since;
    private long fullListingDue = Long.MIN_VALUE;
    private @Nullable LogFile stuck;

    /** @param since the time of the oldest file that an earlier run knew, or {@code Long.MAX_VALUE} */
    Listing(Log log, boolean following, long since) {
        kind = log.source().kind();
        places = log.places();
        this.following = following;
        this.since = since;
        withRotated = following || since != Long.MAX_VALUE;
        probes = new FileProbes(kind, following, log.files());
    }

    void lookIn(List<Place> newPlaces) {
        places = newPlaces;
        fullListingDue = Long.MIN_VALUE;
    }

    /** The files that hold records or damage, in the order of reading. Of a file and its copies, only the longest. */
    List<LogFile> list(long now) {
        fullListingDue = now + FULL_LISTING_MILLIS;
        superseded.clear();
        live.clear();
        stuck = null;
        Map<Long, LogFile> byId = new LinkedHashMap<>();
        Map<Long, Integer> ranks = new HashMap<>();
        for (Place place : places.stream().sorted(Place.PREFERENCE).toList()) {
            List<LogFile> files = listPlace(place);
            for (int i = 0; i < files.size(); i++) {
                LogFile file = files.get(i);
                LogFile twin = byId.get(file.id());
                // Two text logs can begin alike and go on differently, as system.log and debug.log do.
                file = twin == null || twin.stem().equals(file.stem()) ? file : file.underItsOwnId();
                byId.merge(file.id(), file, this::longer);
                ranks.putIfAbsent(file.id(), place.rank());
                if (i < files.size() - 1) {
                    superseded.add(file.id());
                }
            }
        }
        probes.forgetOthers();
        List<LogFile> files = new ArrayList<>(byId.values());
        if (places.size() > 1) {
            files.sort(Comparator.comparing((LogFile file) -> Objects.requireNonNull(ranks.get(file.id())))
                    .thenComparingLong(LogFile::time));
        }
        chosen.clear();
        files.stream().filter(file -> file.equals(live.get(file.path()))).forEach(file -> chosen.add(file.path()));
        return files;
    }

    /**
     * The listed files that have grown since, found without looking at the rotated ones.
     *
     * @param open the file being read, or null
     * @return null if more than that has changed, so that the files must be listed again
     */
    @Nullable
    List<LogFile> recheck(long now, @Nullable LogFile open) {
        if (now >= fullListingDue || !places.stream().allMatch(place -> folders.isUnchanged(place.folder()))) {
            return null;
        }
        List<LogFile> grown = new ArrayList<>();
        for (Map.Entry<Path, LogFile> entry : live.entrySet()) {
            LogFile before = entry.getValue();
            // Opening a queue file is costly, and one that is made anew changes its folder.
            LogFile file = before.binary() && before.equals(open)
                    ? before
                    : probes.look(before.path()).orElse(null);
            if (file == null
                    || !Objects.equals(file.origin(), before.origin())
                    || !file.problem().equals(before.problem())) {
                return null;
            }
            if (file.origin() != null && !file.equals(before)) {
                if (!chosen.contains(file.path())) {
                    return null;
                }
                entry.setValue(file);
                grown.add(file);
            }
        }
        return grown;
    }

    /** Whether the last listing found a newer file beside this one, or beside a copy of it. */
    boolean isSuperseded(LogFile file) {
        return superseded.contains(file.id());
    }

    /** The newest file, if the last listing left it out because nothing in it is understood yet. */
    @Nullable
    LogFile stuck() {
        return stuck;
    }

    /** The files of one writer, oldest first. */
    private List<LogFile> listPlace(Place place) {
        folders.note(place.folder());
        Map<Long, LogFile> byId = new HashMap<>();
        for (LogFile file : filesOf(place)) {
            Origin origin = file.origin();
            if (file.isVacant() || (origin == null && probes.isBeingCompressed(file))) {
                live.put(file.path(), file);
            } else if (origin == null || origin.kind() == kind) {
                byId.merge(file.id(), file, this::longer);
            }
        }
        List<LogFile> files = new ArrayList<>(byId.values());
        files.sort(order(files));
        while (!files.isEmpty()) {
            LogFile newest = files.get(files.size() - 1);
            live.put(newest.path(), newest);
            if (!mayYetFill(newest)) {
                break;
            }
            stuck = files.remove(files.size() - 1);
        }
        return files;
    }

    private boolean mayYetFill(LogFile newest) {
        return newest.origin() == null
                && (following || (probes.isBlank(newest) && !newest.problem().equals(Reasons.UNREADABLE_FILE)));
    }

    private List<LogFile> filesOf(Place place) {
        List<LogFile> files = new ArrayList<>();
        place.files().forEach(path -> probes.look(path).ifPresent(files::add));
        // A live text file that was named by itself goes on in the files that it is rotated into.
        boolean rotates = !place.stem().isEmpty() && place.files().stream().anyMatch(Listing::isUnrotated);
        if (place.wholeFolder() || (rotates && withRotated)) {
            if (since == Long.MAX_VALUE) {
                since = files.stream().mapToLong(LogFile::time).min().orElse(since);
            }
            for (Path path : siblings(place)) {
                probes.look(path)
                        .filter(file -> place.wholeFolder() || file.time() >= since)
                        .ifPresent(files::add);
            }
        }
        return files;
    }

    private List<Path> siblings(Place place) {
        List<Path> paths = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(place.folder())) {
            for (Path path : entries) {
                if (!place.files().contains(path)
                        && place.matches(path.getFileName().toString())) {
                    paths.add(path);
                }
            }
        } catch (IOException | DirectoryIteratorException gone) {
            // A folder that is removed is as good as emptied: its unread files are reported as gaps.
        }
        return paths;
    }

    /** Of two copies of a file the longer, and of two as long the one that is cheaper to read or may still grow. */
    private LogFile longer(LogFile one, LogFile other) {
        Comparator<LogFile> length = Comparator.comparing((LogFile file) -> !probes.isBeingCompressed(file))
                .thenComparingLong(probes::unpackedSize)
                .thenComparing(file -> !file.compressed())
                .thenComparing(file -> isUnrotated(file.path()));
        return length.compare(one, other) >= 0 ? one : other;
    }

    /** Names order a queue. Text goes by time, but the live file is last even if the clock has been set back. */
    private static Comparator<LogFile> order(List<LogFile> files) {
        Comparator<LogFile> byTime = Comparator.comparingLong(LogFile::time).thenComparing(LogFile::name);
        if (files.stream().allMatch(LogFile::binary)) {
            return Comparator.comparing(LogFile::name).thenComparing(byTime);
        }
        List<LogFile> unrotated =
                files.stream().filter(file -> isUnrotated(file.path())).toList();
        return unrotated.size() == 1
                        && files.stream()
                                .noneMatch(file -> file.binary() || file.name().matches("\\d+\\.log"))
                ? Comparator.<LogFile, Boolean>comparing(unrotated::contains).thenComparing(byTime)
                : byTime;
    }

    private static boolean isUnrotated(Path path) {
        String name = String.valueOf(path.getFileName());
        return Place.stemOf(name).equals(name);
    }
}
