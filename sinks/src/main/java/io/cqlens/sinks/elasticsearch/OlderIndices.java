package io.cqlens.sinks.elasticsearch;

import static java.util.Objects.requireNonNull;

import co.elastic.clients.elasticsearch._types.mapping.Property;
import co.elastic.clients.elasticsearch.indices.GetMappingResponse;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Maps;
import java.io.StringReader;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Lets a weekly index from an older template take today's documents. An earlier release may have created it, or an
 * operator's copy of that release's template. Reports read none of the added fields, so where the user may not change
 * the index, documents are stored without them and only the dashboards lack something.
 */
final class OlderIndices {
    /** What a server answers to a document with a field that the index does not know. */
    static final String UNKNOWN_FIELD = "strict_dynamic_mapping_exception";

    private static final Logger LOG = LoggerFactory.getLogger(OlderIndices.class);

    private final Connection connection;
    private final Indices indices;
    private final IndexSeries hours;

    /** The fields of each index that could not be changed. An entry expires, since the privilege may be granted later. */
    private final Cache<String, Set<String>> unchangeable =
            CacheBuilder.newBuilder().expireAfterWrite(Duration.ofHours(1)).build();

    OlderIndices(Connection connection, Indices indices, IndexSeries hours) {
        this.connection = connection;
        this.indices = indices;
        this.hours = hours;
    }

    /** Adds the template's fields and aliases to an index that has refused a field. */
    void upgrade(String index) {
        JsonNode template = indices.template(hours.name(), hours.template()).path("template");
        // The aliases come first: once the fields are there, nothing would ask for an upgrade again.
        ObjectNode request = StoredFields.JSON.createObjectNode();
        template.path("aliases")
                .forEachEntry((alias, definition) -> request.withArray("actions")
                        .addObject()
                        .putObject("add")
                        .put("index", index)
                        .put("alias", alias)
                        .set("filter", definition.path("filter")));
        boolean aliases = connection.callIfAllowed(
                client -> client.indices().updateAliases(update -> update.withJson(reader(request))));
        boolean fields = connection.callIfAllowed(client -> client.indices()
                .putMapping(
                        put -> put.withJson(reader(template.path("mappings"))).index(index)));
        if (!fields) {
            unchangeable.put(index, fieldsOf(index));
        }
        if (!aliases || !fields) {
            LOG.warn(
                    "The index {} is from an older template, and this user lacks the privilege 'manage' to update it."
                            + " Reports and alerts are complete, but some Kibana panels leave that week out",
                    index);
        }
    }

    /** Those of a document's fields that an index can take. */
    Map<String, Object> fit(String index, Map<String, Object> fields) {
        Set<String> known = unchangeable.getIfPresent(index);
        return known == null ? fields : Maps.filterKeys(fields, known::contains);
    }

    private Set<String> fieldsOf(String index) {
        GetMappingResponse reply =
                connection.callPatiently(client -> client.indices().getMapping(get -> get.index(index)));
        Set<String> fields = new HashSet<>();
        addFields("", requireNonNull(reply.get(index)).mappings().properties(), fields);
        return fields;
    }

    private static void addFields(String path, Map<String, Property> properties, Set<String> fields) {
        properties.forEach((name, property) -> {
            if (property.isObject()) {
                addFields(path + name + ".", property.object().properties(), fields);
            } else {
                fields.add(path + name);
            }
        });
    }

    private static StringReader reader(JsonNode json) {
        return new StringReader(json.toString());
    }
}
