package io.cqlens.core.validity;

import io.cqlens.core.cql.Parsed;
import io.cqlens.core.cql.Relation;
import io.cqlens.core.cql.Term;
import io.cqlens.core.cql.TokenType;
import io.cqlens.core.cql.Tokens;
import io.cqlens.core.schema.DataType;
import io.cqlens.core.schema.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Refuses a literal of a kind that its column's type never takes, such as a string for an int. */
final class LiteralTypes {
    private static final Set<String> FRACTIONS = Set.of("decimal", "double", "float");
    private static final Set<String> WHOLE_NUMBERS =
            Set.of("bigint", "counter", "int", "smallint", "tinyint", "varint");
    private static final Set<String> TIMES = Set.of("date", "time", "timestamp", "duration");
    private static final Set<String> TEXTS = Set.of("ascii", "text", "inet");
    private static final Set<String> UUIDS = Set.of("uuid", "timeuuid");

    static final Set<String> NATIVE = Stream.of(
                    FRACTIONS, WHOLE_NUMBERS, TIMES, TEXTS, UUIDS, Set.of("boolean", "blob"))
            .flatMap(Set::stream)
            .collect(Collectors.toUnmodifiableSet());

    private LiteralTypes() {}

    static boolean isNative(DataType type) {
        return NATIVE.contains(type.name());
    }

    static void check(Parsed.Access statement, Table table, Tokens tokens) {
        List<Relation> relations = new ArrayList<>(statement.where());
        if (statement instanceof Parsed.Mutation write) {
            relations.addAll(write.condition().relations());
            write.changes().forEach(change -> check(change.target(), change.value(), table, tokens));
        }
        for (Relation relation : relations) {
            if (relation.comparison() == Relation.Comparison.IN) {
                relation.right().children().forEach(value -> check(relation.left(), value, table, tokens));
            } else if (relation.comparison() == Relation.Comparison.EQUAL || WhereClause.isRange(relation)) {
                check(relation.left(), relation.right(), table, tokens);
            }
        }
    }

    private static void check(Term target, @Nullable Term value, Table table, Tokens tokens) {
        if (!(target instanceof Term.ColumnName column) || !(value instanceof Term.Constant literal)) {
            return;
        }
        DataType type = table.typeOf(column.name());
        TokenType kind = tokens.type(literal.token());
        // A hint such as (int) gives the literal a type, which the column may be compatible with.
        boolean hinted = tokens.isSymbol(literal.token() - 1, ')');
        if (!hinted && isNative(type) && !takes(type.name(), kind)) {
            String written = kind.isString() ? "string" : kind.name().toLowerCase(Locale.ROOT);
            throw new Refusal(
                    Refusal.Ground.VALUE,
                    column.name() + " is of type " + type.name() + ", which takes no " + written + " literal",
                    kind.isString()
                            ? "Write the value without quotes, or bind it"
                            : "Write a value of that type, or bind it");
        }
    }

    private static boolean takes(String type, TokenType literal) {
        return switch (literal) {
            case STRING, ESCAPED_STRING -> TEXTS.contains(type) || TIMES.contains(type);
            case INTEGER -> WHOLE_NUMBERS.contains(type) || FRACTIONS.contains(type) || TIMES.contains(type);
            case FLOAT -> FRACTIONS.contains(type);
            case UUID -> UUIDS.contains(type);
            case BOOLEAN -> type.equals("boolean");
            default -> true;
        };
    }
}
