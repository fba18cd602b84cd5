package io.cqlens.sinks.elasticsearch;

import static java.util.Objects.requireNonNull;

import co.elastic.clients.elasticsearch._types.aggregations.Aggregate;
import co.elastic.clients.elasticsearch._types.aggregations.Aggregation;
import co.elastic.clients.elasticsearch._types.aggregations.LongTermsBucket;
import co.elastic.clients.elasticsearch._types.query_dsl.Query;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import io.cqlens.core.document.Document;
import io.cqlens.core.document.Window;
import io.cqlens.report.model.Detail;
import io.cqlens.report.model.Period;
import io.cqlens.sinks.elasticsearch.Rollup.Stamp;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Reads a period's documents from roll-ups. It checks every hour against the hourly documents first, and reads those
 * wherever a roll-up is missing or behind. It writes nothing.
 */
final class RollupReader {
    static final long DAY = 24 * Window.MILLIS;
    /** More than a search may return buckets for, so that too many clusters are an error and never a partial answer. */
    private static final int CLUSTERS = 100_000;

    private final Connection connection;
    private final IndexNames names;

    RollupReader(Connection connection, IndexNames names) {
        this.connection = connection;
        this.names = names;
    }

    /** Each cluster's documents come oldest first. */
    void read(Period period, Collection<String> clusters, Detail detail, Consumer<Document> consumer) {
        for (long day = Math.floorDiv(period.from(), DAY) * DAY; day < period.to(); day += DAY) {
            long from = Math.max(day, period.from());
            long to = Math.min(day + DAY, period.to());
            Map<String, NavigableMap<Long, Stamp>> unread = stamps(from, to, clusters);
            forEachRollup(day, Set.copyOf(unread.keySet()), detail, (cluster, rollup) -> {
                unpackWhileCurrent(rollup, requireNonNull(unread.get(cluster)), consumer);
            });
            // One search serves all clusters whose roll-ups end at the same hour, which is usually the present one.
            SetMultimap<Long, String> byFirstUnreadHour = HashMultimap.create();
            unread.forEach((cluster, hours) -> {
                if (!hours.isEmpty()) {
                    byFirstUnreadHour.put(hours.firstKey(), cluster);
                }
            });
            byFirstUnreadHour.asMap().forEach((hour, behind) -> readHourly(hour, to, behind, detail, consumer));
        }
    }

    /** Removes the hours that it unpacks. It stops at the first that has changed, to keep the documents in order. */
    private static void unpackWhileCurrent(
            Rollup rollup, NavigableMap<Long, Stamp> unread, Consumer<Document> consumer) {
        List<Rollup.Hour> current = new ArrayList<>();
        for (Rollup.Hour hour : rollup.currentHours(unread).values()) {
            if (hour.start() != unread.firstKey() || hour.data() == null) {
                break;
            }
            current.add(hour);
            unread.pollFirstEntry();
        }
        // Unpacking costs more than all that a report does with the documents.
        current.parallelStream().map(Rollup.Hour::unpack).toList().forEach(documents -> documents.forEach(consumer));
    }

    private void readHourly(
            long from, long to, Collection<String> clusters, Detail detail, Consumer<Document> consumer) {
        Set<DocumentType> types = detail == Detail.FULL ? DocumentType.HOURLY : Outline.TYPES;
        List<Query> filters = StoredFields.filters(from, to, clusters, types);
        PagedSearch.ofDocuments(names, filters)
                .forEach(connection, hit -> consumer.accept(StoredFields.read(requireNonNull(hit.source()))));
    }

    void forEachRollup(long day, Set<String> clusters, Detail detail, BiConsumer<String, Rollup> consumer) {
        if (clusters.isEmpty()) {
            return;
        }
        List<Query> filters = List.of(
                PagedSearch.between(StoredFields.HOUR, day, day + 1),
                PagedSearch.anyOf(StoredFields.DATASET, List.of(Rollup.dataset(detail))),
                PagedSearch.anyOf(StoredFields.CLUSTER, clusters));
        PagedSearch.ofDocuments(names, filters).forEach(connection, hit -> {
            JsonNode source = requireNonNull(hit.source());
            consumer.accept(source.path(StoredFields.CLUSTER).asText(), Rollup.of(source));
        });
    }

    /** The present state of the hourly documents of up to a day, by cluster and hour. No clusters means all of them. */
    Map<String, NavigableMap<Long, Stamp>> stamps(long from, long to, Collection<String> clusters) {
        Aggregation byHour = Aggregation.of(each -> each.terms(
                        terms -> terms.field(StoredFields.HOUR).size(24))
                .aggregations("sequences", sum -> sum.sum(of -> of.field("_seq_no"))));
        Aggregation byCluster = Aggregation.of(each -> each.terms(
                        terms -> terms.field(StoredFields.CLUSTER).missing("").size(CLUSTERS))
                .aggregations("hours", byHour));
        Map<String, NavigableMap<Long, Stamp>> stamps = new HashMap<>();
        connection
                .aggregate(
                        names.hours().all(), StoredFields.filters(from, to, clusters, DocumentType.HOURLY), byCluster)
                .ifPresent(found -> found.sterms()
                        .buckets()
                        .array()
                        .forEach(cluster -> stamps.put(
                                cluster.key().stringValue(),
                                byHour(requireNonNull(cluster.aggregations().get("hours"))))));
        return stamps;
    }

    private static NavigableMap<Long, Stamp> byHour(Aggregate hours) {
        NavigableMap<Long, Stamp> stamps = new TreeMap<>();
        for (LongTermsBucket hour : hours.lterms().buckets().array()) {
            Double sum =
                    requireNonNull(hour.aggregations().get("sequences")).sum().value();
            stamps.put(
                    hour.key(), new Stamp(hour.docCount(), requireNonNull(sum).longValue()));
        }
        return stamps;
    }
}
