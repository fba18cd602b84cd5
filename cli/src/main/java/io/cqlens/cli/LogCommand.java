package io.cqlens.cli;

import io.cqlens.cli.config.Config;
import io.cqlens.cli.config.Flag;
import io.cqlens.ingest.discovery.Logs;
import io.cqlens.report.model.RevealCommands;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import picocli.CommandLine.Parameters;

/** A command that reads logs, and the schema and ring that go with them. */
public abstract class LogCommand extends ConfiguredCommand {
    private static final Set<Flag> REVEAL_NEEDS =
            Set.of(Flag.SECRET_FILE, Flag.SCHEMA, Flag.CASSANDRA, Flag.RING, Flag.STATUS);

    @Parameters(
            paramLabel = "LOG",
            index = "+",
            arity = "0..*",
            description =
                    "The probe's directory, an FQL or audit log, system.log, debug.log or the output of nodetool tablestats:"
                            + " a file, a folder, a .gz, .zip or .tar.gz, or - for standard input."
                            + " NODE=PATH names its node. Default: logs: in the configuration.")
    private List<String> logs = new ArrayList<>();

    protected LogCommand() {
        take(Flag.SCHEMA_AND_RING);
        take(Flag.NODE, Flag.LOG_ZONE);
    }

    /** The LOG arguments, or else the configured logs. It may be empty. */
    protected final List<String> logs(Config config) {
        return logs.isEmpty() ? config.logs() : List.copyOf(logs);
    }

    /**
     * The command that reveals a key in the same logs, or an empty text if they came from standard input.
     *
     * @param paths gives each path as the command is to have it
     */
    protected final String revealPattern(
            Config config, List<String> logs, List<String> options, UnaryOperator<Path> paths) {
        if (logs.stream().anyMatch(log -> log.matches("(.*=)?-"))) {
            return "";
        }
        UnaryOperator<String> path = text -> paths.apply(Path.of(text)).toString();
        List<String> words = new ArrayList<>();
        for (String log : logs) {
            int start = Files.exists(Path.of(log)) ? 0 : log.indexOf('=') + 1;
            words.add(log.substring(0, start) + path.apply(log.substring(start)));
        }
        words.addAll(options);
        Path file = config.file();
        if (file != null) {
            words.addAll(List.of("--config", paths.apply(file).toString()));
        }
        givenFlags().forEach((flag, values) -> {
            if (REVEAL_NEEDS.contains(flag) && !options.contains(flag.optionName())) {
                values.forEach(value ->
                        words.addAll(List.of(flag.optionName(), flag == Flag.CASSANDRA ? value : path.apply(value))));
            }
        });
        String launcher = System.getProperty("cqlens.command", "cqlens");
        return RevealCommands.pattern(launcher.contains("/") ? path.apply(launcher) : launcher, words);
    }

    /** Finds the logs, to be read once. */
    protected final Logs discover(Config config) {
        return Logs.discover(logs(config), config.cluster(), config.node(), config.logZone(), false);
    }
}
