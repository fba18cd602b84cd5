package io.cqlens.ingest.discovery;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.Multimaps;
import io.cqlens.core.error.BadInputException;
import io.cqlens.core.event.LogKind;
import io.cqlens.ingest.log.LogFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Joins the logs of one kind that one node wrote. None is left out: the reader takes each record once. */
final class SameNode {
    /** How far records can be out of the order of their times. */
    private static final long DISORDER_MILLIS = 15_000;

    /** The first of a group gives it its path. */
    private static final Comparator<Candidate> PREFERENCE = Comparator.comparing((Candidate log) -> !log.binary())
            .thenComparing(log -> !String.valueOf(log.path.getFileName()).contains("audit"))
            .thenComparing(log -> String.valueOf(log.path.getFileName()).contains("debug"))
            .thenComparing(log -> log.node == null)
            .thenComparing(log -> log.path);

    private final List<Candidate> logs;
    private final Map<Candidate, List<Candidate>> groups = new HashMap<>();
    private final Map<LogFile, long[]> beginnings = new HashMap<>();
    private final List<String> notes;

    private SameNode(List<Candidate> candidates, List<String> notes) {
        logs = candidates.stream().sorted(PREFERENCE).toList();
        logs.forEach(log -> groups.put(log, new ArrayList<>(List.of(log))));
        this.notes = notes;
    }

    /** One log for each node and kind. */
    static List<Candidate> join(List<Candidate> candidates, List<String> notes) {
        var nodes = new SameNode(candidates, notes);
        nodes.joinCopies();
        nodes.joinBy(log -> log.node == null ? List.of() : List.of(log.node));
        nodes.joinBy(Candidate::hosts);
        nodes.joinBy(log -> List.of(Days.masked(log.path)));
        nodes.joinOverlappingWithoutHost();
        nodes.joinFqlBesideOneAuditLog();
        return nodes.result();
    }

    private List<Candidate> result() {
        return Multimaps.index(logs, this::leaderOf).asMap().values().stream()
                .map(List::copyOf)
                .map(parts -> Candidate.joined(nameOf(parts.get(0)), parts))
                .toList();
    }

    /** Logs with a file in common are one node's, even where the user has given them two names. */
    private void joinCopies() {
        ListMultimap<Long, Candidate> byId =
                MultimapBuilder.linkedHashKeys().arrayListValues(1).build();
        logs.forEach(log -> log.byId.keySet().forEach(id -> byId.put(id, log)));
        Multimaps.asMap(byId).forEach((id, holders) -> {
            Map<Long, List<Candidate>> byFirstRecord = new HashMap<>();
            for (Candidate log : holders.size() > 1 ? holders : List.<Candidate>of()) {
                long[] beginning = beginning(Objects.requireNonNull(log.byId.get(id)));
                List<Candidate> alike = byFirstRecord.computeIfAbsent(
                        beginning.length == 0 ? 0 : beginning[0], key -> new ArrayList<>());
                for (Candidate earlier : alike) {
                    if (!inOneGroup(earlier, log) && !contradict(earlier, log)) {
                        notes.add(log.name + " repeats some or all of " + earlier.name + "; each record counts once");
                        merge(earlier, log);
                    }
                }
                alike.add(log);
            }
        });
    }

    private void joinBy(Function<Candidate, List<String>> keys) {
        Map<String, Candidate> first = new HashMap<>();
        for (Candidate log : logs) {
            keys.apply(log).forEach(key -> join(first.computeIfAbsent(log.kind + key, absent -> log), log));
        }
    }

    /** ecAudit's text names no node, so only its records can tell that one file goes on where another begins. */
    private void joinOverlappingWithoutHost() {
        List<Candidate> unplaced = logs.stream()
                .filter(log -> log.kind == LogKind.AUDIT && log.hosts().isEmpty())
                .toList();
        for (Candidate log : unplaced) {
            Map<LogFile, List<Candidate>> beginIn = new LinkedHashMap<>();
            for (Candidate other : unplaced) {
                LogFile file = inOneGroup(log, other) ? null : log.fileAt(other.start() + DISORDER_MILLIS);
                if (file != null) {
                    beginIn.computeIfAbsent(file, key -> new ArrayList<>()).add(other);
                }
            }
            beginIn.forEach((file, others) -> joinThoseThatBeginIn(log, file, others));
        }
    }

    private void joinThoseThatBeginIn(Candidate log, LogFile file, List<Candidate> others) {
        Set<Long> unseen = new HashSet<>();
        others.forEach(other -> firstTwo(other).forEach(unseen::add));
        long latest = others.stream().mapToLong(Candidate::start).max().orElseThrow();
        long[] beyond = {0};
        file.scan((time, fingerprint) -> {
            unseen.remove(fingerprint);
            return time <= latest + DISORDER_MILLIS || ++beyond[0] < LogFile.BEGINNING;
        });
        for (Candidate other : others) {
            if (firstTwo(other).size() == 2 && firstTwo(other).stream().noneMatch(unseen::contains)) {
                join(log, other);
            }
        }
    }

    private List<Long> firstTwo(Candidate log) {
        return Arrays.stream(beginning(log.first())).distinct().limit(2).boxed().toList();
    }

    /** FQL names no node either. Folders of it that each lie beside a part of one node's audit log are that node's. */
    private void joinFqlBesideOneAuditLog() {
        Map<Candidate, Candidate> fqlOfGroup = new HashMap<>();
        for (Candidate audit : logs) {
            Candidate fql =
                    audit.kind == LogKind.AUDIT && groupOf(audit).size() > 1 ? nearest(audit, LogKind.FQL) : null;
            if (fql != null && audit.equals(nearest(fql, LogKind.AUDIT))) {
                join(fqlOfGroup.computeIfAbsent(leaderOf(audit), group -> fql), fql);
            }
        }
    }

    /** The log of a kind whose path has most in common with this one's, or null if several have as much. */
    private @Nullable Candidate nearest(Candidate log, LogKind kind) {
        return best(logs, other -> other.kind == kind ? 1 + sharedFolders(log.path, other.path) : 0);
    }

    /** The one that scores above zero and higher than any other, or null. */
    static <T> @Nullable T best(List<T> all, ToIntFunction<T> score) {
        T best = null;
        int most = 0;
        for (T each : all) {
            int points = score.applyAsInt(each);
            best = points > most ? each : points == most ? null : best;
            most = Math.max(most, points);
        }
        return best;
    }

    static int sharedFolders(Path one, Path other) {
        int shared = 0;
        while (shared < Math.min(one.getNameCount(), other.getNameCount())
                && one.getName(shared).equals(other.getName(shared))) {
            shared++;
        }
        return shared;
    }

    private void join(Candidate one, Candidate other) {
        String name = nameOf(one);
        String otherName = nameOf(other);
        if (inOneGroup(one, other) || (name != null && otherName != null && !name.equals(otherName))) {
            return;
        }
        if (!other.binary() || groupOf(one).stream().noneMatch(member -> contradict(member, other))) {
            merge(one, other);
        } else if (name != null && name.equals(otherName)) {
            throw new BadInputException(one.name + " and " + other.name + " hold different records for the same"
                    + " millisecond, so they cannot both be node " + name + "; give each its own NODE=PATH");
        }
    }

    /** Two nodes can begin a file in the same millisecond, which gives the two files one id. */
    private boolean contradict(Candidate one, Candidate other) {
        return other.byId.values().stream().anyMatch(file -> {
            LogFile twin = one.byId.get(file.id());
            int at = twin == null ? -1 : Arrays.mismatch(beginning(twin), beginning(file));
            return twin != null && at >= 0 && at < Math.min(beginning(twin).length, beginning(file).length);
        });
    }

    private void merge(Candidate one, Candidate other) {
        List<Candidate> group = groupOf(one);
        List<Candidate> moved = groupOf(other);
        group.addAll(moved);
        moved.forEach(member -> groups.put(member, group));
    }

    private @Nullable String nameOf(Candidate log) {
        return Candidate.givenNode(groupOf(log));
    }

    private boolean inOneGroup(Candidate one, Candidate other) {
        return leaderOf(one).equals(leaderOf(other));
    }

    /** The member that stands for a log's group. */
    private Candidate leaderOf(Candidate log) {
        return groupOf(log).get(0);
    }

    private List<Candidate> groupOf(Candidate log) {
        return Objects.requireNonNull(groups.get(log));
    }

    private long[] beginning(LogFile file) {
        return beginnings.computeIfAbsent(file, LogFile::beginning);
    }
}
