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
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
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

    /** Two teams may share a mailbox or a channel, and each gets a message of its own, with its own link. */
    private record Reader(Destination destination, @Nullable String team) {}

    private final LiveSettings live;
    private final SearchStore store;
    private final NotificationSender sender;
    private final Claims claims;
    private final PendingAlerts pending;
    private final Map<Reader, Map<String, Alert>> owed = new HashMap<>();

    /** Remembers what was settled, so that each poll need not ask the store about every ongoing finding. */
    private final Cache<String, Boolean> settled =
            CacheBuilder.newBuilder().expireAfterAccess(Duration.ofHours(1)).build();

    AlertOutbox(LiveSettings live, SearchStore store, NotificationSender sender, PendingAlerts pending, Clock clock) {
        this.pending = pending;
        this.live = live;
        this.store = store;
        this.sender = sender;
        claims = new Claims(store.state(), clock);
    }

    /** A later wording of the same alert replaces the one that waits. */
    void add(Destination destination, Alert alert) {
        String job = alert.job() + "/" + destination.id();
        if (settled.getIfPresent(job) == null) {
            Map<String, Alert> alerts = owed.computeIfAbsent(
                    new Reader(destination, alert.audience().team()), unused -> new LinkedHashMap<>());
            // The news of a recovery is false once the problem is back.
            drop(
                    alerts,
                    waiting -> waiting.isRecovery()
                            && waiting.episode().topic().equals(alert.episode().topic())
                            && waiting.episode().start().seen()
                                    < alert.episode().start().seen());
            alerts.put(job, alert);
        }
    }

    boolean holds(String job) {
        return owed.values().stream().anyMatch(alerts -> alerts.containsKey(job));
    }

    /** Drops what waits to be told of an hour that later data withdrew. */
    void withdraw(FindingWindow hour) {
        owed.values().forEach(alerts -> drop(alerts, alert -> alert.hour().id().equals(hour.id())));
    }

    private void drop(Map<String, Alert> alerts, Predicate<Alert> unwanted) {
        for (String job : List.copyOf(Maps.filterValues(alerts, unwanted::test).keySet())) {
            pending.forget(job);
            alerts.remove(job);
        }
    }

    void deliver(long now) {
        owed.values().removeIf(Map::isEmpty);
        // In parallel, so that a destination that does not answer delays no other.
        ExecutorService threads = Executors.newCachedThreadPool(THREADS);
        try {
            CompletableFuture.allOf(owed.entrySet().stream()
                            .map(debt -> CompletableFuture.runAsync(
                                    () -> tell(debt.getKey().destination(), debt.getValue(), now), threads))
                            .toArray(CompletableFuture<?>[]::new))
                    .join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof UnreachableException storeDown ? storeDown : e;
        } finally {
            threads.shutdown();
        }
    }

    private void tell(Destination destination, Map<String, Alert> alerts, long now) {
        send(destination, Maps.filterValues(alerts, alert -> !alert.isRecovery() && alert.notBefore() <= now), now);
        // A recovery must not overtake the alert that it ends.
        Set<String> untold = alerts.values().stream()
                .filter(alert -> !alert.isRecovery())
                .map(alert -> alert.finding().id())
                .collect(Collectors.toSet());
        Map<String, Alert> recoveries = Maps.filterValues(alerts, Alert::isRecovery);
        Predicate<Alert> mustWait =
                recovery -> untold.contains(recovery.finding().id());
        send(destination, Maps.filterValues(recoveries, recovery -> !mustWait.test(recovery)), now);
        Maps.filterValues(recoveries, mustWait::test).forEach((job, recovery) -> pending.keep(job, recovery, now));
    }

    /** Removes the alerts that are settled from the map. */
    private void send(Destination destination, Map<String, Alert> alertsByJob, long now) {
        List<Claims.Lease> leases = new ArrayList<>();
        List<Alert> claimed = new ArrayList<>();
        new LinkedHashMap<>(alertsByJob).forEach((job, alert) -> {
            Claims.Answer answer = claims.take(job, LEASE);
            if (answer instanceof Claims.Lease lease) {
                // Before the attempt, since the server may be stopped while a receiver keeps it waiting.
                pending.keep(job, alert, now);
                leases.add(lease);
                claimed.add(alert);
            } else if (answer == Claims.Refusal.FINISHED) {
                settle(job, alertsByJob);
            }
        });
        if (claimed.isEmpty()) {
            return;
        }
        try {
            sender.send(destination, Alert.notification(claimed, live, store));
            LOG.info("Sent {} to {}", Numbers.count(claimed.size(), "alert"), destination);
            claims.finish(leases);
            leases.forEach(lease -> settle(lease.entry().key(), alertsByJob));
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

    private void settle(String job, Map<String, Alert> alertsByJob) {
        settled.put(job, true);
        alertsByJob.remove(job);
        pending.forget(job);
    }
}
