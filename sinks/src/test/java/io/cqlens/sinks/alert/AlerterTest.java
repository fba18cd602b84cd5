package io.cqlens.sinks.alert;

import static io.cqlens.core.document.Severity.CRITICAL;
import static io.cqlens.core.document.Severity.HIGH;
import static io.cqlens.core.event.Consistency.ALL;
import static io.cqlens.core.event.Consistency.LOCAL_QUORUM;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import io.cqlens.core.document.Callers;
import io.cqlens.core.document.KeyShare;
import io.cqlens.core.document.Severity;
import io.cqlens.core.document.Window;
import io.cqlens.core.schema.TableName;
import io.cqlens.report.fixture.Samples;
import io.cqlens.report.fixture.TestClock;
import io.cqlens.report.fixture.Traffic;
import io.cqlens.report.model.RevealCommands;
import io.cqlens.report.ownership.Mute;
import io.cqlens.report.ownership.Ownership;
import io.cqlens.report.ownership.Recipients;
import io.cqlens.report.ownership.Team;
import io.cqlens.sinks.delivery.NotificationSender;
import io.cqlens.sinks.elasticsearch.SearchStore;
import io.cqlens.sinks.fixture.Hook;
import io.cqlens.sinks.fixture.Mailboxes;
import io.cqlens.sinks.fixture.Stores;
import io.cqlens.sinks.fixture.ThreeWeeks;
import io.cqlens.sinks.live.LiveSettings;
import jakarta.mail.internet.MimeMessage;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class AlerterTest {
    private static final String SCAN = "SELECT id FROM shop.orders WHERE state = 'open' ALLOW FILTERING";

    private static final Recipients DATABASE_TEAM = new Recipients(List.of("dba@example.org"), null);

    @RegisterExtension
    final Mailboxes mail = new Mailboxes();

    @AutoClose
    final Hook onCall = new Hook();

    private final TestClock clock = new TestClock("2027-01-05T10:50Z");

    @AutoClose
    final SearchStore store = Stores.newStore(clock);

    private Ownership ownership = ThreeWeeks.OWNERSHIP;

    private final Traffic traffic = new Traffic("prod");

    @Test
    void aHotKeyAlertsOnceAndADifferentKeyAgain() {
        AlertRoute route = toOnCall(HIGH, "hot-*", "*");
        Alerter alerter = alerter(route);
        hammer(101);
        CompletableFuture.allOf(
                        CompletableFuture.runAsync(alerter::poll), CompletableFuture.runAsync(alerter(route)::poll))
                .join();
        assertThat(onCall.texts)
                .singleElement()
                .asString()
                .contains(
                        "hot-partition on school.courses in prod",
                        "SELECT title FROM school.courses WHERE id = ?",
                        "began: 2027-01-05 10:50 UTC",
                        "roles: school_app")
                .containsPattern("turned hot, at 200/s on replicas (10\\.0\\.3\\.\\d,? ?){3}");

        clock.advance(Duration.ofMinutes(25));
        hammer(101);
        alerter.poll();
        alerter(route).poll();
        assertThat(onCall.texts)
                .as("the same key in the next hour, also after a restart")
                .hasSize(1);

        clock.advance(Duration.ofMinutes(10));
        hammer(202);
        alerter.poll();
        assertThat(onCall.texts).hasSize(2);
        assertThat(partition(1)).isNotEqualTo(partition(0));

        clock.advance(Duration.ofHours(7));
        hammer(101);
        alerter.poll();
        assertThat(onCall.texts).as("the first key, after it had cooled").hasSize(3);
        assertThat(partition(2)).isEqualTo(partition(0));
    }

    @Test
    void neitherAKeyThatHasCooledNorBookkeepingAlerts() {
        var hour = new Window("prod", Window.startOf(clock.millis()), 0);
        var web = new Callers(Map.of("web", 9L), Map.of());
        var hot = Samples.finding(
                hour,
                "hot-partition",
                HIGH,
                Samples.ORDERS,
                99,
                new KeyShare("cooled", 90, 99, 200, List.of(), hour.start(), hour.start() + 9, Callers.NONE, 0),
                new KeyShare("current", 9, 99, 200, List.of(), clock.millis() - 9, clock.millis(), web, 0));
        var history = Samples.finding(hour, "full-table-scan", HIGH, Samples.ORDERS, 1);
        Stores.save(
                store,
                List.of(
                        Samples.with(hot, "lastSeen", clock.millis()),
                        Samples.with(history, "lastSeen", clock.millis(), "library", "Flyway")));

        alerter(toOnCall(HIGH, "*", "*")).poll();

        assertThat(onCall.texts)
                .singleElement()
                .asString()
                .contains("Partition current", "sent by web")
                .doesNotContain("cooled", "full-table-scan", "shop_app");
    }

    @Test
    void routesBySeverityRuleClusterAndOwner() throws Exception {
        traffic.send(clock.millis(), LOCAL_QUORUM, SCAN);
        traffic.send(clock.millis(), ALL, "SELECT title FROM school.courses WHERE id = 1");
        traffic.send(clock.millis(), LOCAL_QUORUM, "SELECT count(*) FROM shop.countries");
        ship();
        alerter(
                        toOnCall(CRITICAL, "filtering-*", "prod"),
                        toOnCall(HIGH, "consistency-all", "staging"),
                        new AlertRoute(
                                HIGH,
                                List.of("consistency-*", "full-table-scan"),
                                List.of(),
                                true,
                                Recipients.NONE,
                                true))
                .poll();

        assertThat(onCall.texts)
                .singleElement()
                .asString()
                .contains("shop.orders")
                .doesNotContain("school");
        assertThat(mail.to("school@example.org").get(0).getSubject())
                .isEqualTo("cqlens alert: high consistency-all on school.courses in prod");
        assertThat(mail.to("shop@example.org")).as("its scan is muted").isEmpty();
    }

    @Test
    void replayingAnOldLogPagesNobody() {
        Alerter alerter = alerter(toOnCall(HIGH, "filtering-*", "*"));
        traffic.send(clock.millis() - Duration.ofMinutes(20).toMillis(), LOCAL_QUORUM, SCAN);
        ship();
        alerter.poll();
        assertThat(onCall.texts).isEmpty();

        traffic.send(clock.millis(), LOCAL_QUORUM, SCAN);
        ship();
        alerter.poll();
        assertThat(onCall.texts).hasSize(1);
    }

    @Test
    void keepsAnUndeliveredAlertAndHoldsUpNoOther() {
        Alerter alerter =
                alerter(new AlertRoute(HIGH, List.of("filtering-*"), List.of(), true, onCall.recipients(), true));
        onCall.failNext(500, 500, 500, 500, 500, 500);
        traffic.send(clock.millis(), LOCAL_QUORUM, SCAN);
        ship();
        for (int poll = 0; poll < 2; poll++) {
            alerter.poll();
            clock.advance(Duration.ofMinutes(20));
        }
        assertThat(onCall.texts).isEmpty();
        assertThat(mail.getReceivedMessages()).hasSize(1);

        alerter.poll();
        assertThat(onCall.texts).hasSize(1);
    }

    @Test
    void anAlertThatAwaitsARetrySurvivesARestartOfHours() {
        AlertRoute route = toOnCall(HIGH, "hot-*", "*");
        onCall.failNext(500, 500, 500);
        hammer(101);
        alerter(route).poll();
        assertThat(onCall.texts).isEmpty();
        assertThat(store.state().list("pending/")).singleElement().asString().doesNotContain(Hook.SECRET_PATH);

        clock.advance(Duration.ofHours(3));
        alerter(route).poll();
        alerter(route).poll();

        assertThat(onCall.texts)
                .singleElement()
                .asString()
                .contains("turned hot", "began: 2027-01-05 10:50 UTC", "cqlens reveal " + partition(0));
        assertThat(store.state().list("pending/")).isEmpty();
    }

    @Test
    void aWaitingAlertIsDroppedIfItsFindingIsMutedMeanwhile() {
        AlertRoute route = toOnCall(HIGH, "filtering-*", "*");
        onCall.failNext(500, 500, 500);
        traffic.send(clock.millis(), LOCAL_QUORUM, SCAN);
        ship();
        alerter(route).poll();
        assertThat(store.state().list("pending/")).hasSize(1);

        clock.advance(Duration.ofHours(1));
        ownership = new Ownership(
                List.of(),
                List.of(new Mute(
                        new Mute.RuleOnTables("filtering-without-partition-key", "*", "*"),
                        "known",
                        LocalDate.MAX,
                        null)));
        alerter(route).poll();

        assertThat(onCall.texts).isEmpty();
        assertThat(store.state().list("pending/")).isEmpty();
    }

    @Test
    void aSharedHostIsOneAlertForTheDatabaseTeam() throws Exception {
        ship();
        var route = new AlertRoute(CRITICAL, List.of("rack-*"), List.of(), true, Recipients.NONE, true);
        alerter(route).poll();
        clock.advance(Duration.ofHours(1));
        ship();
        alerter(route).poll();

        assertThat(mail.getReceivedMessages()).hasSize(1);
        MimeMessage alert = mail.to("dba@example.org").get(0);
        assertThat(alert.getSubject()).isEqualTo("cqlens alert: critical rack-physical-mismatch on cluster prod");
        assertThat(Mailboxes.parts(alert).get(0)).contains("keyspace billing", "keyspaces school, shop");
    }

    @Test
    void aTeamsAlertNamesNothingOfAnotherTeam() throws Exception {
        ownership = new Ownership(
                List.of(
                        ownership.teams().get(0),
                        new Team("school", List.of("school.*"), List.of("school_app"), List.of(), Recipients.NONE)),
                List.of());
        traffic.send(
                clock.millis(),
                ALL,
                "BEGIN BATCH UPDATE shop.stock SET amount = 1 WHERE sku = 1;"
                        + " UPDATE school.courses SET title = 'x' WHERE id = 1; APPLY BATCH",
                "school_app");
        ship();
        alerter(new AlertRoute(HIGH, List.of("consistency-all"), List.of(), true, onCall.recipients(), true))
                .poll();

        assertThat(onCall.texts.get(0)).contains("school.courses", "school_app");
        assertThat(Mailboxes.parts(mail.to("shop@example.org").get(0)))
                .allSatisfy(part -> assertThat(part)
                        .contains("UPDATE shop.stock", "(other teams)")
                        .doesNotContain("school"));
    }

    @Test
    void aBadDeploymentIsOneMessageThatNamesTheQueryAndCallerOfEachFindingShown() {
        var hour = new Window("prod", Window.startOf(clock.millis()), 0);
        Stores.save(
                store,
                IntStream.range(0, 12)
                        .mapToObj(n -> Samples.with(
                                Samples.finding(hour, "consistency-all", HIGH, new TableName("app", "t" + n), 99 - n),
                                "lastSeen",
                                clock.millis(),
                                "query",
                                "SELECT " + "column, ".repeat(500) + "id FROM app.t" + n))
                        .toList());

        alerter(toOnCall(HIGH, "*", "*")).poll();

        String text = Iterables.getOnlyElement(onCall.texts);
        assertThat(text).contains("and 11 more", "the other 2").hasSizeLessThan(16_383);
        for (int n = 0; n < 10; n++) {
            assertThat(text)
                    .contains("FROM app.t" + n + "\nbegan: 2027-01-05 10:00 UTC\nroles: app_app\nclients: 10.1.0.1\n");
        }
    }

    private void hammer(int course) {
        for (int i = 0; i < 1200; i++) {
            traffic.send(
                    clock.millis() + 5L * i, LOCAL_QUORUM, "SELECT title FROM school.courses WHERE id = " + course);
        }
        clock.advance(Duration.ofMinutes(1));
        ship();
    }

    private void ship() {
        Stores.save(store, traffic.ship(clock.millis()));
    }

    private String partition(int alert) {
        return onCall.texts.get(alert).replaceFirst("(?s).*Partition (\\w+) turned hot.*", "$1");
    }

    private AlertRoute toOnCall(Severity severity, String rules, String clusters) {
        return new AlertRoute(severity, List.of(rules), List.of(clusters), false, onCall.recipients(), true);
    }

    private Alerter alerter(AlertRoute... routes) {
        var sender = new NotificationSender(mail.settings(), Duration.ofMillis(1), Map.of());
        return new Alerter(
                new AlertRouter(List.of(routes), ownership, DATABASE_TEAM),
                RevealCommands.ON_NODES,
                Samples.RULES,
                LiveSettings.DEFAULT,
                store,
                sender,
                clock);
    }
}
