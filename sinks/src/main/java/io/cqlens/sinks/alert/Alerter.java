package io.cqlens.sinks.alert;

import com.google.common.collect.Lists;
import io.cqlens.core.document.ChangeWindow;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.Window;
import io.cqlens.core.rules.RuleBook;
import io.cqlens.core.rules.RuleTrait;
import io.cqlens.core.rules.all.Rules;
import io.cqlens.core.schema.TableName;
import io.cqlens.report.model.BusyKey;
import io.cqlens.report.model.Finding;
import io.cqlens.report.model.Report;
import io.cqlens.report.model.ReportBuilder;
import io.cqlens.report.ownership.Destination;
import io.cqlens.report.ownership.Ownership;
import io.cqlens.sinks.alert.Episode.Course;
import io.cqlens.sinks.alert.Episode.Start;
import io.cqlens.sinks.alert.Episode.Topic;
import io.cqlens.sinks.delivery.NotificationSender;
import io.cqlens.sinks.delivery.PeriodicTask;
import io.cqlens.sinks.elasticsearch.DocumentType;
import io.cqlens.sinks.elasticsearch.SearchStore;
import io.cqlens.sinks.live.LiveSettings;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Watches the store for findings that appear, get worse, recover or return, and tells each destination of each once. */
public final class Alerter {
    private static final long MINUTE = 60_000;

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

    /** A finding's latest hour, as a report of that hour alone shows it. */
    private record Sighting(FindingWindow hour, Finding finding, Report.Heading heading) {}

    private final List<AlertRoute> routes;
    private final Ownership ownership;
    private final SearchStore store;
    private final Clock clock;
    private final ReportBuilder reports;
    private final Episodes episodes;
    private final Symptoms symptoms;
    private final Recoveries recoveries;
    private final AlertOutbox outbox;

    /** The findings that are fresh, by their id. */
    private final Map<String, Sighting> active = new LinkedHashMap<>();

    private long readSince;

    public Alerter(
            List<AlertRoute> routes,
            Ownership ownership,
            RuleBook rules,
            LiveSettings live,
            SearchStore store,
            NotificationSender sender,
            Clock clock) {
        this.routes = routes;
        this.ownership = ownership;
        this.store = store;
        this.clock = clock;
        reports = new ReportBuilder(ownership, rules).clock(clock);
        episodes = new Episodes(store.state());
        symptoms = new Symptoms(store);
        recoveries = new Recoveries(store, episodes, symptoms, rules);
        outbox = new AlertOutbox(live, store, sender, clock);
        readSince = clock.millis() - FRESH;
    }

    public PeriodicTask start() {
        return new PeriodicTask("alerts", Duration.ofSeconds(10), this::poll);
    }

    void poll() {
        long now = clock.millis();
        var logs = new LogFlow(store, now);
        episodes.refresh(now);
        List<ChangeWindow> changes = new ArrayList<>();
        store.updatedSince(readSince, Set.of(DocumentType.FINDING, DocumentType.CHANGE), document -> {
            if (document instanceof FindingWindow hour) {
                consider(hour, now, logs);
            } else if (document instanceof ChangeWindow change
                    && isFresh(change.at(), now)
                    && Symptom.of(change.kind()).isPresent()) {
                changes.add(change);
            }
        });
        changes.addAll(0, symptoms.bursts(now - FRESH, readSince));
        considerChanges(changes, now);
        readSince = now - OVERLAP;
        active.values().removeIf(sighting -> !isFresh(sighting.hour().lastSeen(), now));

        for (Sighting sighting : active.values()) {

            for (Symptom symptom : Symptom.values()) {
                episodes.of(Topic.of(sighting.hour()).of(symptom))
                        .flatMap(episode -> symptoms.relapse(sighting.hour(), episode, now))
                        .ifPresent(change -> considerSymptom(sighting, change, now));
            }
        }
        for (Recoveries.Recovery recovery : recoveries.find(now, logs)) {
            unlessMuted(recovery.last()).ifPresent(last -> owe(last, recovery.episode(), null, null, 0));
        }
        outbox.deliver(now);
    }

    private void consider(FindingWindow hour, long now, LogFlow logs) {
        if (hour.retracted()) {
            active.computeIfPresent(
                    hour.finding(), (id, last) -> last.hour().id().equals(hour.id()) ? null : last);
            outbox.withdraw(hour);
        } else if (isFresh(hour.lastSeen(), now)
                && routes.stream().anyMatch(route -> route.matches(hour, hour.severity()))) {
            unlessMuted(hour).ifPresent(sighting -> consider(sighting, now, logs));
        }
    }

    private Optional<Sighting> unlessMuted(FindingWindow hour) {
        Report report = reports.build(List.of(hour));
        return report.open().stream().findFirst().map(finding -> new Sighting(hour, finding, report.heading()));
    }

    private void consider(Sighting sighting, long now, LogFlow logs) {
        FindingWindow hour = sighting.hour();
        boolean frequent =
                sighting.finding().requests() >= FREQUENT && !Rules.has(hour.rule(), RuleTrait.OUTLASTS_SIGHTINGS);
        Episode episode = episodes.sight(
                Topic.of(hour),
                new Course(hour.lastSeen(), 0, 0, hour.severity(), frequent),
                last -> false,
                last -> startOf(hour, last, now));
        if (episode.end() != null || hour.lastSeen() < episode.start().began()) {
            return;
        }
        active.merge(
                hour.finding(),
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
                        || logs.hasAuditLog(hour.window().cluster()));
    }

    /** Of two changes that tell of the same onset, the later in the list gives the words. */
    private void considerChanges(List<ChangeWindow> changes, long now) {
        Map<List<Object>, Map<String, FindingWindow>> byTable = new HashMap<>();
        for (ChangeWindow change : changes) {
            String cluster = change.window().cluster();
            byTable
                    .computeIfAbsent(
                            List.of(cluster, change.table()), unread -> latestFindings(cluster, change.table(), now))
                    .values()
                    .stream()
                    .filter(hour -> hour.shapes().contains(change.shape()))
                    .flatMap(hour -> unlessMuted(hour).stream())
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

    private void considerSymptom(Sighting sighting, ChangeWindow change, long now) {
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

    /** A recovery goes to all who were told of the problem, so it is routed by the worst severity that the problem had. */
    private void owe(
            Sighting sighting, Episode episode, @Nullable BusyKey key, @Nullable ChangeWindow change, long notBefore) {
        var alert = new Alert(episode, sighting.hour(), sighting.finding(), sighting.heading(), key, change, notBefore);
        routes.stream()
                .filter(route -> alert.isRecovery()
                        ? route.recoveries()
                                && route.matches(alert.hour(), episode.course().worst())
                        : route.matches(alert.hour(), alert.hour().severity()))
                .flatMap(route -> destinations(route, alert.finding()))
                .forEach(destination -> outbox.add(destination, alert));
    }

    private static boolean isFresh(long seen, long now) {
        return Math.abs(now - seen) <= FRESH;
    }

    private Stream<Destination> destinations(AlertRoute route, Finding finding) {
        return Stream.concat(
                route.recipients().destinations().stream(),
                ownership.teams().stream()
                        .filter(team -> route.team() && team.name().equals(finding.team()))
                        .flatMap(team -> team.recipients().destinations().stream()));
    }
}
