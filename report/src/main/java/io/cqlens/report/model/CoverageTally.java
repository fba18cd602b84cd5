package io.cqlens.report.model;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Sets;
import io.cqlens.core.document.Document;
import io.cqlens.core.document.SourceWindow;
import io.cqlens.core.document.TopologyWindow;
import io.cqlens.core.document.Window;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Source;
import io.cqlens.core.topology.NodeNames;
import io.cqlens.report.model.NodeCoverage.Outage;
import io.cqlens.report.model.NodeCoverage.Unlogged;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gathers when each query log had records, over a period and the days before it, and makes the {@link NodeCoverage}. */
final class CoverageTally implements Consumer<Document> {
    /** A week back shows a log's habits, weekends included. */
    private static final long LOOK_BACK_MILLIS = 7 * 24 * Window.MILLIS;

    private final Period period;
    private final Map<String, Map<Source, LogActivity>> clusters = new HashMap<>();

    CoverageTally(Period period) {
        this.period = period;
    }

    @Override
    public void accept(Document document) {
        if (document instanceof SourceWindow hour
                && hour.kind().holdsRequests()
                && hour.window().start() >= period.from() - LOOK_BACK_MILLIS) {
            String cluster = hour.window().cluster();
            activities(cluster)
                    .computeIfAbsent(new Source(cluster, hour.node(), hour.kind()), unused -> new LogActivity())
                    .add(hour);
        }
    }

    /** Takes the logs and rings of the period itself. */
    NodeCoverage coverage(List<LogCoverage> logs, Map<String, TopologyWindow> rings) {
        ListMultimap<String, LogCoverage> byCluster = Multimaps.index(logs, LogCoverage::cluster);
        List<Outage> outages = new ArrayList<>();
        List<Unlogged> unlogged = new ArrayList<>();
        for (String cluster : new TreeSet<>(Sets.union(rings.keySet(), byCluster.keySet()))) {
            List<LogCoverage> own = byCluster.get(cluster);
            TopologyWindow ring = rings.get(cluster);
            Set<String> members = new HashSet<>();
            if (ring != null) {
                ring.nodes().forEach(node -> members.add(NodeNames.canonical(node.address())));
            }
            outages.addAll(outages(cluster, own, members));
            Unlogged nodes = ring == null ? withoutRecords(cluster, own) : withoutLog(ring, members, own);
            // A cluster that gave only the nodes' own logs has a caveat that says so.
            if (nodes.count() > 0 && (own.isEmpty() || own.stream().anyMatch(LogCoverage::holdsRequests))) {
                unlogged.add(nodes);
            }
        }
        return new NodeCoverage(List.copyOf(outages), List.copyOf(unlogged));
    }

    private List<Outage> outages(String cluster, List<LogCoverage> logs, Set<String> members) {
        Map<Source, LogCoverage> present = Maps.uniqueIndex(
                logs, log -> new Source(cluster, log.node(), log.sum().kind()));
        return OutageFinder.find(activities(cluster)).stream()
                .filter(outage -> {
                    var source = new Source(cluster, outage.node(), outage.kind());
                    LogCoverage log = present.get(source);
                    return log != null
                            && outage.to() > period.from()
                            && outage.from() <= period.to()
                            && !(outage.ongoing() && hasLeft(source, log, members));
                })
                .sorted(Comparator.comparing((Outage outage) -> !outage.ongoing())
                        .thenComparing(Outage::kind)
                        .thenComparingLong(outage -> outage.from() - outage.to())
                        .thenComparing(Outage::node)
                        .thenComparingLong(Outage::from))
                .toList();
    }

    /** Whether a node has left the ring. One whose agent still runs may only have changed its address. */
    private boolean hasLeft(Source source, LogCoverage log, Set<String> members) {
        LogActivity activity = activities(source.cluster()).get(source);
        return activity != null
                && !activity.address().isEmpty()
                && !members.isEmpty()
                && !members.contains(NodeNames.canonical(activity.address()))
                && (!activity.hadAgent() || log.silent());
    }

    private Unlogged withoutLog(TopologyWindow ring, Set<String> members, List<LogCoverage> logs) {
        String cluster = ring.window().cluster();
        Set<String> logged = new HashSet<>();
        Set<String> unmatched = new TreeSet<>();
        for (String node : nodesWithRecords(logs)) {
            List<String> found = Stream.concat(addresses(cluster, node), Stream.of(node))
                    .map(NodeNames::canonical)
                    .filter(members::contains)
                    .toList();
            logged.addAll(found);
            if (found.isEmpty()) {
                unmatched.add(node);
            }
        }
        List<String> missing = ring.nodes().stream()
                .map(TopologyWindow.Member::address)
                .filter(address -> !logged.contains(NodeNames.canonical(address)))
                .toList();
        return new Unlogged(cluster, missing.size() - unmatched.size(), missing, List.copyOf(unmatched));
    }

    /** Without a ring, the agents show which nodes there are, and so do the nodes' own logs if they are named alike. */
    private static Unlogged withoutRecords(String cluster, List<LogCoverage> logs) {
        Set<String> logged = nodesWithRecords(logs);
        Set<String> withOwnLog = logs.stream()
                .filter(log -> !log.holdsRequests() && log.sum().kind() != LogKind.STATS)
                .map(LogCoverage::node)
                .collect(Collectors.toSet());
        boolean namedAlike = withOwnLog.containsAll(logged);
        List<String> nodes = logs.stream()
                .filter(log -> log.sum().heartbeat() != 0 || (namedAlike && withOwnLog.contains(log.node())))
                .filter(log -> !logged.contains(log.node()))
                .map(LogCoverage::node)
                .distinct()
                .toList();
        return new Unlogged(cluster, nodes.size(), nodes, List.of());
    }

    private static Set<String> nodesWithRecords(List<LogCoverage> logs) {
        return logs.stream()
                .filter(log -> log.holdsRequests() && log.sum().records() > 0)
                .map(LogCoverage::node)
                .collect(Collectors.toSet());
    }

    private Stream<String> addresses(String cluster, String node) {
        return Stream.of(LogKind.values())
                .map(kind -> activities(cluster).get(new Source(cluster, node, kind)))
                .filter(Objects::nonNull)
                .map(LogActivity::address);
    }

    private Map<Source, LogActivity> activities(String cluster) {
        return clusters.computeIfAbsent(cluster, unused -> new HashMap<>());
    }
}
