package io.cqlens.server.runtime;

import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.Uninterruptibles;
import io.cqlens.sinks.stored.AnalysisStatus;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the {@link AnalysisStatus} in the store up to date, so that no report shows partial results as final.
 *
 * <p>Empty topics do not prove that results are complete, since the classifier and the judge hold work back. So at the start, and
 * after each backlog, they count as complete only once the pipeline has been drained.
 */
final class StatusReporter implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(StatusReporter.class);
    private static final Duration BACKLOG_INTERVAL = Duration.ofSeconds(10);
    private static final Duration STEP = Duration.ofMillis(250);
    private static final Duration LONGEST_CLOSE = Duration.ofSeconds(3);
    /** While a longer drain runs, a new backlog builds up behind it. */
    private static final Duration LONGEST_FINAL_DRAIN = Duration.ofMinutes(1);

    private final Backend backend;
    private final KafkaBacklog backlog;
    private final Reloader reloader;
    private final BooleanSupplier reading;
    private final CountDownLatch closing = new CountDownLatch(1);
    private final Thread thread = new Thread(this::run, "cqlens-status");
    private @Nullable AnalysisStatus saved;
    private long retryAt;
    private boolean caughtUp;
    private boolean sawReading;

    private StatusReporter(Backend backend, KafkaBacklog backlog, Reloader reloader, BooleanSupplier reading) {
        this.backend = backend;
        this.backlog = backlog;
        this.reloader = reloader;
        this.reading = reading;
    }

    /**
     * Marks the results as partial before it returns.
     *
     * @param reading whether an agent in this process is far from the end of a log
     */
    static StatusReporter start(Backend backend, KafkaBacklog backlog, Reloader reloader, BooleanSupplier reading) {
        var reporter = new StatusReporter(backend, backlog, reloader, reading);
        reporter.save(true);
        reporter.thread.setDaemon(true);
        reporter.thread.start();
        return reporter;
    }

    private void run() {
        while (closing.getCount() > 0) {
            try {
                caughtUp = caughtUp ? keepsUp() : drain();
            } catch (CancellationException | InterruptedException stopped) {
                break;
            } catch (RuntimeException e) {
                // Whatever part has failed reports that itself.
                LOG.debug("The backlog is not known", e);
                caughtUp = false;
                save(true);
                var unused = Uninterruptibles.awaitUninterruptibly(closing, BACKLOG_INTERVAL);
            }
        }
        save(false);
    }

    private boolean drain() throws InterruptedException {
        while (reading.getAsBoolean()) {
            pause();
        }
        sawReading = false;
        Stopwatch draining = Stopwatch.createStarted();
        backend.drain(this::check);
        return !sawReading && draining.elapsed().compareTo(LONGEST_FINAL_DRAIN) < 0;
    }

    private boolean keepsUp() {
        boolean readThroughout = true;
        Stopwatch waiting = Stopwatch.createStarted();
        while (waiting.elapsed().compareTo(BACKLOG_INTERVAL) < 0) {
            readThroughout &= reading.getAsBoolean();
            pause();
        }
        return !backlog.persists() && !readThroughout;
    }

    private void pause() {
        check();
        var unused = Uninterruptibles.awaitUninterruptibly(closing, STEP);
    }

    private void check() {
        if (closing.getCount() == 0) {
            throw new CancellationException();
        }
        sawReading |= reading.getAsBoolean();
        save(true);
    }

    private void save(boolean running) {
        long now = System.currentTimeMillis();
        Map<String, String> problems = reloader.inventories().problems();
        String refused = reloader.problem();
        boolean known = saved != null
                && saved.equals(new AnalysisStatus(saved.time(), running, caughtUp, problems, refused))
                && now - saved.time() < AnalysisStatus.RENEWAL.toMillis();
        if (known || (running && now < retryAt)) {
            return;
        }
        var status = new AnalysisStatus(now, running, caughtUp, problems, refused);
        try {
            saved = status.saveTo(backend.store().state()) ? status : null;
        } catch (RuntimeException e) {
            // No warning is needed: the sink reports a store that refuses writes, and reports ignore a status that is
            // too old.
            LOG.debug("The status was not saved", e);
            retryAt = now + BACKLOG_INTERVAL.toMillis();
        }
    }

    @Override
    public void close() {
        closing.countDown();
        Uninterruptibles.joinUninterruptibly(thread, LONGEST_CLOSE);
    }
}
