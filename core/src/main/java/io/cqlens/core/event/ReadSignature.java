package io.cqlens.core.event;

import static java.util.Objects.requireNonNull;

import io.cqlens.core.schema.Table;
import io.cqlens.core.stored.Stored;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * What a replica's account of a read has in common with the statement that the client sent. The replica rebuilds the text
 * from its read command, so the column list, LIMIT and ALLOW FILTERING in it are not the client's.
 *
 * @param onePartition false for a range of partitions
 * @param where the restrictions other than those that give the partition or the token range
 * @param reversed whether it reads against the table's clustering order
 * @param cut whether the node cut the text short, so that there may be more restrictions
 */
@Stored("onePartition where reversed cut")
public record ReadSignature(boolean onePartition, List<Statement.Restriction> where, boolean reversed, boolean cut) {
    public ReadSignature {
        where = where.stream()
                .filter(one -> one.operator() != Statement.Operator.TOKEN)
                // A replica prints an IN of one value as =.
                .map(one -> one.operator() == Statement.Operator.IN
                        ? new Statement.Restriction(one.column(), Statement.Operator.EQ)
                        : one)
                .distinct()
                .sorted(Comparator.comparing(Statement.Restriction::column)
                        .thenComparing(Statement.Restriction::operator))
                .toList();
    }

    /** The signature of the first page of a SELECT. */
    public static ReadSignature of(Statement select, Table table) {
        List<String> key = table.partitionKey();
        boolean onePartition = key.stream().allMatch(select::pins);
        List<String> clustering = table.clustering();
        boolean descending = !clustering.isEmpty()
                && requireNonNull(table.column(clustering.get(0))).descending();
        return new ReadSignature(
                onePartition,
                select.where().stream()
                        .filter(one -> !(onePartition && key.contains(one.column())))
                        .toList(),
                select.has(descending ? Statement.Trait.ORDER_ASCENDING : Statement.Trait.ORDER_DESCENDING),
                false);
    }

    /** Whether this logged read could be the first page of a statement. */
    public boolean isFirstPageOf(ReadSignature sent) {
        return cut ? onePartition == sent.onePartition && sent.where.containsAll(where) : equals(sent);
    }

    /** Whether it could be a later page, which the coordinator bounds by the last row of the page before. */
    public boolean isLaterPageOf(ReadSignature sent, List<String> clustering) {
        Predicate<Statement.Restriction> onRows = one -> clustering.contains(one.column());
        Set<String> bounded = where.stream().map(Statement.Restriction::column).collect(Collectors.toSet());
        return onePartition == sent.onePartition
                && (cut || reversed == sent.reversed)
                && where.stream().filter(onRows).anyMatch(one -> one.operator() != Statement.Operator.EQ)
                && !clustering.stream()
                        .allMatch(
                                column -> sent.where.contains(new Statement.Restriction(column, Statement.Operator.EQ)))
                && where.stream().filter(onRows.negate()).allMatch(sent.where::contains)
                && (cut
                        || sent.where.stream()
                                .allMatch(one ->
                                        onRows.test(one) ? bounded.contains(one.column()) : where.contains(one)));
    }

    /** Such as "one partition, restricted by seq, in reverse order". */
    public String describe() {
        String columns =
                where.stream().map(Statement.Restriction::column).distinct().collect(Collectors.joining(", "));
        return (onePartition ? "one partition" : "a range of partitions")
                + (columns.isEmpty() ? "" : ", restricted by " + columns)
                + (reversed ? ", in reverse order" : "");
    }
}
