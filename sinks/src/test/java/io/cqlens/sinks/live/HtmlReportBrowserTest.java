package io.cqlens.sinks.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.openqa.selenium.By.cssSelector;
import static org.openqa.selenium.By.linkText;
import static org.openqa.selenium.By.partialLinkText;

import io.cqlens.core.document.Callers;
import io.cqlens.core.document.Document;
import io.cqlens.core.document.KeyShare;
import io.cqlens.core.document.Severity;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.schema.TableName;
import io.cqlens.report.fixture.Samples;
import io.cqlens.report.fixture.SimulatedLogs;
import io.cqlens.report.fixture.ThreeRacks;
import io.cqlens.report.model.Report;
import io.cqlens.report.model.Selection;
import io.cqlens.sinks.fixture.Fleet;
import io.cqlens.sinks.fixture.ThreeWeeks;
import io.cqlens.sinks.stored.Week;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;

class HtmlReportBrowserTest extends PageInBrowser {
    private static final List<String> VIEWS =
            List.of("Timeline", "Findings", "Tables", "Queries", "Callers", "Topology", "Coverage", "Overview");

    @Test
    void leadsFromTheFirstScreenToAFindingWhoseLinkCanBeShared() throws IOException {
        open(lastWeek());
        assertThat(texts(".fix h3")).hasSize(3).first().isEqualTo("shop.orders in prod");
        assertThat(texts(".change .tag")).contains("New", "Regressed", "Worse", "Resolved", "No data");

        click(cssSelector(".fix"));
        String link = browser.getCurrentUrl();
        browser.get("about:blank");
        browser.get(link);
        assertThat(texts("main").get(0))
                .contains("ALLOW FILTERING", "PRIMARY KEY ((customer), id)", "shop_app", "CREATE TABLE", "Trend");

        click(linkText("shop.orders"));
        assertThat(texts("h2")).anyMatch(title -> title.startsWith("Most read partitions"));
        click(partialLinkText("Topology"));
        click(linkText("hypervisor hv-7"));
        assertThat(texts(".node.struck code")).containsExactly("10.0.3.1", "10.0.3.2");
        click(partialLinkText("Coverage"));
        assertThat(texts("#logs .tag")).hasSize(8).containsOnly("Silent");
    }

    @Test
    void groupsARulesFindingsOnATableAndShowsEachKeyAndADefaultMute() throws IOException {
        String cql = "-- in place of the scan\nSELECT * FROM shop.fresh;";
        var key = new KeyShare(
                "c1",
                50,
                200,
                9,
                List.of("n2"),
                Samples.HOUR.start(),
                Samples.HOUR.start() + 4_000,
                new Callers(Map.of("web", 50L), Map.of()),
                0);
        open(Samples.report(
                Samples.scan("a", Severity.CRITICAL, "Read this:\n" + cql),
                Samples.scan("b", Severity.LOW, "Read this:\n" + cql),
                Samples.finding(Samples.HOUR, "hot-partition", Severity.HIGH, Samples.ORDERS, 50, key),
                Samples.with(
                        Samples.finding(Samples.HOUR, "consistency-all", Severity.HIGH, Samples.ORDERS, 1),
                        "library",
                        "Flyway")));

        click(partialLinkText("Findings"));
        assertThat(texts("#findings .rule")).containsExactly("full-table-scan", "hot-partition", "consistency-all");
        assertThat(texts("#findings .member .shape"))
                .containsExactly("SELECT a FROM shop.orders", "SELECT b FROM shop.orders");
        assertThat(texts("#findings .message")).endsWith("Bookkeeping table of Flyway, muted by default");

        click(cssSelector(".member"));
        assertThat(texts("pre")).contains(cql + "Copy");
        assertThat(texts(".member")).singleElement().asString().contains("Same fix", "SELECT b");

        click(partialLinkText("Findings"));
        click(partialLinkText("hot-partition"));
        assertThat(String.join("|", texts("#keys td"))).matches("c1\\|.*10:00:04\\|n2\\|web\\|9");
    }

    @Test
    void filtersAndSortsTheDigest() throws IOException {
        open(lastWeek());
        click(partialLinkText("Queries"));
        click(linkText("Executions"));
        assertThat(texts("#queries .shape").get(0)).contains("school.courses");
        click(linkText("Executions"));
        assertThat(texts("#queries .shape").get(0)).contains("shop.countries");

        click(cssSelector("#pick-team [value=shop]"));
        assertThat(texts("#queries .shape")).hasSize(6).allMatch(query -> query.contains("shop."));
        browser.findElement(By.id("search")).sendKeys("update ANY");
        assertThat(texts("#queries .shape")).containsExactly("UPDATE shop.carts SET items = ? WHERE id = ?");

        click(partialLinkText("Findings"));
        click(cssSelector("#pick-state [value=resolved]"));
        assertThat(texts("#findings .finding .row b")).containsExactly("shop.stock");
        click(cssSelector("#pick-rule [value=full-table-scan]"));
        assertThat(texts(".empty strong")).containsExactly("Nothing matches these filters");
    }

    @Test
    void everyViewOfAnEmptyReportSaysThatItIsEmpty() throws IOException {
        open(Samples.report());
        for (String view : VIEWS) {
            click(partialLinkText(view));
            assertThat(texts(".empty strong")).as(view).isNotEmpty();
        }
        assertThat(texts(".empty strong")).containsExactly("No data for this period");
    }

    @Test
    void hostileNamesStayTextInEveryView() throws IOException {
        open(Samples.hostileReport());
        for (String view : offeredViews()) {
            click(partialLinkText(view));
            assertThat(texts("img")).as(view).isEmpty();
        }
        click(cssSelector(".fix"));
        assertThat(texts(".title h2")).containsExactly(Samples.HOSTILE + "." + Samples.HOSTILE);
        click(cssSelector("dd a"));
        assertThat(texts("#on-table .shape")).singleElement().asString().contains(Samples.HOSTILE);
        click(cssSelector("#on-table a.shape"));
        click(cssSelector("#senders td a"));
        assertThat(text(".title h2")).isEqualTo("Role " + Samples.HOSTILE + "_app");
        assertThat(texts("img")).isEmpty();
    }

    @Test
    void drawsAFleetAPageAtATimeAndFindsAnyOfIt() throws IOException {
        open(Fleet.reports().week(Week.parse("2026-W53")));
        click(partialLinkText("Findings"));
        assertThat(texts("#findings tbody tr")).hasSize(50);
        click(linkText("Show more"));
        assertThat(texts(".more").get(0)).startsWith("250 of 5,000");
        click(linkText("Count"));
        assertThat(texts("#findings .finding .row b")).startsWith("app.t5000", "app.t4999");

        assertThat(texts("#pick-cluster option")).hasSize(1 + Fleet.CLUSTERS);
        click(cssSelector("#pick-cluster [value=cluster-169]"));
        assertThat(texts("#findings tbody tr")).hasSize(29);
        browser.findElement(By.id("search")).sendKeys("t4929");
        assertThat(texts("#findings .finding .row b")).containsExactly("app.t4929");
    }

    @Test
    void aTeamsViewHoldsWhatItsOwnReportHolds() throws IOException {
        open(lastWeek().forTeam("school"));
        List<String> own = everyView();
        browser.get("about:blank");
        open(lastWeek());
        assertThat(everyView()).isNotEqualTo(own);
        click(cssSelector("#pick-team [value=school]"));
        assertThat(everyView()).isEqualTo(own);

        click(cssSelector("#pick-team [value='(database)']"));
        click(cssSelector("#pick-cluster [value=staging]"));
        assertThat(texts(".change .tag")).containsOnly("No data");
        click(cssSelector("#pick-cluster [value=prod]"));
        assertThat(texts(".fix .rule")).containsExactly("rack-physical-mismatch", "rack-imbalance");
        click(cssSelector("#pick-team [value='(unowned)']"));
        assertThat(texts(".fix h3")).containsExactly("billing.invoices");
    }

    @Test
    void theLivePageDrawsWhatTheSavedOneDraws() throws IOException {
        open(lastWeek());
        List<String> saved = everyView();
        try (LiveServer server = LiveServer.start(
                new LiveSettings("127.0.0.1", 0, null, null), ThreeWeeks.reports(ThreeWeeks.OWNERSHIP))) {
            browser.get(server.url() + "#period=2027-W01");
            await("h1", "2027-W01");
            assertThat(everyView()).isEqualTo(saved);
            browser.get("about:blank");
        }
    }

    /** A team's page has no topology. */
    private static List<String> offeredViews() {
        return Selection.keep(
                VIEWS, view -> !(view.equals("Topology") && text("h1").contains(" for ")));
    }

    /** Goes through each view, and through the first finding, table, query, role and client, and returns their text. */
    private static List<String> everyView() {
        List<By> path = new ArrayList<>(List.of(
                cssSelector(".fix"),
                partialLinkText("Tables"),
                cssSelector("#tables a.strong"),
                cssSelector("#on-table a.shape"),
                cssSelector("#senders td a"),
                cssSelector("#clients td a")));
        offeredViews().forEach(view -> path.add(By.xpath("//nav/a[starts-with(., '" + view + "')]")));
        List<String> screens = new ArrayList<>();
        for (By step : path) {
            click(step);
            eventually(() -> assertThat(texts(".status")).doesNotContain("Loading…"));
            // Only a server can offer finer steps than the report has.
            texts("nav, main").forEach(text -> screens.add(text.replaceAll(" Up to six hours.*? minute\\.", "")));
        }
        return screens;
    }

    @Test
    void neverRoundsAShareToAllOfIt() throws IOException {
        open(Samples.report(
                Samples.query(Samples.HOUR, Samples.ORDERS, 9995),
                Samples.query(Samples.HOUR, new TableName("shop", "carts"), 5)));
        click(partialLinkText("Queries"));
        assertThat(texts("#queries .share")).containsExactly("over 99%", "under 0.1%");
    }

    @Test
    void namesANodeThatStoppedLoggingAboveEveryView() throws IOException {
        open(new SimulatedLogs(1, 600)
                .log("db1", "10.0.0.1", LogKind.FQL, 600, minute -> minute / 60 == 2 ? 0 : 600)
                .log("db2", "10.0.0.2", LogKind.FQL, 600, minute -> 600)
                .log("db3", "10.0.0.3", LogKind.FQL, 600, minute -> minute < 400 ? 600 : 0)
                .ring("10.0.0.1", "10.0.0.2", "10.0.0.3", "10.0.0.4")
                .report());
        for (String view : VIEWS) {
            click(partialLinkText(view));
            assertThat(texts(".banner.grave p")).singleElement().asString().contains("stopped on db3 (3 hours");
        }
        click(partialLinkText("Coverage"));
        assertThat(texts(".stat")).contains("1Stopped logging", "1Without a log", "0Silent agents");
        assertThat(texts("#outages td:first-child")).containsExactly("db3", "db1");
        assertThat(texts("#unlogged td")).containsExactly("10.0.0.4");
    }

    @Test
    void theTopologyViewGivesAnAllClearOnlyForWhatItChecked() throws IOException {
        openTopology(ThreeRacks.judged(0, ThreeRacks.SAFE));
        assertThat(texts(".banner")).singleElement().asString().startsWith("No single domain");

        for (List<Document> blind : List.of(
                ThreeRacks.judged(0, "? b c"),
                ThreeRacks.judged(0, "a b"),
                ThreeRacks.judged(0, ""),
                ThreeRacks.judged(0, ThreeRacks.SAFE, true, List.of()))) {
            openTopology(blind);
            assertThat(texts(".banner")).singleElement().asString().startsWith("The racks were not fully checked");
        }

        openTopology(ThreeRacks.judged(0, ThreeRacks.UNSAFE, false, List.of("shop")));
        assertThat(texts("#losses .share")).containsExactly("≈ 100%");
        assertThat(texts("#of-ring .rule")).containsExactly("rack-physical-mismatch");
        assertThat(text("a.remedy p")).startsWith("Move 10.0.0.2 off host a.");
    }

    private void openTopology(List<Document> documents) throws IOException {
        browser.get("about:blank");
        open(ThreeRacks.report(documents));
        click(partialLinkText("Topology"));
    }

    private static Report lastWeek() {
        return ThreeWeeks.reports(ThreeWeeks.OWNERSHIP).week(Week.parse("2027-W01"));
    }
}
