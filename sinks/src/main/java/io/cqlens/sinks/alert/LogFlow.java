package io.cqlens.sinks.alert;

import static io.cqlens.report.model.Axis.MINUTE;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.SourceWindow;
import io.cqlens.core.document.Window;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.rules.RuleTrait;
import io.cqlens.core.rules.all.Rules;
import io.cqlens.sinks.elasticsearch.DocumentType;
import io.cqlens.sinks.elasticsearch.SearchStore;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Which logs of the clusters are being read. It asks the store once for each cluster and hour, so it serves one pass. */
final class LogFlow {
    private static final long RECENT = 5 * MINUTE;

    /** Records that come after an outage are counted a little before the findings in them are. */
    private static final int FEWEST_MINUTES = 3;

    /** A large cluster always has a node down. */
    private static final double MOST_SILENT = 0.1;

    private final SearchStore store;
    private final long now;
    private final Map<Window, List<SourceWindow>> hours = new HashMap<>();

    LogFlow(SearchStore store, long now) {
        this.store = store;
        this.now = now;
    }

    /** Whether a log that names roles and clients, the probe or an audit log, has had records lately. */
    boolean namesCallers(String cluster) {
        return logs(cluster, now - RECENT, now).anyMatch(log -> log.kind().holdsCallers() && log.records() > 0);
    }

    /**
     * Whether the logs that were there to show a finding would have shown it lately. Silence is never health.
     *
     * @param last the finding's latest hour
     * @param seen when the problem was last seen
     * @param millis how far back the logs must have been flowing
     */
    boolean wouldShow(FindingWindow last, long seen, long millis) {
        String cluster = last.window().cluster();
        String sampled = last.sample() == null ? "" : last.sample().node();
        boolean logged = Rules.has(last.rule(), RuleTrait.COUNTS_LOGGED_EVENTS);
        if (logged && logs(cluster, now - RECENT, now).noneMatch(log -> isFollowedNodeLog(log, sampled))) {
            return false;
        }
        boolean witnessed = logged;
        for (LogKind kind : List.of(LogKind.FQL, LogKind.AUDIT, LogKind.PROBE)) {
            Set<String> witnesses =
                    minutesByNode(cluster, kind, seen - RECENT, seen).keySet();
            if (!witnesses.isEmpty()) {
                SetMultimap<String, Long> lately = minutesByNode(cluster, kind, now - millis, now);
                Set<String> silent = Sets.filter(
                        witnesses,
                        node -> lately.get(node).size() < FEWEST_MINUTES
                                || Collections.max(lately.get(node)) < now - RECENT);
                if (silent.contains(sampled)
                        || silent.size() > MOST_SILENT * witnesses.size()
                        || 2 * MINUTE * Set.copyOf(lately.values()).size() < millis) {
                    return false;
                }
                witnessed = true;
            }
        }
        return witnessed;
    }

    /** A healthy node logs nothing for hours, so it is enough that an agent follows the log and is not behind. */
    private boolean isFollowedNodeLog(SourceWindow log, String node) {
        return (log.kind() == LogKind.SYSTEM || log.kind() == LogKind.DEBUG)
                && log.node().equals(node)
                && Math.max(log.lastSeen(), log.heartbeat() - log.lagMillis()) >= now - RECENT;
    }

    /** The starts of the minutes that have records. */
    private SetMultimap<String, Long> minutesByNode(String cluster, LogKind kind, long from, long to) {
        SetMultimap<String, Long> minutes = HashMultimap.create();
        logs(cluster, from, to)
                .filter(log -> log.kind() == kind)
                .forEach(log -> BitSet.valueOf(new long[] {log.minutes()}).stream()
                        .mapToLong(minute -> log.window().start() + minute * MINUTE)
                        .filter(start -> start >= from && start <= to)
                        .forEach(start -> minutes.put(log.node(), start)));
        return minutes;
    }

    private Stream<SourceWindow> logs(String cluster, long from, long to) {
        return LongStream.iterate(Window.startOf(from), hour -> hour <= to, hour -> hour + Window.MILLIS)
                .mapToObj(hour -> hours.computeIfAbsent(new Window(cluster, hour, 0), this::read))
                .flatMap(List::stream);
    }

    private List<SourceWindow> read(Window hour) {
        List<SourceWindow> logs = new ArrayList<>();
        store.read(
                hour.start(),
                hour.start() + 1,
                List.of(hour.cluster()),
                Set.of(DocumentType.SOURCE),
                log -> logs.add((SourceWindow) log));
        return logs;
    }
}
