package io.cqlens.sinks.alert;

import static io.cqlens.sinks.fixture.RunningCluster.AUDIT;
import static io.cqlens.sinks.fixture.RunningCluster.REPLICA;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.Severity;
import io.cqlens.core.event.Consistency;
import io.cqlens.core.event.Source;
import io.cqlens.report.fixture.Samples;
import io.cqlens.report.fixture.TestClock;
import io.cqlens.report.model.RevealCommands;
import io.cqlens.report.ownership.Ownership;
import io.cqlens.report.ownership.Recipients;
import io.cqlens.sinks.delivery.NotificationSender;
import io.cqlens.sinks.elasticsearch.SearchStore;
import io.cqlens.sinks.fixture.Hook;
import io.cqlens.sinks.fixture.Mailboxes;
import io.cqlens.sinks.fixture.RunningCluster;
import io.cqlens.sinks.fixture.Stores;
import io.cqlens.sinks.live.LiveSettings;
import jakarta.mail.internet.MimeMessage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.LongConsumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Two servers watch one store while seeded traffic flows. Minutes count from 14:00 in Tokyo. */
@Tag("slow")
class IncidentAlertsTest {
    private static final String STOCK = "SELECT amount FROM shop.stock WHERE sku = ";
    private static final String INBOX = "SELECT body FROM shop.inbox WHERE owner = ? LIMIT ?";

    @RegisterExtension
    final Mailboxes mail = new Mailboxes();

    @AutoClose
    final Hook chat = new Hook();

    @AutoClose
    final Hook pager = new Hook();

    private final TestClock clock = new TestClock("2027-01-05T14:00+09:00[Asia/Tokyo]");

    @AutoClose
    final SearchStore store = Stores.newStore(clock);

    private final RunningCluster cluster = new RunningCluster();
    private final Random random = new Random(12);
    private final List<Alerter> servers = new ArrayList<>();

    @BeforeEach
    void restart() {
        servers.clear();
        var sender = new NotificationSender(mail.settings(), Duration.ofMillis(1), Map.of());
        var people =
                new Recipients(List.of("dba@example.org"), chat.recipients().webhook());
        var routes = List.of(
                new AlertRoute(Severity.MEDIUM, List.of(), List.of(), false, people, true),
                new AlertRoute(Severity.MEDIUM, List.of(), List.of(), false, pager.recipients(), false));
        for (int server = 0; server < 2; server++) {
            servers.add(new Alerter(
                    new AlertRouter(routes, Ownership.NONE, Recipients.NONE),
                    RevealCommands.ON_NODES,
                    Samples.RULES,
                    LiveSettings.DEFAULT,
                    store,
                    sender,
                    clock));
        }
    }

    @Test
    void aKnownFindingFailsRecoversIsFixedAndComesBack() throws Exception {
        run(6, this::healthyReadAtAll);
        run(2, time -> readAtAll(time, 3, true));
        assertThat(chat.kinds).containsExactly("new", "failing");
        assertLastNames(
                "on shop.stock in prod has started to fail",
                STOCK + "?",
                "2027-01-05 14:06 Asia/Tokyo",
                "stock_app",
                "10.8.0.9");

        restart();
        run(4, time -> readAtAll(time, 3, true));
        run(12, this::healthyReadAtAll);
        assertLastNames("no longer fails", STOCK + "?", "14:06", "stock_app");

        run(6, time -> {});
        restart();
        run(6, time -> {});
        assertLastNames(
                "cqlens recovered: consistency-all on shop.stock in prod has stopped",
                "last seen at 2027-01-05 14:23",
                "stock_app");
        assertThat(chat.texts.get(3)).doesNotContain("alert", "high", "medium", "fix:");

        run(2, this::healthyReadAtAll);
        assertLastNames("is back", STOCK + "?", "stock_app");
        assertThat(chat.kinds).containsExactly("new", "failing", "recovered", "recovered", "returned");
        assertThat(pager.kinds).containsExactly("new", "failing", "returned");
    }

    @Test
    void aBurstOfFailuresNeedsNoQuietPast() {
        run(1, this::healthyReadAtAll);
        for (int read = 0; read < 500; read++) {
            readAtAll(clock.millis() + read, 3, true);
        }
        run(2, time -> {});

        assertThat(chat.kinds).containsExactly("new", "failing");
        assertThat(chat.texts.get(1))
                .contains("500 of 500 requests failed", "began: 2027-01-05 14:01", "roles: stock_app");
    }

    @Test
    void timeoutsThatHideAFindingAreItsFailuresAndNoRecovery() {
        run(2, this::healthyReadAtAll);
        run(6, time -> {});
        run(16, time -> cluster.request(time, "batch_job", null, STOCK + random.nextInt(100_000), 0, true));

        assertThat(chat.kinds).containsExactly("new", "failing");
        assertThat(chat.texts.get(1))
                .contains("consistency-all", "began: 2027-01-05 14:08", "roles: batch_job")
                .doesNotContain("roles: stock_app");
    }

    @Test
    void aFindingThatFailsFromTheFirstIsOneAlert() {
        run(6, time -> readAtAll(time, 3, true));

        assertThat(chat.kinds).containsExactly("new");
    }

    @Test
    void aKnownFindingSlowsDownAndSoonDoesSoAgain() throws Exception {
        run(6, this::healthyReadAtAll);
        run(2, time -> readAtAll(time, 400, false));
        assertLastNames("has slowed down", "rose to 400 ms", STOCK + "?", "14:06", "stock_app");

        run(12, this::healthyReadAtAll);
        run(4, time -> readAtAll(time, 400, false));

        assertThat(chat.kinds).containsExactly("new", "slower", "recovered", "slower");
        assertLastNames("14:20", "stock_app");
    }

    @Test
    void silenceIsNoRecovery() {
        run(2, this::healthyReadAtAll);
        for (int wait = 0; wait < 4; wait++) {
            pass(Duration.ofMinutes(10), AUDIT, REPLICA);
        }
        assertThat(chat.kinds).as("the agent lives, and the log has stopped").containsExactly("new");

        run(12, time -> {});
        assertThat(chat.kinds).containsExactly("new", "recovered");
    }

    @Test
    void steadyTrafficWithItsUsualFailuresAndSlowReadsAlertsOnce() {
        for (int stretch = 0; stretch < 3; stretch++) {
            run(
                    26,
                    time -> readAtAll(
                            time, random.nextInt(100) == 0 ? 300 : 2 + random.nextInt(6), random.nextInt(50) == 0));
            restart();
        }

        assertThat(chat.kinds).containsExactly("new");
    }

    @Test
    void aJobThatComesAndGoesStopsBeingNews() {
        for (int job = 0; job < 4; job++) {
            run(2, this::healthyReadAtAll);
            run(14, time -> {});
        }

        assertThat(chat.kinds).containsExactly("new", "recovered", "returned");
    }

    @Test
    void aReplayedIncidentAlertsNobody() {
        for (int second = 0; second < 600; second++) {
            readAtAll(clock.millis() + 1_000L * second, 3, second > 360);
        }
        pass(Duration.ofMinutes(30), AUDIT);
        run(2, time -> {});

        assertThat(chat.texts).isEmpty();
    }

    @Test
    void anUpgradeRepeatsNoAlert() {
        healthyReadAtAll(clock.millis());
        String finding = cluster.ship(clock.millis(), AUDIT).stream()
                .filter(FindingWindow.class::isInstance)
                .findFirst()
                .orElseThrow()
                .subject();
        store.state().create("alert/v1/" + finding, "5 " + (clock.millis() - 3_600_000));
        store.state()
                .create(
                        "alert/v1/" + finding + "/5/"
                                + chat.recipients().destinations().get(0).id(),
                        "v1 finished");

        run(2, this::healthyReadAtAll);

        assertThat(chat.texts).isEmpty();
        assertThat(pager.kinds).containsExactly("new");
    }

    @Test
    void aReplicasWarningWaitsForTheCoordinatorsLog() throws Exception {
        clock.advance(Duration.ofMinutes(5));
        for (int second = 0; second < 20; second++) {
            long time = clock.millis() + 1_000L * second;
            cluster.request(
                    time,
                    "mail_app",
                    Consistency.ONE,
                    "SELECT body FROM shop.inbox WHERE owner = 7 LIMIT 10",
                    3_000,
                    false);
            cluster.tombstones(time + 900);
        }
        pass(Duration.ofSeconds(20), REPLICA);
        pass(Duration.ofSeconds(60), REPLICA);
        assertThat(chat.texts).isEmpty();

        pass(Duration.ofSeconds(10), AUDIT);

        assertThat(chat.kinds).containsExactly("new");
        assertLastNames(
                "tombstone-heavy-read on shop.inbox", INBOX, "mail_app", "10.8.0.8", "2027-01-05 14:05 Asia/Tokyo");
    }

    @Test
    void withNoQueryLogAWarningIsSentAnywayAndRecoversOnlyWhileTheLogIsFollowed() {
        for (int second = 0; second < 20; second++) {
            cluster.tombstones(clock.millis() + 1_000L * second);
        }
        pass(Duration.ofSeconds(20), REPLICA);
        pass(Duration.ofSeconds(90));
        assertThat(chat.texts)
                .singleElement()
                .asString()
                .contains("90,000 tombstones on node db2", "began: 2027-01-05 14:00", "roles: not known");

        pass(Duration.ofMinutes(20));
        assertThat(chat.texts).hasSize(1);
        pass(Duration.ofMinutes(5), REPLICA);
        assertThat(chat.kinds).containsExactly("new", "recovered");
    }

    private void healthyReadAtAll(long time) {
        readAtAll(time, 2 + random.nextInt(4), false);
    }

    private void readAtAll(long time, int millis, boolean failed) {
        cluster.request(time, "stock_app", Consistency.ALL, STOCK + random.nextInt(100_000), millis, failed);
    }

    /** Each second has a harmless read and whatever the test adds. The logs are shipped every two minutes. */
    private void run(int minutes, LongConsumer second) {
        for (int left = minutes; left > 0; left -= 2) {
            Duration step = Duration.ofMinutes(Math.min(left, 2));
            for (long time = clock.millis() + 500; time < clock.millis() + step.toMillis(); time += 1_000) {
                cluster.request(
                        time,
                        "web",
                        Consistency.ONE,
                        "SELECT items FROM shop.carts WHERE id = " + random.nextInt(100_000),
                        2,
                        false);
                second.accept(time);
            }
            pass(step, AUDIT, REPLICA);
        }
    }

    private void pass(Duration time, Source... shipped) {
        clock.advance(time);
        Stores.save(store, cluster.ship(clock.millis(), shipped));
        servers.parallelStream().forEach(Alerter::poll);
    }

    /** The last message says all this in chat, in plain mail and in HTML mail. */
    private void assertLastNames(String... words) throws Exception {
        MimeMessage letter = Iterables.getLast(mail.to("dba@example.org"));
        List<String> parts = Mailboxes.parts(letter);
        assertThat(List.of(
                        Iterables.getLast(chat.texts),
                        letter.getSubject() + parts.get(0),
                        parts.get(1).replace("&#x3D;", "=")))
                .allSatisfy(text -> assertThat(text).contains(words));
    }
}
