package io.cqlens.sinks.live;

import static org.assertj.core.api.Assertions.assertThat;

import io.cqlens.report.model.RevealCommands;
import io.cqlens.sinks.fixture.ThreeWeeks;
import io.cqlens.sinks.stored.StoredReports;
import java.net.URI;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;

/** A developer follows the link in a team's mail. */
class TeamLinkBrowserTest extends PageInBrowser {
    private final StoredReports reports =
            ThreeWeeks.reports(ThreeWeeks.OWNERSHIP).revealing(RevealCommands.ON_NODES);

    @AutoClose
    private final LiveServer server = LiveServer.start(settings("school-0123456789", null), reports);

    @Test
    void theLinkOpensTheTeamsPageUntilItsTokenChanges() {
        browser.get(settings("school-0123456789", server.url())
                .link("school", reports.clock().instant(), "period", "2027-W01")
                .toString());
        await("h1", "2027-W01 for school");
        assertThat(browser.getCurrentUrl()).endsWith("/team#period=2027-W01&team=school");
        assertThat(texts("nav a")).noneMatch(tab -> tab.startsWith("Topology"));
        assertThat(texts("#pick-team")).isEmpty();

        click(By.partialLinkText("Findings"));
        eventually(() -> assertThat(texts("#findings .rule")).startsWith("consistency-all", "hot-partition"));
        assertThat(texts("#findings .tag")).startsWith("Ongoing").endsWith("Fixed");
        click(By.partialLinkText("hot-partition"));
        browser.navigate().refresh();
        await("h2", "Which key is it?");
        assertThat(texts("pre code"))
                .anyMatch(line -> line.matches("sudo /opt/cqlens/bin/cqlens reveal \\p{XDigit}{16} --config .*"));
        assertThat(text("#mute pre code")).isEqualTo("""
                  - id: "%s"  # hot-partition on school.courses
                    reason:
                    until: 2027-04-10
                    ticket:\
                """.formatted(param("finding")));

        server.apply(settings("another-0123456789", null), reports);
        await(".empty strong", "The report cannot be loaded");
        assertThat(text("main")).contains("expired or been revoked").doesNotContain("school.courses");
        browser.get("about:blank");
        assertThat(browser.manage().logs().get("browser").getAll())
                .allMatch(entry -> entry.getMessage().contains("401"));
    }

    private static LiveSettings settings(String token, URI url) {
        return new LiveSettings(
                "127.0.0.1",
                0,
                "database-0123456789",
                url,
                List.of(new LiveSettings.TeamAccess("school", token, List.of())),
                null);
    }
}
