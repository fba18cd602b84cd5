package io.cqlens.sinks.weekly;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterables;
import io.cqlens.core.text.Numbers;
import io.cqlens.report.format.JsonReport;
import io.cqlens.report.format.MarkdownReport;
import io.cqlens.report.format.ReportText;
import io.cqlens.report.format.ShapeIndex;
import io.cqlens.report.html.HtmlReport;
import io.cqlens.report.model.Caveat;
import io.cqlens.report.model.Finding;
import io.cqlens.report.model.FindingGroup;
import io.cqlens.report.model.Lifecycle;
import io.cqlens.report.model.Phrases;
import io.cqlens.report.model.Report;
import io.cqlens.report.ownership.Recipients;
import io.cqlens.report.ownership.Team;
import io.cqlens.sinks.delivery.Notification;
import io.cqlens.sinks.delivery.NotificationKind;
import io.cqlens.sinks.live.LiveSettings;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * A week's report for one audience: the overview, or one team's part.
 *
 * @param stem the name of its files, without the extension
 */
public record WeeklyReport(String stem, Report report, Recipients recipients) {
    private static final int GROUPS_IN_A_LETTER = 10;
    private static final int CAVEATS_IN_A_LETTER = 3;
    /** Many mail servers refuse over 10 MB, and encoding adds a third. */
    private static final int LARGEST_ATTACHMENT = 5_000_000;

    /** The overview, then one for each team. */
    public static List<WeeklyReport> of(Report week, List<Team> teams, Recipients overview) {
        List<String> names = teams.stream().map(Team::name).toList();
        List<WeeklyReport> weeklyReports = new ArrayList<>(List.of(new WeeklyReport("index", week, overview)));
        teams.forEach(team -> weeklyReports.add(
                new WeeklyReport(FileStems.of(team.name(), names), week.forTeam(team.name()), team.recipients())));
        return weeklyReports;
    }

    public String audience() {
        String team = report.heading().team();
        return team == null ? "overview" : "team " + Phrases.visible(team);
    }

    /** Writes it as HTML, Markdown and JSON, and returns the HTML file. */
    public Path writeTo(Path directory) throws IOException {
        Path page = directory.resolve(stem + ".html");
        try (Writer html = open(page);
                Writer markdown = open(directory.resolve(stem + ".md"));
                Writer json = open(directory.resolve(stem + ".json"))) {
            HtmlReport.write(report, html);
            MarkdownReport.write(report, markdown);
            JsonReport.write(report, json);
        }
        return page;
    }

    public String subject() {
        return ReportText.title(report.heading()) + " - " + Phrases.tally(report);
    }

    /** The notification links to the live page if that can keep its readers to their own data. Otherwise it carries the page. */
    public Notification notification(LiveSettings live) {
        Report.Heading heading = report.heading();
        URI link = live.link(heading.team(), heading.generated(), "period", heading.title());
        var shapes = new ShapeIndex(report);
        Set<String> explained = new HashSet<>();
        List<Notification.Item> items = new ArrayList<>();
        for (FindingGroup group : Iterables.limit(FindingGroup.of(report.open()), GROUPS_IN_A_LETTER)) {
            items.add(Notification.Item.of(
                    group, heading, shapes, explained.add(group.worst().rule())));
        }
        return new Notification(
                NotificationKind.WEEKLY,
                subject(),
                opening(),
                items,
                closing(),
                link,
                link == null ? attachment() : null);
    }

    /** A warning that puts the whole report in doubt comes before everything else. */
    private List<String> opening() {
        List<String> caveats = ReportText.caveats(report, caveat -> true);
        int shown = Math.min(caveats.size(), CAVEATS_IN_A_LETTER);
        int leading = Math.min(shown, ReportText.caveats(report, Caveat::leads).size());
        List<String> lines = new ArrayList<>(caveats.subList(0, leading));
        lines.add(introduction());
        if (!ReportText.changes(report).isEmpty()) {
            lines.add("Against the week before: " + ReportText.changes(report) + ".");
        }
        lines.addAll(caveats.subList(leading, shown));
        if (caveats.size() > shown) {
            lines.add("The full report has " + Numbers.count(caveats.size() - shown, "more such warning") + ".");
        }
        return lines;
    }

    private String introduction() {
        Report.Heading heading = report.heading();
        ZonedDateTime start = Instant.ofEpochMilli(heading.period().from()).atZone(heading.zone());
        ZonedDateTime end = Instant.ofEpochMilli(heading.period().to() - 1).atZone(heading.zone());
        return "This is what Cassandra's logs showed of " + (heading.team() == null ? "all teams'" : "your team's")
                + " queries from " + start.toLocalDate() + " to " + end.toLocalDate() + "."
                + (report.open().isEmpty()
                        ? ""
                        : " The findings below are open, and the worst comes first. A ? stands for a value.");
    }

    private List<String> closing() {
        List<String> lines = new ArrayList<>();
        List<Finding> rest = FindingGroup.of(report.open()).stream()
                .skip(GROUPS_IN_A_LETTER)
                .flatMap(group -> group.members().stream())
                .toList();
        list(lines, "Also open", rest);
        listEnded(lines, "Fixed", report.fixed());
        listEnded(lines, "Resolved", report.inState(Lifecycle.RESOLVED));
        list(lines, "No data, so not known to be resolved", report.inState(Lifecycle.NO_DATA));
        list(lines, "Muted", report.muted());
        lines.add("Read: " + ReportText.read(report) + ".");
        List<String> blind = report.rulesNotEvaluated();
        if (!blind.isEmpty()) {
            lines.add("The logs lacked what is needed to check everywhere for " + Phrases.some(blind)
                    + ". The full report says why, under Coverage.");
        }
        if (report.heading().team() != null && !report.open().isEmpty()) {
            lines.add(
                    "If a finding is intended, its page in the full report has lines with which the database team can mute it.");
        }
        return lines;
    }

    private void listEnded(List<String> lines, String title, List<Finding> findings) {
        List<String> ended =
                ReportText.ended(findings, WeeklyReport::name, report.heading().zone());
        ended.stream().limit(GROUPS_IN_A_LETTER).forEach(line -> lines.add(title + ": " + line + "."));
        if (ended.size() > GROUPS_IN_A_LETTER) {
            lines.add(title + ": " + Numbers.number(ended.size() - GROUPS_IN_A_LETTER) + " more, in the full report.");
        }
    }

    private static String name(Finding finding) {
        return finding.rule() + " on " + finding.subject()
                + (finding.muted() && finding.mute() != null ? " (" + ReportText.mute(finding.mute(), true) + ")" : "");
    }

    private static void list(List<String> lines, String title, List<Finding> findings) {
        if (!findings.isEmpty()) {
            List<String> names = ReportText.once(findings, WeeklyReport::name);
            lines.add(title + ": " + Phrases.some(names) + ".");
        }
    }

    private Notification.@Nullable Attachment attachment() {
        var page = new StringWriter();
        Uncheck.run(() -> HtmlReport.write(report, page));
        return page.getBuffer().length() > LARGEST_ATTACHMENT
                ? null
                : new Notification.Attachment("cqlens-" + report.heading().title() + ".html", page.toString());
    }

    private static Writer open(Path file) throws IOException {
        return new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(file), UTF_8));
    }
}
