package io.cqlens.sinks.alert;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Comparators;
import com.google.common.collect.Maps;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.error.UnreachableException;
import io.cqlens.core.text.Numbers;
import io.cqlens.report.ownership.Destination;
import io.cqlens.sinks.delivery.Claims;
import io.cqlens.sinks.delivery.DeliveryException;
import io.cqlens.sinks.delivery.NotificationSender;
import io.cqlens.sinks.elasticsearch.SearchStore;
import io.cqlens.sinks.live.LiveSettings;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Holds the alerts that each destination is owed, until this instance or another has delivered them. */
final class AlertOutbox {
    private static final Logger LOG = LoggerFactory.getLogger(AlertOutbox.class);
    private static final Duration LEASE = Duration.ofMinutes(2);
    private static final Duration RETRY_PAUSE = Duration.ofSeconds(30);
    private static final int ATTEMPTS = 120;
    private static final ThreadFactory THREADS = new ThreadFactoryBuilder()
            .setNameFormat("cqlens alert %d")
            .setDaemon(true)
            .build();

    private final LiveSettings live;
    private final SearchStore store;
    private final NotificationSender sender;
    private final Claims claims;
    private final Map<Destination, Map<String, Alert>> owed = new HashMap<>();

    /** Remembers what was settled, so that each poll need not ask the store about every ongoing finding. */
    private final Cache<String, Boolean> settled =
            CacheBuilder.newBuilder().expireAfterAccess(Duration.ofHours(1)).build();

    AlertOutbox(LiveSettings live, SearchStore store, NotificationSender sender, Clock clock) {
        this.live = live;
        this.store = store;
        this.sender = sender;
        claims = new Claims(store.state(), clock);
    }

    /** A later wording of the same alert replaces the one that waits. */
    void add(Destination destination, Alert alert) {
        String job = alert.job() + "/" + destination.id();
        if (settled.getIfPresent(job) == null) {
            Map<String, Alert> alerts = owed.computeIfAbsent(destination, unused -> new LinkedHashMap<>());
            // The news of a recovery is false once the problem is back.
            alerts.values()
                    .removeIf(waiting -> waiting.isRecovery()
                            && waiting.episode().topic().equals(alert.episode().topic()));
            alerts.put(job, alert);
        }
    }

    /** Drops what waits to be told of an hour that later data withdrew. */
    void withdraw(FindingWindow hour) {
        owed.values()
                .forEach(alerts ->
                        alerts.values().removeIf(alert -> alert.hour().id().equals(hour.id())));
    }

    void deliver(long now) {
        owed.values().removeIf(Map::isEmpty);
        // In parallel, so that a destination that does not answer delays no other.
        ExecutorService threads = Executors.newCachedThreadPool(THREADS);
        try {
            CompletableFuture.allOf(owed.entrySet().stream()
                            .map(debt -> CompletableFuture.runAsync(
                                    () -> tell(debt.getKey(), debt.getValue(), now), threads))
                            .toArray(CompletableFuture<?>[]::new))
                    .join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof UnreachableException storeDown ? storeDown : e;
        } finally {
            threads.shutdown();
        }
    }

    private void tell(Destination destination, Map<String, Alert> alerts, long now) {
        send(destination, Maps.filterValues(alerts, alert -> !alert.isRecovery() && alert.notBefore() <= now));
        // A recovery must not overtake the alert that it ends.
        Set<String> untold = alerts.values().stream()
                .filter(alert -> !alert.isRecovery())
                .map(alert -> alert.finding().id())
                .collect(Collectors.toSet());
        send(
                destination,
                Maps.filterValues(
                        alerts,
                        alert -> alert.isRecovery()
                                && !untold.contains(alert.finding().id())));
    }

    /** Removes the alerts that are settled from the map. */
    private void send(Destination destination, Map<String, Alert> alertsByJob) {
        List<Claims.Lease> leases = new ArrayList<>();
        List<Alert> claimed = new ArrayList<>();
        new LinkedHashMap<>(alertsByJob).forEach((job, alert) -> {
            Claims.Answer answer = claims.take(job, LEASE);
            if (answer instanceof Claims.Lease lease) {
                leases.add(lease);
                claimed.add(alert);
            } else if (answer == Claims.Refusal.FINISHED) {
                settled.put(job, true);
                alertsByJob.remove(job);
            }
        });
        if (claimed.isEmpty()) {
            return;
        }
        try {
            sender.send(destination, Alert.notification(claimed, live, store));
            LOG.info("Sent {} to {}", Numbers.count(claimed.size(), "alert"), destination);
            claims.finish(leases);
        } catch (DeliveryException e) {
            LOG.warn("An alert did not reach {}: {}", destination, e.getMessage());
            for (Claims.Lease lease : leases) {
                if (lease.attempt() < ATTEMPTS) {
                    claims.retryAfter(lease, Comparators.max(RETRY_PAUSE, e.retryAfter()));
                } else {
                    LOG.error("Gave up on an alert for {}", destination);
                    claims.finish(List.of(lease));
                }
            }
        }
    }
}
