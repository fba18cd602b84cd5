package io.cqlens.sinks.live;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.Uninterruptibles;
import io.cqlens.report.model.Report;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** A report that is built again when a visitor finds it old. A slow store delays the data, and not the page. */
final class CachedReport {
    /** A report is reused for this many times as long as it took to build, which bounds the load on the store. */
    private static final int REUSE = 4;
    /** For this long after a build starts, visitors wait for it. Then they get the report before it, with its age. */
    private static final long PATIENCE_MILLIS = 500;

    /**
     * @param age runs from the start of the build, since what was stored later may be missing
     * @param tag an HTTP entity tag, which spares a page from fetching the same build again
     */
    record Built(Report report, Stopwatch age, Duration took, String tag) {}

    private final Supplier<Report> source;
    private final Executor builders;
    private final CountDownLatch firstEnded = new CountDownLatch(1);
    private CompletableFuture<Built> newest;
    private CompletableFuture<Built> newestOrLast;

    /** Starts the first build. */
    CachedReport(Supplier<Report> source, Executor builders) {
        this.source = source;
        this.builders = builders;
        newest = CompletableFuture.supplyAsync(this::build, builders);
        newestOrLast = newest;
    }

    /**
     * Throws what the build threw. Once a build has failed, no older report is given, so that the failure shows.
     *
     * @param mayBeOld whether the report before will do while a slow build is under way
     */
    Built get(boolean mayBeOld) {
        CompletableFuture<Built> awaited;
        synchronized (this) {
            rebuildIfOld();
            awaited = mayBeOld ? newestOrLast : newest;
        }
        try {
            return awaited.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** Waits up to so long for the first build to end, well or badly, and tells whether it has. */
    boolean awaitFirst(Duration patience) {
        return Uninterruptibles.awaitUninterruptibly(firstEnded, patience);
    }

    private void rebuildIfOld() {
        if (!newest.isDone()) {
            return;
        }
        Built last = newest.isCompletedExceptionally() ? null : newest.join();
        newestOrLast = newest;
        if (last == null || last.age().elapsed().compareTo(last.took().multipliedBy(1 + REUSE)) >= 0) {
            newest = CompletableFuture.supplyAsync(this::build, builders);
            newestOrLast = last == null ? newest : newest.copy().completeOnTimeout(last, PATIENCE_MILLIS, MILLISECONDS);
        }
    }

    private Built build() {
        Stopwatch age = Stopwatch.createStarted();
        try {
            return new Built(source.get(), age, age.elapsed(), "W/\"" + UUID.randomUUID() + "\"");
        } finally {
            firstEnded.countDown();
        }
    }
}
