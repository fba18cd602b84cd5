package io.cqlens.sinks.elasticsearch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import co.elastic.clients.elasticsearch._types.OpType;
import co.elastic.clients.elasticsearch._types.query_dsl.Query;
import co.elastic.clients.elasticsearch.core.DeleteRequest;
import co.elastic.clients.elasticsearch.core.GetRequest;
import co.elastic.clients.elasticsearch.core.IndexRequest;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.hash.Hashing;
import io.cqlens.core.error.UnreachableException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Small texts by key, changed atomically, so that of several instances exactly one wins a claim. A change is seen by
 * every later call. One that throws may still have happened: put the owner in the value, and look again. A record is
 * deleted after 400 days without a write, or after the retention period if that is longer.
 */
public final class StateRecords {
    /** A record as it was read. The last two fields are what {@link #replace} and {@link #delete} compare. */
    public record Entry(String key, String value, long sequence, long term) {}

    private final Connection connection;
    private final Indices indices;
    private final String index;
    private final Clock clock;

    StateRecords(Connection connection, Indices indices, String index, Clock clock) {
        this.connection = connection;
        this.indices = indices;
        this.index = index;
        this.clock = clock;
    }

    public Optional<Entry> get(String key) {
        var request = GetRequest.of(get -> get.index(index).id(id(key)));
        return unless(404, () -> connection.callPatiently(client -> client.get(request, ObjectNode.class)))
                .filter(found -> found.found())
                .map(found -> entry(found.source(), found.seqNo(), found.primaryTerm()));
    }

    /** Creates the record and returns it, or returns nothing if the key is taken. */
    public Optional<Entry> create(String key, String value) {
        return write(key, value, request -> request.opType(OpType.Create));
    }

    /** Sets the value, whatever it was. */
    public void put(String key, String value) {
        var unused = write(key, value, request -> request);
    }

    /** Sets a new value and returns the record, or returns nothing if it has changed since it was read. */
    public Optional<Entry> replace(Entry seen, String value) {
        return write(
                seen.key(), value, request -> request.ifSeqNo(seen.sequence()).ifPrimaryTerm(seen.term()));
    }

    /** Deletes the record, or returns false if it has changed since it was read. */
    public boolean delete(Entry seen) {
        var request = DeleteRequest.of(delete ->
                delete.index(index).id(id(seen.key())).ifSeqNo(seen.sequence()).ifPrimaryTerm(seen.term()));
        return unless(409, () -> connection.call(client -> client.delete(request)))
                .isPresent();
    }

    /** The records whose keys start with a prefix, in key order. */
    public List<Entry> list(String keyPrefix) {
        return search(
                Query.of(query -> query.prefix(prefix -> prefix.field("key").value(keyPrefix))));
    }

    void deleteIdleSince(long cutoff) {
        search(PagedSearch.between(StoredFields.WRITTEN, StoredFields.date(0), StoredFields.date(cutoff)))
                .forEach(this::delete);
    }

    private List<Entry> search(Query filter) {
        List<Entry> entries = new ArrayList<>();
        Connection.Call<?> refresh = client -> client.indices().refresh(all -> all.index(index));
        if (unless(404, () -> connection.callPatiently(refresh)).isPresent()) {
            new PagedSearch(index, List.of(filter), List.of("key"), List.of("key", "value"))
                    .forEach(connection, hit -> entries.add(entry(hit.source(), hit.seqNo(), hit.primaryTerm())));
        }
        return entries;
    }

    private Optional<Entry> write(String key, String value, UnaryOperator<IndexRequest.Builder<Object>> condition) {
        indices.ensure(Set.of(index));
        IndexRequest<Object> request = condition
                .apply(new IndexRequest.Builder<>())
                .index(index)
                .id(id(key))
                .document(Map.of("key", key, "value", value, StoredFields.WRITTEN, StoredFields.date(clock.millis())))
                .build();
        return unless(409, () -> connection.call(client -> client.index(request)))
                .map(reply ->
                        new Entry(key, value, requireNonNull(reply.seqNo()), requireNonNull(reply.primaryTerm())));
    }

    private static <T> Optional<T> unless(int status, Supplier<T> call) {
        try {
            return Optional.of(call.get());
        } catch (UnreachableException e) {
            if (Connection.status(e) == status) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private static Entry entry(@Nullable ObjectNode source, @Nullable Long sequence, @Nullable Long term) {
        String key = requireNonNull(source).path("key").asText();
        return new Entry(key, source.path("value").asText(), requireNonNull(sequence), requireNonNull(term));
    }

    /** Keys hold team and table names, while an id goes into a URL and is limited to 512 bytes. */
    private static String id(String key) {
        return Hashing.sha256().hashString(key, UTF_8).toString();
    }
}
