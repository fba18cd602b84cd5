package io.cqlens.ingest.discovery;

import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Source;
import io.cqlens.ingest.log.Log;
import io.cqlens.ingest.log.LogFile;
import io.cqlens.ingest.log.Place;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Files that were found together and make one log, before its node is named. */
final class Candidate {
    /** The node that the user named, or null. */
    final @Nullable String node;
    /** The absolute path of a queue's folder or a text log's live file, leading through any archive. */
    final Path path;
    /** The same path as the user would write it. */
    final String name;

    final LogKind kind;
    final List<LogFile> files;
    final List<Place> places;

    /** The files that hold a record, oldest first, by id. */
    final Map<Long, LogFile> byId;

    private final boolean spansDays;

    Candidate(
            @Nullable String node,
            Path path,
            String name,
            LogKind kind,
            List<LogFile> files,
            List<Place> places,
            boolean spansDays) {
        this.node = node;
        this.path = path;
        this.name = name;
        this.kind = kind;
        this.files = List.copyOf(files);
        this.places = List.copyOf(places);
        this.spansDays = spansDays;
        byId = files.stream()
                .filter(file -> file.origin() != null)
                .sorted(Comparator.comparingLong(LogFile::time))
                .collect(Collectors.toMap(LogFile::id, file -> file, (one, copy) -> one, LinkedHashMap::new));
    }

    /** One log with the files of several, under the path and name of the first. */
    static Candidate joined(@Nullable String node, List<Candidate> parts) {
        Candidate first = parts.get(0);
        List<LogFile> files =
                parts.stream().flatMap(part -> part.files.stream()).toList();
        List<Place> places =
                parts.stream().flatMap(part -> part.places.stream()).toList();
        boolean spansDays = parts.stream()
                .anyMatch(part ->
                        !part.path.equals(first.path) && Days.masked(part.path).equals(Days.masked(first.path)));
        return new Candidate(node, first.path, first.name, first.kind, files, places, spansDays);
    }

    /** The first node that the user named for any of the logs, or null. */
    static @Nullable String givenNode(List<Candidate> logs) {
        return logs.stream()
                .map(log -> log.node)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    static List<Candidate> ofKind(LogKind kind, List<Candidate> logs) {
        return logs.stream().filter(log -> log.kind == kind).toList();
    }

    /** The path that its node is named after. */
    Path namingPath() {
        return spansDays ? Days.without(path) : path;
    }

    boolean binary() {
        return files.get(0).binary();
    }

    LogFile first() {
        return byId.values().iterator().next();
    }

    long start() {
        return first().time();
    }

    /** The last file to begin at or before a time, or null. */
    @Nullable
    LogFile fileAt(long time) {
        return byId.values().stream()
                .filter(file -> file.time() <= time)
                .reduce((earlier, later) -> later)
                .orElse(null);
    }

    /** The addresses that its records give for their node, the latest last. */
    List<String> hosts() {
        return byId.values().stream()
                .map(LogFile::host)
                .filter(host -> !host.isEmpty())
                .distinct()
                .toList();
    }

    String host() {
        return Objects.requireNonNull(fileAt(Long.MAX_VALUE)).host();
    }

    Log toLog(Source source, boolean named, ZoneId zone) {
        return new Log(source, named, name, host(), places, List.copyOf(byId.values()), zone);
    }
}
