package io.cqlens.sinks.alert;

import static io.cqlens.report.model.Axis.MINUTE;

import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import io.cqlens.core.document.ChangeWindow;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.Window;
import io.cqlens.core.rules.RuleBook;
import io.cqlens.core.rules.RuleTrait;
import io.cqlens.core.rules.all.Rules;
import io.cqlens.core.rules.topology.TopologyRules;
import io.cqlens.core.schema.TableName;
import io.cqlens.report.model.Audience;
import io.cqlens.report.model.BusyKey;
import io.cqlens.report.model.Report;
import io.cqlens.report.model.ReportBuilder;
import io.cqlens.report.ownership.Faults;
import io.cqlens.sinks.alert.Episode.Course;
import io.cqlens.sinks.alert.Episode.Start;
import io.cqlens.sinks.alert.Episode.Topic;
import io.cqlens.sinks.delivery.NotificationSender;
import io.cqlens.sinks.elasticsearch.DocumentType;
import io.cqlens.sinks.elasticsearch.SearchStore;
import io.cqlens.sinks.live.LiveSettings;
import io.cqlens.sinks.stored.RunRecords;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Watches the store for findings that appear, get worse, recover or return, and tells each destination of each once. */
public final class Alerter {
    /** Older traffic is history: replaying a log must page nobody. */
    private static final long FRESH = 15 * MINUTE;

    /** A write shows in searches some time after the moment that it is stamped with. */
    private static final long OVERLAP = 2 * MINUTE;

    /** A replica's log can be read some 70 s before the coordinator's, which has the query and the caller. */
    private static final long HOLD = 90_000;

    /** With fewer requests in an hour, a finding's absence is no sign that it was fixed. */
    private static final long FREQUENT = 10;

    private static final long MANY_FAILURES = 5;
    private static final long LOOK_BACK = 24 * Window.MILLIS;

    /** An alert that no server has delivered for this long is no longer news. */
    private static final long LONGEST_WAIT = 24 * Window.MILLIS;

    private final AlertRouter router;
    private final String revealOnNodes;
    private final PendingAlerts pending;
    private final SearchStore store;
    private final Clock clock;
    private final ReportBuilder reports;
    private final Episodes episodes;
    private final Symptoms symptoms;
    private final Recoveries recoveries;
    private final AlertOutbox outbox;

    /** The findings that are fresh, by their id. */
    private final Map<String, SeenFinding> active = new LinkedHashMap<>();

    private long readSince;
    private long resumeAt;

    /** @param revealOnNodes the pattern of the command that reveals a key on a node */
    public Alerter(
            AlertRouter router,
            String revealOnNodes,
            RuleBook rules,
            LiveSettings live,
            SearchStore store,
            NotificationSender sender,
            Clock clock) {
        this.router = router;
        this.revealOnNodes = revealOnNodes;
        this.store = store;
        this.clock = clock;
        reports = new ReportBuilder(router.ownership(), rules).clock(clock);
        episodes = new Episodes(store.state());
        symptoms = new Symptoms(store);
        recoveries = new Recoveries(store, episodes, symptoms, rules);
        pending = new PendingAlerts(store.state());
        outbox = new AlertOutbox(live, store, sender, pending, clock);
        readSince = clock.millis() - FRESH;
    }

    /** Looks for news, and delivers what is owed. */
    public void poll() {
        long now = clock.millis();
        var logs = new LogFlow(store, now);
        episodes.refresh(now);
        if (now >= resumeAt) {
            reports.reveal(RunRecords.commands(store.state(), revealOnNodes));
            pending.read().forEach((job, alert) -> resume(job, alert, now));
            resumeAt = now + MINUTE;
        }
        List<ChangeWindow> changes = new ArrayList<>();
        ListMultimap<String, FindingWindow> parts = LinkedListMultimap.create();
        store.updatedSince(readSince, Set.of(DocumentType.FINDING, DocumentType.CHANGE), document -> {
            if (document instanceof FindingWindow hour && hour.retracted()) {
                withdraw(hour);
            } else if (document instanceof FindingWindow hour && isFresh(hour.lastSeen(), now) && router.wants(hour)) {
                parts.put(Faults.id(hour) + hour.window(), hour);
            } else if (document instanceof ChangeWindow change
                    && isFresh(change.at(), now)
                    && Symptom.of(change.kind()).isPresent()) {
                changes.add(change);
            }
        });
        Multimaps.asMap(parts)
                .values()
                .forEach(hours -> unlessMuted(hours).ifPresent(sighting -> consider(sighting, now, logs)));
        changes.addAll(0, symptoms.bursts(now - FRESH, readSince));
        considerChanges(changes, now);
        readSince = now - OVERLAP;
        active.values().removeIf(sighting -> !isFresh(sighting.hour().lastSeen(), now));

        for (SeenFinding sighting : active.values()) {
            for (Symptom symptom : Symptom.values()) {
                episodes.of(Topic.of(sighting.hour()).of(symptom))
                        .flatMap(episode -> symptoms.relapse(sighting.hour(), episode, now))
                        .ifPresent(change -> considerSymptom(sighting, change, now));
            }
        }
        for (Recoveries.Recovery recovery : recoveries.find(now, logs)) {
            unlessMuted(List.of(recovery.last())).ifPresent(last -> owe(last, recovery.episode(), null, null, 0));
        }
        outbox.deliver(now);
    }

    /** Takes up an alert that this server or another failed to deliver, unless it has been muted since. */
    private void resume(String job, PendingAlerts.Pending alert, long now) {
        if (!outbox.holds(job) && now - alert.since() < LONGEST_WAIT) {
            unlessMuted(alert.hours()).ifPresent(sighting -> {
                BusyKey key = sighting.finding().keys().stream()
                        .filter(one -> one.id().equals(alert.key()))
                        .findFirst()
                        .orElse(null);
                owe(sighting, alert.episode(), key, alert.change(), alert.notBefore());
            });
        }
        if (!outbox.holds(job)) {
            pending.forget(job);
        }
    }

    private void withdraw(FindingWindow hour) {
        active.computeIfPresent(Faults.id(hour), (id, last) -> last.hour().id().equals(hour.id()) ? null : last);
        outbox.withdraw(hour);
    }

    private Optional<SeenFinding> unlessMuted(List<FindingWindow> hours) {
        Report report = reports.build(hours);
        return report.open().stream()
                .findFirst()
                .map(finding -> new SeenFinding(List.copyOf(hours), finding, report.heading()));
    }

    private void consider(SeenFinding sighting, long now, LogFlow logs) {
        FindingWindow hour = sighting.hour();
        boolean frequent = sighting.finding().requests() >= FREQUENT
                && !Rules.has(hour.rule(), RuleTrait.OUTLASTS_SIGHTINGS)
                && !TopologyRules.includes(hour.rule());
        Episode episode = episodes.sight(
                Topic.of(hour),
                new Course(hour.lastSeen(), 0, 0, hour.severity(), frequent),
                last -> false,
                last -> startOf(hour, last, now));
        if (episode.end() != null || hour.lastSeen() < episode.start().began()) {
            return;
        }
        active.merge(
                sighting.finding().id(),
                sighting,
                (one, other) -> one.hour().lastSeen() > other.hour().lastSeen() ? one : other);
        long heldUntil = episode.start().noticed() + HOLD;
        long notBefore = now < heldUntil && awaitsNames(hour, logs) ? heldUntil : 0;
        if (!Rules.has(hour.rule(), RuleTrait.ALERTS_FOR_EACH_KEY)
                || hour.keys().isEmpty()) {
            owe(sighting, episode, null, null, notBefore);
            return;
        }
        for (BusyKey key : sighting.finding().keys()) {
            // A key may have cooled while another of its finding is still hot.
            long seen = key.lastSeen() == 0 ? hour.lastSeen() : key.lastSeen();
            Start whole = episode.start();
            if (isFresh(seen, now) && seen >= whole.began()) {
                Episode ofKey = episodes.sight(
                        Topic.of(hour).ofKey(key.id()),
                        new Course(seen, 0, 0, hour.severity(), false),
                        last -> whole.returned() && last.start().noticed() < whole.noticed(),
                        last -> new Start(
                                seen,
                                Math.max(key.firstSeen(), whole.began()),
                                whole.exact() || key.firstSeen() > whole.began(),
                                now,
                                whole.returned() && last.isPresent(),
                                false,
                                null));
                owe(sighting, ofKey, key, null, notBefore);
            }
        }
    }

    private Start startOf(FindingWindow hour, Optional<Episode> before, long now) {
        long earlierEnd = before.map(last -> last.course().lastSeen()).orElse(0L);
        boolean returned =
                before.map(Episode::end).filter(Episode.End::announced).isPresent();
        // An hour's first request belongs to the earlier episode if both lie in that hour.
        boolean exact = !returned || hour.firstSeen() > earlierEnd;
        long began = exact ? hour.firstSeen() : hour.lastSeen();
        if (exact && began - hour.window().start() < FRESH) {
            for (FindingWindow earlier : Lists.reverse(store.hoursOf(
                    hour.window().cluster(),
                    hour.table(),
                    FindingWindow.class,
                    began - LOOK_BACK,
                    began - Window.MILLIS))) {
                if (earlier.finding().equals(hour.finding())
                        && !earlier.retracted()
                        && earlier.firstSeen() > earlierEnd
                        && began - earlier.lastSeen() < FRESH) {
                    began = Math.min(began, earlier.firstSeen());
                }
            }
        }
        return new Start(hour.lastSeen(), began, exact, now, returned, exact && hour.failed() >= MANY_FAILURES, null);
    }

    private static boolean awaitsNames(FindingWindow hour, LogFlow logs) {
        return hour.count() + hour.failed() > 0
                && hour.callers().roles().isEmpty()
                && (Rules.has(hour.rule(), RuleTrait.COUNTS_LOGGED_EVENTS)
                        || logs.namesCallers(hour.window().cluster()));
    }

    /** Of two changes that tell of the same onset, the later in the list gives the words. */
    private void considerChanges(List<ChangeWindow> changes, long now) {
        Map<List<Object>, Map<String, FindingWindow>> byTable = new HashMap<>();
        for (ChangeWindow change : changes) {
            String cluster = change.window().cluster();
            Map<String, FindingWindow> latest = byTable.computeIfAbsent(
                    List.of(cluster, change.table()), unread -> latestFindings(cluster, change.table(), now));
            latest.values().stream()
                    .filter(hour -> hour.shapes().contains(change.shape()) && !TopologyRules.includes(hour.rule()))
                    .flatMap(hour -> unlessMuted(List.of(hour)).stream())
                    .forEach(sighting -> considerSymptom(sighting, change, now));
        }
    }

    /** A finding need not be fresh for its query's failures to be news. */
    private Map<String, FindingWindow> latestFindings(String cluster, TableName table, long now) {
        return store.hoursOf(cluster, table, FindingWindow.class, now - LOOK_BACK, now).stream()
                .filter(hour -> !hour.retracted())
                .collect(Collectors.toMap(
                        FindingWindow::finding, hour -> hour, (earlier, later) -> later, TreeMap::new));
    }

    private void considerSymptom(SeenFinding sighting, ChangeWindow change, long now) {
        Symptom symptom = Symptom.of(change.kind()).orElseThrow();
        Topic whole = Topic.of(sighting.hour());
        Start finding = episodes.of(whole)
                .filter(episode -> episode.end() == null)
                .map(Episode::start)
                .orElse(null);
        if (finding == null) {
            return;
        }
        boolean fromTheFirst =
                change.at() <= finding.began() + MINUTE && (symptom == Symptom.SLOWER || finding.failing());
        boolean news = !fromTheFirst && isFresh(change.at(), now);
        Episode episode = episodes.sight(
                whole.of(symptom),
                new Course(change.at(), 0, 0, sighting.hour().severity(), true),
                last -> news && !isAnnounced(last) && change.at() > last.start().began(),
                last -> {
                    double level = symptom.healthyUpTo(
                            symptoms.minutes(whole, change.shape(), change.at() - Window.MILLIS, change.at())
                                    .values());
                    return new Start(
                            change.at(), change.at(), true, now, false, false, new Onset(change.shape(), level, news));
                });
        if (episode.end() == null
                && isAnnounced(episode)
                && Math.abs(change.at() - episode.start().began()) <= MINUTE) {
            owe(sighting, episode, null, change, 0);
        }
    }

    private static boolean isAnnounced(Episode episode) {
        Onset onset = episode.start().onset();
        return onset != null && onset.announced();
    }

    private void owe(
            SeenFinding sighting,
            Episode episode,
            @Nullable BusyKey key,
            @Nullable ChangeWindow change,
            long notBefore) {
        router.route(new Alert(episode, sighting, new Audience(null, router.ownership()), key, change, notBefore))
                .forEach(outbox::add);
    }

    private static boolean isFresh(long seen, long now) {
        return Math.abs(now - seen) <= FRESH;
    }
}
