package io.cqlens.sinks.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import dev.failsafe.function.CheckedRunnable;
import io.cqlens.report.html.HtmlReport;
import io.cqlens.report.model.Report;
import io.cqlens.sinks.fixture.Browser;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.chrome.ChromeDriver;

/** Drives the page as a reader does. A test fails if the page writes anything to the console. */
@Tag("browser")
abstract class PageInBrowser {
    static ChromeDriver browser;

    @TempDir
    Path directory;

    @BeforeAll
    static void startBrowser() {
        browser = Browser.start();
    }

    @AfterAll
    static void stopBrowser() {
        browser.quit();
    }

    @BeforeEach
    void startOnADesktop() {
        browser.get("about:blank");
        browser.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
    }

    @AfterEach
    void theConsoleIsEmpty() {
        assertThat(browser.manage().logs().get("browser").getAll()).isEmpty();
    }

    void open(Report report) throws IOException {
        Path page = directory.resolve("report.html");
        try (Writer out = Files.newBufferedWriter(page)) {
            HtmlReport.write(report, out);
        }
        browser.get(page.toUri().toString());
    }

    /** Returns once the page has followed the new address, which it does after the click itself is over. */
    static void click(By target) {
        follow(() -> browser.findElement(target).click());
    }

    static void follow(Runnable action) {
        browser.executeScript(
                "window.followed = new Promise(done => addEventListener('hashchange', done, {once: true}))");
        action.run();
        browser.executeScript("return followed.then(() => null)");
    }

    static List<String> texts(String selector) {
        var texts = (List<?>) browser.executeScript(
                "return [...document.querySelectorAll(arguments[0])].map(element => element.textContent)", selector);
        return texts.stream().map(String::valueOf).toList();
    }

    static void await(String selector, String text) {
        eventually(() -> assertThat(texts(selector)).contains(text));
    }

    static void eventually(CheckedRunnable assertion) {
        Failsafe.with(RetryPolicy.builder()
                        .handle(AssertionError.class)
                        .withDelay(Duration.ofMillis(100))
                        .withMaxRetries(600)
                        .build())
                .run(assertion);
    }

    static String text(String selector) {
        List<String> texts = texts(selector);
        assertThat(texts).as(selector).isNotEmpty();
        return texts.get(0);
    }

    static void typeRange(String range) {
        browser.findElement(By.id("range")).sendKeys(Keys.chord(Keys.CONTROL, "a"), range, Keys.ENTER);
    }

    /** A parameter of the address bar. */
    static Object param(String name) {
        return browser.executeScript("return new URLSearchParams(location.hash.slice(1)).get(arguments[0])", name);
    }

    static void useAPhone() {
        browser.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", 390, "height", 1200, "deviceScaleFactor", 1, "mobile", false));
    }
}
