package io.cqlens.report.format;

import io.cqlens.core.lint.NotChecked;
import io.cqlens.core.lint.TextSpan;
import io.cqlens.report.model.Caveat;
import io.cqlens.report.model.Finding;
import io.cqlens.report.model.Phrases;
import io.cqlens.report.model.Report;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Collectors;

/** The result of {@code lint} as workflow commands, which GitHub Actions shows on the lines of a pull request. */
public final class GithubReport {
    private final Writer out;
    private final Path workingDirectory;

    private GithubReport(Writer out, Path workingDirectory) {
        this.out = out;
        this.workingDirectory = workingDirectory;
    }

    public static void write(Report report, Writer out, Path workingDirectory) throws IOException {
        GithubReport github = new GithubReport(out, workingDirectory);
        for (Finding finding : report.open()) {
            String level = switch (finding.severity()) {
                case CRITICAL, HIGH -> "error";
                case MEDIUM -> "warning";
                case LOW -> "notice";
            };
            String title = finding.rule() + " (" + Phrases.lower(finding.severity()) + ")";
            github.annotate(
                    level,
                    Annotations.span(report, finding),
                    title,
                    Annotations.message(finding) + "\n" + finding.fix());
        }
        for (NotChecked item : report.listing().notChecked()) {
            github.annotate("notice", item.span(), "not checked", "Not checked: " + item.reason());
        }
        for (Finding finding : report.muted()) {
            String reason = Objects.requireNonNull(finding.mute()).reason();
            github.annotate(
                    "notice", Annotations.span(report, finding), finding.rule() + " (muted)", "Muted: " + reason);
        }
        for (String caveat : ReportText.caveats(report, one -> one.kind() != Caveat.Kind.NOT_CHECKED)) {
            out.write("::notice title=cqlens::" + data(caveat) + "\n");
        }
        out.write(Phrases.tally(report) + "\n");
    }

    private void annotate(String level, TextSpan span, String title, String message) throws IOException {
        // GitHub takes columns only within one line.
        String columns =
                span.line() == span.endLine() ? ",col=" + span.column() + ",endColumn=" + span.endColumn() : "";
        String path = Annotations.path(span, workingDirectory);
        // The job's log shows only the message, so that names the place too.
        out.write("::" + level + " file=" + property(path) + ",line=" + span.line() + ",endLine=" + span.endLine()
                + columns + ",title=" + property("cqlens " + title) + "::"
                + data(path + ":" + span.line() + ": " + message) + "\n");
    }

    private static String data(String text) {
        return text.replace("%", "%25").lines().map(Phrases::visible).collect(Collectors.joining("%0A"));
    }

    private static String property(String text) {
        return data(text).replace(":", "%3A").replace(",", "%2C");
    }
}
