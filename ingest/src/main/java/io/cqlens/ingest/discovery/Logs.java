package io.cqlens.ingest.discovery;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import io.cqlens.core.error.BadInputException;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Segment;
import io.cqlens.core.event.Source;
import io.cqlens.core.message.Gap;
import io.cqlens.core.redact.Request;
import io.cqlens.ingest.archive.Scratch;
import io.cqlens.ingest.log.FolderTimes;
import io.cqlens.ingest.log.Log;
import io.cqlens.ingest.log.Place;
import io.cqlens.ingest.log.RequestReader;
import java.io.Closeable;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The logs that a command's LOG arguments hold. Closing it removes whatever was unpacked. */
public final class Logs implements Closeable {
    /** Receives a pass over the logs. */
    public interface Visitor {
        /** Returns whether to go on. The request is the visitor's to keep, and may be handed to another thread. */
        boolean request(Log log, Segment segment, Request request);

        /** A file that was deleted before its turn. */
        void gap(Gap gap);
    }

    private static final int REQUESTS_PER_PROGRESS = 4096;
    private static final int MAX_SEARCHED_FILES = 50_000;

    private final List<Argument> arguments;
    private final String cluster;
    private final @Nullable String node;
    private final Scratch scratch = new Scratch();
    private final List<Candidate> candidates = new ArrayList<>();
    private final FolderTimes searched = new FolderTimes();
    private final Cache<Path, Long> searchedSizes =
            CacheBuilder.newBuilder().maximumSize(MAX_SEARCHED_FILES).build();
    private final List<String> notes = new ArrayList<>();
    private final Zones zones;
    private List<Log> logs = List.of();
    private List<Path> emptyAtFirst = List.of();
    private volatile long position;

    private Logs(List<String> arguments, String cluster, @Nullable String node, @Nullable ZoneId zone) {
        zones = new Zones(zone);
        this.arguments = arguments.stream().map(Argument::parse).toList();
        this.cluster = cluster;
        this.node = node;
    }

    /**
     * Finds the logs.
     *
     * @param node the name of a single node that the arguments do not name; null makes it {@code local}
     * @param zone the time zone of system.log and debug.log; null has it worked out
     * @param following whether a path may be empty for now, because it will be followed
     * @throws BadInputException if a path is missing or unreadable, or holds no log
     */
    public static Logs discover(
            List<String> arguments, String cluster, @Nullable String node, @Nullable ZoneId zone, boolean following) {
        if (arguments.isEmpty()) {
            throw new BadInputException(
                    "no log is given; name a query log or a node's log folder as LOG, or under logs: in the configuration");
        }
        var found = new Logs(arguments, cluster, node, zone);
        try {
            var search = new Search(found.scratch, following, null);
            found.candidates.addAll(search.run(found.arguments));
            found.candidates.stream()
                    .filter(log -> !log.kind.holdsRequests())
                    .flatMap(log -> log.files.stream())
                    .forEach(file -> found.searchedSizes.put(file.path(), file.size()));
            found.emptyAtFirst = search.emptyPaths();
            found.notes.addAll(search.notes());
            found.logs = found.arrange(found.notes);
            return found;
        } catch (RuntimeException e) {
            found.close();
            throw e;
        }
    }

    public String cluster() {
        return cluster;
    }

    /** In {@link Log#ORDER}. */
    public List<Log> all() {
        return List.copyOf(logs);
    }

    /** What the user should know, one line each: what was left out, and why. */
    public List<String> notes() {
        return List.copyOf(notes);
    }

    /** Whether an argument held no log when it was first searched. */
    public boolean startedWithEmptyPath() {
        return !emptyAtFirst.isEmpty();
    }

    /** Whether an argument that held no log at first still holds none. */
    public boolean awaitsLog() {
        return emptyAtFirst.stream()
                .anyMatch(path -> candidates.stream()
                        .flatMap(candidate -> candidate.places.stream())
                        .noneMatch(place -> place.folder().startsWith(path) || place.holds(path)));
    }

    /** About how many bytes a pass reads. */
    public long size() {
        return logs.stream().mapToLong(Log::size).sum();
    }

    /** About how many bytes {@link #read} has read. Any thread may ask. */
    public long position() {
        return position;
    }

    /** Reads every log once, in the order of {@link #all}. */
    public void read(Visitor visitor) {
        long finished = 0;
        for (Log log : logs) {
            long size = log.size();
            try (var reader = RequestReader.of(log)) {
                int count = 0;
                for (Request request = reader.peek(); request != null; request = reader.peek()) {
                    if (!visitor.request(log, reader.segment(), request)) {
                        return;
                    }
                    reader.advance();
                    if (++count % REQUESTS_PER_PROGRESS == 0) {
                        position = finished + Math.min(reader.position(), size);
                    }
                }
                reader.takeGaps().forEach(visitor::gap);
            }
            finished += size;
            position = finished;
        }
    }

    /** Searches the paths again. If a log or a further folder of one has appeared, {@link #all} now has it. */
    public boolean searchAgain() {

        List<Candidate> found = new Search(
                        scratch,
                        true,
                        new Search.Earlier(
                                known(LogKind::holdsRequests),
                                known(kind -> !kind.holdsRequests()),
                                searched,
                                searchedSizes.asMap()))
                .run(arguments);
        if (found.isEmpty()) {
            return false;
        }
        candidates.addAll(found);
        List<String> newNotes = new ArrayList<>();
        try {
            logs = arrange(newNotes);
        } catch (BadInputException e) {
            candidates.removeAll(found);
            newNotes.add(e.getMessage());
        }
        newNotes.stream().filter(note -> !notes.contains(note)).forEach(notes::add);
        return candidates.containsAll(found);
    }

    /** Accepts the files, present and future, of the logs of some kinds that have been found. */
    private Predicate<Path> known(Predicate<LogKind> kinds) {
        Map<Path, List<Place>> known = candidates.stream()
                .filter(candidate -> kinds.test(candidate.kind))
                .flatMap(candidate -> candidate.places.stream())
                .collect(Collectors.groupingBy(Place::folder));
        return file -> known.getOrDefault(file.getParent(), List.of()).stream().anyMatch(place -> place.holds(file));
    }

    private List<Log> arrange(List<String> into) {
        List<Log> arranged = new ArrayList<>();
        Map<Boolean, List<Candidate>> ofRequests = SameNode.join(UndatedCopies.remove(candidates, into), into).stream()
                .collect(Collectors.partitioningBy(log -> log.kind.holdsRequests()));
        var naming = new Naming(node, into);
        Map<Candidate, String> names = naming.name(ofRequests.getOrDefault(true, List.of()));
        zones.decide(
                new NodeFileNaming(naming, names).name(NodeFiles.group(ofRequests.getOrDefault(false, List.of()))),
                names,
                into);
        names.forEach((candidate, name) -> arranged.add(candidate.toLog(
                new Source(cluster, name, candidate.kind),
                candidate.node != null || name.equals(node),
                zones.of(name))));
        arranged.sort(Log.ORDER);
        return arranged;
    }

    @Override
    public void close() {
        scratch.close();
    }
}
