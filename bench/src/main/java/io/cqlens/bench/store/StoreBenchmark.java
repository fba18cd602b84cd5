package io.cqlens.bench.store;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Iterators;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.io.Resources;
import io.cqlens.core.document.Document;
import io.cqlens.core.document.Window;
import io.cqlens.core.rules.RuleBook;
import io.cqlens.core.rules.all.Rules;
import io.cqlens.report.model.Report;
import io.cqlens.report.ownership.Ownership;
import io.cqlens.report.ownership.Recipients;
import io.cqlens.report.ownership.Team;
import io.cqlens.sinks.elasticsearch.Revision;
import io.cqlens.sinks.elasticsearch.SearchSettings;
import io.cqlens.sinks.elasticsearch.SearchStore;
import io.cqlens.sinks.live.LiveServer;
import io.cqlens.sinks.live.LiveSettings;
import io.cqlens.sinks.stored.StoredReports;
import io.cqlens.sinks.stored.Week;
import io.cqlens.sinks.weekly.WeeklyReport;
import io.cqlens.testkit.SearchServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Fills a real Elasticsearch with five weeks of hourly documents, and times what reads them. */
@Command(name = "store", mixinStandardHelpOptions = true, showDefaultValues = true)
public final class StoreBenchmark implements Callable<Integer> {
    private static final Week WEEK = Week.parse("2026-W53");
    /** The morning after that week, when its reports are due. */
    private static final Clock NOW = Clock.fixed(Instant.parse("2027-01-04T07:59:00Z"), ZoneOffset.UTC);

    private static final int DOCUMENTS_FOR_EACH_WRITE = 2_000;
    private static final int RUNS = 3;

    @Option(names = "--clusters", description = "170 make a fleet of 4,800 nodes.")
    int clusters = 10;

    @Option(names = "--nodes", description = "Nodes of all clusters; 4,800 for every 170 clusters if left out.")
    int nodes;

    @Option(names = "--tables", description = "Tables of each cluster.")
    int tables = 20;

    @Option(names = "--shapes", description = "Query shapes of each table.")
    int shapes = 4;

    @Option(names = "--elasticsearch", description = "A server to use. It is filled from where an earlier run stopped.")
    @Nullable
    String elasticsearch;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new StoreBenchmark()).execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        nodes = nodes > 0 ? nodes : clusters * 4_800 / 170;
        try (SearchServer own = elasticsearch == null ? SearchServer.elasticsearch8() : null;
                var store = new SearchStore(
                        SearchSettings.of(own == null ? requireNonNull(elasticsearch) : own.url()), NOW)) {
            time("Filling the store", () -> fill(store));
            time("Building every roll-up", () -> store.updateRollups() + " days of a cluster");
            store.refresh();
            time("Finding that all are current", () -> store.updateRollups() + " rebuilt");
            Ownership teams = new Ownership(
                    IntStream.range(0, 4)
                            .mapToObj(n -> new Team(
                                    "team" + n, List.of("app" + n + ".*"), List.of(), List.of(), Recipients.NONE))
                            .toList(),
                    List.of());
            var reports = new StoredReports(store, teams, new RuleBook(Rules.ALL, List.of()), NOW);
            for (int run = 0; run <= RUNS; run++) {
                try (LiveServer live = LiveServer.start(new LiveSettings("127.0.0.1", 0, null, null), reports)) {
                    time(
                            run == 0
                                    ? "The first screen of the first server, unless an earlier run saved one"
                                    : "The first screen from a server that has just started",
                            () -> firstScreen(live));
                    live.saveFirstScreen().join();
                    time("The first screen after that", () -> firstScreen(live));
                }
            }
            for (int run = 0; run < RUNS; run++) {
                time(
                        "The report behind the first screen",
                        () -> reports.latestDay().findings().size() + " findings");
                time("A week's reports", () -> week(reports, teams));
            }
        }
        return 0;
    }

    private String fill(SearchStore store) {
        store.prepare();
        long start = WEEK.plus(-4).period(NOW.getZone()).from();
        // The last hours that an earlier run wrote may be incomplete.
        long storedHours = Math.max(0, store.count() / documentsOf(start).count() - 2);
        Iterator<Revision> revisions = LongStream.iterate(
                        start + storedHours * Window.MILLIS, hour -> hour <= NOW.millis(), hour -> hour + Window.MILLIS)
                .boxed()
                .flatMap(this::documentsOf)
                .map(document -> new Revision(document, 1))
                .iterator();
        // Two writes at a time, so that the store works on one while the other is being sent.
        Iterators.partition(Iterators.partition(revisions, DOCUMENTS_FOR_EACH_WRITE), 2)
                .forEachRemaining(writes -> writes.parallelStream()
                        .flatMap(some -> store.write(some, Ownership.NONE).stream())
                        .forEach(result -> checkState(result.status() == 201 || result.status() == 409, result)));
        store.refresh();
        return String.format("%,d documents of %d clusters with %,d nodes", store.count(), clusters, nodes);
    }

    private Stream<Document> documentsOf(long hour) {
        return IntStream.range(0, clusters)
                .mapToObj(n ->
                        new ClusterHour(new Window("cluster-" + n, hour, 0), (nodes + n) / clusters, tables, shapes))
                .flatMap(cluster -> cluster.documents().stream());
    }

    private static String firstScreen(LiveServer live) throws IOException {
        long bytes = 0;
        for (String path : List.of("", "view.json")) {
            bytes += Resources.toByteArray(live.url().resolve(path).toURL()).length;
        }
        return String.format("%,d kB before compression", bytes / 1_000);
    }

    private static String week(StoredReports reports, Ownership teams) throws IOException {
        Report report = reports.week(WEEK);
        Path directory = Files.createTempDirectory("cqlens-reports");
        try {
            for (WeeklyReport weekly : WeeklyReport.of(report, teams.teams(), Recipients.NONE)) {
                weekly.writeTo(directory);
            }
        } finally {
            MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
        }
        return String.format(
                "%,d findings and %,d shapes",
                report.findings().size(), report.queries().size());
    }

    private static void time(String name, Callable<String> step) throws Exception {
        Stopwatch watch = Stopwatch.createStarted();
        String result = step.call();
        System.out.printf("%s: %.2f s (%s)%n", name, watch.elapsed().toMillis() / 1e3, result);
    }
}
