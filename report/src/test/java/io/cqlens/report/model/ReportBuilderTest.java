package io.cqlens.report.model;

import static io.cqlens.core.document.Severity.CRITICAL;
import static io.cqlens.core.document.Severity.HIGH;
import static io.cqlens.core.document.Severity.MEDIUM;
import static io.cqlens.core.event.LogKind.FQL;
import static io.cqlens.report.fixture.Samples.HOUR;
import static io.cqlens.report.fixture.Samples.ORDERS;
import static io.cqlens.report.fixture.Samples.RULES;
import static io.cqlens.report.fixture.Samples.finding;
import static io.cqlens.report.fixture.Samples.hour;
import static io.cqlens.report.fixture.Samples.log;
import static io.cqlens.report.fixture.Samples.query;
import static io.cqlens.report.fixture.Samples.report;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.cqlens.core.document.Callers;
import io.cqlens.core.document.Document;
import io.cqlens.core.document.KeyShare;
import io.cqlens.core.document.QueryWindow;
import io.cqlens.core.document.SourceWindow;
import io.cqlens.core.document.TableWindow;
import io.cqlens.core.document.Timing;
import io.cqlens.core.document.Window;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.TableStats;
import io.cqlens.core.schema.TableName;
import io.cqlens.report.fixture.Samples;
import io.cqlens.report.fixture.TestClock;
import io.cqlens.report.fixture.ThreeRacks;
import io.cqlens.report.ownership.Mute;
import io.cqlens.report.ownership.Ownership;
import io.cqlens.report.ownership.Recipients;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReportBuilderTest {
    @Test
    void addsUpHoursAndGenerationsInAnyOrderAndIgnoresRetractions() {
        var lateData = new Window(HOUR.cluster(), HOUR.start(), 1);
        List<Document> documents = new ArrayList<>(List.of(
                finding(
                        HOUR,
                        "hot-partition",
                        MEDIUM,
                        ORDERS,
                        900,
                        new KeyShare("a", 900, 1800, 20, List.of(), 0, 0, Callers.NONE, 0)),
                finding(
                        lateData,
                        "hot-partition",
                        MEDIUM,
                        ORDERS,
                        60,
                        new KeyShare("a", 60, 120, 1, List.of(), 0, 0, Callers.NONE, 0)),
                finding(
                        hour(2),
                        "hot-partition",
                        HIGH,
                        ORDERS,
                        40,
                        new KeyShare("a", 40, 80, 150, List.of("n2"), 0, 0, Callers.NONE, 0)),
                finding(hour(1), "hot-partition", CRITICAL, ORDERS, 7).retract(),
                finding(hour(1), "consistency-all", HIGH, ORDERS, 7).retract(),
                query(HOUR, ORDERS, 1),
                query(hour(2), ORDERS, 1)));
        for (int seed = 0; seed < 10; seed++) {
            Collections.shuffle(documents, new Random(seed));
            assertThat(report(documents.toArray(Document[]::new)).findings())
                    .singleElement()
                    .satisfies(finding -> {
                        assertThat(finding.count()).isEqualTo(1000);
                        assertThat(finding.severity()).isEqualTo(HIGH);
                        assertThat(finding.message()).startsWith("Seen 40 times");
                        assertThat(finding.trend()).containsExactly(960, 0, 40);
                        assertThat(finding.roles()).containsEntry("shop_app", 1000L);
                        assertThat(finding.keys())
                                .containsExactly(new BusyKey(
                                        "a", 1000, 0.5, 150, List.of("n2"), 0, 0, Map.of(), Map.of(), null));
                    });
        }
    }

    @Test
    void theKeyThatIsHotNowLeadsWithItsOwnTimesAndCallersAndGivesTheWording() {
        long now = hour(2).start();
        var batch = new Callers(Map.of("batch", 900L), Map.of("10.0.0.1", 900L));
        var web = new Callers(Map.of("web", 20L), Map.of("10.0.0.2", 20L));
        KeyShare[] cooled = IntStream.range(0, 70)
                .mapToObj(n ->
                        new KeyShare("old" + n, 900 - n, 9000, 50, List.of(), HOUR.start(), HOUR.start() + 9, batch, 0))
                .toArray(KeyShare[]::new);
        List<Document> documents = new ArrayList<>(List.of(
                finding(
                        hour(-1),
                        "hot-partition",
                        HIGH,
                        ORDERS,
                        5,
                        new KeyShare("now", 5, 10, 1, List.of(), 0, 0, Callers.NONE, 0)),
                finding(HOUR, "hot-partition", HIGH, ORDERS, 900, cooled),
                finding(
                        hour(2),
                        "hot-partition",
                        HIGH,
                        ORDERS,
                        20,
                        new KeyShare("now", 20, 40, 7, List.of("n2"), now, now + 9, web, 0))));

        for (int seed = 0; seed < 10; seed++) {
            Collections.shuffle(documents, new Random(seed));
            Finding finding =
                    report(documents.toArray(Document[]::new)).findings().get(0);

            assertThat(finding.message()).startsWith("Seen 20 times");
            assertThat(finding.keys())
                    .extracting(BusyKey::id, BusyKey::firstSeen, BusyKey::roles, BusyKey::clients)
                    .startsWith(
                            tuple("now", now, web.roles(), web.clients()),
                            tuple("old0", HOUR.start(), batch.roles(), batch.clients()));
        }
    }

    @Test
    void aTablesKeysStayBusiestFirst() {
        List<KeyShare> keys = List.of(
                new KeyShare("late", 1, 10, 1, List.of(), 1, hour(1).start(), Callers.NONE, 0),
                new KeyShare("busy", 9, 10, 1, List.of(), 1, HOUR.start(), Callers.NONE, 0));

        Report report = report(new TableWindow(
                HOUR,
                ORDERS,
                "",
                10,
                0,
                10,
                2,
                keys,
                List.of(),
                List.of(),
                List.of(),
                0,
                Timing.NONE,
                TableStats.UNKNOWN));

        assertThat(report.tables().get(0).topReads()).extracting(BusyKey::id).containsExactly("busy", "late");
    }

    @Test
    void aBatchShowsItsKnownTypeWhicheverHourComesFirst() {
        String known = "BEGIN UNLOGGED BATCH DELETE FROM shop.orders WHERE id = ?; APPLY BATCH";
        List<Document> documents = new ArrayList<>();
        for (String text : List.of(known.replace("UNLOGGED", "/* type not logged */"), known)) {
            Window hour = hour(documents.size());
            documents.add(
                    Samples.with(finding(hour, "batch-oversized", HIGH, ORDERS, 9 - documents.size()), "query", text));
            documents.add(new QueryWindow(
                    hour,
                    ORDERS,
                    "s",
                    text,
                    "batch",
                    1,
                    1,
                    0,
                    0,
                    0,
                    1,
                    Map.of(),
                    Callers.NONE,
                    0,
                    0,
                    Timing.NONE,
                    null));
        }

        for (int turn = 0; turn < 2; turn++) {
            Collections.reverse(documents);
            Report report = report(documents.toArray(Document[]::new));

            assertThat(report.findings()).extracting(Finding::query).containsExactly(known);
            assertThat(report.queries()).extracting(Query::query).containsExactly(known);
        }
    }

    @Test
    void onlyAnonymousCallersRuleOutTheFindingOnTheKeyspaceOfRoles() {
        var roles = finding(HOUR, "replication-unsafe", HIGH, new TableName("system_auth", ""), 0);
        var elsewhere = new Window("other", HOUR.start(), 0);

        assertThat(report(roles, sentBy(HOUR, "anonymous"), sentBy(elsewhere, "app"))
                        .findings())
                .isEmpty();
        assertThat(report(roles, sentBy(HOUR, "anonymous"), sentBy(hour(1), "app"))
                        .findings())
                .hasSize(1);
        assertThat(report(roles, sentBy(elsewhere, "anonymous")).findings()).hasSize(1);

        // The outline of an earlier period has no callers, and must not make it a finding that has gone.
        Report compared = new ReportBuilder(Ownership.NONE, RULES)
                .compare(
                        "",
                        List.of(
                                new Period(HOUR.start(), hour(1).start()),
                                new Period(hour(1).start(), hour(2).start())),
                        (period, detail, sink) ->
                                sink.accept(detail == Detail.OUTLINE ? roles : sentBy(hour(1), "anonymous")));
        assertThat(compared.allFindings()).isEmpty();
    }

    private static QueryWindow sentBy(Window hour, String role) {
        return new QueryWindow(
                hour,
                ORDERS,
                "s",
                "SELECT",
                "select",
                1,
                1,
                0,
                0,
                0,
                1,
                Map.of(),
                new Callers(Map.of(role, 1L), Map.of()),
                0,
                0,
                Timing.NONE,
                null);
    }

    @Test
    void bookkeepingIsMutedIfAnyHourNamesItsLibraryAndOutlastsAnExpiredMute() {
        var unnamed = finding(HOUR, "full-table-scan", HIGH, ORDERS, 9);
        var named = Samples.with(finding(hour(1), "full-table-scan", HIGH, ORDERS, 1), "library", "Flyway");
        var expired =
                new Mute(new Mute.RuleOnTables("full-table-scan", "*", "*"), "once", LocalDate.of(2020, 1, 1), null);

        assertThat(new ReportBuilder(new Ownership(List.of(), List.of(expired)), RULES)
                        .build(List.of(named, unnamed))
                        .muted())
                .extracting(finding -> finding.mute().reason())
                .containsExactly("Bookkeeping table of Flyway, muted by default");
        assertThat(report(Samples.with(named, "library", "Zipkin")).open()).hasSize(1);
    }

    @Test
    void aRackFindingEndsWithTheNewestRingUnlessThatWasNotFullyChecked() {
        for (String hosts : List.of(ThreeRacks.SAFE, "? ? c")) {
            List<Document> documents = new ArrayList<>(ThreeRacks.judged(0, ThreeRacks.UNSAFE));
            documents.addAll(ThreeRacks.judged(1, hosts));

            assertThat(ThreeRacks.report(documents).findings()).hasSize(hosts.equals(ThreeRacks.SAFE) ? 0 : 1);
        }
    }

    @Test
    void aWithdrawnQueryIsNeitherListedNorPartOfThePeriod() {
        var withdrawn = new QueryWindow(
                hour(5),
                ORDERS,
                "gone",
                "",
                "select",
                0,
                0,
                0,
                0,
                0,
                0,
                Map.of(),
                Callers.NONE,
                0,
                0,
                Timing.NONE,
                null);

        Report report = report(query(HOUR, ORDERS, 1), withdrawn);

        assertThat(report.queries()).hasSize(1);
        assertThat(report.heading().period().to()).isEqualTo(hour(1).start());
    }

    @Test
    void tellsEachTeamWhichOfItsTablesHadMoreShapesThanAreListed() {
        var grades = new TableName("school", "grades");
        var other = new QueryWindow(
                HOUR,
                ORDERS,
                "other",
                "other",
                "other",
                9,
                9,
                0,
                0,
                0,
                9,
                Map.of(),
                Callers.NONE,
                0,
                0,
                Timing.NONE,
                null);
        var teams = List.of(
                Samples.team("shop", "shop.*", Recipients.NONE), Samples.team("school", "school.*", Recipients.NONE));

        Report report =
                new ReportBuilder(new Ownership(teams, List.of()), RULES).build(List.of(other, query(HOUR, grades, 1)));

        Predicate<Caveat> onShapes = caveat -> caveat.text().contains("too many query shapes on shop.orders");
        assertThat(report.caveats()).filteredOn(onShapes).hasSize(1);
        assertThat(report.forTeam("shop").caveats()).anyMatch(onShapes);
        assertThat(report.forTeam("school").caveats()).noneMatch(onShapes);
    }

    @Test
    void explainsTheGapOfAPartlyCountedMinute() {
        var gap = new SourceWindow(
                HOUR,
                "n1",
                LogKind.FQL,
                0,
                0,
                0,
                0,
                0,
                0,
                0,
                1,
                0,
                0,
                0,
                0,
                0,
                Map.of("partly-counted", 1L),
                List.of(),
                List.of(),
                "",
                List.of());

        assertThat(report(gap).caveats()).anyMatch(caveat -> caveat.text().contains("no request counts twice"));
    }

    @Test
    void ranksBySeverityAndThenCost() {
        Report report = report(
                finding(HOUR, "large-in", MEDIUM, ORDERS, 9000),
                finding(HOUR, "consistency-all", HIGH, ORDERS, 1),
                finding(HOUR, "consistency-any", HIGH, ORDERS, 2));
        assertThat(report.findings())
                .extracting(Finding::rule)
                .containsExactly("consistency-any", "consistency-all", "large-in");
    }

    @Test
    void givesEachShapeItsShareOfItsOwnCluster() {
        Report report = report(
                query(HOUR, ORDERS, 20),
                query(hour(1), ORDERS, 10),
                query(HOUR, new TableName("shop", "carts"), 10),
                query(new Window("other", HOUR.start(), 0), ORDERS, 5));
        assertThat(report.queries()).extracting(Query::share).containsExactly(0.75, 0.25, 1.0);
        assertThat(report.queries().get(0).pages()).isEqualTo(60);
        assertThat(report.queries().get(0).consistency()).containsEntry("ALL", 30L);
    }

    @Test
    void keepsSeriesShortWhenAClockIsYearsOff() {
        Report report = report(log(HOUR, "n1", FQL, 5), log(hour(24 * 365 * 30), "n2", FQL, 7));
        assertThat(report.hours().size()).isLessThanOrEqualTo(170);
        assertThat(report.logs()).extracting(LogCoverage::loggedMinutes).containsExactly(5L, 7L);
    }

    @Test
    void aMuteHoldsThroughItsLastDayAndStaysListed() {
        var mute = new Mute(
                new Mute.RuleOnTables("consistency-all", "shop.*", "*"), "migration", LocalDate.of(2027, 1, 31), null);
        var clock = new TestClock("2027-01-31T23:59+09:00");
        var builder = new ReportBuilder(new Ownership(List.of(), List.of(mute)), RULES).clock(clock);
        var documents = List.of(finding(HOUR, "consistency-all", HIGH, ORDERS, 1));
        assertThat(builder.build(documents).open()).isEmpty();
        assertThat(builder.build(documents).muted()).hasSize(1);

        clock.advance(Duration.ofMinutes(1));
        assertThat(builder.build(documents).open()).extracting(Finding::mute).containsExactly(mute);
    }

    @Test
    void warnsOfMixedSecretsWithinAClusterOnly() {
        var elsewhere = new Window("other", HOUR.start(), 0);
        Report report = report(
                log(HOUR, "n1", FQL, 1, 0, "a"), log(HOUR, "n2", FQL, 1, 0, "b"), log(elsewhere, "n1", FQL, 1, 0, "c"));
        assertThat(report.caveats()).singleElement().satisfies(caveat -> {
            assertThat(caveat.cluster()).isEqualTo("prod");
            assertThat(caveat.text()).startsWith("2 different pseudonym secrets");
        });
    }

    @Test
    void anAgentIsSilentTenMinutesAfterItsLastHeartbeat() {
        long start = HOUR.start();
        List<Document> documents = List.of(
                log(HOUR, "alive", FQL, 1, start + 25 * 60_000, "a"),
                log(HOUR, "dead", FQL, 1, start + 15 * 60_000, "a"),
                log(HOUR, "read-once", FQL, 1, 0, "a"));
        Report report = new ReportBuilder(Ownership.NONE, RULES)
                .clock(new TestClock("2026-12-30T10:30Z"))
                .compare(
                        "",
                        List.of(new Period(start, start + Window.MILLIS)),
                        (period, detail, sink) -> documents.forEach(sink));
        assertThat(report.logs())
                .filteredOn(LogCoverage::silent)
                .extracting(LogCoverage::node)
                .containsExactly("dead");
    }
}
