package io.cqlens.sinks.alert;

import io.cqlens.core.document.Callers;
import io.cqlens.core.document.ChangeWindow;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.QueryWindow;
import io.cqlens.core.summary.Merge;
import io.cqlens.core.text.Numbers;
import io.cqlens.report.format.ReportText;
import io.cqlens.report.format.ReportText.Fact;
import io.cqlens.report.model.Audience;
import io.cqlens.report.model.BusyKey;
import io.cqlens.report.model.Finding;
import io.cqlens.report.model.Phrases;
import io.cqlens.report.model.RevealCommands;
import io.cqlens.report.model.Selection;
import io.cqlens.sinks.delivery.Notification;
import io.cqlens.sinks.delivery.NotificationKind;
import io.cqlens.sinks.elasticsearch.SearchStore;
import io.cqlens.sinks.live.LiveSettings;
import java.net.URI;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Something to tell people once.
 *
 * @param audience whom it is worded for
 * @param key the hot key that it is about, if it is about one
 * @param change the change for the worse that it is about, if it is about one
 * @param notBefore up to this time it waits for the query and the callers, which another node's log may yet give
 */
record Alert(
        Episode episode,
        SeenFinding sighting,
        Audience audience,
        @Nullable BusyKey key,
        @Nullable ChangeWindow change,
        long notBefore) {
    private static final int SHOWN = 10;
    private static final int QUERIES_SHOWN = 3;
    private static final Set<String> FACTS_SHOWN = Set.of("seen", "time", "partition", "mute");

    FindingWindow hour() {
        return sighting.hour();
    }

    Finding finding() {
        return sighting.finding();
    }

    /** The same without what belongs to other teams. */
    Alert shownTo(Audience team) {
        var own = new SeenFinding(sighting.hours(), team.finding(finding()), sighting.heading());
        return new Alert(
                episode, own, team, key == null ? null : team.key(finding().cluster(), key), change, notBefore);
    }

    NotificationKind kind() {
        Symptom symptom = episode.topic().symptom();
        if (episode.end() != null) {
            return NotificationKind.RECOVERED;
        }
        return symptom != null
                ? symptom.kind
                : episode.start().returned() ? NotificationKind.RETURNED : NotificationKind.NEW;
    }

    boolean isRecovery() {
        return episode.end() != null;
    }

    String job() {
        return episode.job() + (isRecovery() ? "/end" : "");
    }

    /** One notification for many alerts, so that a bad deployment is one page and not a hundred. They have one audience, and all or none are recoveries. */
    static Notification notification(List<Alert> all, LiveSettings live, SearchStore store) {
        // A finding may reach a route just because it has begun to fail, and that is one piece of news.
        Set<String> suffering = all.stream()
                .filter(alert -> alert.change != null)
                .map(alert -> alert.finding().id())
                .collect(Collectors.toSet());
        List<Alert> alerts = all.stream()
                .filter(alert -> alert.change != null
                        || alert.key != null
                        || !suffering.contains(alert.finding().id()))
                .sorted(Comparator.comparing(Alert::kind)
                        .thenComparing(alert -> alert.finding().severity())
                        .thenComparing(alert -> alert.key == null)
                        .thenComparingLong(alert -> -alert.hour().time().totalMillis())
                        .thenComparingLong(alert -> -alert.finding().cost()))
                .toList();
        List<Notification.Item> items = alerts.stream()
                .limit(SHOWN)
                .map(alert -> Notification.Item.of(alert.entry(store), alert.news(), alert.isRecovery()))
                .toList();
        Alert first = alerts.get(0);
        Finding worst = first.finding();
        URI link = alerts.size() == 1
                ? first.link(live, "view", "findings", "cluster", worst.cluster(), "finding", worst.id())
                : first.link(live, "view", "findings");
        // A filter that was written for alerts looks for that word or a severity, so a recovery has neither.
        String lead =
                first.isRecovery() ? "cqlens recovered: " : "cqlens alert: " + Phrases.lower(worst.severity()) + " ";
        return new Notification(
                first.kind(),
                lead
                        + items.get(0).title()
                        + (alerts.size() > 1 ? " and " + Numbers.number(alerts.size() - 1) + " more" : ""),
                List.of(),
                items,
                alerts.size() > SHOWN
                        ? List.of("The live page has the other " + Numbers.number(alerts.size() - SHOWN) + ".")
                        : List.of(),
                link,
                null);
    }

    private @Nullable URI link(LiveSettings live, String... view) {
        return live.link(audience.team(), sighting.heading().generated(), view);
    }

    private String news() {
        Symptom symptom = episode.topic().symptom();
        if (symptom != null) {
            return isRecovery() ? symptom.ended : symptom.began;
        }
        return isRecovery() ? "has stopped" : episode.start().returned() ? "is back" : "";
    }

    private Notification.Entry entry(SearchStore store) {
        List<Fact> facts = new ArrayList<>();
        facts.add(new Fact(
                "began", minute(episode.start().began()) + (episode.start().exact() ? "" : ", or shortly before")));
        if (finding().requests() > 0) {
            facts.addAll(callers());
        }
        if (key != null) {
            // The finding's own words, times and callers are also about its other keys.
            facts.add(ReportText.partition(finding(), key, sighting.heading()));
        } else if (!isRecovery()) {
            facts.addAll(Selection.keep(
                    ReportText.of(finding(), sighting.heading()), fact -> FACTS_SHOWN.contains(fact.label())));
        }
        RevealCommands commands = sighting.heading().reveal();
        Set<String> roles = hour().callers().roles().keySet();
        return new Notification.Entry(
                finding(),
                message(),
                queries(store).stream()
                        .map(query -> audience.text(finding().cluster(), query, roles))
                        .toList(),
                facts,
                isRecovery() ? null : key == null ? commands.of(finding()) : commands.of(finding(), key));
    }

    private String message() {
        if (isRecovery()) {
            return "It was last seen at " + minute(episode.course().lastSeen())
                    + ", and the logs are still being read.";
        } else if (key != null) {
            return "Partition " + key.id() + " turned hot, at " + Phrases.rate(key.perSecond())
                    + (key.replicas().isEmpty()
                            ? ". Its replicas are not known without the ring."
                            : " on replicas " + String.join(", ", key.replicas()));
        }
        return change == null
                ? finding().message()
                : change.message() + ". " + finding().message();
    }

    private List<Fact> callers() {
        Callers own = key != null
                ? new Callers(key.roles(), key.clients())
                : change != null ? audience.callers(finding().cluster(), change.callers()) : Callers.NONE;
        boolean borrowed = own.roles().isEmpty();
        Map<String, Long> roles = borrowed ? finding().roles() : own.roles();
        // The finding's clients are those of all its roles.
        boolean sameRoles = roles.keySet().containsAll(finding().roles().keySet());
        Map<String, Long> clients =
                own.clients().isEmpty() && sameRoles ? finding().clients() : own.clients();
        boolean inferred = change == null ? finding().callersInferred() || (borrowed && key != null) : borrowed;
        String hedge = inferred && !roles.isEmpty() ? ReportText.MAY_BE_RESPONSIBLE : "";
        return List.of(new Fact("roles", names(roles) + hedge), new Fact("clients", names(clients)));
    }

    private static String names(Map<String, Long> requests) {
        return requests.isEmpty()
                ? "not known"
                : Phrases.some(Merge.busiest(requests, requests.size()).keySet());
    }

    /** A finding about a table or a key has no text of its own, but names the shapes behind it. */
    private List<String> queries(SearchStore store) {
        Onset onset = episode.start().onset();
        List<String> shapes = onset == null ? hour().shapes() : List.of(onset.shape());
        if (hour().query() != null || shapes.isEmpty()) {
            return Stream.ofNullable(hour().query()).toList();
        }
        long start = hour().window().start();
        return store.hoursOf(finding().cluster(), hour().table(), QueryWindow.class, start, start).stream()
                .filter(query -> shapes.contains(query.shape()))
                .sorted(Comparator.comparingLong(
                                (QueryWindow query) -> query.time().totalMillis())
                        .thenComparingLong(QueryWindow::executions)
                        .reversed())
                .map(QueryWindow::query)
                .distinct()
                .limit(QUERIES_SHOWN)
                .toList();
    }

    private String minute(long time) {
        return Phrases.minute(time, sighting.heading().zone());
    }
}
