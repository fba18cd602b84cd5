package io.cqlens.report.model;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import io.cqlens.core.document.EvidenceWindow;
import io.cqlens.core.document.RoleLoad;
import io.cqlens.core.schema.TableName;
import io.cqlens.report.ownership.Ownership;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Adds up the hours of one kind of logged harm, in any order. */
final class HarmTally {
    private static final int NODES_SHOWN = 10;
    private static final int KEYS_SHOWN = 10;

    private final NameCounts nodes = new NameCounts();
    private final NameCounts roles = new NameCounts();
    private final Set<String> shapes = new TreeSet<>();
    private final Map<Axis, Series.Sum> trends;
    private EvidenceWindow earliest;
    private EvidenceWindow worst;
    private long count;
    private long total;
    private long lastSeen;

    /** @param axes those that the report may come to use */
    HarmTally(EvidenceWindow first, List<Axis> axes) {
        earliest = first;
        worst = first;
        trends = Maps.toMap(axes, unused -> new Series.Sum());
    }

    void add(EvidenceWindow hour) {
        earliest = hour.firstSeen() < earliest.firstSeen() ? hour : earliest;
        boolean worse = hour.largest() > worst.largest()
                || (hour.largest() == worst.largest() && hour.lastSeen() > worst.lastSeen());
        worst = worse ? hour : worst;
        count += hour.count();
        total += hour.total();
        lastSeen = Math.max(lastSeen, hour.lastSeen());
        nodes.add(hour.nodes());
        roles.add(hour.callers().roles());
        shapes.addAll(hour.shapes());
        trends.forEach((axis, trend) ->
                hour.minutes().forEach(minute -> trend.add(axis, minute.start(), new RoleLoad(minute.count(), 0, 0))));
    }

    LoggedHarm harm(Ownership ownership, Axis axis) {
        String cluster = worst.window().cluster();
        Map<String, Long> byRole = roles.largestFirst();
        return new LoggedHarm(
                worst.evidence(),
                cluster,
                worst.table(),
                worst.kind(),
                worst.detail(),
                worst.read(),
                count,
                total,
                worst.largest(),
                earliest.firstSeen(),
                lastSeen,
                earliest.sample(),
                nodes.largest(NODES_SHOWN),
                List.copyOf(shapes),
                byRole,
                worst.keys().stream().limit(KEYS_SHOWN).toList(),
                requireNonNull(trends.get(axis)).total().requests(),
                worst.table().equals(TableName.NONE) ? null : ownership.team(cluster, worst.table(), byRole.keySet()));
    }
}
