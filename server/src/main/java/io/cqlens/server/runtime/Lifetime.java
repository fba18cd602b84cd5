package io.cqlens.server.runtime;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CountDownLatch;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Owns what a command has started, and closes it in reverse order: at the end, on a failure, or on Ctrl-C. */
public final class Lifetime implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Lifetime.class);
    private static final Duration CHECK_INTERVAL = Duration.ofMillis(200);
    /** Being cut off loses nothing, so a service that does not answer need not keep the process alive. */
    private static final Duration LONGEST_STOP = Duration.ofSeconds(25);

    private final Deque<AutoCloseable> started = new ArrayDeque<>();
    private final CountDownLatch stopAsked = new CountDownLatch(1);
    private final CountDownLatch closed = new CountDownLatch(1);

    public Lifetime() {
        Runtime.getRuntime().addShutdownHook(new Thread(this::stop, "cqlens-stop"));
    }

    /** SIGHUP also comes when a terminal is closed, and a process that was started in that terminal then still stops. */
    void onHangup(Runnable reload) {
        boolean hadTerminal = Hangups.hasTerminal();
        Hangups.handle(() -> {
            if (hadTerminal && !Hangups.hasTerminal()) {
                stopAsked.countDown();
            } else {
                reload.run();
            }
        });
    }

    <T extends AutoCloseable> T own(T part) {
        started.push(part);
        return part;
    }

    boolean isStopping() {
        return stopAsked.getCount() == 0;
    }

    /** Runs a check, which throws if something has failed, until the process is asked to stop. */
    void supervise(Runnable check) {
        do {
            check.run();
        } while (!Uninterruptibles.awaitUninterruptibly(stopAsked, CHECK_INTERVAL));
    }

    private void stop() {
        stopAsked.countDown();
        if (!Uninterruptibles.awaitUninterruptibly(closed, LONGEST_STOP)) {
            LOG.warn("Ending without waiting any longer; the next start goes on from the last commit");
        }
    }

    @Override
    public void close() {
        while (!started.isEmpty()) {
            AutoCloseable part = started.pop();
            try {
                part.close();
            } catch (Exception e) {
                LOG.warn(
                        "{} did not stop cleanly: {}",
                        part.getClass().getSimpleName(),
                        e.getClass().getName());
            }
        }
        closed.countDown();
    }
}
