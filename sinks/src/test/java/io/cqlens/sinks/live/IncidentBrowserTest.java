package io.cqlens.sinks.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.openqa.selenium.By.cssSelector;
import static org.openqa.selenium.By.linkText;
import static org.openqa.selenium.By.partialLinkText;

import io.cqlens.core.document.Callers;
import io.cqlens.core.document.Document;
import io.cqlens.core.document.Ids;
import io.cqlens.core.document.KeyShare;
import io.cqlens.core.document.ProbeCounts;
import io.cqlens.core.document.QueryWindow;
import io.cqlens.core.document.Severity;
import io.cqlens.core.document.Timing;
import io.cqlens.core.event.ClientApp;
import io.cqlens.core.event.LogKind;
import io.cqlens.report.fixture.Incident;
import io.cqlens.report.fixture.Samples;
import io.cqlens.report.model.Period;
import io.cqlens.report.model.Report;
import io.cqlens.report.model.ReportBuilder;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.interactions.PointerInput;

/** The saved page of an incident. */
class IncidentBrowserTest extends PageInBrowser {
    private static final Report INCIDENT = Incident.report(Period.ALWAYS);

    @Test
    void leadsFromAChangeToItsQueryItsCallerAndItsFinding() throws IOException {
        open(INCIDENT);
        assertThat(texts(".panel h3"))
                .map(title -> title.replaceAll("\\d.*", ""))
                .containsExactly("Requests", "Time", "Failures", "Logged by nodes");
        assertThat(texts(".panel:first-child .mark")).isNotEmpty();
        assertThat(text(".event")).contains("10:50", "New query", Incident.INBOX, "mailer", "10.8.0.3");
        assertThat(text("#evidence")).contains("960 reads", "up to 2,129 tombstones", "GC pause");
        assertThat(texts("#by-team td:first-child")).startsWith("mail", "shop");

        click(cssSelector(".event a.shape"));
        assertThat(text("pre code")).isEqualTo(Incident.INBOX);
        assertThat(texts(".load .stat")).contains("79.2 sTime in all", "1,560Requests");
        assertThat(texts(".percentiles b")).endsWith("80 ms");
        assertThat(texts("#of-query .rule")).contains("tombstone-heavy-read");

        click(cssSelector("#senders td a"));
        assertThat(text(".title h2")).isEqualTo("Role mailer");
        assertThat(texts("#of-role .shape")).containsExactly(Incident.INBOX);
        click(linkText("10.8.0.3"));
        assertThat(texts("#of-client td")).startsWith(Incident.INBOX + "tombstone-heavy-read", "≥ 1,560");

        click(linkText("tombstone-heavy-read"));
        assertThat(text("dl")).contains("960 logged events");
        assertThat(texts("#stopped td:last-child")).containsExactly("80 ms", "4 ms");

        var key = new KeyShare("c1", 0, 0, 0, List.of(), Incident.at(1), Incident.at(2), Callers.NONE, 0);
        browser.get("about:blank");
        open(Samples.report(Samples.finding(Samples.HOUR, "large-partition", Severity.HIGH, Samples.ORDERS, 2, key)));
        click(cssSelector(".fix"));
        assertThat(texts("#keys th")).containsExactly("Partition", "When");
        assertThat(texts(".keys")).isEmpty();
    }

    @Test
    void findsACallerByItsApplication() throws IOException {
        List<Document> documents = new ArrayList<>(Incident.analysed(Period.ALWAYS, LogKind.AUDIT));
        var app = new ClientApp("mailer", "10.8.0.3", "Java driver 4.19.0", "postman 2.1");
        documents.add(Samples.with(Samples.log(Samples.HOUR, "n1", LogKind.STATS, 1), "apps", List.of(app)));
        open(Samples.report(documents.toArray(Document[]::new)));
        click(partialLinkText("Callers"));
        browser.findElement(By.id("search")).sendKeys("postman");
        assertThat(texts("#roles td:first-child")).containsExactly("mailer");
        click(linkText("mailer"));
        assertThat(texts("#clients td")).containsExactly("10.8.0.3", "≥ 1,560", "Java driver 4.19.0", "postman 2.1");
    }

    @Test
    void hidesSystemQueriesUntilAskedAndKeepsTheFiltersOnTheWayBack() throws IOException {
        open(INCIDENT);
        click(partialLinkText("Queries"));
        assertThat(texts("#queries .shape")).containsExactly(Incident.INBOX, Incident.CARTS, Incident.STOCK);
        click(By.id("system"));
        assertThat(texts("#queries .shape")).contains("SELECT peer FROM system.peers");

        click(cssSelector("#pick-on [value='shop.stock']"));
        browser.findElement(By.id("search")).sendKeys("cron");
        String list = browser.getCurrentUrl();
        click(cssSelector("#queries a.shape"));
        click(cssSelector("#of-query a.finding"));
        click(linkText("← Queries"));
        assertThat(browser.getCurrentUrl()).isEqualTo(list);
        assertThat(texts("#queries .shape")).containsExactly(Incident.STOCK);
    }

    @Test
    void choosesARangeByMouseTouchAndKeyboard() throws IOException {
        open(INCIDENT);
        for (PointerInput.Kind kind : List.of(PointerInput.Kind.MOUSE, PointerInput.Kind.TOUCH)) {
            WebElement chart = browser.findElement(cssSelector(".panel .area"));
            // From the middle of minute 60 to that of minute 119, in a chart of 180.
            int reach = (int) Math.round(chart.getRect().getWidth() * 29.5 / 180);
            follow(() -> new Actions(browser)
                    .setActivePointer(kind, kind.name())
                    .moveToElement(chart, -reach, 0)
                    .clickAndHold()
                    .moveToElement(chart, reach, 0)
                    .release()
                    .perform());
            assertThat(param("period")).as(kind.name()).isEqualTo("2026-12-30T11:00Z/2026-12-30T12:00Z");
            assertThat(texts(".panel h3")).contains("Failures20", "Logged by nodes721");
            assertThat(text("#narrowed")).contains("11:00", "Still for the whole period: findings");
            click(By.id("range-back"));
            assertThat(texts("#narrowed")).isEmpty();
        }

        WebElement chart = browser.findElement(cssSelector(".panel .area"));
        chart.sendKeys(Keys.END, Keys.chord(Keys.SHIFT, Keys.LEFT, Keys.LEFT));
        assertThat(text(".readout")).contains("12:57", "13:00", "requests");
        follow(() -> chart.sendKeys(Keys.ENTER));
        click(partialLinkText("Queries"));
        assertThat(texts("#queries .total")).containsExactly("144 ms", "138 ms", "30 ms");
    }

    @Test
    void readsAndShowsTimesInAnyZoneThatJavaKnows() throws IOException {
        List<Document> documents = Incident.analysed(Period.ALWAYS);
        for (String zone : List.of("SystemV/EST5EDT", "-03:30:15", "UT", "UTC+9")) {
            var clock = Clock.fixed(Instant.ofEpochMilli(Incident.at(200)), ZoneId.of(zone));
            browser.get("about:blank");
            open(new ReportBuilder(Incident.TEAMS, Samples.RULES).clock(clock).build(documents));
            assertThat(text(".minute b"))
                    .as(zone)
                    .isEqualTo(Instant.ofEpochMilli(Incident.at(50))
                            .atZone(clock.getZone())
                            .format(DateTimeFormatter.ofPattern("HH:mm", Locale.ROOT)));
        }
        String[][] typedAndMeant = {
            {"19:45-20:05", "2026-12-30T10:45Z/2026-12-30T11:05Z"},
            {"15 min", "15m"},
            {"19:50", "2026-12-30T10:35Z/2026-12-30T11:05Z"},
            {"2026-12-30 21:00 to 1:00", "2026-12-30T12:00Z/2026-12-30T16:00Z"},
            {"2026-12-30T10:10Z/2026-12-30T05:20-05:00", "2026-12-30T10:10Z/2026-12-30T10:20Z"},
            {"2026-12-30", "2026-12-29T15:00Z/2026-12-30T15:00Z"}
        };
        for (String[] range : typedAndMeant) {
            follow(() -> typeRange(range[0]));
            assertThat(param("period")).as(range[0]).isEqualTo(range[1]);
        }
        for (String wrong : List.of("soon", "2026-02-30", "19:70", "2026-12-30 20:00 to 2026-12-30 19:00")) {
            typeRange(wrong);
            assertThat(text(".mistyped")).startsWith("That is no range of time");
            assertThat(param("period")).as(wrong).isEqualTo("2026-12-29T15:00Z/2026-12-30T15:00Z");
        }
    }

    @Test
    void shortensLongQueriesToWhatTellsThemApartAndMarksLowerBounds() throws IOException {
        String columns = IntStream.range(0, 30).mapToObj(n -> "column_" + n).collect(Collectors.joining(", "));
        var atLeast = new Timing.Sum();
        atLeast.add(1500, false);
        open(Samples.report(Stream.of(
                        "SELECT " + columns + ", total FROM shop.orders WHERE id = ?",
                        "SELECT " + columns + ", \"a, FROM b\" FROM shop.orders WHERE id = ?",
                        "UPDATE shop.orders SET " + columns.replace(",", " = f(?, ?),") + " = ? WHERE id = ?",
                        "INSERT INTO shop.orders (" + columns + ") VALUES (?" + ", ?".repeat(29) + ") USING TTL ?")
                .map(text -> new QueryWindow(
                        Samples.HOUR,
                        Samples.ORDERS,
                        Ids.of(text),
                        text,
                        "select",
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
                        atLeast.total().of(1),
                        new ProbeCounts(1, 1, 4200, 0)))
                .toArray(Document[]::new)));
        click(partialLinkText("Queries"));
        assertThat(texts("#queries .shape"))
                .containsExactlyInAnyOrder(
                        "SELECT column_0, column_1, total, … 28 more FROM shop.orders WHERE id = ?",
                        "SELECT column_0, column_1, \"a, FROM b\", … 28 more FROM shop.orders WHERE id = ?",
                        "UPDATE shop.orders SET column_0 = f(?, ?), column_1 = f(?, ?), column_2 = f(?, ?), … 27 more WHERE id = ?",
                        "INSERT INTO shop.orders (column_0, column_1, column_2, … 27 more) VALUES (?, ?, ?, … 27 more) USING TTL ?");
        assertThat(texts("#queries .total")).containsOnly("≥ 1.5 s");
        assertThat(text(".bound")).startsWith("≥ marks a lower bound");
        click(cssSelector("#queries a.shape"));
        assertThat(text("pre code")).contains(columns);
        assertThat(texts(".percentiles b")).hasSize(4).containsOnly("≥ 1.5 s");
        assertThat(text("main"))
                .contains("Rows returned4,200 by 1 request", "Sent unprepared1 of 1 request")
                .doesNotContain("Did not apply");
    }
}
