package io.cqlens.report.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.escape.Escaper;
import com.google.common.hash.Hashing;
import com.google.common.net.PercentEscaper;
import io.cqlens.core.document.Position;
import io.cqlens.core.document.Severity;
import io.cqlens.core.lint.TextSpan;
import io.cqlens.core.rules.RuleDoc;
import io.cqlens.core.rules.all.RuleDocs;
import io.cqlens.report.model.Caveat;
import io.cqlens.report.model.Finding;
import io.cqlens.report.model.Report;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** The result of {@code lint} in SARIF 2.1.0, for code scanning. It holds no line of the files. */
public final class SarifReport {
    private static final String SCHEMA =
            "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
    private static final String NOT_CHECKED = "not-checked";
    private static final Escaper URI_PATH = new PercentEscaper("-._~/", false);

    private final Report report;
    private final Path workingDirectory;
    private final List<String> rules;
    private final Multiset<String> occurrences = HashMultiset.create();

    private SarifReport(Report report, Path workingDirectory) {
        this.report = report;
        this.workingDirectory = workingDirectory;
        rules = report.findings().stream()
                .map(Finding::rule)
                .distinct()
                .sorted()
                .toList();
    }

    /** @param version that of cqlens */
    public static void write(Report report, Writer out, Path workingDirectory, String version) throws IOException {
        new Json()
                .put("$schema", SCHEMA)
                .put("version", "2.1.0")
                .put("runs", List.of(new SarifReport(report, workingDirectory).run(version)))
                .writeIndented(out);
        out.write('\n');
    }

    private Json run(String version) {
        Json notChecked = new Json()
                .put("id", NOT_CHECKED)
                .put("shortDescription", text("Text that looks like CQL and was not judged."));
        Json driver = new Json()
                .put("name", "cqlens")
                .put("version", version)
                .rows("rules", rules, this::rule)
                .put("notifications", List.of(notChecked));
        List<Json> results = new ArrayList<>();
        report.findings().stream()
                .sorted(Comparator.comparing(finding -> Objects.requireNonNull(finding.sample()), Position.LOG_ORDER))
                .forEachOrdered(finding -> results.add(result(finding)));
        Json invocation =
                new Json().put("executionSuccessful", true).put("toolExecutionNotifications", notifications());
        return new Json()
                .put("tool", new Json().put("driver", driver))
                .put("columnKind", "utf16CodeUnits")
                .put("invocations", List.of(invocation))
                .put("results", results);
    }

    private Json rule(String id) {
        RuleDoc doc = RuleDocs.find(id).orElseThrow();
        return new Json()
                .put("id", id)
                .put("name", doc.title())
                .put("shortDescription", text(doc.summary()))
                .put("fullDescription", text(doc.why()))
                .put("help", text(doc.why() + " Run: cqlens explain " + id).put("markdown", doc.text()))
                .put("properties", new Json().put("tags", List.of("cassandra")));
    }

    private Json result(Finding finding) {
        TextSpan span = Annotations.span(report, finding);
        // The line is left out, so that an alert outlives edits above it. Copies in one file are numbered.
        String identity = finding.id() + " " + Annotations.path(span, workingDirectory);
        String fingerprint =
                Hashing.sha256().hashString(identity, UTF_8).toString().substring(0, 32) + ":"
                        + (occurrences.add(identity, 1) + 1);
        List<Json> suppressions = new ArrayList<>();
        if (finding.muted()) {
            boolean byComment = report.listing()
                    .silence(finding.sample(), finding.table(), finding.rule())
                    .isPresent();
            suppressions.add(new Json()
                    .put("kind", byComment ? "inSource" : "external")
                    .put("justification", Objects.requireNonNull(finding.mute()).reason()));
        }
        return new Json()
                .put("ruleId", finding.rule())
                .put("ruleIndex", rules.indexOf(finding.rule()))
                .put("level", level(finding.severity()))
                .put("message", message(Annotations.message(finding) + "\n" + finding.fix()))
                .put("locations", locations(span))
                .put("partialFingerprints", new Json().put("cqlensFinding/v1", fingerprint))
                .put("suppressions", suppressions)
                .put("properties", new Json().put("findingId", finding.id()).put("severity", finding.severity()));
    }

    private List<Json> notifications() {
        List<Json> all = new ArrayList<>();
        report.listing()
                .notChecked()
                .forEach(item -> all.add(new Json()
                        .put("descriptor", new Json().put("id", NOT_CHECKED))
                        .put("level", "note")
                        .put("message", message("Not checked: " + item.reason()))
                        .put("locations", locations(item.span()))));
        ReportText.caveats(report, caveat -> caveat.kind() != Caveat.Kind.NOT_CHECKED)
                .forEach(caveat -> all.add(new Json().put("level", "warning").put("message", message(caveat))));
        return all;
    }

    private List<Json> locations(TextSpan span) {
        Json region = new Json()
                .put("startLine", span.line())
                .put("startColumn", span.column())
                .put("endLine", span.endLine())
                .put("endColumn", span.endColumn());
        Json file = new Json().put("uri", URI_PATH.escape(Annotations.path(span, workingDirectory)));
        return List.of(new Json()
                .put(
                        "physicalLocation",
                        new Json().put("artifactLocation", file).put("region", region)));
    }

    private static String level(Severity severity) {
        return switch (severity) {
            case CRITICAL, HIGH -> "error";
            case MEDIUM -> "warning";
            case LOW -> "note";
        };
    }

    /** In a message, square brackets can make a link and braces a placeholder. */
    private static Json message(String text) {
        return text(
                text.replace("[", "\\[").replace("]", "\\]").replace("{", "{{").replace("}", "}}"));
    }

    private static Json text(String text) {
        return new Json().put("text", text);
    }
}
