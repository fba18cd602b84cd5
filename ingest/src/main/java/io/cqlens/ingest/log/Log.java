package io.cqlens.ingest.log;

import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Source;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One kind of log of one node.
 *
 * @param named whether the user or the machine named the node; if not, the name comes from paths
 * @param name the path that the user knows it by
 * @param host the address that its records give for their node, or empty
 * @param files those that held a record when it was found
 * @param zone that of the times in a system.log or debug.log
 */
public record Log(
        Source source, boolean named, String name, String host, List<Place> places, List<LogFile> files, ZoneId zone) {
    /** By node, and a node's logs in the order in which they count its traffic. */
    public static final Comparator<Log> ORDER = Comparator.comparing((Log log) -> log.source.node())
            .thenComparing(log -> log.source.kind(), LogKind.PREFERENCE);

    /** About how many bytes it held when it was found. */
    public long size() {
        return files.stream().collect(Collectors.toMap(LogFile::id, LogFile::size, Math::max)).values().stream()
                .mapToLong(Long::longValue)
                .sum();
    }

    /** Its kind in words. */
    public String describeKind() {
        return switch (source.kind()) {
            case FQL -> "full query log";
            case AUDIT -> "audit log";
            case PROBE -> "probe's ring";
            case SYSTEM -> "system log";
            case DEBUG -> "debug log";
            case STATS -> "table statistics";
        };
    }

    /** The same log under another node name. */
    public Log as(String node) {
        return new Log(new Source(source.cluster(), node, source.kind()), named, name, host, places, files, zone);
    }

    /** The same log in only some of its places. */
    public Log in(List<Place> some) {
        return new Log(source, named, name, host, some, files, zone);
    }

    /** This log with the files of another. */
    public Log plus(Log other) {
        return new Log(
                source,
                named,
                name,
                host,
                Stream.concat(places.stream(), other.places.stream()).distinct().toList(),
                Stream.concat(files.stream(), other.files.stream()).toList(),
                zone);
    }
}
