package io.cqlens.report.format;

import io.cqlens.core.document.Confidence;
import io.cqlens.core.document.Position;
import io.cqlens.core.document.TopologyWindow;
import io.cqlens.core.lint.MarkedLine;
import io.cqlens.core.text.Numbers;
import io.cqlens.report.format.ReportText.Fact;
import io.cqlens.report.format.Terminal.Style;
import io.cqlens.report.model.Caveat;
import io.cqlens.report.model.Finding;
import io.cqlens.report.model.FindingGroup;
import io.cqlens.report.model.Phrases;
import io.cqlens.report.model.Query;
import io.cqlens.report.model.Report;
import io.cqlens.report.model.ReportScope;
import io.cqlens.report.model.RevealCommands;
import io.cqlens.report.model.Selection;
import io.cqlens.report.model.TimelineEntry;
import java.io.IOException;
import java.io.Writer;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;

/** The report for a terminal, laid out like a compiler's diagnostics. */
public final class TextReport {
    private static final int QUERIES_SHOWN = 10;
    private static final int CHANGES_SHOWN = 15;
    private static final int EVIDENCE_SHOWN = 10;
    private static final int QUERY_LENGTH = 240;

    private static final int LABEL_WIDTH = 11;

    private final Report report;
    private final Terminal out;
    private final ShapeIndex shapes;
    private final ZoneId zone;
    private final boolean fleet;
    private final boolean showSystem;
    private final Set<String> explained = new HashSet<>();

    private TextReport(Report report, Terminal out, boolean showSystem) {
        this.showSystem = showSystem;
        this.report = report;
        this.out = out;
        shapes = new ShapeIndex(report);
        zone = report.heading().zone();
        fleet = report.isFleet();
    }

    public static void write(Report report, Writer out, boolean colour) throws IOException {
        write(report, out, colour, false);
    }

    /** @param showSystem whether to list the queries on system keyspaces */
    public static void write(Report report, Writer out, boolean colour, boolean showSystem) throws IOException {
        var terminal = new Terminal(colour);
        new TextReport(report, terminal, showSystem).body();
        out.write(terminal.written());
    }

    /** A finding on one line that is safe to print. */
    public static String line(Finding finding) {
        return Phrases.visible(Phrases.lower(finding.severity()) + "[" + finding.rule() + "] " + finding.subject()
                + ": " + finding.message() + (finding.query() == null ? "" : " | " + finding.query()));
    }

    private void body() {
        for (String caveat : ReportText.caveats(report, Caveat::leads)) {
            out.line(Style.BOLD, "! " + caveat);
            out.end();
        }
        FindingGroup.of(report.open()).forEach(this::group);
        if (!report.fixed().isEmpty()) {
            out.line(Style.BOLD, "Fixed");
            FindingGroup.of(report.fixed()).forEach(this::group);
        }
        ReportText.mentions(report, this::where).forEach(this::section);
        section(
                "Not checked",
                report.listing().notChecked().stream().map(Phrases::notChecked).toList());
        changes();
        evidence();
        report.topologies().forEach(this::topology);
        if (report.heading().scope() == ReportScope.LOGS && !report.queries().isEmpty()) {
            digest();
        }
        String title = report.heading().title();
        out.line(Style.BOLD, (title.isEmpty() ? "" : title + ": ") + Phrases.tally(report));
        out.end();
        out.line(Style.BOLD, "Read");
        out.hang("  ", ReportText.read(report));
        ReportText.problems(report).forEach(problem -> out.hang("    ", problem));
        ReportText.caveats(report, caveat -> !caveat.leads() && caveat.kind() != Caveat.Kind.NOT_CHECKED)
                .forEach(caveat -> out.hang("  ! ", caveat));
        if (!report.notEvaluated().isEmpty()) {
            out.end();
            out.line(Style.BOLD, "Not evaluated");
            for (Fact blind : ReportText.notEvaluated(report)) {
                out.hang("  ", StringUtils.capitalize(blind.label()));
                out.hang("    ", Style.DIM, blind.text());
            }
        }
    }

    private void group(FindingGroup group) {
        Finding worst = group.worst();
        out.put(Style.of(worst.severity()), Phrases.lower(worst.severity()) + "[" + worst.rule() + "]");
        if (group.members().size() == 1) {
            finding(worst, ReportText.of(group));
            why(worst.rule());
            fix(group.members());
        } else {
            out.line(Style.BOLD, ": " + Numbers.count(group.members().size(), "finding") + " on " + subject(worst));
            facts(ReportText.of(group));
            why(worst.rule());
            for (List<Finding> alike : group.byFix()) {
                for (Finding member : alike) {
                    out.end();
                    out.put(Style.of(member.severity()), "  " + Phrases.lower(member.severity()));
                    finding(member, List.of());
                }
                fix(alike);
            }
        }
        out.end();
    }

    /** Goes on from the severity, which is already written. */
    private void finding(Finding finding, List<Fact> ofTable) {
        out.line(Style.BOLD, ": " + finding.message());
        String state = finding.change() == null || finding.fixed()
                ? ""
                : ", " + finding.change().state().label();
        out.put(Style.DIM, "  --> ").put(Style.PLAIN, where(finding) + state).line(Style.DIM, "  id " + finding.id());
        List<MarkedLine> source = report.listing()
                .span(finding.sample(), finding.table())
                .map(report.listing()::excerpt)
                .orElse(List.of());
        if (source.isEmpty()) {
            shapes.queriesOf(finding).forEach(query -> out.hang("   |  ", "   |    ", Style.CYAN, query));
        } else {
            source(source, Style.of(finding.severity()));
        }
        facts(ofTable);
        facts(ReportText.of(finding, report.heading()));
        RevealCommands.Command reveal = report.heading().reveal().of(finding);
        if (reveal != null) {
            out.hang(label("reveal"), reveal.instruction() + ":");
            code(reveal.line());
        }
    }

    private void source(List<MarkedLine> lines, Style style) {
        int width = Math.max(
                2, Integer.toString(lines.get(lines.size() - 1).number()).length());
        for (MarkedLine line : lines) {
            out.put(Style.DIM, StringUtils.leftPad(Integer.toString(line.number()), width) + " | ")
                    .line(Style.PLAIN, printable(line.text()));
            if (line.from() < line.to()) {
                String before = printable(line.text().substring(0, line.from()));
                String marked = printable(line.text().substring(line.from(), line.to()));
                out.put(Style.DIM, " ".repeat(width) + " | " + " ".repeat(before.length()))
                        .line(style, "^".repeat(marked.length()));
            }
        }
    }

    /** As wide as a terminal will show it, so that a mark lines up with it. */
    private static String printable(String source) {
        return Phrases.visible(source.replace("\t", "    ").replace("\uFEFF", ""));
    }

    private void facts(List<Fact> facts) {
        facts.forEach(fact -> out.hang(label(fact.label()), fact.text()));
    }

    private void why(String rule) {
        out.hang(label("why"), explained.add(rule) ? ReportText.why(rule) : "as above; see cqlens explain " + rule);
    }

    private void fix(List<Finding> alike) {
        out.hang(label("fix"), ReportText.advice(alike));
        String cql = alike.get(0).fixCql();
        if (cql != null) {
            code(cql);
        }
    }

    /** Never wrapped, so that it can be copied. */
    private void code(String code) {
        String indent = " ".repeat(label("").length());
        code.lines().forEach(line -> out.put(Style.PLAIN, indent).line(Style.CYAN, line));
    }

    private String subject(Finding finding) {
        return fleet ? ReportText.place(finding) : finding.subject();
    }

    private String where(Finding finding) {
        List<String> parts = new ArrayList<>();
        Position sample = finding.sample();
        if (report.heading().scope() == ReportScope.FILES && sample != null) {
            parts.add(sample.file() + ":" + sample.record());
        }
        parts.add(subject(finding));
        if (finding.team() != null) {
            parts.add("team " + finding.team());
        }
        if (finding.confidence() == Confidence.SUSPECTED) {
            parts.add("suspected");
        }
        return String.join(", ", parts);
    }

    private void topology(TopologyWindow topology) {
        String suffix = fleet ? " of " + topology.window().cluster() : "";
        Map<String, List<String>> racks = new TreeMap<>();
        for (TopologyWindow.Member node : topology.nodes()) {
            racks.computeIfAbsent(node.datacenter() + " / " + node.rack(), unused -> new ArrayList<>())
                    .add(node.status().equals("up") ? node.address() : node.address() + " (" + node.status() + ")");
        }
        section(
                "Racks" + suffix,
                racks.entrySet().stream()
                        .map(rack -> rack.getKey() + ": " + String.join(", ", rack.getValue()))
                        .toList());
        section("Failure domains" + suffix, ReportText.losses(topology));
    }

    /** The latest, if there are many. */
    private void changes() {
        List<TimelineEntry> all = report.changes();
        if (all.isEmpty()) {
            return;
        }
        title("What changed", all.size(), CHANGES_SHOWN);
        for (TimelineEntry change : all.subList(Math.max(0, all.size() - CHANGES_SHOWN), all.size())) {
            out.hang("  ", "    ", Style.PLAIN, Phrases.minute(change.at(), zone) + "  " + change.message());
            out.hang("    ", Style.DIM, IncidentText.whereAndWho(change, fleet));
            IncidentText.queryOf(change).forEach(this::brief);
        }
        out.end();
    }

    private void evidence() {
        if (report.evidence().isEmpty()) {
            return;
        }
        title("What the nodes logged", report.evidence().size(), EVIDENCE_SHOWN);
        report.evidence().stream().limit(EVIDENCE_SHOWN).forEach(harm -> {
            out.hang("  ", "    ", Style.PLAIN, harm.message());
            out.hang("    ", Style.DIM, IncidentText.whereAndWho(harm, fleet, zone));
            shapes.queriesOf(harm.cluster(), harm.shapes()).forEach(this::brief);
        });
        out.end();
    }

    private void digest() {
        List<Query> listed = Selection.keep(report.queries(), query -> showSystem || !query.isSystem());
        List<Query> shown = listed.stream().limit(QUERIES_SHOWN).toList();
        boolean timed = shown.stream().anyMatch(query -> query.time().isKnown());
        title(timed ? "Queries that took most time" : "Busiest queries", listed.size(), QUERIES_SHOWN);
        for (Query query : shown) {
            String time = IncidentText.time(query.time());
            out.hang("  ", "    ", Style.CYAN, StringUtils.abbreviateMiddle(query.query(), " ... ", QUERY_LENGTH));
            out.hang(
                    "      ",
                    Numbers.count(query.executions(), "execution") + " (" + Numbers.percent(query.share()) + ")"
                            + (query.failed() == 0 ? "" : ", " + Numbers.number(query.failed()) + " failed")
                            + (time.isEmpty() ? "" : "; " + time));
        }
        if (listed.size() < report.queries().size()) {
            out.line(Style.DIM, "  " + IncidentText.hidden(report.queries().size() - listed.size()));
        }
        out.end();
    }

    private void brief(String query) {
        out.hang("    |  ", "    |    ", Style.CYAN, StringUtils.abbreviateMiddle(query, " ... ", QUERY_LENGTH));
    }

    private void title(String title, int rows, int shown) {
        out.put(Style.BOLD, title);
        if (rows > shown) {
            out.put(Style.DIM, " (--format html, json or markdown lists all " + Numbers.number(rows) + ")");
        }
        out.end();
    }

    private void section(String title, List<String> lines) {
        if (!lines.isEmpty()) {
            out.line(Style.BOLD, title);
            lines.forEach(line -> out.hang("  ", "    ", Style.PLAIN, line));
            out.end();
        }
    }

    private static String label(String name) {
        return "   = " + StringUtils.rightPad(name + ":", LABEL_WIDTH);
    }
}
