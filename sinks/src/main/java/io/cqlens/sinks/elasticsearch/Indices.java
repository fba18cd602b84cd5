package io.cqlens.sinks.elasticsearch;

import static java.nio.charset.StandardCharsets.UTF_8;

import co.elastic.clients.elasticsearch._types.aggregations.Aggregation;
import co.elastic.clients.elasticsearch._types.aggregations.StringTermsBucket;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Lists;
import com.google.common.io.Resources;
import io.cqlens.core.error.UnreachableException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.apache.commons.io.function.Uncheck;

/** Creates indices from their templates, and deletes those that are past retention. */
final class Indices {
    /** The names go into the request's first line, of which a server takes 4 kB. */
    private static final int NAMES_PER_REQUEST = 25;

    private final Connection connection;
    private final IndexNames names;

    Indices(Connection connection, IndexNames names) {
        this.connection = connection;
        this.names = names;
    }

    void putTemplates() {
        putTemplate(names.hours().name(), names.hours().template());
        putTemplate(names.minutes().name(), names.minutes().template());
        putTemplate(names.state(), "state-template.json");
    }

    private void putTemplate(String name, String resource) {
        try {
            putTemplate(name, resource, true);
        } catch (UnreachableException e) {
            if (Connection.status(e) != 400) {
                throw e;
            }
            // Elastic Cloud Serverless manages shards and replicas itself, and allows no refresh interval under 5 s.
            putTemplate(name, resource, false);
        }
    }

    private void putTemplate(String name, String resource, boolean withSettings) {
        JsonNode template = template(name, resource);
        if (!withSettings) {
            template.withObject("/template").remove("settings");
        }
        connection.callPatiently(client -> client.indices()
                .putIndexTemplate(put -> put.withJson(new StringReader(template.toString()))
                        .name(name)
                        .version((long) IndexNames.FORMAT)
                        // Templates whose patterns could overlap must differ in priority.
                        .priority(500L + name.length())));
    }

    JsonNode template(String name, String resource) {
        return Uncheck.get(() -> new ObjectMapper()
                .readTree(Resources.toString(Resources.getResource(Indices.class, resource), UTF_8)
                        .replace("${prefix}", names.prefix())
                        .replace("${name}", name)));
    }

    /**
     * Asked before every write and never cached. Left to create an index by itself, a server that has lost the template
     * would guess the mappings, and one that is out of shards would reject sound documents one by one.
     */
    void ensure(Collection<String> indices) {
        if (Lists.partition(List.copyOf(indices), NAMES_PER_REQUEST).stream().allMatch(this::exist)) {
            return;
        }
        putTemplates();
        for (String index : indices) {
            if (!exist(List.of(index))) {
                create(index);
            }
        }
    }

    private boolean exist(List<String> indices) {
        return connection.callPatiently(client ->
                client.indices().exists(exists -> exists.index(indices)).value());
    }

    private void create(String index) {
        try {
            connection.callPatiently(client -> client.indices().create(create -> create.index(index)));
        } catch (UnreachableException e) {
            // Another server may have created it meanwhile.
            if (!Connection.errorType(e).equals("resource_already_exists_exception")) {
                throw e;
            }
        }
    }

    void refresh() {
        connection.callPatiently(client -> client.indices()
                .refresh(refresh ->
                        refresh.index(names.hours().all(), names.minutes().all())));
    }

    /** Deletes the indices of a series whose last write was before the cutoff, and returns their names. */
    List<String> deleteIdleSince(IndexSeries series, long cutoff) {
        refresh();
        Aggregation lastWrites =
                Aggregation.of(each -> each.terms(terms -> terms.field("_index").size(10_000))
                        .aggregations("written", last -> last.max(max -> max.field(StoredFields.WRITTEN))));
        List<String> deleted = new ArrayList<>();
        for (StringTermsBucket bucket : connection
                .aggregate(series.all(), List.of(), lastWrites)
                .map(indices -> indices.sterms().buckets().array())
                .orElse(List.of())) {
            String index = bucket.key().stringValue();
            var written = bucket.aggregations().get("written");
            Double last = written == null ? null : written.max().value();
            // No time at all means that only a roll-up is there, which was written as the index was being deleted.
            if (series.includes(index) && (last == null || last < cutoff)) {
                connection.callPatiently(client ->
                        client.indices().delete(delete -> delete.index(index).ignoreUnavailable(true)));
                deleted.add(index);
            }
        }
        return deleted;
    }
}
