package io.cqlens.cli.pipeline;

import io.cqlens.cli.LogCommand;
import io.cqlens.cli.config.Config;
import io.cqlens.cli.config.Flag;
import io.cqlens.cli.config.Secrets;
import io.cqlens.cli.output.OutputOptions;
import io.cqlens.core.error.BadInputException;
import io.cqlens.ingest.cluster.ClusterSettings;
import io.cqlens.server.runtime.Lifetime;
import io.cqlens.server.runtime.Run;
import io.cqlens.server.runtime.RunInput;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The whole pipeline in one process. */
@Command(
        description = {
            "Follows logs through the whole pipeline, prints findings as they appear and serves the live report.",
            "Kafka and the search engine are embedded unless named. With no LOG it reads a bundled example."
        })
public final class RunCommand extends LogCommand {
    private static final Logger LOG = LoggerFactory.getLogger(RunCommand.class);
    private static final int INTERRUPTED = 130;
    private static final String EXAMPLE = "example";

    @Mixin
    final OutputOptions output = new OutputOptions();

    @Option(names = "--once", description = "Stop when all that the logs hold is stored, and print the stored result.")
    boolean once;

    public RunCommand() {
        take(Flag.SERVICES);
        take(Flag.SERVING);
    }

    @Override
    public Integer call() throws InterruptedException {
        Config config = loadConfig();
        checkOutput();
        RunInput input = input(config);
        try (var lifetime = new Lifetime()) {
            var run = new Run(config, input, Secrets.user(config), lifetime);
            if (once) {
                return output.write(run.once());
            }
            run.follow(out());
            return 0;
        } catch (CancellationException e) {
            LOG.info("Stopped before the end; the same command goes on from here");
            return INTERRUPTED;
        }
    }

    private void checkOutput() {
        for (String option : List.of("--format", "--output", "--fail-on", "--baseline")) {
            if (!once && isGiven(option)) {
                throw new BadInputException(option + " applies to the result of --once; add that, or leave it out");
            }
        }
        output.check();
    }

    /** The bundled capture, under a name and by default in a directory that keep it apart from real results. */
    private RunInput example(Config config) {
        Path folder =
                Path.of(System.getProperty("cqlens.home", "."), "examples").toAbsolutePath();
        if (!Files.isDirectory(folder)) {
            throw new BadInputException("no log is given, and the bundled example is not in " + folder);
        }
        List<String> logs = List.of(
                folder.resolve("fql.tar.gz").toString(),
                folder.resolve("audit.tar.gz").toString());
        Path schema = folder.resolve("schema.cql");
        return new RunInput(
                logs,
                EXAMPLE,
                new ClusterSettings(List.of(schema), null, null, null),
                config.hasDataDir() ? config.dataDir() : config.dataDir().resolve(EXAMPLE),
                revealPattern(
                        config, logs.subList(0, 1), List.of("--schema", schema.toString()), RunCommand::absolute));
    }

    private RunInput input(Config config) {
        List<String> logs = logs(config);
        if (logs.isEmpty()) {
            LOG.info(
                    "No log is given, so this runs on the bundled example. For your own: cqlens run LOG --cassandra HOST");
            return example(config);
        }
        return new RunInput(
                logs,
                config.cluster(),
                config.schemaAndRing(),
                config.dataDir(),
                revealPattern(config, logs, List.of(), RunCommand::absolute));
    }

    /** The stored reports are read later, in another directory. */
    private static Path absolute(Path path) {
        return path.toAbsolutePath().normalize();
    }
}
