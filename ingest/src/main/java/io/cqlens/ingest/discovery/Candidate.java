package io.cqlens.ingest.discovery;

import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Source;
import io.cqlens.ingest.log.Log;
import io.cqlens.ingest.log.LogFile;
import io.cqlens.ingest.log.Place;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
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

    private boolean spansDays;
    private @Nullable Map<Long, LogFile> byId;

    Candidate(@Nullable String node, Path path, String name, LogKind kind, List<LogFile> files, List<Place> places) {
        this.node = node;
        this.path = path;
        this.name = name;
        this.kind = kind;
        this.files = new ArrayList<>(files);
        this.places = new ArrayList<>(places);
    }

    Candidate copyAs(@Nullable String nodeName) {
        return new Candidate(nodeName, path, name, kind, files, places);
    }

    void absorb(Candidate other) {
        files.addAll(other.files);
        places.addAll(other.places);
        byId = null;
        spansDays |= !other.path.equals(path) && Days.masked(other.path).equals(Days.masked(path));
    }

    /** The path that its node is named after. */
    Path namingPath() {
        return spansDays ? Days.without(path) : path;
    }

    boolean binary() {
        return files.get(0).binary();
    }

    /** The files that hold a record, oldest first, by id. */
    Map<Long, LogFile> byId() {
        if (byId == null) {
            byId = files.stream()
                    .filter(file -> file.origin() != null)
                    .sorted(Comparator.comparingLong(LogFile::time))
                    .collect(Collectors.toMap(LogFile::id, file -> file, (one, copy) -> one, LinkedHashMap::new));
        }
        return byId;
    }

    LogFile first() {
        return byId().values().iterator().next();
    }

    long start() {
        return first().time();
    }

    /** The last file to begin at or before a time, or null. */
    @Nullable
    LogFile fileAt(long time) {
        return byId().values().stream()
                .filter(file -> file.time() <= time)
                .reduce((earlier, later) -> later)
                .orElse(null);
    }

    /** The addresses that its records give for their node, the latest last. */
    List<String> hosts() {
        return byId().values().stream()
                .map(LogFile::host)
                .filter(host -> !host.isEmpty())
                .distinct()
                .toList();
    }

    String host() {
        return Objects.requireNonNull(fileAt(Long.MAX_VALUE)).host();
    }

    Log toLog(Source source, boolean named, ZoneId zone) {
        return new Log(source, named, name, host(), List.copyOf(places), List.copyOf(byId().values()), zone);
    }
}
