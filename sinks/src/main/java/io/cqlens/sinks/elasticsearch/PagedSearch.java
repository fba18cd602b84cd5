package io.cqlens.sinks.elasticsearch;

import static java.util.Objects.requireNonNull;

import co.elastic.clients.elasticsearch._types.FieldValue;
import co.elastic.clients.elasticsearch._types.query_dsl.Query;
import co.elastic.clients.elasticsearch.core.SearchRequest;
import co.elastic.clients.elasticsearch.core.search.Hit;
import co.elastic.clients.json.JsonData;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.primitives.Longs;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;

/**
 * A search that is read to its end. The sort fields never change and together are unique, so a document that is revised
 * meanwhile is still seen exactly once, with no scroll or point in time, whose APIs differ between the servers.
 */
record PagedSearch(String index, List<Query> filters, List<String> sortFields, List<String> sourceFields) {
    private static final int FIRST_SIZE = 10;
    private static final int LARGEST_SIZE = 1_000;

    /** The topology document of a large ring has millions of characters, and a thousand of them would fill the heap. */
    private static final long CHARACTERS_PER_PAGE = 16_000_000;

    /** A search of the weekly indices, oldest first. */
    static PagedSearch ofDocuments(IndexNames names, List<Query> filters) {
        return new PagedSearch(
                names.hours().all(),
                filters,
                List.of(StoredFields.HOUR, StoredFields.ID),
                List.of(StoredFields.DATASET, StoredFields.CLUSTER, StoredFields.ORIGINAL));
    }

    /** A search of the daily indices, oldest first. */
    static PagedSearch ofMinutes(IndexNames names, List<Query> filters) {
        return new PagedSearch(
                names.minutes().all(),
                filters,
                List.of(StoredFields.TIME, StoredFields.ID),
                List.of(StoredFields.ORIGINAL));
    }

    void forEach(Connection connection, Consumer<Hit<ObjectNode>> consumer) {
        List<FieldValue> after = List.of();
        int size = FIRST_SIZE;
        while (true) {
            SearchRequest request = request(after, size);
            List<Hit<ObjectNode>> hits = connection
                    .callPatiently(client -> client.search(request, ObjectNode.class))
                    .hits()
                    .hits();
            hits.forEach(consumer);
            if (hits.size() < size) {
                return;
            }
            after = hits.get(size - 1).sort();
            long characters = hits.stream()
                    .mapToLong(hit -> characters(requireNonNull(hit.source())))
                    .sum();
            // A few small documents say little about those that follow, so a page grows in steps.
            size = (int) Longs.constrainToRange(
                    CHARACTERS_PER_PAGE * size / (characters + 1), 1, Math.min(4 * size, LARGEST_SIZE));
        }
    }

    private static long characters(JsonNode node) {
        return node.isTextual()
                ? node.textValue().length()
                : node.valueStream().mapToLong(PagedSearch::characters).sum();
    }

    private SearchRequest request(List<FieldValue> after, int size) {
        var request = new SearchRequest.Builder()
                .index(index)
                // A report that lacked some shards would show too few findings, and not say so.
                .allowPartialSearchResults(false)
                .query(query -> query.bool(all -> all.filter(filters)))
                .source(source -> source.filter(filter -> filter.includes(sourceFields)))
                .seqNoPrimaryTerm(true)
                .trackTotalHits(total -> total.enabled(false))
                .size(size);
        sortFields.forEach(name -> request.sort(sort -> sort.field(field -> field.field(name))));
        return (after.isEmpty() ? request : request.searchAfter(after)).build();
    }

    static Query anyOf(String field, Collection<String> values) {
        return Query.of(query -> query.terms(terms -> terms.field(field)
                .terms(any -> any.value(values.stream().map(FieldValue::of).toList()))));
    }

    static Query between(String field, Object from, Object before) {
        return Query.of(query -> query.range(range -> range.untyped(
                bounds -> bounds.field(field).gte(JsonData.of(from)).lt(JsonData.of(before)))));
    }
}
