package io.cqlens.cli.reveal;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.cqlens.cli.LogCommand;
import io.cqlens.cli.config.Config;
import io.cqlens.cli.config.Secrets;
import io.cqlens.core.error.BadInputException;
import io.cqlens.core.reveal.Revealed;
import io.cqlens.core.reveal.Revealer;
import io.cqlens.ingest.cluster.Cluster;
import io.cqlens.ingest.discovery.Logs;
import io.cqlens.ingest.replay.Replay;
import io.cqlens.report.model.Phrases;
import java.util.Locale;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code reveal} command. */
@Command(
        description = "Show the key behind a pseudonym, or the original statements behind a finding."
                + " It prints customer values, so run it where the logs are.")
public final class RevealCommand extends LogCommand {
    enum RevealFormat {
        TEXT,
        JSON
    }

    @Parameters(index = "0", paramLabel = "ID", description = "The id of a key or a finding, from a report.")
    String id = "";

    @Option(names = "--limit", paramLabel = "N", description = "The most requests to show for a finding. Default: 10.")
    int limit = 10;

    @Option(names = "--format", paramLabel = "FORMAT", description = "text or json. Default: text.")
    RevealFormat format = RevealFormat.TEXT;

    @Override
    public Integer call() throws JsonProcessingException {
        if (!id.matches("\\p{XDigit}{16}")) {
            throw new BadInputException(
                    "ID must come first, as the 16 hex digits that a report gives a key or a finding");
        }
        if (limit < 0) {
            throw new BadInputException("--limit cannot be negative");
        }
        Config config = loadConfig();
        Cluster cluster = config.readClusterWithStatistics();
        try (Logs logs = discover(config)) {
            Stream.concat(cluster.takeNotes().stream(), logs.notes().stream())
                    .map(Phrases::visible)
                    .forEach(err()::println);
            Replay replay = new Replay(logs, cluster.view(), Secrets.user(config), cluster.readings());
            Revealed revealed = new Revealer(replay, config.ruleBook()).reveal(id.toLowerCase(Locale.ROOT), limit);
            if (revealed == null) {
                boolean hasSchema = !cluster.view().schema().tables().isEmpty();
                throw new BadInputException("no key or finding in these logs has the id " + id + ": a key needs "
                        + (hasSchema ? "" : "--schema or --cassandra, ")
                        + "a log with its value and the secret that the report was made with (--secret-file);"
                        + " a finding needs the report's --cluster, here " + config.cluster());
            }
            print(revealed);
        }
        return 0;
    }

    private void print(Revealed revealed) throws JsonProcessingException {
        if (format == RevealFormat.JSON) {
            out().println(new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(revealed));
        } else {
            RevealedText.lines(revealed).forEach(out()::println);
        }
        out().flush();
    }
}
