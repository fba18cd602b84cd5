package io.cqlens.sinks.elasticsearch;

import co.elastic.clients.elasticsearch._types.query_dsl.Query;
import co.elastic.clients.elasticsearch._types.query_dsl.QueryBuilders;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import io.cqlens.core.document.Ids;
import io.cqlens.core.rules.Library;
import io.cqlens.report.model.Selection;
import io.cqlens.report.ownership.Mute;
import io.cqlens.report.ownership.Ownership;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps muted findings out of the alias that the dashboards read. The mutes are in the alias's filter and not in the
 * documents, so adding or ending one takes effect at once on all that is stored.
 */
final class FindingsAlias {
    private static final Logger LOG = LoggerFactory.getLogger(FindingsAlias.class);

    private final Connection connection;
    private final IndexNames names;
    private @Nullable String refused;

    FindingsAlias(Connection connection, IndexNames names) {
        this.connection = connection;
        this.names = names;
    }

    /** Changes the indices whose alias has another filter, as a new one does. */
    synchronized void apply(Ownership ownership, LocalDate today) {
        String alias = names.prefix() + "-findings";
        List<Query> muted = muted(ownership, today);
        // A server writes a filter back in its own way, so the filter is recognised by its name.
        String name = "mutes-" + Ids.of(muted.stream().map(Query::toString).toArray());
        Query filter = QueryBuilders.bool(all -> all.queryName(name)
                .filter(QueryBuilders.term(
                        term -> term.field(StoredFields.RETRACTED).value(false)))
                .mustNot(muted));
        List<String> behind = new ArrayList<>();
        connection
                .callPatiently(client ->
                        client.indices().getAlias(get -> get.index(names.hours().all())))
                .result()
                .forEach((index, aliases) -> {
                    var found = aliases.aliases().get(alias);
                    Query old = found == null ? null : found.filter();
                    if (old != null && (old.isBool() ? !name.equals(old.bool().queryName()) : !muted.isEmpty())) {
                        behind.add(index);
                    }
                });
        if (behind.isEmpty()) {
            return;
        }
        if (connection.callIfAllowed(client -> client.indices()
                .updateAliases(update -> update.actions(action ->
                        action.add(add -> add.indices(behind).alias(alias).filter(filter)))))) {
            refused = null;
        } else if (!name.equals(refused)) {
            refused = name;
            LOG.warn(
                    "Kibana still shows muted findings, because this user lacks the privilege 'manage' to change the alias {}",
                    alias);
        }
    }

    private static List<Query> muted(Ownership ownership, LocalDate today) {
        List<Query> muted = new ArrayList<>();
        List<String> ids = new ArrayList<>();
        // A query may hold only about a thousand clauses, so plain names share one.
        ListMultimap<List<String>, String> tables = LinkedListMultimap.create();
        for (Mute mute : Selection.keep(ownership.mutes(), mute -> mute.holdsOn(today))) {
            if (mute.target() instanceof Mute.OneFinding one) {
                ids.add(one.id());
            } else if (mute.target() instanceof Mute.RuleOnTables scope) {
                tables.put(List.of(scope.rule(), scope.cluster()), scope.table());
            }
        }
        Multimaps.asMap(tables)
                .forEach((scope, globs) -> muted.add(QueryBuilders.bool(all -> all.filter(
                        PagedSearch.anyOf(StoredFields.RULE, List.of(scope.get(0))),
                        matching(StoredFields.CLUSTER, scope.get(1)),
                        onTables(globs)))));
        if (!ids.isEmpty()) {
            muted.add(PagedSearch.anyOf(StoredFields.FINDING, ids));
        }
        if (ownership.mutesBookkeeping()) {
            muted.add(PagedSearch.anyOf(
                    StoredFields.LIBRARY,
                    Library.ALL.stream()
                            .filter(Library::bookkeeping)
                            .map(Library::name)
                            .toList()));
        }
        return muted;
    }

    /** A glob is of {@code keyspace.table}, but the stored name has no dot where either part is empty. */
    private static Query onTables(List<String> globs) {
        List<Query> any = new ArrayList<>(
                List.of(PagedSearch.anyOf(StoredFields.TABLE, Selection.keep(globs, glob -> !glob.contains("*")))));
        for (String glob : Selection.keep(globs, glob -> glob.contains("*"))) {
            if (glob.endsWith(".*")) {
                any.add(matching(StoredFields.KEYSPACE, StringUtils.chop(StringUtils.chop(glob))));
            } else if (glob.startsWith("*.")) {
                any.add(matching(StoredFields.TABLE, glob));
                any.add(QueryBuilders.bool(bare -> bare.filter(matching(StoredFields.TABLE, glob.substring(2)))
                        .mustNot(QueryBuilders.exists(has -> has.field(StoredFields.KEYSPACE)))));
            } else {
                any.add(matching(StoredFields.TABLE, glob));
            }
        }
        return QueryBuilders.bool(one -> one.should(any));
    }

    private static Query matching(String field, String glob) {
        return glob.equals("*")
                ? QueryBuilders.matchAll(all -> all)
                : QueryBuilders.wildcard(pattern -> pattern.field(field).value(glob.replaceAll("[?\\\\]", "\\\\$0")));
    }
}
