package io.cqlens.ingest.agent;

import io.cqlens.ingest.discovery.Logs;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** An agent that follows logs on a thread of its own. */
final class Following implements AutoCloseable {
    final MeterRegistry meters = new SimpleMeterRegistry();
    final Agent agent;
    private final Logs logs;
    private final CompletableFuture<Void> running;

    Following(AgentSettings settings, Path... paths) {
        logs = Logs.discover(Stream.of(paths).map(Path::toString).toList(), "test", "db1", null, true);
        agent = new Agent(logs, settings, Topic.SECRET, meters);
        running = CompletableFuture.runAsync(agent::follow, work -> new Thread(work, "agent").start());
    }

    /** Waits until the condition holds. The test's own timeout ends a wait in vain. */
    void until(Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            running.getNow(null);
            Thread.sleep(50);
        }
    }

    @Override
    public void close() {
        agent.close();
        logs.close();
        running.join();
    }
}
