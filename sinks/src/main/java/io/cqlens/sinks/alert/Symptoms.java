package io.cqlens.sinks.alert;

import static io.cqlens.report.model.Axis.MINUTE;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import io.cqlens.core.document.Callers;
import io.cqlens.core.document.ChangeKind;
import io.cqlens.core.document.ChangeWindow;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.MinuteWindow;
import io.cqlens.core.document.MinuteWindow.Query;
import io.cqlens.core.document.Window;
import io.cqlens.core.schema.TableName;
import io.cqlens.core.text.Numbers;
import io.cqlens.report.model.Phrases;
import io.cqlens.sinks.alert.Episode.Topic;
import io.cqlens.sinks.elasticsearch.SearchStore;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * Reads from the minutes that a query fails or is slow, where the timeline of changes is silent for want of a quiet past to
 * compare with.
 */
final class Symptoms {
    private static final long BURST_FAILURES = 10;
    private static final double BURST_SHARE = 0.2;
    private static final double NOTABLE_SHARE = 0.05;
    private static final long RELAPSE_REQUESTS = 10;
    private static final double RELAPSE_FACTOR = 3;

    private final SearchStore store;

    Symptoms(SearchStore store) {
        this.store = store;
    }

    /**
     * The bursts that the minutes written lately show, each as a change at the minute in which it began. A finding's
     * own counts would not do: a request that timed out is in no full query log, and may break no rule in an audit log.
     */
    List<ChangeWindow> bursts(long from, long writtenSince) {
        Map<List<Object>, Supplier<Optional<ChangeWindow>>> latest = new LinkedHashMap<>();
        store.failingMinutes(
                from,
                BURST_FAILURES,
                writtenSince,
                minute -> minute.queries().stream()
                        .filter(query -> query.failed() >= BURST_FAILURES && share(query) >= BURST_SHARE)
                        .forEach(query -> latest.put(
                                List.of(minute.window().cluster(), minute.table(), query.shape()),
                                () -> burst(minute, query))));
        return latest.values().stream()
                .map(Supplier::get)
                .flatMap(Optional::stream)
                .toList();
    }

    private Optional<ChangeWindow> burst(MinuteWindow minute, Query worst) {
        long at = minute.minute();
        NavigableMap<Long, Query> before =
                minutes(minute.window().cluster(), minute.table(), List.of(worst.shape()), at - Window.MILLIS, at);
        while (before.containsKey(at - MINUTE) && share(requireNonNull(before.get(at - MINUTE))) >= NOTABLE_SHARE) {
            at -= MINUTE;
        }
        return share(worst) < 3 * Symptom.FAILING.figure(before.headMap(at).values())
                ? Optional.empty()
                : Optional.of(change(minute.window(), minute.table(), Symptom.FAILING, at, worst));
    }

    /** Whether a finding's queries have failed much since a time, which may be why the finding is no longer seen. */
    boolean failedSince(FindingWindow hour, long since, long now) {
        return minutes(hour.window().cluster(), hour.table(), hour.shapes(), since, now).values().stream()
                .anyMatch(minute -> share(minute) >= BURST_SHARE);
    }

    /** The timeline compares a minute with the worst of the hour before, so it misses a symptom that is soon back. */
    Optional<ChangeWindow> relapse(FindingWindow hour, Episode episode, long now) {
        Symptom symptom = episode.topic().symptom();
        Onset onset = episode.start().onset();
        if (episode.end() == null || symptom == null || onset == null) {
            return Optional.empty();
        }
        NavigableMap<Long, Query> bad = Maps.filterValues(
                minutes(episode.topic(), onset.shape(), episode.end().at() - MINUTE, now),
                minute -> symptom.basis(minute) >= RELAPSE_REQUESTS
                        && symptom.figure(List.of(minute)) > RELAPSE_FACTOR * onset.level());
        return bad.keySet().stream()
                .filter(at -> bad.containsKey(at + MINUTE))
                .findFirst()
                .map(at -> change(hour.window(), hour.table(), symptom, at, requireNonNull(bad.get(at + MINUTE))));
    }

    /** Names the roles that account for much of a minute's failures or time. */
    private static ChangeWindow change(Window hour, TableName table, Symptom symptom, long at, Query worst) {
        boolean failing = symptom == Symptom.FAILING;
        Map<String, Long> roles = Maps.transformValues(worst.roles(), load -> failing ? load.failed() : load.millis());
        long all = roles.values().stream().mapToLong(Long::longValue).sum();
        String message = failing
                ? Numbers.number(worst.failed()) + " of " + Numbers.count(symptom.basis(worst), "request")
                        + " failed in a minute"
                : "The mean time rose to "
                        + Phrases.millis(
                                Math.round(worst.time().meanMillis()),
                                worst.time().isMeasured());
        return new ChangeWindow(
                hour,
                table,
                failing ? ChangeKind.FAILURES : ChangeKind.LATENCY,
                at,
                worst.shape(),
                "",
                "",
                message,
                new Callers(Map.copyOf(Maps.filterValues(roles, part -> part > NOTABLE_SHARE * all)), Map.of()));
    }

    private static double share(Query minute) {
        return Symptom.FAILING.figure(List.of(minute));
    }

    /** The minutes of some shapes by their start. Where several ran, the one with the largest share of failures counts. */
    NavigableMap<Long, Query> minutes(String cluster, TableName table, List<String> shapes, long from, long to) {
        NavigableMap<Long, Query> minutes = new TreeMap<>();
        store.readMinutes(
                from,
                to,
                cluster,
                table,
                minute -> minute.queries().stream()
                        .filter(query -> shapes.contains(query.shape()))
                        .max(Comparator.comparingDouble(Symptoms::share))
                        .ifPresent(query -> minutes.put(minute.minute(), query)));
        return minutes;
    }

    NavigableMap<Long, Query> minutes(Topic topic, String shape, long from, long to) {
        return minutes(topic.cluster(), topic.table(), List.of(shape), from, to);
    }
}
