package io.cqlens.sinks.alert;

import static io.cqlens.report.model.Axis.MINUTE;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.primitives.Longs;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.MinuteWindow.Query;
import io.cqlens.core.document.Window;
import io.cqlens.core.rules.ActiveRule;
import io.cqlens.core.rules.Rule;
import io.cqlens.core.rules.RuleBook;
import io.cqlens.core.rules.RuleTrait;
import io.cqlens.core.rules.all.Rules;
import io.cqlens.core.rules.table.TableRule;
import io.cqlens.report.model.Selection;
import io.cqlens.sinks.alert.Episode.End;
import io.cqlens.sinks.alert.Episode.Topic;
import io.cqlens.sinks.elasticsearch.SearchStore;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides when a problem is over. It would rather be late than wrong. */
final class Recoveries {
    private static final long SHORTEST_WAIT = 10 * MINUTE;

    /** Some rules judge an hour only when much of it has passed, so a whole hour must go by without the finding. */
    private static final long HOURLY_WAIT = 2 * Window.MILLIS;

    /** A rule may need this many requests in a new hour before it finds anything. */
    private static final int MISSED_REQUESTS = 100;

    /** A query that fails may not show as its finding for as long as it does. */
    private static final long LOOK_BACK = 24 * Window.MILLIS;

    private static final int PAUSES = 3;
    private static final int HEALTHY_MINUTES = 3;

    /** A problem that is over, with the last hour in which its finding was seen. */
    record Recovery(Episode episode, FindingWindow last) {}

    private final SearchStore store;
    private final Episodes episodes;
    private final Symptoms symptoms;
    private final RuleBook rules;

    /** When each episode that was found wanting is looked at again, by its job. */
    private final Map<String, Long> nextLook = new HashMap<>();

    Recoveries(SearchStore store, Episodes episodes, Symptoms symptoms, RuleBook rules) {
        this.store = store;
        this.episodes = episodes;
        this.symptoms = symptoms;
        this.rules = rules;
    }

    /** Ends the episodes that are over, and gives those that any instance has ended lately. */
    List<Recovery> find(long now, LogFlow logs) {
        nextLook.values().removeIf(time -> time <= now);
        List<Recovery> found = new ArrayList<>();
        for (Episode episode : episodes.current()) {
            long absence = now - episodes.lastSeen(episode);
            if (!episode.topic().key().isEmpty()
                    || !episode.course().frequent()
                    || absence < usualWait(episode)
                    || nextLook.containsKey(episode.job())) {
                continue;
            }
            Topic topic = episode.topic();
            // The store has the last word: sightings are recorded only now and then, and late ones not at all.
            List<FindingWindow> hours = Selection.keep(
                    store.hoursOf(
                            topic.cluster(),
                            topic.table(),
                            FindingWindow.class,
                            episode.course().lastSeen() - LOOK_BACK,
                            now),
                    hour -> !hour.retracted());
            FindingWindow last = hours.stream()
                    .filter(hour -> hour.finding().equals(topic.finding()))
                    .max(Comparator.comparingLong(FindingWindow::lastSeen))
                    .orElse(null);
            Episode judged = episode.end() != null
                    ? episode
                    : episodes.change(episode, stored -> judge(stored, last, hours, now, logs));
            if (last != null && judged.end() != null && judged.end().announced()) {
                found.add(new Recovery(judged, last));
            }
            nextLook.put(episode.job(), now + (judged.end() == null ? Math.max(MINUTE, absence / 10) : Window.MILLIS));
        }
        return found;
    }

    /** A problem that comes and goes, as with a nightly job, has not recovered each time that it rests. */
    private static long usualWait(Episode episode) {
        long longest = episode.topic().symptom() == null ? Episode.MEMORY.toMillis() : Window.MILLIS;
        return Longs.constrainToRange(PAUSES * episode.course().pause(), SHORTEST_WAIT, longest);
    }

    private Episode judge(
            Episode episode, @Nullable FindingWindow last, List<FindingWindow> ofTable, long now, LogFlow logs) {
        Rule rule = last == null ? null : rule(last);
        if (last == null || rule == null) {
            return new Episode(episode.topic(), episode.start(), episode.course(), new End(now, false));
        }
        Symptom symptom = episode.topic().symptom();
        long wait = usualWait(episode);
        long seen;
        boolean announced = true;
        if (symptom == null) {
            seen = ofTable.stream()
                    .filter(hour -> standsFor(hour, last))
                    .mapToLong(FindingWindow::lastSeen)
                    .max()
                    .orElseThrow();
            wait = Math.max(wait, waitFor(last, rule));
        } else {
            Onset onset = requireNonNull(episode.start().onset());
            NavigableMap<Long, Query> minutes = Maps.filterValues(
                    symptoms.minutes(
                            episode.topic(), onset.shape(), episode.course().lastSeen(), now),
                    minute -> symptom.basis(minute) > 0);
            NavigableMap<Long, Query> bad =
                    Maps.filterValues(minutes, minute -> symptom.figure(List.of(minute)) > onset.level());
            seen = bad.isEmpty() ? episode.course().lastSeen() : bad.lastKey();
            // A query that has stopped has not got better. If the finding has stopped, its own recovery says more.
            announced = minutes.tailMap(seen, false).size() >= HEALTHY_MINUTES
                    && last.lastSeen() > seen + HEALTHY_MINUTES * MINUTE;
        }
        boolean over = now - seen >= wait
                && logs.wouldShow(last, seen, Math.min(wait, Window.MILLIS))
                && (symptom != null || !symptoms.failedSince(last, now - SHORTEST_WAIT, now));
        return new Episode(
                episode.topic(), episode.start(), episode.course().seenAt(seen), over ? new End(now, announced) : null);
    }

    private static long waitFor(FindingWindow last, Rule rule) {
        boolean prompt = !(rule instanceof TableRule)
                || Stream.of(RuleTrait.MEASURES_HARM, RuleTrait.COUNTS_LOGGED_EVENTS, RuleTrait.ALERTS_FOR_EACH_KEY)
                        .anyMatch(trait -> Rules.has(last.rule(), trait));
        long gaps = last.count() + last.failed() - 1;
        return prompt && gaps > 0
                ? Math.min(HOURLY_WAIT, MISSED_REQUESTS * (last.lastSeen() - last.firstSeen()) / gaps)
                : HOURLY_WAIT;
    }

    /** Whether an hour shows the finding, or one that names its cause and so has taken its place. */
    private boolean standsFor(FindingWindow hour, FindingWindow finding) {
        return hour.finding().equals(finding.finding())
                || (rule(hour) instanceof TableRule other && other.replaces().contains(finding.rule()))
                || (Rules.has(finding.rule(), RuleTrait.MEASURES_HARM)
                        && Rules.has(hour.rule(), RuleTrait.NAMES_CAUSE)
                        && !Collections.disjoint(hour.shapes(), finding.shapes()));
    }

    /** Null if the rule has been turned off, which is no recovery. */
    private @Nullable Rule rule(FindingWindow hour) {
        return rules.rules(Rule.class, hour.window().cluster(), hour.table()).stream()
                .filter(active -> active.id().equals(hour.rule()))
                .map(ActiveRule::rule)
                .findFirst()
                .orElse(null);
    }
}
