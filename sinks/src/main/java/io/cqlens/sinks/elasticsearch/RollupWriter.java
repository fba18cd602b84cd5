package io.cqlens.sinks.elasticsearch;

import static java.util.Objects.requireNonNull;

import co.elastic.clients.elasticsearch._types.aggregations.Aggregation;
import co.elastic.clients.elasticsearch._types.query_dsl.Query;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.cqlens.core.document.Ids;
import io.cqlens.core.document.Window;
import io.cqlens.report.model.Detail;
import io.cqlens.sinks.elasticsearch.Rollup.HourPacker;
import io.cqlens.sinks.elasticsearch.Rollup.Stamp;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;

/**
 * Brings roll-ups up to date. Servers need no lock for it: a roll-up says which state of each hour it holds, so one that
 * a slower server wrote over a newer one is passed over like any other that is behind.
 */
final class RollupWriter {
    private final Connection connection;
    private final IndexNames names;
    private final RollupReader reader;
    private final Clock clock;
    private long writtenSince;

    RollupWriter(Connection connection, IndexNames names, Clock clock) {
        this.connection = connection;
        this.names = names;
        this.clock = clock;
        reader = new RollupReader(connection, names);
    }

    /** Returns how many days of a cluster it rebuilt. The present hour is left out, since it changes all the time. */
    synchronized int update() {
        long presentHour = Window.startOf(clock.millis());
        int rebuilt = 0;
        for (long day : Lists.reverse(daysWrittenTo(presentHour))) {
            rebuilt += update(day, Math.min(day + RollupReader.DAY, presentHour));
        }
        // The extra hour allows for writes that were under way, and for the other servers' clocks.
        writtenSince = presentHour - Window.MILLIS;
        return rebuilt;
    }

    private List<Long> daysWrittenTo(long before) {
        List<Query> filters = StoredFields.filters(0, before, List.of(), DocumentType.HOURLY);
        filters.add(StoredFields.writtenSince(writtenSince));
        Aggregation byDay = Aggregation.of(each -> each.histogram(days -> days.field(StoredFields.HOUR)
                .interval((double) RollupReader.DAY)
                .minDocCount(1)));
        return connection.aggregate(names.hours().all(), filters, byDay).stream()
                .flatMap(days -> days.histogram().buckets().array().stream())
                .map(day -> (long) day.key())
                .toList();
    }

    private int update(long day, long end) {
        Map<String, NavigableMap<Long, Stamp>> stamps = reader.stamps(day, end, List.of());
        List<String> behind = new ArrayList<>(stamps.keySet());
        // The outline is the smaller of the two roll-ups, and is written last.
        reader.forEachRollup(day, stamps.keySet(), Detail.OUTLINE, (cluster, rollup) -> {
            Map<Long, Stamp> hours = requireNonNull(stamps.get(cluster));
            if (rollup.currentHours(hours).size() == hours.size()) {
                behind.remove(cluster);
            }
        });
        // In an order of its own, so that servers that start together share the work.
        Collections.shuffle(behind);
        int rebuilt = 0;
        for (String cluster : behind) {
            rebuilt += rebuild(cluster, day, requireNonNull(stamps.get(cluster))) ? 1 : 0;
        }
        return rebuilt;
    }

    /** Packs the hours that have changed, and keeps the others. Returns false if another server has just done so. */
    private boolean rebuild(String cluster, long day, Map<Long, Stamp> stamps) {
        Map<Long, Rollup.Hour> full = get(cluster, day, Detail.FULL).currentHours(stamps);
        Map<Long, Rollup.Hour> outline = get(cluster, day, Detail.OUTLINE).currentHours(stamps);
        List<Long> changed = stamps.keySet().stream()
                .filter(hour -> !full.containsKey(hour) || !outline.containsKey(hour))
                .toList();
        if (changed.isEmpty()) {
            return false;
        }
        Map<Long, HourPacker> fullHours = Maps.toMap(changed, hour -> new HourPacker(Detail.FULL));
        Map<Long, HourPacker> outlineHours = Maps.toMap(changed, hour -> new HourPacker(Detail.OUTLINE));
        List<Query> filters = StoredFields.filters(day, day + RollupReader.DAY, List.of(cluster), DocumentType.HOURLY);
        filters.add(PagedSearch.anyOf(StoredFields.HOUR, Lists.transform(changed, String::valueOf)));
        PagedSearch.ofDocuments(names, filters).forEach(connection, hit -> {
            JsonNode source = requireNonNull(hit.source());
            DocumentType type = StoredFields.type(source);
            ObjectNode document = StoredFields.read(source, ObjectNode.class);
            for (Map<Long, HourPacker> hours : List.of(fullHours, outlineHours)) {
                requireNonNull(hours.get(hit.sort().get(0).longValue()))
                        .add(type, document, requireNonNull(hit.seqNo()));
            }
        });
        fullHours.forEach((start, hour) -> full.put(start, hour.finish(start)));
        outlineHours.forEach((start, hour) -> outline.put(start, hour.finish(start)));
        put(cluster, day, Detail.FULL, new Rollup(List.copyOf(full.values())));
        put(cluster, day, Detail.OUTLINE, new Rollup(List.copyOf(outline.values())));
        return true;
    }

    private Rollup get(String cluster, long day, Detail detail) {
        ObjectNode source = connection
                .callPatiently(client -> client.get(
                        get -> get.index(names.hours().forTime(day)).id(id(cluster, day, detail)), ObjectNode.class))
                .source();
        return source == null ? Rollup.EMPTY : Rollup.of(source);
    }

    /**
     * A roll-up lies in the index of its hours, and is deleted with it. It has no time of writing, which would put that
     * off.
     */
    private void put(String cluster, long day, Detail detail, Rollup rollup) {
        String id = id(cluster, day, detail);
        Map<String, Object> fields = Map.of(
                StoredFields.ID, id,
                StoredFields.DATASET, Rollup.dataset(detail),
                StoredFields.CLUSTER, cluster,
                StoredFields.HOUR, day,
                StoredFields.ORIGINAL, rollup.toJson());
        connection.callPatiently(client -> client.index(
                index -> index.index(names.hours().forTime(day)).id(id).document(fields)));
    }

    private static String id(String cluster, long day, Detail detail) {
        return Ids.of(cluster, Rollup.dataset(detail)) + "-" + day / RollupReader.DAY;
    }
}
