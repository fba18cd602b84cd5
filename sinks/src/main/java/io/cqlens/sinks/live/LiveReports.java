package io.cqlens.sinks.live;

import com.google.common.cache.CacheBuilder;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.cqlens.report.model.Report;
import io.cqlens.sinks.stored.StoredReports;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/** The reports behind the live page, one for each period and cluster, shared by all who are watching. */
final class LiveReports implements AutoCloseable {
    private static final int BUILDS_AT_ONCE = 3;
    private static final int WAITING_BUILDS = 16;

    /** How long a visitor waits for a server's first report, before the saved screen stands in for it. */
    private static final Duration PATIENCE = Duration.ofSeconds(1);

    private final StoredReports fleet;

    /** Every drag over a chart asks for another report, so the builds under way are bounded as well as those kept. */
    private final ExecutorService builders = new ThreadPoolExecutor(
            BUILDS_AT_ONCE,
            BUILDS_AT_ONCE,
            0,
            TimeUnit.SECONDS,
            new ArrayBlockingQueue<>(WAITING_BUILDS),
            new ThreadFactoryBuilder()
                    .setNameFormat("cqlens live report %d")
                    .setDaemon(true)
                    .build());

    /** The page opens on this report, so it is built at the start and never dropped. */
    private final CachedReport latestDay;

    private final Map<List<String>, CachedReport> others = CacheBuilder.newBuilder()
            .maximumSize(32)
            .softValues()
            .expireAfterAccess(Duration.ofMinutes(30))
            .<List<String>, CachedReport>build()
            .asMap();

    /** @param firstScreen builds the report that the page opens on, which thus waits for no other */
    LiveReports(StoredReports fleet, Executor firstScreen) {
        this.fleet = fleet;
        latestDay = new CachedReport(fleet::latestDay, firstScreen);
    }

    /** Empty names stand for the latest day and for every cluster. */
    CachedReport of(String period, String cluster) {
        if (period.isEmpty() && cluster.isEmpty()) {
            return latestDay;
        }
        Function<StoredReports, Report> build = LivePeriod.parse(period);
        StoredReports stored = cluster.isEmpty() ? fleet : fleet.ofCluster(cluster);
        return others.computeIfAbsent(
                List.of(period, cluster), unused -> new CachedReport(() -> build.apply(stored), builders));
    }

    /** The saved first screen, if there is one and the first report is slow to come. */
    Optional<SavedScreen> standIn() {
        return latestDay.awaitFirst(PATIENCE) ? Optional.empty() : SavedScreen.read(fleet.state());
    }

    /** A small store needs no saved screen, which would only be older than the report that follows it at once. */
    void saveFirstScreen() {
        CachedReport.Built built = latestDay.get(false);
        if (built.took().compareTo(PATIENCE.multipliedBy(2)) < 0) {
            SavedScreen.delete(fleet.state());
        } else {
            SavedScreen.save(
                    built.report(),
                    fleet.clock().millis() - built.age().elapsed().toMillis(),
                    fleet.state());
        }
    }

    /** Lets the builds end that visitors are waiting for. */
    void retire() {
        builders.shutdown();
    }

    @Override
    public void close() {
        builders.shutdownNow();
    }
}
