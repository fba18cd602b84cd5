package io.cqlens.report.format;

import static java.util.stream.Collectors.joining;

import io.cqlens.core.document.TopologyWindow;
import io.cqlens.core.text.Numbers;
import io.cqlens.report.format.ReportText.Fact;
import io.cqlens.report.model.Caveat;
import io.cqlens.report.model.Finding;
import io.cqlens.report.model.FindingGroup;
import io.cqlens.report.model.Phrases;
import io.cqlens.report.model.Query;
import io.cqlens.report.model.Report;
import io.cqlens.report.model.ReportScope;
import io.cqlens.report.model.RevealCommands;
import io.cqlens.report.model.Selection;
import java.io.IOException;
import java.io.Writer;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The report as GitHub-flavoured Markdown, for a ticket, a wiki or a pull request. */
public final class MarkdownReport {
    /** What can start markup, a mention or an automatic link in the middle of a line. */
    private static final Pattern MARKUP = Pattern.compile("[\\\\`*_\\[\\]<>|~&#!@$]|:(?=//)|(?<=www)\\.");

    private final Report report;
    private final StringBuilder out = new StringBuilder();
    private final ShapeIndex shapes;
    private final boolean fleet;
    private final boolean showSystem;

    private MarkdownReport(Report report, boolean showSystem) {
        this.showSystem = showSystem;
        fleet = report.isFleet();
        this.report = report;
        shapes = new ShapeIndex(report);
    }

    public static void write(Report report, Writer out) throws IOException {
        write(report, out, false);
    }

    /** @param showSystem whether to list the queries on system keyspaces */
    public static void write(Report report, Writer out, boolean showSystem) throws IOException {
        var markdown = new MarkdownReport(report, showSystem);
        markdown.body();
        out.append(markdown.out);
    }

    private void body() {
        ReportText.caveats(report, Caveat::leads).forEach(caveat -> out.append("> **" + text(caveat) + "**\n\n"));
        out.append("# " + text(ReportText.title(report.heading())) + "\n");
        String changes = ReportText.changes(report);
        paragraph("**" + text(Phrases.tally(report)) + "**"
                + (changes.isEmpty() ? "" : ". Against the period before: " + changes + "."));
        ReportText.caveats(report, caveat -> !caveat.leads() && caveat.kind() != Caveat.Kind.NOT_CHECKED)
                .forEach(caveat -> paragraph("> " + text(caveat)));
        findings("Findings", report.open());
        findings("Fixed", report.fixed());
        ReportText.mentions(report, ReportText::place).forEach((title, lines) -> list(title, lines.stream()));
        list("Not checked", report.listing().notChecked().stream().map(Phrases::notChecked));
        ZoneId zone = report.heading().zone();
        escapedList(
                "What changed",
                report.changes().stream()
                        .map(change -> item(
                                Phrases.minute(change.at(), zone) + ": " + change.message(),
                                IncidentText.whereAndWho(change, fleet),
                                IncidentText.queryOf(change))));
        escapedList(
                "What the nodes logged",
                report.evidence().stream()
                        .map(harm -> item(
                                harm.message(),
                                IncidentText.whereAndWho(harm, fleet, zone),
                                shapes.queriesOf(harm.cluster(), harm.shapes()))));
        list("Failure domains", report.topologies().stream().flatMap(MarkdownReport::losses));
        if (report.heading().scope() == ReportScope.LOGS && !report.queries().isEmpty()) {
            digest();
        }
        list("Read", Stream.concat(Stream.of(ReportText.read(report)), ReportText.problems(report).stream()));
        list(
                "Not evaluated",
                ReportText.notEvaluated(report).stream().map(blind -> blind.text() + ": " + blind.label()));
    }

    private void findings(String title, List<Finding> findings) {
        if (!findings.isEmpty()) {
            paragraph("## " + title);
            FindingGroup.of(findings).forEach(this::group);
        }
    }

    private void group(FindingGroup group) {
        Finding worst = group.worst();
        paragraph("### " + Phrases.lower(worst.severity()) + ": " + text(worst.rule() + " on " + worst.subject()));
        String why = "Why it hurts: " + text(ReportText.why(worst.rule()));
        if (group.members().size() == 1) {
            finding(worst, worst.message(), ReportText.of(group));
            paragraph(why);
            fix(group.members());
        } else {
            paragraph(why);
            facts(ReportText.of(group));
            for (List<Finding> alike : group.byFix()) {
                alike.forEach(member ->
                        finding(member, Phrases.lower(member.severity()) + ": " + member.message(), List.of()));
                fix(alike);
            }
        }
    }

    private void finding(Finding finding, String message, List<Fact> ofTable) {
        paragraph("**" + text(message) + "**");
        shapes.queriesOf(finding).forEach(query -> code("cql", Phrases.visible(query)));
        List<Fact> facts = new ArrayList<>();
        if (finding.change() != null && !finding.fixed()) {
            facts.add(new Fact("state", finding.change().state().label()));
        }
        if (report.heading().scope() == ReportScope.FILES && finding.sample() != null) {
            facts.add(new Fact(
                    "place", finding.sample().file() + ":" + finding.sample().record()));
        }
        facts.add(new Fact("cluster", finding.cluster()));
        facts.add(new Fact("team", Objects.requireNonNullElse(finding.team(), "unowned")));
        facts.add(new Fact("confidence", Phrases.lower(finding.confidence())));
        facts.addAll(ofTable);
        facts.addAll(ReportText.of(finding, report.heading()));
        facts.add(new Fact("id", finding.id()));
        facts(facts);
        RevealCommands.Command reveal = report.heading().reveal().of(finding);
        if (reveal != null) {
            paragraph(text(reveal.instruction()) + ":");
            code("sh", Phrases.visible(reveal.line()));
        }
    }

    private void facts(List<Fact> facts) {
        if (!facts.isEmpty()) {
            paragraph(facts.stream()
                    .map(fact -> "- " + fact.label() + ": " + text(fact.text()))
                    .collect(joining("\n")));
        }
    }

    private void fix(List<Finding> alike) {
        paragraph("Fix: " + text(ReportText.advice(alike)));
        String cql = alike.get(0).fixCql();
        if (cql != null) {
            code("cql", cql.lines().map(Phrases::visible).collect(joining("\n")));
        }
    }

    private static String item(String what, String where, List<String> queries) {
        return Stream.concat(Stream.of(what, where), queries.stream())
                .map(MarkdownReport::text)
                .collect(joining("\n  - "));
    }

    private void digest() {
        paragraph("## Queries");
        paragraph(
                "| Query | Table | Cluster | Executions | Share | Consistency | Pages | Bytes | Roles | Failed | Total time | Median | p99 |\n"
                        + "|---|---|---|--:|--:|---|--:|--:|---|--:|--:|--:|--:|");
        List<Query> listed = Selection.keep(report.queries(), query -> showSystem || !query.isSystem());
        for (Query query : listed) {
            out.append(Stream.of(
                            query.query(),
                            query.table().toString(),
                            query.cluster(),
                            Numbers.number(query.executions()),
                            Numbers.percent(query.share()),
                            String.join(", ", query.consistency().keySet()),
                            Numbers.number(query.pages()),
                            Numbers.number(query.bytes()),
                            String.join(", ", query.roles().keySet()),
                            Numbers.number(query.failed()),
                            IncidentText.total(query.time()),
                            IncidentText.percentile(query.time(), 0.5),
                            IncidentText.percentile(query.time(), 0.99))
                    .map(MarkdownReport::text)
                    .collect(joining(" | ", "| ", " |\n")));
        }
        if (listed.size() < report.queries().size()) {
            paragraph(IncidentText.hidden(report.queries().size() - listed.size()) + ".");
        }
    }

    private static Stream<String> losses(TopologyWindow topology) {
        return ReportText.losses(topology).stream()
                .map(loss -> topology.window().cluster() + ": " + loss);
    }

    private void list(String title, Stream<String> items) {
        escapedList(title, items.map(MarkdownReport::text));
    }

    private void escapedList(String title, Stream<String> items) {
        String list = items.map(item -> "- " + item).collect(joining("\n"));
        if (!list.isEmpty()) {
            paragraph("## " + title);
            paragraph(list);
        }
    }

    /** The fence is longer than any run of backticks in the code, so the code cannot close it. */
    private void code(String language, String code) {
        String fence = "```";
        while (code.contains(fence)) {
            fence += "`";
        }
        paragraph(fence + language + "\n" + code + "\n" + fence);
    }

    private void paragraph(String markdown) {
        out.append("\n" + markdown + "\n");
    }

    private static String text(String text) {
        return MARKUP.matcher(Phrases.visible(text)).replaceAll("\\\\$0");
    }
}
