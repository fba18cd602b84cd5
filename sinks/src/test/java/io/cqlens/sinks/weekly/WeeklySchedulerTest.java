package io.cqlens.sinks.weekly;

import static org.assertj.core.api.Assertions.assertThat;

import io.cqlens.report.fixture.Samples;
import io.cqlens.report.fixture.TestClock;
import io.cqlens.report.model.RevealCommands;
import io.cqlens.sinks.delivery.Claims;
import io.cqlens.sinks.delivery.NotificationSender;
import io.cqlens.sinks.elasticsearch.SearchStore;
import io.cqlens.sinks.fixture.Hook;
import io.cqlens.sinks.fixture.Mailboxes;
import io.cqlens.sinks.fixture.Stores;
import io.cqlens.sinks.fixture.ThreeWeeks;
import io.cqlens.sinks.live.LiveSettings;
import io.cqlens.sinks.stored.AnalysisStatus;
import io.cqlens.sinks.stored.StoredReports;
import jakarta.mail.MessagingException;
import jakarta.mail.internet.MimeMessage;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Every call of {@link #server} is a fresh instance, so each test also shows what a restart does. */
@Tag("slow")
class WeeklySchedulerTest {
    @RegisterExtension
    final Mailboxes mail = new Mailboxes();

    @AutoClose
    final Hook overview = new Hook();

    private final TestClock clock = new TestClock("2026-12-27T07:59+09:00[Asia/Tokyo]");

    @AutoClose
    final SearchStore claims = Stores.newStore(clock);

    @BeforeEach
    void installOnSundayAndWaitUntilJustBeforeTheFirstReport() {
        server().sendWhatIsDue();
        clock.advance(Duration.ofDays(1));
    }

    @Test
    void sendsEachWeekOnceAndCatchesUpAfterAnOutage() throws Exception {
        server().sendWhatIsDue();
        assertThat(mail.getReceivedMessages()).isEmpty();

        clock.advance(Duration.ofMinutes(1));
        CompletableFuture.allOf(
                        CompletableFuture.runAsync(server()::sendWhatIsDue),
                        CompletableFuture.runAsync(server()::sendWhatIsDue))
                .join();
        server().sendWhatIsDue();
        assertThat(weeksMailedTo("shop@example.org")).containsExactly("2026-W52");

        clock.advance(Duration.ofDays(22));
        server().sendWhatIsDue();
        server().sendWhatIsDue();
        assertThat(weeksMailedTo("shop@example.org")).containsExactly("2026-W52", "2026-W53", "2027-W01", "2027-W02");
        assertThat(overview.texts).hasSize(4);

        List<MimeMessage> notifications = mail.to("shop@example.org");
        assertThat(Mailboxes.parts(notifications.get(2)).get(1))
                .contains("shop.orders in prod (worse)", "shop.carts in prod (regressed)")
                .contains("Resolved: consistency-all on shop.stock", "Muted: full-table-scan on shop.countries")
                .doesNotContain("school", "<script");
        assertThat(notifications.get(3).getSubject()).endsWith("No data");
    }

    @Test
    void aFailedDeliveryStopsNoOtherAndIsTriedAgainAlone() throws MessagingException {
        overview.failNext(500, 500, 500);
        clock.advance(Duration.ofMinutes(1));
        server().sendWhatIsDue();
        assertThat(overview.texts).isEmpty();
        assertThat(weeksMailedTo("school@example.org")).containsExactly("2026-W52");

        clock.advance(Duration.ofMinutes(15));
        server().sendWhatIsDue();
        assertThat(overview.texts).singleElement().asString().startsWith("cqlens 2026-W52");
        assertThat(mail.getReceivedMessages()).hasSize(2);
    }

    @Test
    void takesOverTheWeekOfAServerThatDied() throws MessagingException {
        clock.advance(Duration.ofMinutes(1));
        assertThat(new Claims(claims.state(), clock).take("weekly/2026-W52", Duration.ofMinutes(30)))
                .isInstanceOf(Claims.Lease.class);
        server().sendWhatIsDue();
        assertThat(mail.getReceivedMessages()).isEmpty();

        clock.advance(Duration.ofMinutes(30));
        server().sendWhatIsDue();
        assertThat(weeksMailedTo("shop@example.org")).containsExactly("2026-W52");
    }

    @Test
    void waitsAnHourForABacklogAndThenSaysThatTheReportIsPartial() {
        clock.advance(Duration.ofMinutes(1));
        new AnalysisStatus(clock.millis(), true, false, Map.of(), null).saveTo(claims.state());
        WeeklyScheduler server = server(new StoredReports(claims, ThreeWeeks.OWNERSHIP, Samples.RULES, clock));
        server.sendWhatIsDue();
        assertThat(overview.texts).isEmpty();

        clock.advance(Duration.ofHours(1));
        server.sendWhatIsDue();
        assertThat(overview.texts).singleElement().asString().contains("the analysis is not finished");
    }

    private WeeklyScheduler server() {
        return server(ThreeWeeks.reports(ThreeWeeks.OWNERSHIP));
    }

    private WeeklyScheduler server(StoredReports reports) {
        return new WeeklyScheduler(
                new WeeklySettings(
                        clock.getZone(),
                        DayOfWeek.MONDAY,
                        LocalTime.of(8, 0),
                        overview.recipients(),
                        RevealCommands.ON_NODES),
                ThreeWeeks.OWNERSHIP.teams(),
                LiveSettings.DEFAULT,
                reports,
                claims.state(),
                new NotificationSender(mail.settings(), Duration.ofMillis(1), Map.of()),
                clock);
    }

    private List<String> weeksMailedTo(String address) throws MessagingException {
        List<String> weeks = new ArrayList<>();
        for (MimeMessage message : mail.to(address)) {
            weeks.add(message.getSubject().split(" ")[1]);
        }
        return weeks;
    }
}
