package io.cqlens.sinks.elasticsearch;

import co.elastic.clients.elasticsearch._types.query_dsl.Query;
import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Ascii;
import com.google.common.collect.Maps;
import io.cqlens.core.document.Callers;
import io.cqlens.core.document.ChangeWindow;
import io.cqlens.core.document.Document;
import io.cqlens.core.document.EvidenceWindow;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.KeyShare;
import io.cqlens.core.document.MinuteWindow;
import io.cqlens.core.document.NotEvaluated;
import io.cqlens.core.document.ProbeCounts;
import io.cqlens.core.document.QueryWindow;
import io.cqlens.core.document.RoleLoad;
import io.cqlens.core.document.SourceWindow;
import io.cqlens.core.document.TableWindow;
import io.cqlens.core.document.Timing;
import io.cqlens.core.document.TopologyWindow;
import io.cqlens.core.schema.TableName;
import io.cqlens.core.summary.Merge;
import io.cqlens.report.ownership.Faults;
import io.cqlens.report.ownership.Ownership;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * A document as it is stored: whole, as JSON text in {@code event.original}, and beside that the flat fields that
 * searches and dashboards use. Names from a cluster are only ever values, so no schema can change the mapping.
 */
final class StoredFields {
    static final String TIME = "@timestamp";
    static final String ID = "event.id";
    static final String DATASET = "event.dataset";
    static final String ORIGINAL = "event.original";
    static final String WRITTEN = "event.ingested";
    static final String CLUSTER = "service.name";
    static final String HOUR = "cqlens.window.start";

    static final String FAILED = "cqlens.traffic.failed";
    static final String TABLE = "cqlens.table";
    static final String KEYSPACE = "cqlens.keyspace";
    static final String RULE = "rule.name";
    static final String FINDING = "cqlens.finding.id";
    static final String LIBRARY = "cqlens.finding.library";
    static final String RETRACTED = "cqlens.finding.retracted";
    private static final String TEAM = "cqlens.team";

    /** A withdrawn query or change leaves its dataset, so that every alias, dashboard and reader passes over it. */
    private static final String WITHDRAWN = ".withdrawn";

    // Lucene refuses a term over 32,766 bytes, and a character takes up to three.
    private static final int LONGEST_TERM = 8_000;
    private static final long LATEST_DATE =
            Instant.parse("9999-12-31T23:59:59Z").toEpochMilli();
    /** A method such as {@code isEmpty()} is not a field to store. */
    static final ObjectMapper JSON = new ObjectMapper()
            .setVisibility(PropertyAccessor.IS_GETTER, JsonAutoDetect.Visibility.NONE)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

    private final Map<String, Object> fields = new LinkedHashMap<>();
    private final String cluster;
    private final Ownership teams;

    private StoredFields(String cluster, Ownership teams) {
        this.cluster = cluster;
        this.teams = teams;
    }

    static Map<String, Object> of(Document document, Ownership teams, long now) {
        var stored = new StoredFields(document.window().cluster(), teams);
        stored.addCommon(document, now);
        if (document instanceof MinuteWindow minute) {
            stored.addMinute(minute);
            return stored.fields;
        }
        stored.addHour(document);
        if (document instanceof FindingWindow finding) {
            stored.addFinding(finding);
        } else if (document instanceof QueryWindow query) {
            stored.addQuery(query);
        } else if (document instanceof TableWindow table) {
            stored.addTable(table);
        } else if (document instanceof SourceWindow source) {
            stored.addSource(source);
        } else if (document instanceof TopologyWindow topology) {
            stored.addTopology(topology);
        } else if (document instanceof EvidenceWindow evidence) {
            stored.addEvidence(evidence);
        } else if (document instanceof ChangeWindow change) {
            stored.addChange(change);
        }
        return stored.fields;
    }

    static DocumentType type(JsonNode source) {
        return DocumentType.ofDataset(source.path(DATASET).asText());
    }

    static Document read(JsonNode source) {
        return read(source, type(source).recordClass);
    }

    static <T> T read(JsonNode source, Class<T> type) {
        try {
            return JSON.readValue(source.path(ORIGINAL).asText(), type);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Selects the hours that start in a period. No clusters means all of them. More filters may be added. */
    static List<Query> filters(long from, long to, Collection<String> clusters, Set<DocumentType> types) {
        return inClusters(clusters, PagedSearch.between(HOUR, from, to), ofTypes(types));
    }

    /** The same for the minutes that start in a period. */
    static List<Query> minuteFilters(long from, long to, Collection<String> clusters) {
        return inClusters(clusters, PagedSearch.between(TIME, date(from), date(to)));
    }

    private static List<Query> inClusters(Collection<String> clusters, Query... others) {
        List<Query> filters = new ArrayList<>(List.of(others));
        if (!clusters.isEmpty()) {
            Query named = PagedSearch.anyOf(CLUSTER, clusters);
            // An empty name is not indexed.
            Query nameless =
                    Query.of(query -> query.bool(none -> none.mustNot(not -> not.exists(has -> has.field(CLUSTER)))));
            filters.add(
                    clusters.contains("") ? Query.of(query -> query.bool(any -> any.should(named, nameless))) : named);
        }
        return filters;
    }

    static Query ofTypes(Set<DocumentType> types) {
        return PagedSearch.anyOf(
                DATASET, types.stream().map(type -> type.dataset).sorted().toList());
    }

    static Query ofTable(TableName table) {
        return PagedSearch.anyOf(TABLE, List.of((String) indexable(table.toString())));
    }

    static Query writtenSince(long time) {
        return PagedSearch.between(WRITTEN, date(time), date(Long.MAX_VALUE));
    }

    /** A time as a date field takes it, however wrong the clock that gave it. */
    static String date(long time) {
        return Instant.ofEpochMilli(Math.max(0, Math.min(time, LATEST_DATE))).toString();
    }

    private void addCommon(Document document, long now) {

        put(ID, document.id());

        put(WRITTEN, date(now));
        put(CLUSTER, cluster);

        fields.put(ORIGINAL, Uncheck.get(() -> JSON.writeValueAsString(document)));
    }

    private void addHour(Document document) {
        put(TIME, date(document.window().start()));
        put("ecs.version", "8.17.0");
        put(DATASET, DocumentType.of(document).dataset);
        put("service.type", "cassandra");
        put(HOUR, document.window().start());
    }

    private void addFinding(FindingWindow finding) {
        addTime(finding.time());
        addOwner(finding.table(), finding.callers());
        addSeen(finding.firstSeen(), finding.lastSeen());
        addBusiestKey(finding.keys().stream());
        put(TEAM, teams.team(finding, finding.callers().roles().keySet()));
        put(LIBRARY, finding.library());
        put(RULE, finding.rule());
        put("message", finding.message());
        put("cqlens.primary_key", finding.tableKey());
        put("cqlens.query.id", finding.shapes());
        put("cqlens.query.text", finding.query());
        put(FINDING, Faults.id(finding));
        put("cqlens.finding.severity", finding.severity());
        put("cqlens.finding.confidence", finding.confidence());
        put("cqlens.finding.count", finding.count());
        put("cqlens.finding.failed", finding.failed());
        put("cqlens.finding.fix", finding.fix());
        put(RETRACTED, finding.retracted());
        put("cqlens.estimate.cost", finding.cost());
        if (finding.sample() != null) {
            put("service.node.name", finding.sample().node());
            put("log.file.path", finding.sample().file());
        }
    }

    private void addQuery(QueryWindow query) {
        if (query.retracted()) {
            put(DATASET, DocumentType.QUERY.dataset + WITHDRAWN);
            return;
        }
        addTime(query.time());
        addSeen(query.firstSeen(), query.lastSeen());
        addOwner(query.table(), query.callers());
        put("cqlens.query.id", query.shape());
        put("cqlens.query.text", query.query());
        put("cqlens.query.kind", query.kind());
        put("cqlens.query.executions", query.executions());
        put("cqlens.query.pages", query.pages());
        put("cqlens.query.failed", query.failed());
        put("cqlens.query.prepares", query.prepares());
        put("cqlens.query.bytes", query.bytes());
        put("cqlens.query.consistency", busiestFirst(query.consistency()));
        put("cqlens.estimate.cost", query.cost());
        ProbeCounts probe = query.probe();
        if (probe != null) {
            put("cqlens.probe.requests", probe.requests());
            put("cqlens.probe.rows", probe.rows());
            put("cqlens.probe.unprepared", probe.unprepared());
            put("cqlens.probe.not_applied", probe.notApplied());
        }
    }

    private void addTable(TableWindow table) {
        addOwner(table.table(), Callers.NONE);
        addBusiestKey(Stream.concat(table.topReads().stream(), table.topWrites().stream()));
        addNotEvaluated(table.notEvaluated());
        put("cqlens.primary_key", table.tableKey());
        put("cqlens.traffic.reads", table.reads());
        put("cqlens.traffic.writes", table.writes());
        put("cqlens.traffic.from_fql", table.fromFql());
        put(FAILED, table.failed());
        put("cqlens.estimate.partitions", table.distinctKeys());
        addTime(table.time());
        putIfKnown("cqlens.stats.bytes", table.stats().bytes());
        putIfKnown("cqlens.stats.partitions", table.stats().partitions());
        putIfKnown("cqlens.stats.largest_partition_bytes", table.stats().largestPartition());
        putIfKnown("cqlens.stats.most_tombstones", table.stats().mostTombstones());
    }

    private void addSource(SourceWindow source) {
        addSeen(source.firstSeen(), source.lastSeen());
        put("service.node.name", source.node());
        put("cqlens.source.kind", source.kind());
        put("cqlens.source.records", source.records());
        put("cqlens.source.statements", source.statements());
        put("cqlens.source.failed", source.failed());
        put("cqlens.source.unparsed", source.unparsed());
        put("cqlens.source.skipped", source.skipped());
        put("cqlens.source.gaps", source.gaps());
        put("cqlens.source.minutes", Long.bitCount(source.minutes()));
        put("cqlens.source.lag_ms", source.lagMillis());
        put(
                "cqlens.source.last_active",
                date(Math.max(source.window().start(), Math.max(source.heartbeat(), source.lastSeen()))));
        put("cqlens.source.reasons", busiestFirst(source.reasons()));
        put("cqlens.source.secret_ids", source.secrets());
    }

    private void addTopology(TopologyWindow topology) {
        addNotEvaluated(topology.notEvaluated());
        put("cqlens.topology.nodes", topology.nodes().size());
        put("cqlens.topology.weak_domains", topology.failureDomains().size());
    }

    private void addEvidence(EvidenceWindow evidence) {
        addOwner(evidence.table(), evidence.callers());
        addSeen(evidence.firstSeen(), evidence.lastSeen());
        put("service.node.name", busiestFirst(evidence.nodes()));
        put("cqlens.query.id", evidence.shapes());
        put("cqlens.evidence.kind", evidence.kind());
        put("cqlens.evidence.detail", evidence.detail());
        put("cqlens.evidence.read", evidence.read());
        put("cqlens.evidence.unit", evidence.kind().unit());
        put("cqlens.evidence.count", evidence.count());
        put("cqlens.evidence.total", evidence.total());
        put("cqlens.evidence.largest", evidence.largest());
    }

    private void addChange(ChangeWindow change) {
        if (change.retracted()) {
            put(DATASET, DocumentType.CHANGE.dataset + WITHDRAWN);
            return;
        }
        addOwner(change.table(), change.callers());
        put(TIME, date(change.at()));
        put("cqlens.query.id", change.shape());
        put("cqlens.query.text", change.query());
        put("cqlens.change.kind", change.kind().id());
        put("cqlens.change.message", change.message());
        put("cqlens.top_key.id", change.key());
    }

    /** A document for each query or role would be several times as many, so only the costliest of each has fields. */
    private void addMinute(MinuteWindow minute) {
        Map<String, RoleLoad> shapes = new TreeMap<>();
        Map<String, RoleLoad> roles = new TreeMap<>();
        Timing time = Timing.NONE;
        for (MinuteWindow.Query query : minute.queries()) {
            shapes.put(
                    query.shape(),
                    new RoleLoad(
                            query.pages() + query.failed(),
                            query.failed(),
                            query.time().totalMillis()));
            query.roles().forEach((role, load) -> roles.merge(role, load, RoleLoad::plus));
            time = time.plus(query.time());
        }
        put(TIME, date(minute.minute()));
        put(TABLE, minute.table().toString());
        addTeam(minute.table(), busiestFirst(Maps.transformValues(roles, RoleLoad::requests)));
        put(
                "cqlens.traffic.requests",
                shapes.values().stream().mapToLong(RoleLoad::requests).sum());
        put(FAILED, shapes.values().stream().mapToLong(RoleLoad::failed).sum());
        addTotalTime(time);
        addCostliest("cqlens.top_query", shapes);
        addCostliest("cqlens.top_role", roles);
    }

    private void addCostliest(String group, Map<String, RoleLoad> loads) {
        loads.entrySet().stream()
                .max(Map.Entry.comparingByValue(
                        Comparator.comparingLong(RoleLoad::millis).thenComparingLong(RoleLoad::requests)))
                .ifPresent(top -> {
                    put(group + ".id", top.getKey());
                    put(group + ".requests", top.getValue().requests());
                    put(group + ".time_ms", top.getValue().millis());
                });
    }

    private void addTime(Timing time) {
        addTotalTime(time);
        if (time.isKnown()) {
            put("cqlens.time.p50_ms", time.percentile(0.5));
            put("cqlens.time.p99_ms", time.percentile(0.99));
        }
    }

    private void addTotalTime(Timing time) {
        if (time.isKnown()) {
            put("cqlens.time.basis", time.isMeasured() ? "measured" : "at_least");
            put("cqlens.time.total_ms", time.totalMillis());
            put("cqlens.time.max_ms", time.maxMillis());
        }
    }

    private void addTeam(TableName table, List<String> roles) {
        put(TEAM, Objects.requireNonNullElse(teams.team(cluster, table, roles), Ownership.UNOWNED));
    }

    private void addOwner(TableName table, Callers callers) {
        List<String> roles = busiestFirst(callers.roles());
        addTeam(table, roles);
        put(KEYSPACE, table.keyspace());
        put(TABLE, table.toString());
        put("user.roles", roles);
        put("client.address", busiestFirst(callers.clients()));
    }

    private void addSeen(long first, long last) {
        if (first != 0) {
            put("event.start", date(first));
            put("event.end", date(last));
        }
    }

    private void addBusiestKey(Stream<KeyShare> keys) {
        keys.filter(key -> key.total() > 0)
                .max(Comparator.comparingLong(KeyShare::count))
                .ifPresent(key -> {
                    put("cqlens.top_key.id", key.id());
                    put("cqlens.top_key.replicas", key.replicas());
                    put("cqlens.estimate.top_key_requests", key.count());
                    put(
                            "cqlens.estimate.top_key_share",
                            key.hotShare() > 0 ? key.hotShare() : (double) key.count() / key.total());
                });
    }

    private void addNotEvaluated(List<NotEvaluated> rules) {
        put("cqlens.not_evaluated", rules.stream().map(NotEvaluated::rule).toList());
    }

    private static List<String> busiestFirst(Map<String, Long> counts) {
        return List.copyOf(Merge.busiest(counts, counts.size()).keySet());
    }

    private void putIfKnown(String name, long figure) {
        if (figure >= 0) {
            put(name, figure);
        }
    }

    private void put(String name, @Nullable Object value) {
        if (value != null && !value.equals("") && !value.equals(List.of())) {
            fields.put(name, indexable(value));
        }
    }

    private static Object indexable(Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(StoredFields::indexable).toList();
        } else if (value instanceof Enum<?> constant) {
            return constant.name().toLowerCase(Locale.ROOT);
        }
        return value instanceof String text ? Ascii.truncate(text, LONGEST_TERM, "...") : value;
    }
}
