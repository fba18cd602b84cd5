package io.cqlens.ingest.discovery;

import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import io.cqlens.core.event.LogKind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToIntBiFunction;
import java.util.stream.Stream;

/**
 * Names the node of each {@code system.log}, {@code debug.log} and file of table statistics. They take the name of the
 * query logs that they belong with. None is left out, since they hold no traffic that could count twice.
 */
final class NodeFileNaming {
    private final Naming naming;
    private final Map<Candidate, String> names;
    private final Map<NodeFiles, String> nodes = new LinkedHashMap<>();

    /** @param names those of the query logs, to which the others are added */
    NodeFileNaming(Naming naming, Map<Candidate, String> names) {
        this.naming = naming;
        this.names = names;
    }

    /** Returns each group's name. */
    Map<NodeFiles, String> name(List<NodeFiles> groups) {
        // Statistics are often kept apart from the logs, so they come last and may join either kind.
        nameAmongOthers(
                groups.stream().filter(group -> !group.hasOnlyStatistics()).toList());
        List<NodeFiles> statistics = new ArrayList<>(
                groups.stream().filter(NodeFiles::hasOnlyStatistics).toList());
        if (naming.hasOwnNode() && Set.copyOf(names.values()).size() <= 1) {
            // On a node, several files are several runs of nodetool.
            NodeFiles.join(statistics, (one, other) -> true);
        }
        nameAmongOthers(statistics);
        return nodes;
    }

    private void nameAmongOthers(List<NodeFiles> groups) {
        ListMultimap<String, Candidate> known = LinkedListMultimap.create();
        names.forEach((log, name) -> known.put(name, log));
        boolean alone = groups.size() == 1 && known.keySet().size() == 1;
        Map<NodeFiles, String> byPath = new LinkedHashMap<>();
        List<NodeFiles> free = new ArrayList<>();
        for (NodeFiles group : groups) {
            String given = group.node();
            if (given == null) {
                free.add(group);
            } else {
                if (alone && names.keySet().stream().allMatch(log -> log.node == null)) {
                    names.replaceAll((log, name) -> given);
                    nodes.replaceAll((other, name) -> given);
                }
                known.removeAll(given);
                give(group, given);
            }
        }
        List<String> own = naming.byPaths(free.stream()
                .map(group -> Naming.parts(NodeFiles.home(group.logs.get(0))))
                .toList());
        for (int i = 0; i < free.size(); i++) {
            byPath.put(free.get(i), own.get(i));
        }
        pair(free, known, (group, name) -> sharesAFile(group, known.get(name)) ? 1 : 0);
        pair(
                free,
                known,
                (group, name) ->
                        mentions(group, name) || (groups.size() > 1 && name.equals(byPath.get(group))) ? 1 : 0);
        pair(
                free,
                known,
                (group, name) -> Collections.disjoint(group.clues.hosts(), hostsOf(name, known.get(name))) ? 0 : 1);
        int common = commonFolders(groups);
        pair(free, known, (group, name) -> alone ? 1 : nearness(group, known.get(name)) - common);
        Set<String> taken = new HashSet<>(names.values());
        free.forEach(group -> give(group, Naming.unique(Objects.requireNonNull(byPath.get(group)), taken)));
    }

    /** Pairs each group and known node that score above zero with each other, and higher than with any other. */
    private void pair(
            List<NodeFiles> free, ListMultimap<String, Candidate> known, ToIntBiFunction<NodeFiles, String> score) {
        List<NodeFiles> groups = List.copyOf(free);
        List<String> candidates = List.copyOf(known.keySet());
        Map<NodeFiles, String> pairs = new LinkedHashMap<>();
        for (NodeFiles group : groups) {
            String name = SameNode.best(candidates, each -> score.applyAsInt(group, each));
            if (name != null && group.equals(SameNode.best(groups, each -> score.applyAsInt(each, name)))) {
                pairs.put(group, name);
            }
        }
        pairs.forEach(this::give);
        free.removeAll(pairs.keySet());
        known.keySet().removeAll(pairs.values());
    }

    /** A node has one log of each kind, so several are read as one. */
    private void give(NodeFiles group, String name) {
        nodes.put(group, name);
        for (LogKind kind : LogKind.values()) {
            List<Candidate> parts = Candidate.ofKind(kind, group.logs);
            if (!parts.isEmpty()) {
                names.put(Candidate.joined(group.node(), parts), name);
            }
        }
    }

    private static boolean sharesAFile(NodeFiles group, List<Candidate> logs) {
        return group.logs.stream()
                .flatMap(log -> log.places.stream())
                .anyMatch(place -> logs.stream()
                        .flatMap(log -> log.places.stream())
                        .anyMatch(other -> !Collections.disjoint(place.files(), other.files())));
    }

    private static boolean mentions(NodeFiles group, String name) {
        return group.logs.stream()
                .anyMatch(log -> Naming.parts(NodeFiles.home(log)).contains(name));
    }

    private static Set<String> hostsOf(String name, List<Candidate> logs) {
        Set<String> hosts = new HashSet<>(Set.of(name));
        logs.forEach(log -> hosts.addAll(log.hosts()));
        return hosts;
    }

    private static int nearness(NodeFiles group, List<Candidate> logs) {
        return group.logs.stream()
                .flatMapToInt(own -> logs.stream().mapToInt(log -> SameNode.sharedFolders(own.path, log.path)))
                .max()
                .orElse(0);
    }

    /** How many folders lead to all of the logs, and so tell nothing. */
    private int commonFolders(List<NodeFiles> groups) {
        List<Path> paths = Stream.concat(
                        names.keySet().stream(), groups.stream().flatMap(group -> group.logs.stream()))
                .map(log -> log.path)
                .toList();
        return paths.stream()
                .mapToInt(path -> SameNode.sharedFolders(path, paths.get(0)))
                .min()
                .orElse(0);
    }
}
