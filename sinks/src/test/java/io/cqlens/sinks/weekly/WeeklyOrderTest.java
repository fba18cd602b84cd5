package io.cqlens.sinks.weekly;

import static io.cqlens.core.event.Consistency.ALL;
import static io.cqlens.core.event.Consistency.LOCAL_QUORUM;
import static org.assertj.core.api.Assertions.assertThat;

import io.cqlens.core.document.Document;
import io.cqlens.core.document.Window;
import io.cqlens.report.fixture.Samples;
import io.cqlens.report.fixture.Traffic;
import io.cqlens.report.model.Finding;
import io.cqlens.report.model.Report;
import io.cqlens.report.model.ReportBuilder;
import io.cqlens.report.ownership.Recipients;
import io.cqlens.sinks.delivery.Notification;
import io.cqlens.sinks.fixture.ThreeWeeks;
import io.cqlens.sinks.live.LiveSettings;
import io.cqlens.sinks.stored.Week;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What a team's letter leads with, and what it compares with. */
class WeeklyOrderTest {
    private static final Week FIRST = Week.parse("2027-W01");
    private static final String SCAN = "SELECT id FROM shop.orders WHERE state = 'open' ALLOW FILTERING";

    private final Map<String, Document> documents = new LinkedHashMap<>();

    @Test
    void aFirstWeekLeadsWithWhatGoesOnAndComparesWithNothing() {
        log(FIRST);
        WeeklyReport weekly = shop(FIRST);
        Notification letter = weekly.notification(LiveSettings.DEFAULT);

        assertThat(weekly.report().heading().compared()).isFalse();
        assertThat(letter.subject()).isEqualTo("cqlens 2027-W01 for shop - 1 finding: 1 high (and 1 fixed)");
        assertThat(letter.opening()).noneMatch(line -> line.contains("week before"));
        assertThat(letter.items())
                .extracting(Notification.Item::title)
                .containsExactly("consistency-all on shop.stock in prod");
        assertThat(letter.closing().get(0))
                .startsWith(
                        "Fixed: filtering-without-partition-key on shop.orders: not seen since 2027-01-04 12:19:00 UTC");
        assertThat(weekly.report().findings()).extracting(Finding::fixed).containsExactly(false, true);
    }

    @Test
    void aJobThatRunsEachMondayIsNotFixedEachTuesday() {
        log(FIRST);
        log(FIRST.plus(1));
        Notification letter = shop(FIRST.plus(1)).notification(LiveSettings.DEFAULT);

        assertThat(letter.opening()).contains("Against the week before: 2 ongoing.");
        assertThat(letter.items().get(0).title())
                .isEqualTo("filtering-without-partition-key on shop.orders in prod (ongoing)");
    }

    /** The scan runs on Monday alone, and the read at ALL every day. */
    private void log(Week week) {
        var traffic = new Traffic("prod");
        for (int day = 0; day < 7; day++) {
            long noon = week.period(ZoneOffset.UTC).from() + (24L * day + 12) * Window.MILLIS;
            for (int minute = 0; minute < 20; minute++) {
                traffic.send(noon + minute * 60_000L, ALL, "SELECT amount FROM shop.stock WHERE sku = " + minute);
                if (day == 0) {
                    traffic.send(noon + minute * 60_000L, LOCAL_QUORUM, SCAN);
                }
            }
            traffic.ship(noon + Window.MILLIS - 1).forEach(document -> documents.put(document.id(), document));
        }
    }

    private WeeklyReport shop(Week week) {
        Report report = new ReportBuilder(ThreeWeeks.OWNERSHIP, Samples.RULES)
                .compare(
                        week.toString(),
                        List.of(week.plus(-1).period(ZoneOffset.UTC), week.period(ZoneOffset.UTC)),
                        (period, detail, sink) -> documents.values().stream()
                                .filter(document ->
                                        period.holds(document.window().start()))
                                .forEach(sink));
        return WeeklyReport.of(report, ThreeWeeks.OWNERSHIP.teams(), Recipients.NONE)
                .get(1);
    }
}
