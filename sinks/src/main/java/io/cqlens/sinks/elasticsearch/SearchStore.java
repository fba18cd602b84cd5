package io.cqlens.sinks.elasticsearch;

import co.elastic.clients.elasticsearch._types.SortOrder;
import co.elastic.clients.elasticsearch._types.VersionType;
import co.elastic.clients.elasticsearch._types.query_dsl.Query;
import co.elastic.clients.elasticsearch.core.SearchRequest;
import co.elastic.clients.elasticsearch.core.bulk.BulkOperation;
import io.cqlens.core.document.Document;
import io.cqlens.core.document.MinuteWindow;
import io.cqlens.core.document.Window;
import io.cqlens.core.error.UnreachableException;
import io.cqlens.core.schema.TableName;
import io.cqlens.report.model.Detail;
import io.cqlens.report.model.Period;
import io.cqlens.report.ownership.Ownership;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The documents in Elasticsearch 8 or 9 or OpenSearch 2. Thread-safe. It connects on first use and creates what it needs
 * on first write; reading creates nothing. Every method throws {@link UnreachableException} when the server fails it.
 */
public final class SearchStore implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SearchStore.class);

    // A claim must outlive whatever it guards, however short the documents' retention is.
    private static final Duration SHORTEST_STATE_RETENTION = Duration.ofDays(400);

    private final Duration retention;
    private final Duration minuteRetention;
    private final Clock clock;
    private final IndexNames names;
    private final Connection connection;
    private final Indices indices;
    private final OlderIndices older;
    private final StateRecords state;
    private final RollupWriter rollups;
    private final FindingsAlias findingsAlias;

    public SearchStore(SearchSettings settings) {
        this(settings, Clock.systemUTC());
    }

    /** The clock stamps writes, for retention and {@link #updatedSince}. */
    public SearchStore(SearchSettings settings, Clock clock) {
        this.retention = settings.retention();
        this.minuteRetention = settings.minuteRetention();
        this.clock = clock;
        this.names = new IndexNames(settings.indexPrefix());
        this.connection = new Connection(settings.endpoint());
        this.indices = new Indices(connection, names);
        this.older = new OlderIndices(connection, indices, names.hours());
        this.state = new StateRecords(connection, indices, names.state(), clock);
        this.findingsAlias = new FindingsAlias(connection, names);
        this.rollups = new RollupWriter(connection, names, clock);
    }

    /** Counts the hourly documents. It changes nothing, so it also serves to check the address and credentials. */
    public long count() {
        return connection.callPatiently(client -> client.count(
                        count -> count.index(names.hours().all()).query(StoredFields.ofTypes(DocumentType.HOURLY)))
                .count());
    }

    /** Installs the templates and the state index now, so that a missing privilege shows at start. */
    public void prepare() {
        try {
            indices.putTemplates();
            indices.ensure(Set.of(names.state()));
        } catch (UnreachableException e) {
            // Every write installs what is missing, so a server can start while the store is blocked or out of shards.
            if (!Set.of("cluster_block_exception", "index_create_block_exception", "validation_exception")
                    .contains(Connection.errorType(e))) {
                throw e;
            }
            LOG.warn("{}. Documents will wait in Kafka until it takes them", e.getMessage());
        }
    }

    /** Makes one attempt to write, and returns a result for each revision, in order. Searches see them within 1 s. */
    public List<WriteResult> write(List<Revision> revisions, Ownership teams) {
        if (revisions.isEmpty()) {
            return List.of();
        }
        indices.ensure(revisions.stream().map(this::indexOf).collect(Collectors.toSet()));
        List<WriteResult> results = new ArrayList<>(send(operations(revisions, teams)));
        List<Integer> refused = IntStream.range(0, results.size())
                .filter(item -> results.get(item).error().equals(OlderIndices.UNKNOWN_FIELD)
                        && names.hours().includes(indexOf(revisions.get(item))))
                .boxed()
                .toList();
        if (!refused.isEmpty()) {
            List<Revision> again = refused.stream().map(revisions::get).toList();
            again.stream().map(this::indexOf).distinct().forEach(older::upgrade);
            Iterator<WriteResult> second = send(operations(again, teams)).iterator();
            refused.forEach(item -> results.set(item, second.next()));
        }
        return results;
    }

    private List<BulkOperation> operations(List<Revision> revisions, Ownership teams) {
        long now = clock.millis();
        return revisions.stream()
                .map(revision -> {
                    String name = indexOf(revision);
                    return BulkOperation.of(operation -> operation.index(index -> index.index(name)
                            .id(revision.document().id())
                            .versionType(VersionType.External)
                            .version(revision.version())
                            .document(older.fit(name, StoredFields.of(revision.document(), teams, now)))));
                })
                .toList();
    }

    private String indexOf(Revision revision) {
        return names.of(revision.document());
    }

    private List<WriteResult> send(List<BulkOperation> operations) {
        try {
            return connection.call(client -> client.bulk(bulk -> bulk.operations(operations))).items().stream()
                    .map(item -> new WriteResult(
                            item.status(),
                            item.error() == null
                                    ? ""
                                    : String.valueOf(item.error().type())))
                    .toList();
        } catch (UnreachableException e) {
            if (Connection.status(e) != 413) {
                throw e;
            } else if (operations.size() == 1) {
                return List.of(new WriteResult(413, "request_too_large"));
            }
            int half = operations.size() / 2;
            List<WriteResult> results = new ArrayList<>(send(operations.subList(0, half)));
            results.addAll(send(operations.subList(half, operations.size())));
            return results;
        }
    }

    /** Makes everything written so far visible to searches. */
    public void refresh() {
        indices.refresh();
    }

    /** Reads hourly documents of every type; see {@link #read(long, long, Collection, Set, Consumer)}. */
    public void read(long from, long to, Collection<String> clusters, Consumer<Document> consumer) {
        read(from, to, clusters, DocumentType.HOURLY, consumer);
    }

    /**
     * Reads every hourly document whose window starts at or after {@code from} and before {@code to}, oldest first, retracted
     * findings included. Any two longs will do as bounds. No clusters means all of them.
     */
    public void read(
            long from, long to, Collection<String> clusters, Set<DocumentType> types, Consumer<Document> consumer) {
        search(StoredFields.filters(from, to, clusters, types), consumer);
    }

    /**
     * Reads the documents that a report of a period needs, each cluster's oldest first. Hourly ones come from roll-ups wherever
     * those are current, which is many times faster.
     */
    public void read(Period period, Collection<String> clusters, Detail detail, Consumer<Document> consumer) {
        if (detail == Detail.MINUTES) {
            readMinutes(period.from(), period.to(), clusters, consumer);
        } else {
            new RollupReader(connection, names).read(period, clusters, detail, consumer);
        }
    }

    /** Reads one table's hourly documents of one type, from the hour that holds {@code from} to the one that holds {@code to}. */
    public <T extends Document> List<T> hoursOf(String cluster, TableName table, Class<T> type, long from, long to) {
        List<Query> filters =
                StoredFields.filters(Window.startOf(from), to + 1, List.of(cluster), Set.of(DocumentType.of(type)));
        filters.add(StoredFields.ofTable(table));
        List<T> documents = new ArrayList<>();
        search(filters, document -> documents.add(type.cast(document)));
        return documents;
    }

    /** Reads the minutes that start in a period, oldest first. No clusters means all of them. */
    public void readMinutes(long from, long to, Collection<String> clusters, Consumer<? super MinuteWindow> consumer) {
        searchMinutes(StoredFields.minuteFilters(from, to, clusters), consumer);
    }

    /** The same, for one table. */
    public void readMinutes(
            long from, long to, String cluster, TableName table, Consumer<? super MinuteWindow> consumer) {
        List<Query> filters = StoredFields.minuteFilters(from, to, List.of(cluster));
        filters.add(StoredFields.ofTable(table));
        searchMinutes(filters, consumer);
    }

    /** Reads the minutes from a time on that have so many failures, if they were written since a wall-clock time. */
    public void failingMinutes(long from, long failures, long writtenSince, Consumer<MinuteWindow> consumer) {
        List<Query> filters = StoredFields.minuteFilters(from, Long.MAX_VALUE, List.of());
        filters.add(PagedSearch.between(StoredFields.FAILED, failures, Long.MAX_VALUE));
        filters.add(StoredFields.writtenSince(writtenSince));
        searchMinutes(filters, consumer);
    }

    private void searchMinutes(List<Query> filters, Consumer<? super MinuteWindow> consumer) {
        PagedSearch.ofMinutes(names, filters)
                .forEach(
                        connection,
                        hit -> consumer.accept(
                                StoredFields.read(Objects.requireNonNull(hit.source()), MinuteWindow.class)));
    }

    /** Makes the dashboards leave out the findings that are muted on this day. */
    public void applyMutes(Ownership ownership, LocalDate today) {
        findingsAlias.apply(ownership, today);
    }

    /** Rebuilds the roll-ups that are missing or behind, newest first, and returns how many days of a cluster that was. */
    public int updateRollups() {
        return rollups.update();
    }

    /**
     * Reads the documents last written at or after a wall-clock time, whatever their event time. A write is stamped when
     * it is sent and shows a little later, so a caller that polls must let its periods overlap, by two minutes or so.
     */
    public void updatedSince(long since, Set<DocumentType> types, Consumer<Document> consumer) {
        search(List.of(StoredFields.writtenSince(since), StoredFields.ofTypes(types)), consumer);
    }

    private void search(List<Query> filters, Consumer<Document> consumer) {
        PagedSearch.ofDocuments(names, filters)
                .forEach(connection, hit -> consumer.accept(StoredFields.read(Objects.requireNonNull(hit.source()))));
    }

    /** The start of the newest window of some types before a time. A wrong clock can put one in the future. */
    public OptionalLong latestHour(Set<DocumentType> types, long before) {
        List<Query> filters = StoredFields.filters(Long.MIN_VALUE, before, List.of(), types);
        var request = SearchRequest.of(search -> search.index(names.hours().all())
                .allowPartialSearchResults(false)
                .query(query -> query.bool(all -> all.filter(filters)))
                .source(source -> source.fetch(false))
                .sort(sort -> sort.field(field -> field.field(StoredFields.HOUR).order(SortOrder.Desc)))
                .size(1));
        return connection.callPatiently(client -> client.search(request, Void.class)).hits().hits().stream()
                .mapToLong(hit -> hit.sort().get(0).longValue())
                .findFirst();
    }

    /** Small records that instances share, with atomic claims. */
    public StateRecords state() {
        return state;
    }

    /** No document of its type that was written at or after this time has been deleted. */
    Instant retainedSince(Document document) {
        return clock.instant().minus(document instanceof MinuteWindow ? minuteRetention : retention);
    }

    /** Deletes each index that nothing was written to for the retention period, and returns their names. */
    public List<String> enforceRetention() {
        long now = clock.millis();
        state.deleteIdleSince(now - Math.max(retention.toMillis(), SHORTEST_STATE_RETENTION.toMillis()));
        List<String> deleted = new ArrayList<>(indices.deleteIdleSince(names.hours(), now - retention.toMillis()));
        deleted.addAll(indices.deleteIdleSince(names.minutes(), now - minuteRetention.toMillis()));
        return deleted;
    }

    @Override
    public void close() {
        connection.close();
    }
}
