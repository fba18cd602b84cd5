package io.cqlens.report.model;

import static java.util.Objects.requireNonNull;

import io.cqlens.core.document.RoleLoad;
import io.cqlens.core.document.Timing;
import io.cqlens.core.event.ClientApp;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Adds up what one role sent. */
final class CallerTally {
    private static final int CLIENTS_KEPT = 100;

    private record RoleKey(String cluster, String role) {}

    private final RoleKey key;
    private final List<Query> queries = new ArrayList<>();
    private final Set<String> addresses = new HashSet<>();
    private final NameCounts clients = new NameCounts(CLIENTS_KEPT);
    private final Set<ClientApp> apps = new LinkedHashSet<>();

    private CallerTally(RoleKey key) {
        this.key = key;
    }

    /**
     * The roles that sent some queries, most time first.
     *
     * @param idleToo whether to list a role that was connected, but sent none of them
     */
    static List<Caller> callers(List<Query> queries, List<LogCoverage> logs, boolean idleToo) {
        Map<RoleKey, CallerTally> tallies = new HashMap<>();
        BiFunction<String, String, CallerTally> tally =
                (cluster, role) -> tallies.computeIfAbsent(new RoleKey(cluster, role), CallerTally::new);
        for (Query query : queries) {
            for (String role : query.byRole().keySet()) {
                tally.apply(query.cluster(), role).add(query);
            }
        }
        for (LogCoverage log : logs) {
            for (ClientApp app : log.sum().apps()) {
                tally.apply(log.cluster(), app.role()).add(app);
            }
        }
        for (Query query : queries) {
            if (query.byRole().size() > 1) {
                divideClients(query, role -> tally.apply(query.cluster(), role));
            }
        }
        return tallies.values().stream()
                .filter(role -> idleToo || !role.queries.isEmpty())
                .map(CallerTally::caller)
                .sorted(TimeRank.of(
                                (Caller caller) -> timing(caller.load(), caller.measured()),
                                caller -> caller.load().requests())
                        .thenComparingLong(caller -> -caller.load().requests())
                        .thenComparing(Caller::cluster)
                        .thenComparing(Caller::role))
                .toList();
    }

    /** A query lists its roles and its clients apart, so a client counts only for the one role that it is known to use. */
    private static void divideClients(Query query, Function<String, CallerTally> tallies) {
        query.clients().forEach((address, count) -> {
            List<CallerTally> users = query.byRole().keySet().stream()
                    .map(tallies)
                    .filter(role -> role.addresses.contains(address))
                    .toList();
            if (users.size() == 1) {
                users.get(0).clients.add(Map.of(address, count));
            }
        });
    }

    private void add(Query query) {
        queries.add(query);
        if (query.byRole().size() == 1) {
            addresses.addAll(query.clients().keySet());
            clients.add(query.clients());
        }
    }

    private void add(ClientApp app) {
        apps.add(app);
        addresses.add(app.address());
    }

    private Query.RoleUse use(Query query) {
        return requireNonNull(query.byRole().get(key.role()));
    }

    private Caller caller() {
        var series = new Series.Sum();
        queries.forEach(query -> series.add(use(query).series()));
        // The sketches are left out, since they are of all roles together.
        var basis = new Timing.Sum();
        queries.stream()
                .map(Query::time)
                .forEach(time -> basis.add(new Timing(time.requests(), time.timed(), time.measured(), 0, 0, "")));
        return new Caller(
                key.cluster(),
                key.role(),
                queries.stream().map(query -> use(query).load()).reduce(new RoleLoad(0, 0, 0), RoleLoad::plus),
                basis.total().isKnown(),
                basis.total().isMeasured(),
                queries.stream().anyMatch(query -> use(query).estimated()),
                queries.stream()
                        .sorted(TimeRank.of(
                                query -> timing(use(query).load(), query.time().isMeasured()),
                                query -> use(query).load().requests()))
                        .toList(),
                clients.largest(CLIENTS_KEPT),
                List.copyOf(apps),
                queries.stream()
                        .map(Query::team)
                        .filter(Objects::nonNull)
                        .distinct()
                        .sorted()
                        .toList(),
                series.total());
    }

    private static Timing timing(RoleLoad load, boolean measured) {
        return new Timing(load.requests(), load.requests(), measured ? load.requests() : 0, load.millis(), 0, "");
    }
}
