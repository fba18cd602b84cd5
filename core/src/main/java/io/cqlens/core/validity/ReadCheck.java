package io.cqlens.core.validity;

import io.cqlens.core.cql.Parsed;
import io.cqlens.core.cql.Term;
import io.cqlens.core.rules.advice.CqlText;
import io.cqlens.core.schema.Column.Role;
import io.cqlens.core.schema.Table;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Refuses the SELECTs that Cassandra refuses on a given table. */
final class ReadCheck {
    private final Parsed.Select select;
    private final Table table;
    private final WhereClause where;

    ReadCheck(Parsed.Select select, Table table) {
        this.select = select;
        this.table = table;
        this.where = new WhereClause(table, select.where());
    }

    void check() {
        boolean vectorSearch = select.orderBy().stream().anyMatch(order -> order.nearest() != null);
        if (where.isUnusual() || vectorSearch) {
            return;
        }
        where.checkRepeats();
        String filters = select.allowFiltering() ? null : Filtering.reason(where, table, table.indexes());
        if (filters != null) {
            throw new Refusal(
                    Refusal.Ground.OTHER,
                    "It needs ALLOW FILTERING, because " + filters,
                    "Restrict the primary key " + table.describeKey()
                            + " from the left, or keep a table whose key fits this query."
                            + (where.pinsPartition()
                                    ? " Within one small partition, ALLOW FILTERING is cheap"
                                    : " ALLOW FILTERING would scan the whole table"));
        }
        Set<Role> selected = select.selectors().stream()
                .flatMap(term -> ColumnNames.in(term).stream())
                .map(name -> Refusal.column(table, name).role())
                .collect(Collectors.toSet());
        Refusal.when(
                selected.contains(Role.STATIC)
                        && Set.of(Role.STATIC, Role.PARTITION_KEY).containsAll(selected)
                        && !where.on(Role.CLUSTERING).isEmpty(),
                "Give the partition key alone, or select a column of the row too",
                "The SELECT reads only static columns, so it cannot restrict clustering columns");
        if (!select.orderBy().isEmpty()) {
            checkOrder();
        }
        if (select.distinct()) {
            checkDistinct();
        }
        for (Term group : select.groupBy()) {
            for (String name : ColumnNames.in(group)) {
                Refusal.when(
                        !Refusal.column(table, name).role().isKey(),
                        "Group by the first columns of " + table.describeKey() + ", or in the application",
                        "GROUP BY takes only primary key columns, and %s is none",
                        name);
            }
        }
    }

    private void checkOrder() {
        List<String> clustering = table.clustering();
        String fix = clustering.isEmpty()
                ? "Sort in the application, or keep a table that is clustered in this order"
                : "Order by " + CqlText.names(clustering) + " within a partition, or sort in the application";
        List<String> ordered =
                select.orderBy().stream().map(Parsed.Ordering::column).toList();
        for (String name : ordered) {
            Refusal.when(
                    !clustering.contains(name), fix, "ORDER BY takes only clustering columns, and %s is none", name);
        }
        Refusal.when(
                !where.pinsPartition(),
                fix,
                "ORDER BY needs the partition key (%s) to be given with = or IN",
                CqlText.names(table.partitionKey()));
        if (Set.copyOf(ordered).size() < ordered.size()) {
            return;
        }
        int next = 0;
        for (String name : ordered) {
            int position = clustering.indexOf(name);
            Refusal.when(
                    !where.unpinned(clustering.subList(next, position < next ? clustering.size() : position))
                            .isEmpty(),
                    fix,
                    "ORDER BY must follow the clustering columns (%s) from the left",
                    CqlText.names(clustering));
            if (position < next) {
                // With all later columns given, versions 4.0 and 4.1 do not refuse this order.
                return;
            }
            next = position + 1;
        }
        long directions = select.orderBy().stream()
                .map(order -> order.descending()
                        == Refusal.column(table, order.column()).descending())
                .distinct()
                .count();
        // A view can inherit a column's direction from its table.
        Refusal.when(
                directions > 1 && !table.view(),
                "Reverse all of the columns or none",
                "ORDER BY is neither the clustering order of %s nor its reverse",
                table.name());
    }

    private void checkDistinct() {
        String fix = "Select the partition key (" + CqlText.names(table.partitionKey())
                + ") and static columns only, or drop DISTINCT";
        List<String> selected = select.selectors().isEmpty()
                ? table.columnNames()
                : select.selectors().stream()
                        .flatMap(term -> ColumnNames.in(term).stream())
                        .toList();
        for (String name : selected) {
            Role role = Refusal.column(table, name).role();
            Refusal.when(
                    role == Role.CLUSTERING || role == Role.REGULAR,
                    fix,
                    "DISTINCT lists partitions, and cannot select %s",
                    name);
        }
        Refusal.when(
                !where.on(Role.CLUSTERING, Role.REGULAR).isEmpty(),
                fix,
                "DISTINCT can restrict only the partition key and static columns");
    }
}
