package io.cqlens.core.judge;

import static java.util.Objects.requireNonNullElse;

import io.cqlens.core.document.Ids;
import io.cqlens.core.document.Window;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.message.Update;
import io.cqlens.core.state.StateTable;
import io.cqlens.core.stored.Stored;
import io.cqlens.core.summary.KeyMinute;
import io.cqlens.core.summary.Scope;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Which nodes of each cluster logged traffic in each minute. */
final class NodeMinutes {
    /** For each {@link #group} and node, bit n is set if it logged in minute n. */
    @Stored("minutes")
    record LoggedMinutes(Map<String, Map<String, Long>> minutes) {
        /** For each minute of the hour, the nodes that logged in it. */
        int[] nodesByMinute() {
            Map<String, Long> byNode = new HashMap<>();
            minutes.values()
                    .forEach(nodes ->
                            nodes.forEach((node, bits) -> byNode.merge(node, bits, (one, other) -> one | other)));
            int[] counts = new int[Long.SIZE];
            for (long bits : byNode.values()) {
                for (long left = bits; left != 0; left &= left - 1) {
                    counts[Long.numberOfTrailingZeros(left)]++;
                }
            }
            return counts;
        }

        long of(String node, boolean onlyFql) {
            return minutes.entrySet().stream()
                    .filter(group -> !onlyFql || group.getKey().endsWith(group("", LogKind.FQL)))
                    .mapToLong(group -> group.getValue().getOrDefault(node, 0L))
                    .reduce(0, (one, other) -> one | other);
        }
    }

    private final JudgeState state;

    NodeMinutes(JudgeState state) {
        this.state = state;
    }

    /** Tells whether this was news. */
    boolean add(Update.NodeMinute logged) {
        long start = Window.startOf(logged.minute());
        Map<String, Map<String, Long>> minutes =
                new TreeMap<>(in(logged.cluster(), start).minutes());
        String group = group(logged.datacenter(), logged.log());
        Map<String, Long> nodes = new LinkedHashMap<>(minutes.getOrDefault(group, Map.of()));
        long before = nodes.getOrDefault(logged.node(), 0L);
        long after = before | 1L << ((logged.minute() - start) / KeyMinute.MILLIS);
        if (after == before) {
            return false;
        }
        nodes.put(logged.node(), after);
        minutes.put(group, nodes);
        state.nodeMinutes.put(id(logged.cluster(), start), new LoggedMinutes(minutes));
        return true;
    }

    LoggedMinutes in(String cluster, long start) {
        return state.nodeMinutes.get(id(cluster, start), new LoggedMinutes(Map.of()));
    }

    /** The nodes of a scope that logged from one minute up to, and without, another. */
    static int count(LongFunction<LoggedMinutes> hours, Scope scope, long from, long to) {
        Set<String> seen = new HashSet<>();
        for (long start = Window.startOf(from); start < to; start += Window.MILLIS) {
            long first = Math.max(0, from - start) / KeyMinute.MILLIS;
            long end = Math.min(Window.MILLIS, to - start) / KeyMinute.MILLIS;
            long wanted = (1L << end) - (1L << first);
            hours.apply(start)
                    .minutes()
                    .getOrDefault(group(scope.datacenter(), scope.log()), Map.of())
                    .forEach((node, minutes) -> {
                        if ((minutes & wanted) != 0) {
                            seen.add(node);
                        }
                    });
        }
        return seen.size();
    }

    private static String group(@Nullable String datacenter, LogKind log) {
        return requireNonNullElse(datacenter, "(no ring)") + "/" + log;
    }

    private static String id(String cluster, long start) {
        return Ids.of(cluster) + "/" + StateTable.sortable(start);
    }
}
