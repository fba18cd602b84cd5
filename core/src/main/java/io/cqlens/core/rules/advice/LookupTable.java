package io.cqlens.core.rules.advice;

import static java.util.Objects.requireNonNull;

import io.cqlens.core.event.Statement;
import io.cqlens.core.event.Statement.Operator;
import io.cqlens.core.rules.TableWorkload;
import io.cqlens.core.rules.TimeBuckets;
import io.cqlens.core.schema.Column;
import io.cqlens.core.schema.DataType;
import io.cqlens.core.schema.Table;
import io.cqlens.core.skew.KeySample;
import io.cqlens.core.text.Numbers;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Designs one table that answers a search from one partition, together with the table's other searches that fit it. */
public final class LookupTable {
    /** A fix names no more searches, and no more writes, than this. */
    private static final int LISTED = 6;

    private static final int COMPARED = 50;

    /** With fewer logged writes that take a row out of its partition, nothing shows that the table would be a queue. */
    private static final int QUEUE_REMOVALS = 100;

    private final TableWorkload workload;
    private final Table table;
    private final List<String> key;
    private final List<Statement> served;
    private final boolean sharded;

    private LookupTable(Statement search, TableWorkload workload) {
        this.workload = workload;
        table = workload.table();
        List<Statement> searches = Stream.concat(
                        workload.all()
                                .filter(other -> other.searches(table))
                                .limit(COMPARED)
                                .filter(other -> obstacle(other, table) == null),
                        Stream.of(search))
                .distinct()
                .toList();
        // A search by more columns can filter within the partitions of one by fewer, provided that those are small.
        List<List<String>> narrow = searches.stream()
                .map(other -> soughtColumns(other, table))
                .distinct()
                .filter(this::hasManyValues)
                .sorted(Comparator.comparingInt(List::size))
                .toList();
        Function<Statement, List<String>> keyOf = other -> {
            List<String> own = soughtColumns(other, table);
            return narrow.stream()
                    .filter(fewer -> pinnedColumns(other, table).containsAll(fewer)
                            && pinnedColumns(other, table).containsAll(own))
                    .findFirst()
                    .orElse(own);
        };
        key = keyOf.apply(search);
        served = searches.stream()
                .filter(other ->
                        keyOf.apply(other).equals(key) && itemOperator(other, table) == itemOperator(search, table))
                .toList();
        sharded = !hasManyValues(key);
    }

    /** The fix for a SELECT that searches the ring. */
    public static String fix(Statement search, TableWorkload workload) {
        Table table = workload.table();
        List<String> open = table.partitionKey().stream()
                .filter(column -> !search.pins(column))
                .toList();
        // A query that selects the key, or gives none of it, is there to find it.
        boolean mayKnowKey = open.size() < table.partitionKey().size() && Collections.disjoint(search.selected(), open);
        String first = mayKnowKey
                ? "If the caller knows " + CqlText.names(open) + ", add " + CqlText.equalities(open)
                        + " to the WHERE clause, which is all that it takes. If not, "
                : "";
        String obstacle = obstacle(search, table);
        String rest = obstacle == null ? new LookupTable(search, workload).describe(search) : obstacle;
        return mayKnowKey ? first + StringUtils.uncapitalize(rest) : rest;
    }

    /** Advice in words where no table can serve the search, or else null. */
    private static @Nullable String obstacle(Statement search, Table table) {
        String columns = CqlText.names(search.where().stream()
                .map(Statement.Restriction::column)
                .distinct()
                .toList());
        if (search.has(Statement.Trait.VECTOR_SEARCH)) {
            return "No primary key can serve a vector search. Give the partition key as well, where the caller knows it.";
        }
        if (search.uses(Operator.LIKE) || search.uses(Operator.CUSTOM_INDEX)) {
            return "No primary key can serve a text search on " + columns
                    + ". Keep such searches rare, or send them to a search engine.";
        }
        if (!search.where().stream().allMatch(restriction -> table.column(restriction.column()) != null)
                || soughtColumns(search, table).isEmpty()) {
            return "The query gives no exact value of " + columns
                    + " that could be a partition key. Split the scan by token in a batch job, or also write the rows to a table that is partitioned by ranges of that value, and read the ranges that the query covers.";
        }
        Rewrite rewrite = new Rewrite(search);
        boolean shared = table.columns().stream()
                .anyMatch(column -> column.role() == Column.Role.STATIC && uses(search, column));
        if (shared
                || !rewrite.canBeSplit()
                || table.holdsCounters()
                || table.view()
                || search.uses(Operator.ENTRY)
                || search.uses(Operator.OTHER)
                || search.has(Statement.Trait.READS_TTL)
                || rewrite.calls("writetime")
                || rewrite.calls("maxwritetime")
                || rewrite.dependsOnPartitions()) {
            return "Also write the primary key of each row to a table that is partitioned by "
                    + CqlText.tuple(soughtColumns(search, table))
                    + ". Read that table first, and then the rows by their keys.";
        }
        return null;
    }

    private static List<String> pinnedColumns(Statement search, Table table) {
        return table.columns().stream()
                .filter(column -> search.pins(column.name()) && fitsKey(column.type()))
                .map(Column::name)
                .toList();
    }

    /** The columns that it gives exact values, or else the one collection whose element it asks for. */
    private static List<String> soughtColumns(Statement search, Table table) {
        return isByItem(search, table) ? List.of(search.where().get(0).column()) : pinnedColumns(search, table);
    }

    private static boolean isByItem(Statement search, Table table) {
        return itemOperator(search, table) != null;
    }

    /** CONTAINS or CONTAINS KEY if that is the whole search, and else null. A map's keys and values need a table each. */
    private static @Nullable Operator itemOperator(Statement search, Table table) {
        Statement.Restriction first = search.where().get(0);
        return search.where().size() == 1
                        && (first.operator() == Operator.CONTAINS || first.operator() == Operator.CONTAINS_KEY)
                        && table.typeOf(first.column()).isCollection()
                ? first.operator()
                : null;
    }

    private static boolean fitsKey(DataType type) {
        return !type.isMultiCell() && !type.isCounter() && !type.name().equals("duration");
    }

    private static boolean uses(Statement search, Column column) {
        return search.has(Statement.Trait.SELECTS_ALL)
                || search.selected().contains(column.name())
                || search.where().stream()
                        .anyMatch(restriction -> restriction.column().equals(column.name()));
    }

    /** Whether the type or the log shows that these columns spread rows widely. Times never do, since all writes go to the latest. */
    private boolean hasManyValues(List<String> columns) {
        if (columns.stream().allMatch(name -> TimeBuckets.isTime(requireNonNull(table.column(name))))) {
            return false;
        }
        long enough = Math.min(KeySample.CAPACITY, 2L * NewTable.shards(workload.spread()));
        return columns.stream().anyMatch(name -> table.typeOf(name).name().endsWith("uuid"))
                || workload.statements().stream()
                        .anyMatch(logged -> logged.soughtValues() >= enough
                                && pinnedColumns(logged.statement(), table).equals(columns));
    }

    private String describe(Statement search) {
        boolean byItem = isByItem(search, table);
        NewTable lookup = design(byItem ? item(search) : null);
        if (sharded && wouldBeQueue()) {
            return "A table that is partitioned by " + CqlText.tuple(key)
                    + " would be a queue if that has few values: rows keep leaving their partition, and each read would pass their tombstones. Keep the pending keys in a message queue, or in a table with a time bucket in its partition key, and stop reading a bucket once it is done.";
        }
        String keyColumn = lookup.columns().get(0).name();
        String shard = NewTable.shard(table).name();
        StringBuilder fix = new StringBuilder("Also write the rows to a table that is partitioned by ")
                .append(
                        byItem
                                ? (search.uses(Operator.CONTAINS) ? "the items of " : "the keys of ")
                                        + CqlText.names(key) + ", with one row for each"
                                : CqlText.tuple(key))
                .append(", copy the existing rows into it, and read that.");
        if (sharded) {
            fix.append(" Set ")
                    .append(shard)
                    .append(" to a hash of ")
                    .append(CqlText.tuple(table.primaryKey()))
                    .append(" modulo ")
                    .append(NewTable.shards(workload.spread()))
                    .append(", read every shard and merge the results. Leave the shard out if ")
                    .append(CqlText.tuple(key))
                    .append(" has thousands of values that are all written at the same time.");
        }
        fix.append(
                        " Skip a row that lacks a value of the new key. Bind null only to a column that loses its value, and leave other empty ones unset:\n")
                .append(lookup.create());
        for (Statement read : Stream.concat(served.stream().limit(LISTED), Stream.of(search))
                .distinct()
                .toList()) {
            Rewrite rewrite = new Rewrite(read)
                    .on(lookup.name())
                    .spellingOut(table)
                    .filtering(!byItem && !isServedByKey(read, lookup));
            if (byItem) {
                rewrite.pinning(key.get(0), keyColumn);
            }
            fix.append(CqlText.inPlaceOf(read, (sharded ? rewrite.withKey(shard) : rewrite).text()));
        }
        return fix.append(writes(lookup)).toString();
    }

    private Column item(Statement search) {
        List<DataType> types = table.typeOf(key.get(0)).arguments();
        boolean values = search.uses(Operator.CONTAINS);
        return new Column(
                CqlText.freeName(table, key.get(0) + (values ? "_item" : "_key")),
                frozen(types.get(values ? types.size() - 1 : 0)),
                Column.Role.PARTITION_KEY,
                false);
    }

    private static DataType frozen(DataType type) {
        return new DataType(
                type.name(), type.arguments(), type.fields(), type.frozen() || type.isMultiCell(), type.dimensions());
    }

    private NewTable design(@Nullable Column item) {
        Map<String, Column> columns = new LinkedHashMap<>();
        Consumer<Column> add = column -> columns.putIfAbsent(column.name(), column);
        (item == null ? key.stream().map(table::column) : Stream.of(item))
                .forEach(column -> add.accept(NewTable.as(requireNonNull(column), Column.Role.PARTITION_KEY)));
        if (sharded) {
            add.accept(NewTable.shard(table));
        }
        // A row with a null in the key cannot be stored, so only a column that every search restricts may join the key.
        table.columns().stream()
                .filter(column -> fitsKey(column.type())
                        && served.stream()
                                .allMatch(read -> read.restricts(column.name(), Operator.ABOVE)
                                        || read.restricts(column.name(), Operator.BELOW)))
                .limit(1)
                .forEach(column -> add.accept(NewTable.as(column, Column.Role.CLUSTERING)));
        for (Column column : table.columns()) {
            if (column.role().isKey()) {
                add.accept(NewTable.as(column, Column.Role.CLUSTERING));
            } else if (served.stream().anyMatch(read -> uses(read, column))) {
                // The copy is always written whole.
                add.accept(new Column(column.name(), frozen(column.type()), Column.Role.REGULAR, false));
            }
        }
        return NewTable.of(table, item == null ? key : List.of(item.name()), List.copyOf(columns.values()));
    }

    private boolean isServedByKey(Statement read, NewTable lookup) {
        List<String> clustering = lookup.names(Column.Role.CLUSTERING::equals);
        return read.where().stream()
                .allMatch(restriction -> key.contains(restriction.column())
                        || (clustering.indexOf(restriction.column()) == 0
                                && restriction.operator() != Operator.CONTAINS
                                && restriction.operator() != Operator.CONTAINS_KEY));
    }

    private boolean wouldBeQueue() {
        long removals = requests(write -> removes(write, key));
        return removals >= QUEUE_REMOVALS && 2 * removals >= requests(write -> write.kind() == Statement.Kind.INSERT);
    }

    private long requests(Predicate<Statement> counted) {
        return workload.statements().stream()
                .filter(logged -> counted.test(logged.statement()))
                .mapToLong(TableWorkload.LoggedStatement::requests)
                .sum();
    }

    /** The two statements that keep the copy in step, each under the logged writes that must be followed by it. */
    private String writes(NewTable lookup) {
        List<String> keyColumns = lookup.names(Column.Role::isKey);
        List<String> copied = lookup.names(role -> true);
        List<String> movable = table.names(Column.Role.REGULAR).stream()
                .filter(column -> key.contains(column) || keyColumns.contains(column))
                .toList();
        List<Statement> removing =
                workload.all().filter(write -> removes(write, movable)).toList();
        List<Statement> storing = workload.all()
                .filter(write -> write.kind() == Statement.Kind.INSERT
                        || changes(write, copied)
                        || changes(write, key)
                        // An UPDATE creates the row if there is none.
                        || (write.kind() == Statement.Kind.UPDATE && movable.isEmpty()))
                .toList();
        return "\n-- with the old values, when a row is deleted"
                + (movable.isEmpty()
                        ? ""
                        : " or any write gives it another "
                                + CqlText.tuple(movable).replaceAll("\\R", " "))
                + comments(removing) + "\nDELETE FROM " + CqlText.name(lookup.name()) + " WHERE "
                + CqlText.equalities(keyColumns) + ";"
                + "\n-- with the new values, when a row is written" + comments(storing) + "\n"
                + CqlText.insert(
                        lookup.name(), copied, storing.stream().anyMatch(write -> write.has(Statement.Trait.USING_TTL)))
                + ";";
    }

    /** Whether it deletes rows, or changes one of these columns in a row that may exist. */
    private static boolean removes(Statement write, List<String> columns) {
        return (write.kind() == Statement.Kind.DELETE && write.assignments().isEmpty())
                || (write.kind() != Statement.Kind.INSERT && changes(write, columns));
    }

    private static boolean changes(Statement write, List<String> columns) {
        return write.assignments().stream().anyMatch(assignment -> columns.contains(assignment.column()));
    }

    private static String comments(List<Statement> writes) {
        return writes.stream()
                        .limit(LISTED)
                        .map(write -> "\n-- after " + CqlText.oneLine(write))
                        .collect(Collectors.joining())
                + (writes.size() > LISTED ? "\n-- and " + Numbers.count(writes.size() - LISTED, "more write") : "");
    }
}
