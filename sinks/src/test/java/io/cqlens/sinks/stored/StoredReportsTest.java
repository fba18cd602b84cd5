package io.cqlens.sinks.stored;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cqlens.core.event.LogKind;
import io.cqlens.report.fixture.Incident;
import io.cqlens.report.fixture.Samples;
import io.cqlens.report.fixture.TestClock;
import io.cqlens.report.fixture.ThreeRacks;
import io.cqlens.report.model.Caveat;
import io.cqlens.report.model.Finding;
import io.cqlens.report.model.Lifecycle;
import io.cqlens.report.model.Period;
import io.cqlens.report.model.Phrases;
import io.cqlens.report.model.Report;
import io.cqlens.report.ownership.Ownership;
import io.cqlens.report.ownership.Recipients;
import io.cqlens.sinks.elasticsearch.SearchStore;
import io.cqlens.sinks.fixture.Fleet;
import io.cqlens.sinks.fixture.Stores;
import io.cqlens.sinks.fixture.ThreeWeeks;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class StoredReportsTest {
    private final StoredReports reports = ThreeWeeks.reports(ThreeWeeks.OWNERSHIP);

    @Test
    void threeWeeksAcrossTheNewYearShowEveryState() {
        assertThat(reports.week(Week.parse("2026-W52")).findings())
                .isNotEmpty()
                .allMatch(finding -> finding.change() == null);
        assertThat(tableFindings(reports.week(Week.parse("2026-W53")), Lifecycle.RESOLVED))
                .containsExactly("consistency-any shop.carts");

        Report third = reports.week(Week.parse("2027-W01"));
        assertThat(tableFindings(third, Lifecycle.NEW)).contains("full-table-scan billing.invoices");
        assertThat(third.fixed()).extracting(Finding::rule).contains("hot-partition");
        assertThat(tableFindings(third, Lifecycle.ONGOING)).contains("consistency-all school.grades");
        assertThat(tableFindings(third, Lifecycle.WORSE))
                .containsExactly("filtering-without-partition-key shop.orders");
        assertThat(tableFindings(third, Lifecycle.RESOLVED)).containsExactly("consistency-all shop.stock");
        assertThat(tableFindings(third, Lifecycle.REGRESSED)).containsExactly("consistency-any shop.carts");
        assertThat(tableFindings(third, Lifecycle.NO_DATA)).containsExactly("consistency-all billing.invoices");
        assertThat(third.muted()).extracting(Finding::subject).containsExactly("shop.countries");
        assertThat(third.caveats())
                .anyMatch(caveat ->
                        caveat.cluster().equals("staging") && caveat.text().contains("silent"));

        Finding worse = third.inState(Lifecycle.WORSE).get(0);
        assertThat(worse.count()).isEqualTo(7 * 12);
        assertThat(worse.change().previousCount()).isEqualTo(7 * 3);
        assertThat(worse.roles()).containsOnlyKeys("shop_app");
    }

    @Test
    void aChangeOfOwnerCoversPastFindings() {
        Week past = Week.parse("2026-W52");
        var changed = new Ownership(List.of(Samples.team("stores", "shop.stock", Recipients.NONE)), List.of());
        assertThat(reports.week(past).forTeam("shop").findings())
                .extracting(Finding::subject)
                .contains("shop.stock");
        assertThat(ThreeWeeks.reports(changed).week(past).forTeam("stores").findings())
                .extracting(Finding::subject)
                .containsOnly("shop.stock");
    }

    @Test
    void aTeamWithoutTrafficIsNotToldThatAllIsWell() {
        Report report = reports.week(Week.parse("2027-W01")).forTeam("idle");
        assertThat(report.isBlank()).isTrue();
        assertThat(report.caveats()).extracting(Caveat::cluster).containsExactly("", "staging");
    }

    @Test
    void aWeekWithNoDataSaysSoAndResolvesNothing() {
        Report report = reports.week(Week.parse("2027-W02"));
        assertThat(report.isBlank()).isTrue();
        assertThat(report.caveats()).extracting(Caveat::text).anyMatch(text -> text.startsWith("No data"));
        assertThat(report.absent()).isNotEmpty().allMatch(finding -> finding.is(Lifecycle.NO_DATA));
    }

    @Test
    void dropsNoneOfAFleetsFindings() {
        Report report = Fleet.reports().week(Week.parse("2026-W53"));
        assertThat(report.findings().stream().mapToLong(Finding::count).sorted().toArray())
                .isEqualTo(LongStream.rangeClosed(1, Fleet.FINDINGS).toArray());
        assertThat(report.queries()).hasSize(Fleet.FINDINGS);
        assertThat(report.clusters()).hasSize(Fleet.CLUSTERS);
    }

    @Test
    void theLatestDayFallsBackToTheNewestTrafficAndSaysSo() {
        Report report = Fleet.reports().latestDay();
        assertThat(report.heading().period().to()).isEqualTo(Samples.hour(5).start());
        assertThat(report.caveats().get(0).text()).startsWith("No traffic of the last 24 hours");
    }

    @Test
    void oldLogsAreShownWithTheRingThatWasReadLater() {
        var clock = new TestClock("2027-01-04T10:30Z");
        try (SearchStore store = Stores.newStore(clock)) {
            Stores.save(
                    store,
                    List.of(
                            Samples.log(Samples.HOUR, "n1", LogKind.FQL, 5),
                            Samples.query(Samples.HOUR, Samples.ORDERS, 5)));
            Stores.save(store, ThreeRacks.judged(5 * 24, ThreeRacks.UNSAFE));
            var stored = new StoredReports(store, Ownership.NONE, Samples.RULES, clock);

            for (Report report : List.of(stored.latestDay(), stored.week(Week.parse("2026-W53")))) {
                assertThat(report.findings()).extracting(Finding::rule).containsExactly("rack-physical-mismatch");
                assertThat(report.rulesNotEvaluated()).containsOnly("large-partition", "tombstone-heavy-read");
                assertThat(report.caveats()).anyMatch(caveat -> caveat.text().endsWith("2027-01-04 10:00:00 UTC."));
            }
            assertThat(stored.week(Week.parse("2026-W52")).topologies()).isEmpty();

            Report withinTheHourOfTheRing = stored.last(Duration.ofMinutes(15));
            assertThat(withinTheHourOfTheRing.topologies()).hasSize(1);
            assertThat(withinTheHourOfTheRing.caveats()).noneMatch(caveat -> caveat.kind() == Caveat.Kind.TOPOLOGY);
        }
    }

    @Test
    void aRangeIsClippedByTheStoredMinutes() {
        var clock = new TestClock("2026-12-30T13:00Z");
        try (SearchStore store = Stores.newStore(clock)) {
            Stores.save(store, Incident.analysed(Period.ALWAYS));
            var stored = new StoredReports(store, Incident.TEAMS, Samples.RULES, clock);
            Report exact = Incident.report(new Period(Incident.at(55), Incident.at(125)));

            Report range = stored.range(Incident.at(55) + 30_000, Incident.at(125));

            assertThat(range.heading().title()).isEqualTo("2026-12-30 10:55 to 12:05 UTC");
            assertThat(range.totals().statements()).isEqualTo(exact.totals().statements());
            assertThat(range.series().millis())
                    .hasSize(70)
                    .isEqualTo(exact.series().millis());
            assertThat(range.findings().get(0).count()).isEqualTo(70 * 12);
            assertThatThrownBy(() -> stored.range(Incident.at(5), Incident.at(5) + 59_000))
                    .hasMessageContaining("empty");
            assertThatThrownBy(() -> stored.range(0, Incident.at(5))).hasMessageContaining("366 days");
        }
    }

    @Test
    void resultsArePartialDuringABacklogAndWhenTheServerIsNoLongerHeardFrom() {
        var clock = new TestClock("2027-01-04T10:30Z");
        try (SearchStore store = Stores.newStore(clock)) {
            var stored = new StoredReports(store, Ownership.NONE, Samples.RULES, clock);
            new AnalysisStatus(clock.millis(), true, false, Map.of(), null).saveTo(store.state());
            assertThat(Phrases.tally(stored.latestDay())).isEqualTo("No data, but the analysis is not finished");

            new AnalysisStatus(clock.millis(), true, true, Map.of(), null).saveTo(store.state());
            assertThat(Phrases.tally(stored.latestDay())).isEqualTo("No data");

            clock.advance(Duration.ofMinutes(6));
            assertThat(stored.isUnfinished(stored.thisWeek())).isTrue();
            assertThat(stored.isUnfinished(stored.thisWeek().plus(-1))).isFalse();
        }
    }

    private static List<String> tableFindings(Report report, Lifecycle state) {
        return report.inState(state).stream()
                .filter(finding -> finding.table().holdsUserData())
                .map(finding -> finding.rule() + " " + finding.table())
                .toList();
    }
}
