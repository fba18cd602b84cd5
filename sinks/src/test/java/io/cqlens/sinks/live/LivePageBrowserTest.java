package io.cqlens.sinks.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.openqa.selenium.By.cssSelector;
import static org.openqa.selenium.By.linkText;
import static org.openqa.selenium.By.partialLinkText;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.cqlens.core.document.Document;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.event.Consistency;
import io.cqlens.report.fixture.Incident;
import io.cqlens.report.fixture.Samples;
import io.cqlens.report.fixture.TestClock;
import io.cqlens.report.fixture.Traffic;
import io.cqlens.report.model.Period;
import io.cqlens.sinks.elasticsearch.SearchStore;
import io.cqlens.sinks.fixture.Stores;
import io.cqlens.sinks.fixture.ThreeWeeks;
import io.cqlens.sinks.stored.AnalysisStatus;
import io.cqlens.sinks.stored.StoredReports;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLConnection;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

/** The live page, while the store and the server change under it. */
class LivePageBrowserTest extends PageInBrowser {
    private static final String STOCK = "SELECT amount FROM shop.stock WHERE sku = ?";
    private static final String CARTS = "SELECT items FROM shop.carts WHERE id = ?";

    private final TestClock clock = new TestClock("2027-01-05T10:50Z");
    private final SearchStore store = Stores.newStore(clock);
    private final LiveServer server = LiveServer.start(
            new LiveSettings("127.0.0.1", 0, null, null),
            new StoredReports(store, ThreeWeeks.OWNERSHIP, Samples.RULES, clock));
    private final Traffic traffic = new Traffic("prod");
    private long sentAt = clock.millis();

    @AfterEach
    void stop() {
        browser.get("about:blank");
        server.close();
        store.close();
    }

    private List<Document> send(String cql, int times) {
        for (int n = 0; n < times; n++) {
            traffic.send(sentAt++, Consistency.ALL, cql.replace("?", String.valueOf(n)));
        }
        List<Document> documents = traffic.ship(sentAt);
        Stores.save(store, documents);
        return documents;
    }

    @Test
    void holdsStillWhileItsRowsChangePlaces() {
        useAPhone();
        browser.get(server.url() + "#view=queries");
        await(".empty strong", "No queries were read");
        WebElement search = browser.findElement(By.id("search"));
        search.sendKeys("shop", Keys.LEFT, Keys.LEFT);
        send(STOCK, 2);
        send(CARTS, 1);
        eventually(() -> assertThat(texts("#queries .shape")).containsExactly(STOCK, CARTS));
        assertThat(browser.switchTo().activeElement()).isEqualTo(search);
        assertThat(search.getDomProperty("selectionStart")).isEqualTo("2");
        assertThat(columnsHint()).isEqualTo("\"More columns →\"");

        browser.findElement(By.id("range")).sendKeys(Keys.chord(Keys.CONTROL, "a"), "10:");
        WebElement link = browser.findElement(linkText(CARTS));
        browser.executeScript("""
                arguments[0].focus();
                getSelection().selectAllChildren(document.querySelector('#queries .shape'));
                document.querySelector('.scroll').scrollLeft = 120;
                """, link);
        send(CARTS, 5);
        // A banner that appears above the list moves everything else down.
        new AnalysisStatus(clock.millis(), true, false, Map.of(), null).saveTo(store.state());
        eventually(() -> assertThat(texts("#queries .shape")).containsExactly(CARTS, STOCK));
        eventually(() -> assertThat(text(".banner.grave")).startsWith("Logs are still being analysed"));
        assertThat(text(".status")).startsWith("Partial results");
        assertThat(browser.switchTo().activeElement()).isEqualTo(link);
        assertThat(browser.executeScript("return String(getSelection()).trim()"))
                .isEqualTo(STOCK);
        assertThat(browser.executeScript("return document.querySelector('.scroll').scrollLeft"))
                .isEqualTo(120L);
        assertThat(browser.findElement(By.id("range")).getDomProperty("value")).isEqualTo("10:");
        assertThat(browser.executeScript("return document.documentElement.scrollWidth <= innerWidth"))
                .isEqualTo(true);

        click(cssSelector("#pick-period [value=last-week]"));
        await("h1", "2026-W53");
        assertThat(texts("#queries")).isEmpty();
    }

    private static Object columnsHint() {
        return browser.executeScript("return getComputedStyle(document.querySelector('.grid'), '::before').content");
    }

    @Test
    void aCopiedLinkKeepsItsPeriodAndSaysWhenItsFindingIsWithdrawn() {
        List<Document> documents = send(STOCK, 3);
        browser.get(server.url().toString());
        await(".fix h3", "shop.stock");
        click(partialLinkText("shop.stock"));
        await(".title h2", "shop.stock");
        String link = browser.findElement(By.id("share")).getDomProperty("href");
        assertThat(link).contains("period=2027-01-04T11:00Z/2027-01-05T11:00Z");

        clock.advance(Duration.ofDays(3));
        sentAt = clock.millis();
        send(CARTS, 1);
        browser.get("about:blank");
        browser.get(link);
        await(".title h2", "shop.stock");

        Stores.save(
                store,
                documents.stream()
                        .filter(FindingWindow.class::isInstance)
                        .map(found -> ((FindingWindow) found).retract())
                        .toList());
        eventually(() -> assertThat(text(".empty strong")).startsWith("This finding has been withdrawn"));
    }

    @Test
    void theServerBuildsTheRangeThatIsTypedOrClicked() {
        Stores.save(store, Incident.analysed(Period.ALWAYS));
        browser.get(server.url().toString());
        eventually(() -> assertThat(text(".event")).contains("10:50", Incident.INBOX, "mailer"));

        click(cssSelector(".minute"));
        // From 10:35 until 11:05, a quarter of an hour of the incident and a pause.
        await(".panel h3", "Logged by nodes181");
        assertThat(texts(".panel h3")).contains("Failures10");
        assertThat(texts("#narrowed")).isEmpty();

        follow(() -> typeRange("12:30 to 12:40"));
        click(partialLinkText("Callers"));
        eventually(() -> assertThat(texts("#roles tr:first-child td")).startsWith("mailer", "480 ms"));
        click(By.id("range-back"));
        eventually(() -> assertThat(texts("#roles tr:first-child td")).startsWith("mailer", "14.4 s"));
    }

    @Test
    void stopsSayingLiveWhenTheServerHangsOrDies() throws IOException {
        send(STOCK, 1);
        var gate = new Semaphore(1);
        HttpServer relay = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        relay.createContext("/", exchange -> {
            gate.acquireUninterruptibly();
            gate.release();
            pass(exchange);
        });
        relay.start();
        try {
            browser.get("http://127.0.0.1:" + relay.getAddress().getPort() + "/");
            await(".fix h3", "shop.stock");
            eventually(() -> assertThat(text(".status")).startsWith("Live"));
            gate.acquireUninterruptibly();
            eventually(() -> assertThat(text(".status"))
                    .matches("Not updating: cqlens does not answer. This data is \\d+ (s|min) old, from .*"));
            gate.release();
            eventually(() -> assertThat(text(".status")).startsWith("Live"));
        } finally {
            gate.release();
            relay.stop(0);
        }
        eventually(() -> assertThat(text(".status")).startsWith("Not updating"));
        assertThat(texts(".fix h3")).contains("shop.stock");
        browser.get("about:blank");
        assertThat(browser.manage().logs().get("browser").getAll())
                .allMatch(entry -> entry.getMessage().contains("net::ERR_"));
    }

    private void pass(HttpExchange exchange) throws IOException {
        URLConnection answer =
                server.url().resolve(exchange.getRequestURI()).toURL().openConnection();
        try (exchange;
                InputStream body = answer.getInputStream()) {
            exchange.getResponseHeaders().set("Content-Type", answer.getContentType());
            exchange.sendResponseHeaders(200, 0);
            body.transferTo(exchange.getResponseBody());
        }
    }
}
