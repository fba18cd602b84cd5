package io.cqlens.ingest.agent;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import io.cqlens.core.event.Source;
import io.cqlens.core.stored.Stored;
import io.cqlens.ingest.log.Log;
import io.cqlens.ingest.log.LogFile;
import io.cqlens.ingest.state.StateFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Keeps each log under the node name that it was first sent under. The server recognises a repeated record by its
 * node, while a name that comes from paths changes with the other arguments: one archive is {@code local}, and two are
 * {@code n1} and {@code n2}.
 */
final class SentNames {
    private static final int MAX_FILES = 100_000;

    /**
     * A file that was found under a name.
     *
     * @param beginning a hash of its first so many {@code records}, since two nodes' files can have one id; 0 records
     *     where the file is known only from a checkpoint
     */
    @Stored("id records beginning")
    record SentFile(long id, int records, int beginning) {}

    @Stored("source host path files")
    record SentLog(Source source, String host, String path, List<SentFile> files) {
        SentLog {
            Objects.requireNonNull(source.node());
            Objects.requireNonNull(host);
            Objects.requireNonNull(path);
            files = List.copyOf(files);
        }
    }

    @Stored("logs")
    record SavedNames(List<SentLog> logs) {
        SavedNames {
            logs = List.copyOf(logs);
        }
    }

    private record Holder(SentLog log, SentFile file) {}

    private final StateFile<SavedNames> file;
    /** The log that was seen last is last. */
    private final Map<Source, SentLog> sent = new LinkedHashMap<>();

    SentNames(Path path, List<Checkpoint.LogPosition> checkpoint) {
        file = new StateFile<>(path, SavedNames.class);
        Objects.requireNonNullElse(file.read(), new SavedNames(List.of()))
                .logs
                .forEach(log -> sent.put(log.source, log));
        for (Checkpoint.LogPosition position : checkpoint) {
            List<SentFile> files = position.marks().stream()
                    .map(mark -> new SentFile(mark.id(), 0, 0))
                    .toList();
            sent.putIfAbsent(position.source(), new SentLog(position.source(), "", position.path(), files));
        }
    }

    /** The logs under the names to send them under, which are on disk before any of their records is sent. */
    List<Log> apply(List<Log> found, Consumer<String> notes) {
        ListMultimap<Long, Holder> holders =
                MultimapBuilder.hashKeys().arrayListValues(1).build();
        sent.values().stream()
                .filter(log -> !found.isEmpty()
                        && log.source.cluster().equals(found.get(0).source().cluster()))
                .forEach(log -> log.files.forEach(sentFile -> holders.put(sentFile.id, new Holder(log, sentFile))));
        Map<String, Recognition> nodes = new LinkedHashMap<>();
        found.forEach(log ->
                nodes.computeIfAbsent(log.source().node(), Recognition::new).add(log, holders));

        Map<String, String> names = new HashMap<>();
        nodes.values().forEach(node -> node.earlierName().ifPresent(name -> names.put(node.name, name)));
        Set<String> taken = new HashSet<>(names.values());
        Map<Source, Log> renamed = new LinkedHashMap<>();
        for (Recognition node : nodes.values()) {
            String name = names.containsKey(node.name) ? names.get(node.name) : node.freeName(taken);
            if (node.isNamed() && !name.equals(node.name)) {
                notes.accept("Node " + node.name + " stays " + name + ", the name under which its logs were sent"
                        + " before, so that they count once; a new --data-dir starts afresh");
            }
            node.logs.stream().map(log -> log.as(name)).forEach(log -> renamed.merge(log.source(), log, Log::plus));
        }
        remember(renamed.values());
        return renamed.values().stream().sorted(Log.ORDER).toList();
    }

    private void remember(Iterable<Log> logs) {
        Map<Source, SentLog> before = Map.copyOf(sent);
        for (Log log : logs) {
            SentLog old = sent.remove(log.source());
            Map<Long, SentFile> files = new LinkedHashMap<>();
            (old == null ? List.<SentFile>of() : old.files).forEach(sentFile -> files.put(sentFile.id, sentFile));
            for (LogFile logFile : log.files()) {
                if (!files.containsKey(logFile.id()) || files.get(logFile.id()).records == 0) {
                    long[] beginning = logFile.beginning();
                    files.put(logFile.id(), new SentFile(logFile.id(), beginning.length, Arrays.hashCode(beginning)));
                }
            }
            List<SentFile> all = List.copyOf(files.values());
            sent.put(
                    log.source(),
                    new SentLog(
                            log.source(),
                            log.host(),
                            Checkpoint.pathOf(log),
                            all.subList(Math.max(0, all.size() - MAX_FILES), all.size())));
        }
        int files = sent.values().stream().mapToInt(log -> log.files.size()).sum();
        for (var oldest = sent.values().iterator(); files > MAX_FILES; oldest.remove()) {
            files -= oldest.next().files.size();
        }
        if (!sent.equals(before)) {
            file.write(new SavedNames(List.copyOf(sent.values())));
        }
    }

    /** What ties the logs of one node, as the arguments name it, to the nodes that were sent before. */
    private final class Recognition {
        final String name;
        final List<Log> logs = new ArrayList<>();
        private final Map<String, Integer> sharedFiles = new HashMap<>();
        /** The nodes that this one cannot be, since one of their files has the id of a different file of this one. */
        private final Set<String> others = new HashSet<>();

        Recognition(String name) {
            this.name = name;
        }

        void add(Log log, ListMultimap<Long, Holder> holders) {
            logs.add(log);
            Map<Source, Integer> unverified = new HashMap<>();
            for (LogFile logFile : log.files()) {
                List<Holder> alike = holders.get(logFile.id());
                long[] beginning = alike.isEmpty() ? new long[0] : logFile.beginning();
                for (Holder holder : alike) {
                    String node = holder.log.source.node();
                    if (holder.file.records == 0 || holder.file.records > beginning.length) {
                        // Ids that agree by chance are few, so they count only if most of them do.
                        int agreeing = unverified.merge(holder.log.source, 1, Integer::sum);
                        if (2 * agreeing > Math.min(log.files().size(), holder.log.files.size())) {
                            sharedFiles.merge(node, 1, Integer::sum);
                        }
                    } else if (Arrays.hashCode(Arrays.copyOf(beginning, holder.file.records))
                            == holder.file.beginning) {
                        sharedFiles.merge(node, 1, Integer::sum);
                    } else {
                        others.add(node);
                    }
                }
            }
        }

        boolean isNamed() {
            return logs.stream().anyMatch(Log::named);
        }

        Optional<String> earlierName() {
            Optional<String> byFiles = sharedFiles.keySet().stream()
                    .filter(node -> !others.contains(node))
                    .max(Comparator.comparing((String node) -> node.equals(name))
                            .thenComparing(node -> sharedFiles.getOrDefault(node, 0))
                            .thenComparing(Comparator.naturalOrder()));
            Set<String> paths = logs.stream().map(Checkpoint::pathOf).collect(Collectors.toSet());
            Optional<String> byPath = firstSent(log -> paths.contains(log.path));
            if (isNamed()) {
                // A log that is still at its path can take a new name, since the checkpoint says what was sent of it.
                return Optional.of(byPath.isPresent() ? name : byFiles.orElse(name));
            }
            return byFiles.or(() -> firstSent(log -> hosts().contains(log.host)))
                    .or(() -> byPath.filter(node -> !hasAnotherHost(node)));
        }

        /** Its own name, unless that is another node's. */
        String freeName(Set<String> taken) {
            String free = name;
            for (int n = 2; others.contains(free) || hasAnotherHost(free) || !taken.add(free); n++) {
                free = n == 2 && !hosts().isEmpty() ? hosts().iterator().next() : name + "-" + n;
            }
            return free;
        }

        private boolean hasAnotherHost(String node) {
            return !hosts().isEmpty()
                    && firstSent(log -> log.source.node().equals(node)
                                    && !log.host.isEmpty()
                                    && !hosts().contains(log.host))
                            .isPresent();
        }

        private Set<String> hosts() {
            return logs.stream()
                    .map(Log::host)
                    .filter(host -> !host.isEmpty())
                    .collect(Collectors.toCollection(LinkedHashSet::new));
        }

        private Optional<String> firstSent(Predicate<SentLog> test) {
            String cluster = logs.get(0).source().cluster();
            return sent.values().stream()
                    .filter(log -> log.source.cluster().equals(cluster) && test.test(log))
                    .map(log -> log.source.node())
                    .filter(node -> !others.contains(node))
                    .findFirst();
        }
    }
}
