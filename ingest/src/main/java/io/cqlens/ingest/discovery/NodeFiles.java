package io.cqlens.ingest.discovery;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import io.cqlens.core.event.LogKind;
import io.cqlens.ingest.log.LogFile;
import io.cqlens.ingest.text.NodeClues;
import io.cqlens.ingest.text.NodeLogs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The {@code system.log}, {@code debug.log} and table statistics that are of one node. */
final class NodeFiles {
    /** How many of a file's first events are looked for in the other logs. */
    private static final int FIRST_EVENTS = 3;

    private static final Pattern KIND = Pattern.compile(
            "(?i)\\.(?:log|txt|out|json|ya?ml|gz|zip)\\b.*"
                    + "|[._-]?(?<![a-z])(?:system|debug|tablestats|cfstats|nodetool|cassandra(?![._-]?\\d)|output|stdout|console)(?![a-z])");

    final List<Candidate> logs = new ArrayList<>();
    final NodeClues clues = new NodeClues();

    private NodeFiles() {}

    /**
     * Sorts logs by node. Two are of one node if the user names them alike, if their paths differ only in the words
     * that tell their kinds, or if a file of one begins with events that the other holds.
     */
    static List<NodeFiles> group(List<Candidate> logs) {
        SetMultimap<Candidate, Candidate> overlaps = HashMultimap.create();
        ListMultimap<Long, Beginning> beginnings = beginnings(logs);
        List<NodeFiles> nodes = new ArrayList<>();
        for (Candidate log : logs) {
            var alone = new NodeFiles();
            alone.logs.add(log);
            overlaps.putAll(log, alone.survey(log, beginnings));
            nodes.add(alone);
        }
        Map<Candidate, Path> homes = Maps.toMap(logs, NodeFiles::home);
        join(nodes, (one, other) -> one.node != null && one.node.equals(other.node));
        join(nodes, (one, other) -> overlaps.containsEntry(one, other) || overlaps.containsEntry(other, one));
        join(nodes, (one, other) -> Objects.equals(homes.get(one), homes.get(other)));
        return nodes;
    }

    /** The log's path without what tells its kind: {@code logs/db1} for {@code logs/db1-system.log}. */
    static Path home(Candidate log) {
        Path path = log.namingPath();
        String rest = KIND.matcher(String.valueOf(path.getFileName())).replaceAll("");
        return path.resolveSibling(rest.replaceFirst("^[._-]+", ""));
    }

    /** The name that the user gave, or null. */
    @Nullable
    String node() {
        return Candidate.givenNode(logs);
    }

    boolean hasOnlyStatistics() {
        return logs.stream().allMatch(log -> log.kind == LogKind.STATS);
    }

    /** Joins the groups that have logs which the test accepts, unless the user has named them differently. */
    static void join(List<NodeFiles> nodes, BiPredicate<Candidate, Candidate> same) {
        for (int i = 0; i < nodes.size(); i++) {
            NodeFiles kept = nodes.get(i);
            for (int j = i + 1; j < nodes.size(); j++) {
                if (kept.matches(nodes.get(j), same)) {
                    NodeFiles joined = nodes.remove(j);
                    kept.logs.addAll(joined.logs);
                    kept.clues.add(joined.clues);
                    // The new logs may match one that was passed over.
                    j = i;
                }
            }
        }
    }

    private boolean matches(NodeFiles other, BiPredicate<Candidate, Candidate> same) {
        return logs.stream().anyMatch(one -> other.logs.stream().anyMatch(log -> same.test(one, log)))
                && (node() == null || other.node() == null || Objects.equals(node(), other.node()));
    }

    private record Beginning(Candidate log, Set<Long> events) {}

    /** The beginnings of all files, by each of their events. */
    private static ListMultimap<Long, Beginning> beginnings(List<Candidate> logs) {
        ListMultimap<Long, Beginning> byEvent = ArrayListMultimap.create();
        for (Candidate log : logs) {
            for (LogFile file : eventFiles(log)) {
                Set<Long> events = new LinkedHashSet<>();
                NodeLogs.survey(file.path(), null, event -> !events.add(event) || events.size() < FIRST_EVENTS);
                var beginning = new Beginning(log, events);
                events.forEach(event -> byEvent.put(event, beginning));
            }
        }
        return byEvent;
    }

    /** Gathers a log's clues, and returns the logs that have a file which begins within it. */
    private Set<Candidate> survey(Candidate log, ListMultimap<Long, Beginning> beginnings) {
        Set<Long> seen = new HashSet<>();
        for (LogFile file : eventFiles(log)) {
            NodeLogs.survey(file.path(), clues, event -> {
                if (beginnings.containsKey(event)) {
                    seen.add(event);
                }
                return true;
            });
        }
        // One event in common can be chance, as when two nodes learn of a third in the same millisecond.
        return seen.stream()
                .flatMap(event -> beginnings.get(event).stream())
                .filter(beginning -> Sets.intersection(beginning.events(), seen).size()
                        >= Math.min(2, beginning.events().size()))
                .map(Beginning::log)
                .collect(Collectors.toSet());
    }

    private static List<LogFile> eventFiles(Candidate log) {
        return log.kind == LogKind.STATS
                ? List.of()
                : log.files.stream().filter(file -> file.origin() != null).toList();
    }
}
