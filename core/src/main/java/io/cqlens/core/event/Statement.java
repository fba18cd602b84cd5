package io.cqlens.core.event;

import io.cqlens.core.schema.Table;
import io.cqlens.core.schema.TableName;
import io.cqlens.core.stored.Stored;
import java.util.List;
import java.util.Set;

/**
 * The structure of one statement of a {@link Shape}. It follows from the shape's text alone.
 *
 * @param text the redacted CQL of this statement
 * @param selected the columns that a SELECT's selectors mention; empty for {@code *} and {@code count(*)}
 * @param assignments what a write does to each column; an INSERT lists its key columns too, INSERT JSON none, and a
 *     DELETE of whole rows none
 */
public record Statement(
        Kind kind,
        TableName table,
        String text,
        List<String> selected,
        List<Restriction> where,
        List<Assignment> assignments,
        Set<Trait> traits) {

    public enum Kind {
        SELECT,
        INSERT,
        UPDATE,
        DELETE,
        /** DDL, USE, TRUNCATE and the rest. Its table is {@link TableName#NONE}. */
        OTHER
    }

    public enum Trait {
        ALLOW_FILTERING,
        /** IF, IF EXISTS or IF NOT EXISTS. */
        CONDITIONAL,
        SELECTS_ALL,
        /** A built-in aggregate or GROUP BY. */
        AGGREGATE,
        DISTINCT,
        /** Selects {@code TTL(column)}. */
        READS_TTL,
        /** ORDER BY ... ANN OF. */
        VECTOR_SEARCH,
        /** ORDER BY names its first column ASC. */
        ORDER_ASCENDING,
        /** ORDER BY names its first column DESC. */
        ORDER_DESCENDING,
        JSON,
        DEFAULT_UNSET,
        USING_TTL,
        USING_TIMESTAMP,
        LIMIT,
        PER_PARTITION_LIMIT
    }

    /** One column's part in a WHERE clause. A relation on a tuple of columns gives one for each. */
    @Stored("column operator")
    public record Restriction(String column, Operator operator) {}

    @Stored("EQ IN ABOVE BELOW CONTAINS CONTAINS_KEY ENTRY LIKE TOKEN CUSTOM_INDEX OTHER")
    public enum Operator {
        EQ,
        IN,
        /** {@code >}, {@code >=} or the lower bound of BETWEEN. */
        ABOVE,
        /** {@code <}, {@code <=} or the upper bound of BETWEEN. */
        BELOW,
        CONTAINS,
        CONTAINS_KEY,
        /** {@code map[key] = value}. */
        ENTRY,
        LIKE,
        /** The column stands inside {@code token(...)}, with any comparison. */
        TOKEN,
        /** {@code expr(index, ...)}; the column is the index's name. */
        CUSTOM_INDEX,
        OTHER
    }

    public record Assignment(String column, Action action) {}

    public enum Action {
        /** {@code c = value}, or a column of an INSERT. */
        SET,
        /** {@code c = c + value}, {@code c += value} or {@code c = value + c}. */
        ADD,
        /** {@code c = c - value} or {@code c -= value}. */
        SUBTRACT,
        /** {@code c[key] = value}. */
        SET_ELEMENT,
        /** {@code c.field = value}. */
        SET_FIELD,
        /** {@code DELETE c}. */
        DELETE,
        /** {@code DELETE c[key]} or {@code DELETE c.field}. */
        DELETE_ELEMENT
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    public boolean isWrite() {
        return kind == Kind.INSERT || kind == Kind.UPDATE || kind == Kind.DELETE;
    }

    /** Whether the WHERE clause holds the column to given values, with {@code =} or IN. */
    public boolean pins(String column) {
        return restricts(column, Operator.EQ) || restricts(column, Operator.IN);
    }

    public boolean uses(Operator operator) {
        for (int i = 0; i < where.size(); i++) {
            if (where.get(i).operator() == operator) {
                return true;
            }
        }
        return false;
    }

    public boolean restricts(String column, Operator operator) {
        for (Restriction restriction : where) {
            if (restriction.operator() == operator && restriction.column().equals(column)) {
                return true;
            }
        }
        return false;
    }

    /** Whether it is a SELECT that looks for rows by something other than their partition key. */
    public boolean searches(Table definition) {
        return kind == Kind.SELECT
                && !where.isEmpty()
                && !uses(Operator.TOKEN)
                && !definition.partitionKey().stream().allMatch(this::pins);
    }
}
