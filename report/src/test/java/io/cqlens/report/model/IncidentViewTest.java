package io.cqlens.report.model;

import static io.cqlens.report.fixture.Incident.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.cqlens.core.document.Callers;
import io.cqlens.core.document.ChangeKind;
import io.cqlens.core.document.QueryWindow;
import io.cqlens.core.document.RoleLoad;
import io.cqlens.core.document.Timing;
import io.cqlens.core.event.EvidenceKind;
import io.cqlens.core.event.LogKind;
import io.cqlens.report.fixture.Incident;
import io.cqlens.report.fixture.Samples;
import io.cqlens.report.format.MarkdownReport;
import io.cqlens.report.format.TextReport;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class IncidentViewTest {
    private static final Report REPORT = Incident.report(Period.ALWAYS);

    @Test
    void timeOutranksTheNumberOfRequests() {
        assertThat(REPORT.queries())
                .extracting(Query::query)
                .startsWith(Incident.INBOX, Incident.CARTS, Incident.STOCK);
        assertThat(REPORT.queries().get(0).executions())
                .isLessThan(REPORT.queries().get(1).executions());
        assertThat(REPORT.queries().get(0).time().totalMillis()).isEqualTo(12 * (80 * 80 + 50 * 4));
        assertThat(REPORT.tables())
                .extracting(table -> table.table().table())
                .containsExactly("inbox", "carts", "stock");
        assertThat(REPORT.teams())
                .extracting(TeamLoad::team, TeamLoad::failed)
                .containsExactly(tuple("mail", 0L), tuple("shop", 60L), tuple(null, 0L));
    }

    @Test
    void aLowerBoundOfAboutZeroDoesNotOutrankABusyQuery() {
        Report report = Samples.report(bounded("noise", 3, 2), bounded("busy", 100_000, 0), bounded("slow", 50, 400));

        assertThat(report.queries()).extracting(Query::query).containsExactly("slow", "busy", "noise");
    }

    @Test
    void aTableHasItsFailuresSizeAndTombstoneReads() {
        assertThat(REPORT.tables())
                .extracting(TableLoad::failed, TableLoad::bytes, TableLoad::largestPartition, TableLoad::tombstoneReads)
                .startsWith(tuple(0L, 9L << 20, 1L << 20, 80 * 12L), tuple(60L, -1L, -1L, 0L));
    }

    @Test
    void rolesThatShareAQueryHaveTheirOwnFailuresTimeAndClients() {
        Caller cron = REPORT.callers().stream()
                .filter(caller -> caller.role().equals("cron"))
                .findFirst()
                .orElseThrow();

        assertThat(cron.load()).isEqualTo(new RoleLoad(180 + 270, 60, 120 * 30 + 270 * 5));
        assertThat(cron.estimated()).isFalse();
        assertThat(cron.clients()).containsExactly(Map.entry("10.8.0.2", 450L));
        assertThat(cron.queries()).extracting(Query::query).containsExactly(Incident.CARTS, Incident.STOCK);
        assertThat(cron.series().failed()).hasSize(180).startsWith(1, 0, 0, 1);
    }

    @Test
    void oldStatisticsStretchNeitherThePeriodNorTheChart() {
        assertThat(REPORT.heading().period()).isEqualTo(new Period(at(0), at(180)));
        assertThat(Incident.report(new Period(at(48), at(55))).steps()).isEqualTo(new Axis(at(48), 60_000, 7));
        assertThat(Arrays.stream(REPORT.series().requests()).sum())
                .isEqualTo(REPORT.totals().records());
    }

    @Test
    void aFindingThatStoppedShowsItsQueriesBeforeAndAfter() {
        Finding.Stop stop = REPORT.findings().get(0).stop();

        assertThat(stop.at()).isBetween(at(129), at(130));
        assertThat(List.of(stop.before().meanMillis(), stop.after().meanMillis()))
                .containsExactly(80.0, 4.0);
        assertThat(REPORT.findings().subList(1, REPORT.findings().size()))
                .isNotEmpty()
                .allMatch(finding -> finding.stop() == null);
    }

    @Test
    void aFindingHasNotStoppedWhereItsLogEnds() {
        assertThat(Incident.report(new Period(at(0), at(160))).findings()).allMatch(finding -> finding.stop() == null);
    }

    @Test
    void aTeamSeesItsOwnRowsAndThePausesOfItsCluster() {
        Report shop = REPORT.forTeam("shop");
        Report mail = REPORT.forTeam("mail");

        assertThat(shop.changes()).isEmpty();
        assertThat(shop.evidence()).extracting(LoggedHarm::kind).containsExactly(EvidenceKind.GC_PAUSE);
        assertThat(shop.callers()).extracting(Caller::role).containsExactlyInAnyOrder("web", "cron");
        assertThat(shop.teams()).extracting(TeamLoad::team).containsExactly("shop");
        assertThat(mail.changes())
                .extracting(TimelineEntry::kind, TimelineEntry::at)
                .contains(tuple(ChangeKind.NEW_QUERY, at(50)));
        assertThat(mail.evidence())
                .extracting(LoggedHarm::message)
                .containsExactly(
                        "960 reads of one partition passed over up to 2,129 tombstones",
                        "Garbage collection paused a node 3 times for up to 300 ms, 900 ms in all");
        assertThat(Arrays.stream(mail.series().requests()).sum()).isEqualTo(130 * 12);
    }

    @Test
    void theNodesOwnLogIsADiagnosisButNoQueryLog() {
        Report report = Incident.report(Period.ALWAYS, LogKind.SYSTEM);

        assertThat(Phrases.tally(report)).isEqualTo("1 finding: 1 medium, from the nodes' own logs alone");
        assertThat(report.totals().records()).isZero();
        assertThat(report.caveats()).extracting(Caveat::kind).containsExactly(Caveat.Kind.NO_QUERY_LOG);
        assertThat(report.rulesNotEvaluated()).contains("large-partition").doesNotContain("tombstone-heavy-read");
        assertThat(Incident.report(new Period(at(140), at(180)), LogKind.SYSTEM).isBlank())
                .isFalse();
    }

    @Test
    void aQuietSystemLogIsNoOutageAndAMissingOneIsABlindSpot() {
        assertThat(REPORT.nodeCoverage()).isEqualTo(NodeCoverage.NONE);
        assertThat(REPORT.rulesNotEvaluated()).doesNotContain("large-partition", "tombstone-heavy-read");
        assertThat(Incident.report(Period.ALWAYS, LogKind.AUDIT).rulesNotEvaluated())
                .contains("large-partition", "tombstone-heavy-read");
    }

    @Test
    void aNodeWithOnlyASystemLogHasNotLoggedItsRequests() {
        Report report = Samples.report(
                Samples.log(Samples.HOUR, "n1", LogKind.FQL, 30),
                Samples.log(Samples.HOUR, "n1", LogKind.SYSTEM, 30),
                Samples.log(Samples.HOUR, "n2", LogKind.SYSTEM, 30));

        assertThat(report.nodeCoverage().unlogged())
                .flatExtracting(NodeCoverage.Unlogged::nodes)
                .containsExactly("n2");
    }

    @Test
    void textAndMarkdownTellTheIncidentAndHideSystemQueries() throws IOException {
        var text = new StringWriter();
        var markdown = new StringWriter();
        var withSystem = new StringWriter();
        TextReport.write(REPORT, text, false);
        MarkdownReport.write(REPORT, markdown);
        TextReport.write(REPORT, withSystem, false, true);

        assertThat(List.of(text, markdown))
                .allSatisfy(format -> assertThat(format.toString().replaceAll("\\s+", " "))
                        .contains(
                                "960 logged events",
                                "What changed",
                                "2026-12-30 10:50 UTC",
                                "by mailer from 10.8.0.3",
                                "What the nodes logged")
                        .contains("took 80 ms on average until then, and 4 ms since", "1 system query is not shown")
                        .doesNotContain("system.peers", " 0 requests"));
        assertThat(withSystem.toString()).contains("system.peers").doesNotContain("not shown");
    }

    private static QueryWindow bounded(String name, int requests, long millis) {
        var time = new Timing.Sum();
        IntStream.range(0, requests).forEach(n -> time.add(millis, false));
        return new QueryWindow(
                Samples.HOUR,
                Samples.ORDERS,
                name,
                name,
                "select",
                requests,
                requests,
                0,
                0,
                0,
                requests,
                Map.of(),
                Callers.NONE,
                0,
                0,
                time.total().of(requests),
                null);
    }
}
