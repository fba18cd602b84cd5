package io.cqlens.ingest.discovery;

import io.cqlens.core.event.LogKind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Names each log's node, which also pairs a node's FQL, audit log and probe. A name never depends on a temporary folder
 * or on the order of the arguments. It does depend on which other logs are given, so an agent remembers the names that
 * it has sent.
 */
final class Naming {
    private static final String UNNAMED = "local";
    private static final Pattern ADDRESS = Pattern.compile("\\d{1,3}(?:\\.\\d{1,3}){3}");
    private static final Pattern SUFFIX = Pattern.compile("(?:\\.(?:tar|gz|tgz|zip|log|txt|json|cq4))+$");
    private static final Pattern KIND = Pattern.compile("(?i)^(?:fql|audit|probe)[._-]|[._-](?:fql|audit|probe)$");

    private final @Nullable String ownNode;
    private final List<String> notes;
    private final Map<Candidate, String> names = new LinkedHashMap<>();

    /** @param ownNode the name for logs of a single node that the arguments do not name */
    Naming(@Nullable String ownNode, List<String> notes) {
        this.ownNode = ownNode;
        this.notes = notes;
    }

    /** The logs to read, with their nodes. */
    Map<Candidate, String> name(List<Candidate> logs) {
        List<Candidate> fql = Candidate.ofKind(LogKind.FQL, logs);
        List<Candidate> audit = Candidate.ofKind(LogKind.AUDIT, logs);
        List<Candidate> probes = Candidate.ofKind(LogKind.PROBE, logs);
        if (fql.size() <= 1 && audit.size() <= 1 && probes.size() <= 1) {
            List<Candidate> naming = !fql.isEmpty() ? fql : !audit.isEmpty() ? audit : probes;
            String byPath = loneName(naming.isEmpty() ? List.of() : parts(naming.get(0)));
            String node = Objects.requireNonNullElse(Candidate.givenNode(logs), byPath);
            logs.forEach(log -> names.put(log, Objects.requireNonNullElse(log.node, node)));
            return names;
        }
        nameByPath(fql);
        nameByPath(audit);
        pair(fql, audit, "FQL log");
        pairProbes(probes);
        return names;
    }

    /** Pairs each probe with one log of a node, and gives the node's other log the same name. */
    private void pairProbes(List<Candidate> probes) {
        Map<Candidate, String> before = new LinkedHashMap<>(names);
        Map<String, Candidate> byNode = new LinkedHashMap<>();
        // An audit log is the better partner, since it gives its node's address.
        before.forEach((log, name) -> byNode.merge(name, log, (one, other) -> one.kind == LogKind.AUDIT ? one : other));
        nameByPath(probes);
        pair(List.copyOf(byNode.values()), probes, "query log");
        before.forEach((log, name) -> names.put(log, Objects.requireNonNull(names.get(byNode.get(name)))));
    }

    boolean hasOwnNode() {
        return ownNode != null;
    }

    private String loneName(List<String> path) {
        if (ownNode != null) {
            return ownNode;
        }
        return path.stream()
                .filter(ADDRESS.asMatchPredicate())
                .reduce((outer, inner) -> inner)
                .orElse(UNNAMED);
    }

    private void nameByPath(List<Candidate> logs) {
        logs.stream().filter(log -> log.node != null).forEach(log -> names.put(log, Objects.requireNonNull(log.node)));
        List<Candidate> unnamed = logs.stream().filter(log -> log.node == null).toList();
        Set<String> taken = logs.stream()
                .map(log -> log.node)
                .filter(Objects::nonNull)
                .collect(Collectors.toCollection(HashSet::new));
        List<String> bases = byPaths(unnamed.stream().map(Naming::parts).toList());
        for (int i = 0; i < unnamed.size(); i++) {
            names.put(unnamed.get(i), unique(bases.get(i), taken));
        }
    }

    /** Names each path, given as its {@link #parts}, by what sets it apart from the others. */
    List<String> byPaths(List<List<String>> paths) {
        if (paths.size() == 1) {
            return List.of(loneName(paths.get(0)));
        }
        int shortest = paths.stream().mapToInt(List::size).min().orElse(0);
        int before = 0;
        while (before < shortest - 1 && agree(paths, before, false)) {
            before++;
        }
        int after = 0;
        while (before + after < shortest - 1 && agree(paths, after, true)) {
            after++;
        }
        List<String> differing = new ArrayList<>();
        for (List<String> path : paths) {
            differing.add(qualified(String.join("/", path.subList(before, path.size() - after))));
        }
        return differing;
    }

    /** Takes the name, with a number after it if it is taken already. */
    static String unique(String base, Set<String> taken) {
        String name = base;
        for (int n = 2; !taken.add(name); n++) {
            name = base + "-" + n;
        }
        return name;
    }

    /** Agents on different machines find the same folder names, and must not send under the same node's name. */
    private String qualified(String differing) {
        return ownNode == null || ADDRESS.matcher(differing).matches() ? differing : ownNode + "/" + differing;
    }

    /** Pairs the audit logs with the FQL logs, or the probes with either. Those that stay in doubt are left out. */
    private void pair(List<Candidate> partners, List<Candidate> logs, String partnerKind) {
        List<Candidate> freePartners = new ArrayList<>(partners);
        List<Candidate> freeLogs = new ArrayList<>(logs);
        pairWhere(freePartners, freeLogs, (one, other) -> Objects.equals(names.get(one), names.get(other)));
        pairWhere(
                freePartners,
                freeLogs,
                (one, other) -> other.host().equals(names.get(one))
                        || (!one.host().isEmpty() && one.host().equals(other.host())));
        pairWhere(
                freePartners,
                freeLogs,
                (one, other) ->
                        parts(other).contains(names.get(one)) || parts(one).contains(names.get(other)));
        for (Candidate log : freeLogs) {
            if (freePartners.stream().anyMatch(other -> other.node == null || log.node == null)) {
                names.remove(log);
                notes.add("Left out " + log.name + ": it cannot be told which " + partnerKind
                        + ", if any, is of the same node, and"
                        + " traffic must not count twice; name the nodes with NODE=PATH");
            }
        }
    }

    /** Pairs the logs that the test matches one to one. */
    private void pairWhere(List<Candidate> partners, List<Candidate> logs, BiPredicate<Candidate, Candidate> test) {
        BiPredicate<Candidate, Candidate> allowed = (one, other) ->
                (one.node == null || other.node == null || one.node.equals(other.node)) && test.test(one, other);
        for (Candidate log : List.copyOf(logs)) {
            List<Candidate> matches =
                    partners.stream().filter(other -> allowed.test(other, log)).toList();
            if (matches.size() == 1
                    && logs.stream()
                                    .filter(other -> allowed.test(matches.get(0), other))
                                    .count()
                            == 1) {
                Candidate partner = matches.get(0);
                boolean logNames = log.node != null
                        || (partner.node == null && parts(partner).contains(names.get(log)));
                String name = Objects.requireNonNull(names.get(logNames ? log : partner));
                names.put(log, name);
                names.put(partner, name);
                partners.remove(partner);
                logs.remove(log);
            }
        }
    }

    private static boolean agree(List<List<String>> paths, int index, boolean fromEnd) {
        return paths.stream()
                        .map(path -> path.get(fromEnd ? path.size() - 1 - index : index))
                        .distinct()
                        .count()
                == 1;
    }

    /** The path's elements, less what tells the kind of file: {@code n1} for {@code fql-n1.tar.gz}. */
    private static List<String> parts(Candidate log) {
        return parts(log.namingPath());
    }

    static List<String> parts(Path path) {
        List<String> parts = new ArrayList<>();
        path.forEach(part -> parts.add(
                KIND.matcher(SUFFIX.matcher(part.toString()).replaceFirst("")).replaceFirst("")));
        return parts;
    }
}
