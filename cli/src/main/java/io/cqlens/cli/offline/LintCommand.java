package io.cqlens.cli.offline;

import io.cqlens.cli.ConfiguredCommand;
import io.cqlens.cli.config.Config;
import io.cqlens.cli.config.Flag;
import io.cqlens.cli.output.OutputOptions;
import io.cqlens.cli.output.TrafficFile;
import io.cqlens.core.cql.CqlException;
import io.cqlens.core.cql.TokenCursor;
import io.cqlens.core.cql.Tokens;
import io.cqlens.core.document.Window;
import io.cqlens.core.error.BadInputException;
import io.cqlens.core.lint.LintResult;
import io.cqlens.core.lint.Linter;
import io.cqlens.core.lint.Scripts;
import io.cqlens.ingest.cluster.Cluster;
import io.cqlens.ingest.project.ProjectFiles;
import io.cqlens.report.model.ReportBuilder;
import io.cqlens.report.model.ReportScope;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code lint} command. */
@Command(description = "Check migrations and the CQL in source code with the rules that need no log.")
public final class LintCommand extends ConfiguredCommand {
    @Parameters(
            paramLabel = "PATH",
            arity = "1..*",
            description = "A migration, a file of CQL or of source code, or a folder of them.")
    List<Path> paths = new ArrayList<>();

    @Option(names = "--keyspace", paramLabel = "NAME", description = "The keyspace of each file until it says USE.")
    @Nullable
    String keyspace;

    @Option(
            names = "--traffic",
            paramLabel = "FILE",
            description = "A JSON result of analyze or report: what production sends. May be repeated.")
    List<Path> traffic = new ArrayList<>();

    @Mixin
    OutputOptions output = new OutputOptions().aboutFiles();

    public LintCommand() {
        take(Flag.SCHEMA_AND_RING);
    }

    @Override
    public Integer call() {
        Config config = loadConfig();
        output.check();
        Clock clock = Clock.system(ZoneId.systemDefault());
        Window window = new Window(config.cluster(), Window.startOf(clock.millis()), 0);
        Cluster cluster = config.readCluster();
        Scripts scripts = new Scripts(window, cluster.view().schema(), ProjectFiles.read(paths), firstKeyspace());
        scripts.requireCql(paths.get(0).toString());
        LintResult result =
                new Linter(config.ruleBook(), window, scripts, TrafficFile.read(traffic)).lint(clock.millis());
        return output.write(new ReportBuilder(config.ownership(), config.ruleBook())
                .scope(ReportScope.FILES)
                .clock(clock)
                .listing(result.listing())
                .notes(cluster.takeNotes())
                .notEvaluated(result.notEvaluated())
                .build(result.documents()));
    }

    private String firstKeyspace() {
        if (keyspace == null) {
            return "";
        }
        try {
            TokenCursor cursor = new TokenCursor(Tokens.of(keyspace));
            String name = cursor.name();
            cursor.expectEnd();
            return name;
        } catch (CqlException e) {
            throw new BadInputException("--keyspace takes one name, spelt as after USE", e);
        }
    }
}
