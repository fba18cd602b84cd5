package io.cqlens.cli;

import io.cqlens.cli.config.Config;
import io.cqlens.cli.config.Flag;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/** A command that reads the configuration. */
public abstract class ConfiguredCommand extends BaseCommand {
    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "The configuration. Default: $CQLENS_CONFIG, or cqlens.yaml in this directory.")
    private @Nullable Path file;

    @Mixin
    final CommandSpec flagOptions = CommandSpec.create();

    protected ConfiguredCommand() {
        take(Flag.CLUSTER, Flag.SECRET_FILE);
    }

    /** Adds flags to the command's options. Constructors call it. */
    protected final void take(Flag... flags) {
        take(List.of(flags));
    }

    protected final void take(List<Flag> flags) {
        flags.forEach(flag -> flagOptions.addOption(flag.option()));
    }

    protected final Config loadConfig() {
        return new Config(file, System.getenv(), givenFlags());
    }

    final Map<Flag, List<String>> givenFlags() {
        Map<Flag, List<String>> given = new EnumMap<>(Flag.class);
        for (OptionSpec option : command.commandLine().getParseResult().matchedOptions()) {
            Flag.named(option.longestName().substring("--".length()))
                    .ifPresent(flag -> given.put(flag, option.originalStringValues()));
        }
        return given;
    }
}
