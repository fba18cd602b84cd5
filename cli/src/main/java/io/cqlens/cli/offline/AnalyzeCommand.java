package io.cqlens.cli.offline;

import com.google.common.collect.Maps;
import io.cqlens.cli.LogCommand;
import io.cqlens.cli.config.Config;
import io.cqlens.cli.config.Flag;
import io.cqlens.cli.config.Secrets;
import io.cqlens.cli.output.OutputOptions;
import io.cqlens.cli.output.RangeOptions;
import io.cqlens.core.document.Document;
import io.cqlens.core.judge.Analysis;
import io.cqlens.core.reveal.KeyLookup;
import io.cqlens.core.rules.RuleBook;
import io.cqlens.core.topology.Inventory;
import io.cqlens.ingest.cluster.Cluster;
import io.cqlens.ingest.cluster.InventoryFiles;
import io.cqlens.ingest.discovery.Logs;
import io.cqlens.ingest.replay.Replay;
import io.cqlens.report.model.Period;
import io.cqlens.report.model.ReportBuilder;
import io.cqlens.report.model.RevealCommands;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Reads logs once and prints what the pipeline would find in them. */
@Command(description = "Find the harmful queries in log files, with no server.")
public final class AnalyzeCommand extends LogCommand {
    @Mixin
    OutputOptions output = new OutputOptions();

    @Mixin
    RangeOptions range = new RangeOptions();

    @Option(names = "--show-keys", description = "Print busy keys in clear. The result then holds customer data.")
    boolean showKeys;

    public AnalyzeCommand() {
        take(Flag.INVENTORY);
    }

    @Override
    public Integer call() {
        Config config = loadConfig();
        output.check();
        Period period = range.period(Clock.systemUTC());
        RuleBook rules = config.ruleBook();
        Map<String, Inventory> inventories =
                Map.copyOf(Maps.transformValues(config.inventories(), InventoryFiles::read));
        try (Logs logs = discover(config)) {
            Cluster cluster = config.readClusterWithStatistics();
            Replay replay = new Replay(logs, cluster.view(), Secrets.user(config), cluster.readings());
            List<Document> documents;
            try (ReadingProgress progress = new ReadingProgress(logs)) {
                documents = replay.analyse(
                        new Analysis(rules, inventories::get, period.from(), period.to()), progress::update);
            }
            ReportBuilder report = new ReportBuilder(config.ownership(), rules)
                    .within(period)
                    .reveal(RevealCommands.local(
                            config.cluster(), revealPattern(config, logs(config), List.of(), path -> path)))
                    .notes(Stream.concat(logs.notes().stream(), cluster.takeNotes().stream())
                            .toList());
            if (showKeys) {
                report.clearKeys(new KeyLookup(documents, replay)::find);
            }
            return output.write(report.build(documents));
        }
    }
}
