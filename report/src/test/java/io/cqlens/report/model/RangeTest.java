package io.cqlens.report.model;

import static io.cqlens.report.fixture.Incident.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.cqlens.core.document.ChangeKind;
import io.cqlens.core.document.Document;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.MinuteWindow;
import io.cqlens.core.document.Severity;
import io.cqlens.core.document.SourceWindow;
import io.cqlens.core.document.TableWindow;
import io.cqlens.core.document.Timing;
import io.cqlens.core.document.Window;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Source;
import io.cqlens.core.event.TableStats;
import io.cqlens.report.fixture.Incident;
import io.cqlens.report.fixture.Samples;
import io.cqlens.report.fixture.TestClock;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A range of stored hours is held against an analysis of that range alone. */
class RangeTest {
    private static final List<Document> STORED = Incident.analysed(Period.ALWAYS);

    private final List<Detail> asked = new ArrayList<>();
    private Predicate<Document> kept = document -> true;

    @ParameterizedTest
    @CsvSource({"0,180", "47,53", "55,125", "60,61", "7,120", "120,179", "131,150", "10,49"})
    void clippedHoursHaveTheFiguresOfTheirMinutes(int from, int to) {
        Report stored = range(from, to);
        Report exact = Incident.report(new Period(at(from), at(to)));

        assertThat(stored.queries())
                .usingRecursiveComparison()
                .ignoringFields("firstSeen", "lastSeen", "clients")
                .isEqualTo(exact.queries());
        assertSame(
                stored,
                exact,
                report -> List.of(
                        report.totals().statements(),
                        report.totals().failed(),
                        report.totals().records()),
                total -> total);
        assertSame(
                stored,
                exact,
                report -> Selection.keep(report.tables(), table -> table.reads() > 0),
                table -> List.of(table.table(), table.reads(), table.failed(), table.time(), table.tombstoneReads()));
        assertSame(stored, exact, Report::callers, caller -> List.of(caller.role(), caller.load(), caller.estimated()));
        assertSame(stored, exact, Report::evidence, LoggedHarm::message);
        assertSame(stored, exact, Report::changes, change -> List.of(change.kind(), change.at()));
        assertSame(
                stored,
                exact,
                Report::findings,
                finding -> List.of(finding.id(), finding.count(), finding.time(), finding.estimated()));
        assertThat(stored.caveats()).isEmpty();
    }

    @Test
    void twoAnalysesThatMeetAddUpAndTheSecondKnowsWhatIsNew() {
        Report before = Incident.report(new Period(Long.MIN_VALUE, at(50)));
        Report after = Incident.report(new Period(at(50), Long.MAX_VALUE));

        assertThat(before.totals().statements() + after.totals().statements())
                .isEqualTo(Incident.report(Period.ALWAYS).totals().statements());
        assertThat(before.queries()).extracting(Query::query).doesNotContain(Incident.INBOX);
        assertThat(after.changes())
                .filteredOn(change -> change.kind() == ChangeKind.NEW_QUERY)
                .extracting(TimelineEntry::query, TimelineEntry::at)
                .containsExactly(tuple(Incident.INBOX, at(50)));
        assertThat(Incident.report(new Period(at(60), at(90))).changes()).isEmpty();
    }

    @Test
    void aCountThatTheMinutesCannotGiveIsMarked() {
        FindingWindow scan = STORED.stream()
                .filter(document -> document instanceof FindingWindow finding
                        && finding.window().equals(Samples.HOUR)
                        && Incident.STOCK.equals(finding.query()))
                .map(FindingWindow.class::cast)
                .findFirst()
                .orElseThrow();
        List<Document> documents = new ArrayList<>(STORED);
        documents.add(Samples.with(scan, "finding", "part", "rule", "consistency-all", "count", 30));

        Report report = compare(documents, new Period(at(0), at(20)));

        assertThat(report.findings())
                .extracting(Finding::rule, Finding::count, Finding::estimated)
                .containsExactlyInAnyOrder(tuple("consistency-all", 10L, true), tuple("full-table-scan", 30L, false));
    }

    @Test
    void withoutItsMinutesAnHourIsCountedWholeAndTheReportSaysSo() {
        kept = document -> !(document instanceof MinuteWindow);
        Report report = range(47, 53);

        assertThat(report.totals().statements()).isEqualTo(range(0, 60).totals().statements());
        assertThat(report.caveats()).extracting(Caveat::kind).containsExactly(Caveat.Kind.RANGE);
        assertThat(report.steps()).isEqualTo(new Axis(at(0), Window.MILLIS, 1));
        assertThat(report.callers())
                .filteredOn(Caller::estimated)
                .extracting(Caller::role)
                .containsExactlyInAnyOrder("web", "cron");
    }

    @Test
    void requestsWithoutAQueryAreDividedAndStillAddUp() {
        List<Document> documents = new ArrayList<>(STORED);
        documents.add(Samples.log(Samples.HOUR, "n2", LogKind.AUDIT, 60));

        long first = compare(documents, new Period(at(0), at(30))).totals().statements()
                - range(0, 30).totals().statements();
        long second = compare(documents, new Period(at(30), at(60))).totals().statements()
                - range(30, 60).totals().statements();

        assertThat(first).isBetween(40L, 50L);
        assertThat(first + second).isEqualTo(100);
    }

    @Test
    void aWeekReadsNoMinutesAndHasFewSteps() {
        Report week = range(0, 7 * 24 * 60);

        assertThat(asked).doesNotContain(Detail.MINUTES);
        assertThat(week.series().requests())
                .hasSize(28)
                .startsWith(week.totals().records(), 0);
    }

    @Test
    void tombstonesAreResolvedOnlyIfTheNodesLogWasRead() {
        var before = new Period(at(80), at(130));
        var after = new Period(at(130), at(180));
        List<Document> followed = new ArrayList<>(STORED);
        followed.add(SourceWindow.of(new Source("prod", "n1", LogKind.SYSTEM), at(179), 0, List.of(), null));
        Finding resolved = compare(followed, before, after).absent().get(0);
        kept = document -> !(document instanceof SourceWindow log
                && log.kind() == LogKind.SYSTEM
                && log.window().start() == at(120));

        assertThat(resolved.is(Lifecycle.RESOLVED)).isTrue();
        assertThat(List.of(
                        resolved.stop().before().meanMillis(),
                        resolved.stop().after().meanMillis()))
                .containsExactly(80.0, 4.0);
        assertThat(compare(followed, before, after).inState(Lifecycle.NO_DATA))
                .extracting(Finding::rule)
                .containsExactly("tombstone-heavy-read");
    }

    @Test
    void aLargePartitionIsResolvedOnlyByALaterReading() {
        var hours = new Period[] {new Period(at(0), at(60)), new Period(at(60), at(120))};
        List<Document> documents = new ArrayList<>(List.of(
                Samples.finding(Samples.HOUR, "large-partition", Severity.HIGH, Samples.ORDERS, 1),
                Samples.log(Samples.HOUR, "n1", LogKind.SYSTEM, 60),
                Samples.log(Samples.hour(1), "n1", LogKind.SYSTEM, 60),
                Samples.log(Samples.hour(1), "n1", LogKind.FQL, 60),
                Samples.table(Samples.hour(1), Samples.ORDERS)));
        assertThat(compare(documents, hours).inState(Lifecycle.NO_DATA)).hasSize(1);

        documents.add(Samples.log(Samples.hour(1), "n1", LogKind.STATS, 1));
        documents.add(new TableWindow(
                Samples.hour(1),
                Samples.ORDERS,
                "",
                0,
                0,
                0,
                0,
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                0,
                Timing.NONE,
                new TableStats(9, 9, 9, 0, 0, 0)));
        assertThat(compare(documents, hours).inState(Lifecycle.RESOLVED)).hasSize(1);
    }

    private static <T> void assertSame(
            Report stored, Report exact, Function<Report, List<T>> rows, Function<T, Object> figures) {
        assertThat(rows.apply(stored).stream().map(figures).toList())
                .isEqualTo(rows.apply(exact).stream().map(figures).toList());
    }

    private Report range(int from, int to) {
        return compare(STORED, new Period(at(from), at(to)));
    }

    private Report compare(List<Document> documents, Period... periods) {
        return new ReportBuilder(Incident.TEAMS, Samples.RULES)
                .clock(new TestClock("2026-12-30T13:00Z"))
                .compareRanges("", List.of(periods), (period, detail, sink) -> {
                    asked.add(detail);
                    documents.stream()
                            .filter(kept)
                            .filter(document -> document instanceof MinuteWindow minute
                                    ? detail == Detail.MINUTES && period.holds(minute.minute())
                                    : detail != Detail.MINUTES
                                            && period.holds(document.window().start()))
                            .forEach(sink);
                });
    }
}
