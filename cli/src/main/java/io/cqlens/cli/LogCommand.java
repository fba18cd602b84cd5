package io.cqlens.cli;

import io.cqlens.cli.config.Config;
import io.cqlens.cli.config.Flag;
import io.cqlens.ingest.discovery.Logs;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Parameters;

/** A command that reads logs, and the schema and ring that go with them. */
public abstract class LogCommand extends ConfiguredCommand {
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

    /** Finds the logs, to be read once. */
    protected final Logs discover(Config config) {
        return Logs.discover(logs(config), config.cluster(), config.node(), config.logZone(), false);
    }
}
