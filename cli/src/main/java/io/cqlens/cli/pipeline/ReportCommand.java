package io.cqlens.cli.pipeline;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Joiner;
import io.cqlens.cli.ConfiguredCommand;
import io.cqlens.cli.config.Config;
import io.cqlens.cli.config.Flag;
import io.cqlens.cli.output.RangeOptions;
import io.cqlens.core.error.BadInputException;
import io.cqlens.core.error.UnreachableException;
import io.cqlens.core.text.Numbers;
import io.cqlens.report.format.TextReport;
import io.cqlens.report.model.Period;
import io.cqlens.report.model.Phrases;
import io.cqlens.report.model.Report;
import io.cqlens.report.ownership.Destination;
import io.cqlens.server.embedded.EmbeddedSearch;
import io.cqlens.sinks.delivery.DeliveryException;
import io.cqlens.sinks.delivery.NotificationSender;
import io.cqlens.sinks.elasticsearch.SearchSettings;
import io.cqlens.sinks.elasticsearch.SearchStore;
import io.cqlens.sinks.live.LiveSettings;
import io.cqlens.sinks.stored.StoredReports;
import io.cqlens.sinks.stored.Week;
import io.cqlens.sinks.weekly.WeeklyReport;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code cqlens report}. */
@Command(
        description =
                "Writes or sends the stored reports of a week or a range: an overview, and one for each team."
                        + " With neither --output nor --send, it prints the overview. --cluster leaves out every other cluster.")
public final class ReportCommand extends ConfiguredCommand {
    @Option(
            names = "--week",
            paramLabel = "WEEK",
            description = "An ISO week such as 2026-W53, this or last (default).")
    private String weekName = "last";

    @Mixin
    final RangeOptions range = new RangeOptions();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "DIR",
            description = "Write index.html and TEAM.html here, and the same as .md and .json.")
    private @Nullable Path output;

    @Option(names = "--send", description = "Deliver by mail and webhook, even if the week has been sent before.")
    private boolean send;

    @Option(names = "--dry-run", description = "Show who would get what, and send nothing.")
    private boolean dryRun;

    public ReportCommand() {
        take(Flag.SERVICES);
    }

    @Override
    public Integer call() throws IOException {
        Config config = loadConfig();
        Clock clock = Clock.system(config.weekly().zone());
        Report report = read(config, chosen(clock), clock);
        List<WeeklyReport> weeklyReports = WeeklyReport.of(
                report, config.ownership().teams(), config.weekly().overview());

        if (output != null) {
            write(weeklyReports, output);
        }
        if (dryRun) {
            weeklyReports.forEach(weekly -> out().println(Phrases.visible(
                    weekly.audience() + " -> " + recipients(weekly) + ": " + weekly.subject())));
        } else if (send) {
            send(weeklyReports, config);
        } else if (output == null) {
            TextReport.write(report, out(), Ansi.AUTO.enabled());
        }
        return 0;
    }

    /** It checks the options at once, so that a typing slip does not cost the start of a search engine. */
    private Function<StoredReports, Report> chosen(Clock clock) {
        if (!range.isGiven()) {
            Week week = week(ZonedDateTime.now(clock));
            return reports -> reports.week(week);
        }
        for (String weekly : List.of("--week", "--send", "--dry-run")) {
            if (isGiven(weekly)) {
                throw new BadInputException(
                        weekly + " is for a week's reports, and cannot be combined with --since or --until");
            }
        }
        Period given = range.period(clock);
        long to = isGiven("--until")
                ? given.to()
                : clock.millis() + Duration.ofMinutes(1).toMillis();
        long from = isGiven("--since") ? given.from() : to - Duration.ofDays(7).toMillis();
        if (from > clock.millis()) {
            throw new BadInputException("The period starts in the future, at " + Phrases.minute(from, clock.getZone())
                    + ": check the time and its zone");
        }
        return reports -> reports.range(from, to);
    }

    private Week week(ZonedDateTime now) {
        return switch (weekName.toLowerCase(Locale.ROOT)) {
            case "this" -> Week.containing(now);
            case "last" -> Week.containing(now).plus(-1);
            default -> Week.parse(weekName);
        };
    }

    private Report read(Config config, Function<StoredReports, Report> chosen, Clock clock) {
        SearchSettings named = config.search();
        try (EmbeddedSearch embedded = named == null ? EmbeddedSearch.forReading(config.dataDir()) : null;
                var store = new SearchStore(
                        embedded == null ? requireNonNull(named) : config.search(embedded.endpoint()))) {
            var reports = new StoredReports(store, config.ownership(), config.ruleBook(), clock)
                    .revealing(config.weekly().reveal());
            // The configuration's cluster names this machine's own logs, so only the flag narrows a report.
            if (!isGiven("--cluster")) {
                return chosen.apply(reports);
            }
            Report report = chosen.apply(reports.ofCluster(config.cluster()));
            if (report.clusters().isEmpty()) {
                err().println(Phrases.visible("Nothing is stored for a cluster named " + config.cluster() + " in "
                        + report.heading().title() + "; leave out --cluster to see them all"));
            }
            return report;
        }
    }

    private void write(List<WeeklyReport> weeklyReports, Path directory) {
        try {
            Files.createDirectories(directory);
            for (WeeklyReport weekly : weeklyReports) {
                out().println(Phrases.visible(weekly.writeTo(directory) + ": " + weekly.subject()));
            }
        } catch (FileAlreadyExistsException e) {
            throw new BadInputException(directory + " is a file: --output takes a directory", e);
        } catch (IOException e) {
            throw new BadInputException(directory + " cannot be written: " + e, e);
        }
    }

    private void send(List<WeeklyReport> weeklyReports, Config config) {
        if (weeklyReports.stream().allMatch(weekly -> weekly.recipients().isEmpty())) {
            throw new BadInputException("There is nobody to send to: give a team, or `reports`, an email or a webhook");
        }
        var sender = new NotificationSender(config.mail());
        LiveSettings live = config.live();
        List<DeliveryException> failures = new ArrayList<>();
        for (WeeklyReport weekly : weeklyReports) {
            if (weekly.recipients().isEmpty()) {
                out().println(weekly.audience() + " -> " + recipients(weekly));
            }
            for (Destination destination : weekly.recipients().destinations()) {
                String route = weekly.audience() + " -> " + destination;
                try {
                    sender.send(destination, weekly.notification(live));
                    out().println(route + ": sent");
                } catch (DeliveryException e) {
                    err().println(route + ": " + e.getMessage());
                    failures.add(e);
                }
            }
        }
        if (!failures.isEmpty()) {
            throw new UnreachableException(
                    Numbers.count(failures.size(), "letter") + " could not be delivered", failures.get(0));
        }
    }

    private static String recipients(WeeklyReport weekly) {
        return weekly.recipients().isEmpty()
                ? "nobody (no email or webhook is set)"
                : Joiner.on(", ").join(weekly.recipients().destinations());
    }
}
