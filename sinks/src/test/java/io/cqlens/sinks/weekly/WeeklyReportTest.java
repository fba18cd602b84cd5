package io.cqlens.sinks.weekly;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import io.cqlens.report.fixture.Samples;
import io.cqlens.report.format.ShapeIndex;
import io.cqlens.report.model.Finding;
import io.cqlens.report.model.FindingGroup;
import io.cqlens.report.model.Report;
import io.cqlens.report.model.Selection;
import io.cqlens.report.ownership.Recipients;
import io.cqlens.report.ownership.Team;
import io.cqlens.sinks.delivery.Notification;
import io.cqlens.sinks.fixture.ThreeWeeks;
import io.cqlens.sinks.live.LiveSettings;
import io.cqlens.sinks.stored.Week;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WeeklyReportTest {
    @TempDir
    Path directory;

    @Test
    void aTeamsFilesHoldNoOtherTeamsTables() throws IOException {
        for (WeeklyReport weekly : lastWeek()) {
            weekly.writeTo(directory);
        }
        for (String extension : List.of(".html", ".md", ".json")) {
            assertThat(Files.readString(directory.resolve("index" + extension)))
                    .contains("shop.orders", "school.courses", "billing.invoices");
            assertThat(Files.readString(directory.resolve("shop" + extension)))
                    .contains("shop.orders", "filtering-without-partition-key")
                    .doesNotContain("school", "billing");
        }
    }

    @Test
    void aLetterLinksToTheLivePageOnlyIfThatKeepsTheTeamToItsOwnData() {
        URI url = URI.create("https://db.example.org/cqlens");
        var shop = List.of(new LiveSettings.TeamAccess("shop", null, List.of()));
        List<WeeklyReport> letters = lastWeek();

        Notification linked =
                letters.get(1).notification(new LiveSettings("127.0.0.1", 0, "0123456789abcdef", url, shop, null));
        assertThat(linked.link().toString())
                .matches("https://db.example.org/cqlens/team#period=2027-W01&team=shop&pass=\\d+\\.\\p{XDigit}{32}");
        assertThat(linked.attachment()).isNull();

        var open = new LiveSettings("127.0.0.1", 0, null, url, shop, null);
        assertThat(letters.get(1).notification(open).link()).isNull();
        assertThat(letters.get(1).notification(open).attachment()).isNotNull();
        assertThat(letters.get(0).notification(open).link())
                .hasToString("https://db.example.org/cqlens/#period=2027-W01");
    }

    @Test
    void aHotKeyComesWithItsQueryAndTheCommandThatRevealsIt() {
        Report week = ThreeWeeks.reports(ThreeWeeks.OWNERSHIP)
                .revealing("reveal {id} --cluster {cluster}")
                .week(Week.parse("2027-W01"));
        Finding hot = Iterables.getOnlyElement(
                Selection.keep(week.findings(), finding -> finding.rule().equals("hot-partition")));
        Notification.Entry entry = Notification.Item.of(
                        new FindingGroup(List.of(hot)), week.heading(), new ShapeIndex(week), true)
                .fixes()
                .get(0)
                .entries()
                .get(0);

        assertThat(entry.queries()).containsExactly("SELECT title FROM school.courses WHERE id = ?");
        assertThat(entry.reveal().line())
                .isEqualTo("reveal " + hot.keys().get(0).id() + " --cluster prod");
        assertThat(entry.reveal().instruction())
                .endsWith("run this on " + hot.sample().node());
    }

    @Test
    void everyTeamGetsFilesOfItsOwnInsideTheDirectory() throws IOException {
        List<Team> teams = Stream.of(
                        "Web Shop",
                        "../up",
                        "/etc/x",
                        "..",
                        "Index",
                        "a/b",
                        "a\\b",
                        "ops",
                        "OPS",
                        "nul",
                        "-rf",
                        "x".repeat(300),
                        "学校",
                        Samples.HOSTILE)
                .map(name -> Samples.team(name, "none", Recipients.NONE))
                .toList();
        List<WeeklyReport> weeklyReports = WeeklyReport.of(Samples.report(), teams, Recipients.NONE);
        for (WeeklyReport weekly : weeklyReports) {
            assertThat(weekly.writeTo(directory)).hasParent(directory);
        }
        assertThat(weeklyReports)
                .extracting(weekly -> weekly.stem().toLowerCase(Locale.ROOT))
                .doesNotHaveDuplicates()
                .contains("index", "web shop")
                .doesNotContain("nul", "-rf");
    }

    private static List<WeeklyReport> lastWeek() {
        return WeeklyReport.of(
                ThreeWeeks.reports(ThreeWeeks.OWNERSHIP).week(Week.parse("2027-W01")),
                ThreeWeeks.OWNERSHIP.teams(),
                Recipients.NONE);
    }
}
