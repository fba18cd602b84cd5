package io.cqlens.ingest.agent;

import static java.util.Objects.requireNonNull;

import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Placement;
import io.cqlens.core.event.Source;
import io.cqlens.core.reveal.ReplayedLogs.Logged;
import io.cqlens.core.slice.Summariser;
import io.cqlens.core.slice.Timeline;
import io.cqlens.ingest.cluster.NodeReading;
import io.cqlens.ingest.log.Log;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Asks the agent's own node for its virtual tables at the start and once an hour, and sends what it says. */
final class StatisticsFeed {
    private static final Logger LOG = LoggerFactory.getLogger(StatisticsFeed.class);
    private static final long EVERY_MILLIS = 3_600_000;

    private final Feed.Shared shared;
    private final List<Log> logs = new ArrayList<>();
    private final Set<String> told = new HashSet<>();
    /** The sources of the logs by their nodes' addresses, as of the last question. */
    private Map<String, Source> asked = Map.of();

    private @Nullable CompletableFuture<List<NodeReading>> answer;
    private long dueAt = Long.MIN_VALUE;

    StatisticsFeed(Feed.Shared shared) {
        this.shared = shared;
    }

    /** Takes the log's node for the agent's own. */
    void watch(Log log) {
        logs.add(log);
    }

    /** Never waits for the node. */
    void poll() {
        if (answer == null && shared.clock().getAsLong() >= dueAt) {
            ask();
        } else if (answer != null && answer.isDone() && shared.outbox().hasRoom()) {
            send();
        }
    }

    /** Asks about the nodes of these logs, and waits for the answer. */
    void sendOnce(List<Log> all) {
        all.forEach(this::watch);
        ask();
        send();
    }

    private void ask() {
        if (logs.isEmpty() || !shared.cluster().isConnected()) {
            return;
        }
        Map<String, Source> nodes = new HashMap<>();
        for (Log log : logs) {
            Placement place = shared.cluster().view().placement(log, shared.ownAddresses());
            if (place != null && !place.address().isEmpty()) {
                nodes.putIfAbsent(place.address(), log.source());
            }
        }
        asked = nodes;
        answer = shared.cluster().ask(nodes.keySet());
    }

    private void send() {
        if (answer == null) {
            return;
        }
        List<NodeReading> readings = answer.exceptionally(failure -> {
                    tell("The node's virtual tables are not as expected, so cqlens goes on without them");
                    return null;
                })
                .join();
        answer = null;
        dueAt = shared.clock().getAsLong() + EVERY_MILLIS;
        if (readings != null && readings.isEmpty()) {
            tell("No contact point is the node of these logs, so its tables' sizes and clients' drivers are not read");
        } else if (readings != null) {
            readings.forEach(this::send);
        }
    }

    private void send(NodeReading reading) {
        tell(reading.problem());
        if (reading.observations().isEmpty()) {
            return;
        }
        Source log = requireNonNull(asked.get(reading.address()));
        long time = System.currentTimeMillis();
        Logged logged = reading.asLogged(
                log.cluster(),
                log.node(),
                time,
                shared.secret(),
                shared.cluster().view());
        var summariser = new Summariser(LogKind.STATS, new Timeline(), shared.outbox()::add);
        summariser.add(logged.origin(), logged.event());
        summariser.close();
    }

    private void tell(String problem) {
        if (!problem.isEmpty() && told.add(problem)) {
            LOG.warn("{}", problem);
        }
    }
}
