package io.cqlens.core.schema;

import io.cqlens.core.cql.CqlException;
import io.cqlens.core.cql.TermParser;
import io.cqlens.core.cql.TokenCursor;
import io.cqlens.core.cql.TokenType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The pieces of syntax that several kinds of DDL share. */
final class DdlSyntax {
    private static final Map<String, Integer> ARITY = Map.of("list", 1, "set", 1, "map", 2, "frozen", 1);

    private DdlSyntax() {}

    /** A type. A user type has only its name so far. */
    static DataType type(TokenCursor cursor) {
        if (cursor.type(0).isString()) {
            cursor.advance();
            return DataType.of("custom");
        }
        String name = cursor.accept("set") ? "set" : cursor.qualifiedName().name();
        if (!cursor.accept('<')) {
            if (ARITY.containsKey(name)) {
                throw cursor.expected("'<'");
            }
            return DataType.of(name.equals("varchar") ? "text" : name);
        }
        cursor.descend();
        DataType type = name.equals("vector") ? vector(cursor) : parameterized(cursor, name);
        cursor.ascend(1);
        return type;
    }

    private static DataType vector(TokenCursor cursor) {
        DataType element = type(cursor);
        cursor.expect(',');
        int dimensions = wholeNumber(cursor, scalar(cursor));
        cursor.expect('>');
        return new DataType("vector", List.of(element), List.of(), false, dimensions);
    }

    private static DataType parameterized(TokenCursor cursor, String name) {
        List<DataType> arguments = List.copyOf(cursor.listUntil('>', () -> type(cursor)));
        if (!name.equals("tuple") && arguments.size() != ARITY.getOrDefault(name, -1)) {
            throw cursor.expected("list<T>, set<T>, map<K, V>, tuple<...>, vector<T, N> or frozen<T>");
        }
        if (name.equals("frozen")) {
            DataType inner = arguments.get(0);
            return new DataType(inner.name(), inner.arguments(), inner.fields(), true, inner.dimensions());
        }
        return new DataType(name, arguments, List.of(), name.equals("tuple"), 0);
    }

    /** Passes a column's data mask, if it has one. */
    static void skipMask(TokenCursor cursor) {
        if (cursor.accept("masked", "with") && !cursor.accept("default")) {
            new TermParser(cursor).value();
        }
    }

    /** Passes a column's CHECK constraints, if it has any. They can hold values, and no rule reads them. */
    static void skipConstraints(TokenCursor cursor) {
        if (!cursor.accept("check")) {
            return;
        }
        TermParser terms = new TermParser(cursor);
        do {
            if (!acceptNotNull(cursor)) {
                cursor.name();
                if (cursor.accept('(')) {
                    cursor.listUntil(')', () -> scalar(cursor));
                }
                if (cursor.accept('<') || cursor.accept('>') || cursor.accept('!') || cursor.at(0, '=')) {
                    cursor.accept('=');
                    terms.value();
                }
            }
        } while (cursor.accept("and"));
    }

    static boolean acceptNotNull(TokenCursor cursor) {
        boolean found = cursor.type(1) == TokenType.NULL && cursor.accept("not");
        if (found) {
            cursor.advance();
        }
        return found;
    }

    /** An option's value: a map, or a single value under the empty name. */
    static Map<String, String> optionValue(TokenCursor cursor) {
        if (!cursor.accept('{')) {
            return Map.of("", scalar(cursor));
        }
        Map<String, String> entries = new HashMap<>();
        while (!cursor.accept('}')) {
            String key = scalar(cursor);
            cursor.expect(':');
            entries.put(key, scalar(cursor));
            if (!cursor.at(0, '}')) {
                cursor.expect(',');
            }
        }
        return entries;
    }

    static String scalar(TokenCursor cursor) {
        if (!cursor.type(0).isLiteral() && !cursor.atName(0)) {
            throw cursor.expected("a value");
        }
        return cursor.content();
    }

    static int wholeNumber(TokenCursor cursor, String text) {
        try {
            return Integer.parseInt(text.strip());
        } catch (NumberFormatException e) {
            throw cursor.error(CqlException.INVALID, "expected a whole number");
        }
    }

    static String withoutPackage(String className) {
        return className.substring(className.lastIndexOf('.') + 1);
    }
}
