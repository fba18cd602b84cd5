package io.cqlens.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cqlens.cli.Edition;
import io.cqlens.core.document.Severity;
import io.cqlens.core.error.BadInputException;
import io.cqlens.core.text.Numbers;
import io.cqlens.report.format.GithubReport;
import io.cqlens.report.format.JsonReport;
import io.cqlens.report.format.MarkdownReport;
import io.cqlens.report.format.ReportText;
import io.cqlens.report.format.SarifReport;
import io.cqlens.report.format.TextReport;
import io.cqlens.report.html.HtmlReport;
import io.cqlens.report.model.Caveat;
import io.cqlens.report.model.Phrases;
import io.cqlens.report.model.Report;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The mixin of every command that prints a report. */
public final class OutputOptions {
    private enum OutputFormat {
        TEXT,
        JSON,
        MARKDOWN,
        HTML,
        SARIF,
        GITHUB
    }

    @Spec(Spec.Target.MIXEE)
    @SuppressWarnings("NullAway.Init")
    private CommandSpec command;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "text, json, markdown or html, and for lint sarif or github."
                    + " Default: what --output's extension says, or else text.")
    private @Nullable OutputFormat format;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write the result here, not to standard output.")
    private @Nullable Path output;

    @Option(
            names = "--fail-on",
            paramLabel = "SEVERITY",
            description = "Exit with status 1 if a finding that is not muted is at least critical, high, medium or low,"
                    + " or if much of the input is unparsed or skipped.")
    private @Nullable Severity failOn;

    @Option(
            names = "--baseline",
            paramLabel = "FILE",
            description =
                    "Fail only on findings that this earlier JSON result lacks; without --fail-on, on any of them.")
    private @Nullable Path baseline;

    @Option(names = "--show-system", description = "List the queries on system keyspaces in text and Markdown too.")
    private boolean showSystem;

    private @Nullable Set<String> known;
    private boolean aboutFiles;

    /** Allows the formats that put each finding on a line of a file. */
    public OutputOptions aboutFiles() {
        aboutFiles = true;
        return this;
    }

    /** Refuses a bad baseline or output path. Call it before the work, so that a typing slip does not cost a run. */
    public void check() {
        if (!aboutFiles && (format == OutputFormat.SARIF || format == OutputFormat.GITHUB)) {
            throw new BadInputException("only lint takes --format " + Phrases.lower(format));
        }
        knownFindings();
        if (output != null) {
            Path folder = output.toAbsolutePath().getParent();
            if (Files.isDirectory(output)) {
                throw new BadInputException(output + " is a directory: --output takes a file");
            }
            if (folder == null || !Files.isDirectory(folder)) {
                throw new BadInputException(output + " cannot be written: its directory does not exist");
            }
        }
    }

    /** Writes the report and gives the exit status. */
    public int write(Report report) {
        check();
        if (output == null) {
            print(report);
        } else {
            save(report, output);
        }
        if (failOn == null && baseline == null) {
            return 0;
        }
        Severity least = failOn == null ? Severity.LOW : failOn;
        long failing = report.open().stream()
                .filter(finding ->
                        finding.severity().atLeast(least) && !knownFindings().contains(finding.id()))
                .count();
        if (failing > 0) {
            note("Failing on " + Numbers.count(failing, "finding") + " of severity " + Phrases.lower(least)
                    + " or worse" + (baseline == null ? "" : " that " + baseline + " lacks"));
        }
        List<String> unread = ReportText.caveats(report, caveat -> caveat.kind() == Caveat.Kind.UNREAD);
        unread.forEach(caveat -> note("Failing, because too little was checked. " + caveat));
        return failing > 0 || !unread.isEmpty() ? 1 : 0;
    }

    private void print(Report report) {
        var out = command.commandLine().getOut();
        try {
            var buffered = new BufferedWriter(out);
            render(report, buffered, Ansi.AUTO.enabled());
            buffered.flush();
        } catch (IOException e) {
            throw new BadInputException("standard output cannot be written: " + e.getMessage(), e);
        }
    }

    private void save(Report report, Path file) {
        try (Writer out = new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(file), UTF_8))) {
            render(report, out, false);
        } catch (IOException e) {
            throw new BadInputException(file + " cannot be written: " + e, e);
        }
        note(Phrases.tally(report) + ". Wrote " + file);
    }

    private void render(Report report, Writer out, boolean colour) throws IOException {
        switch (format == null ? formatOfOutput() : format) {
            case TEXT -> TextReport.write(report, out, colour, showSystem);
            case JSON -> JsonReport.write(report, out);
            case MARKDOWN -> MarkdownReport.write(report, out, showSystem);
            case HTML -> HtmlReport.write(report, out);
            case SARIF -> SarifReport.write(report, out, Path.of("").toAbsolutePath(), Edition.version());
            case GITHUB -> GithubReport.write(report, out, Path.of("").toAbsolutePath());
        }
    }

    private OutputFormat formatOfOutput() {
        String name = output == null ? "" : output.toString().toLowerCase(Locale.ROOT);
        return switch (name.substring(name.lastIndexOf('.') + 1)) {
            case "json" -> OutputFormat.JSON;
            case "sarif" -> aboutFiles ? OutputFormat.SARIF : OutputFormat.TEXT;
            case "md" -> OutputFormat.MARKDOWN;
            case "html", "htm" -> OutputFormat.HTML;
            default -> OutputFormat.TEXT;
        };
    }

    /** Read once, and before anything is written, since the output may replace the baseline. */
    private Set<String> knownFindings() {
        if (known == null) {
            known = baseline == null ? Set.of() : Baseline.findingIds(baseline);
        }
        return known;
    }

    private void note(String text) {
        var err = command.commandLine().getErr();
        err.println(Phrases.visible(text));
        err.flush();
    }
}
