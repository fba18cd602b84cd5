package io.cqlens.core.redact;

import com.google.common.primitives.Ints;
import io.cqlens.core.cql.TokenType;
import io.cqlens.core.cql.Tokens;
import io.cqlens.core.schema.DataType;
import java.nio.ByteBuffer;
import java.util.List;

/** Adds up the values of one write, without encoding those that are long. */
final class Sizes {
    private long total;
    private int largestValue;
    private int largestCollection;

    int total() {
        return Ints.saturatedCast(total);
    }

    int largestValue() {
        return largestValue;
    }

    int largestCollection() {
        return largestCollection;
    }

    void add(Value value, DataType type) {
        int size = size(value, type);
        total += size;
        largestValue = Math.max(largestValue, size);
        if (!type.arguments().isEmpty() && type.isCollection()) {
            largestCollection = Math.max(largestCollection, elements(value));
        }
    }

    static int elements(Value value) {
        if (value instanceof Value.Bound bound) {
            return bound.bytes().length < 4 ? 0 : ByteBuffer.wrap(bound.bytes()).getInt();
        }
        if (value instanceof Value.Large large) {
            return large.size().elements();
        }
        if (value instanceof Value.Entries entries) {
            return entries.items().size() / 2;
        }
        return value instanceof Value.Items items ? items.items().size() : 0;
    }

    private static int size(Value value, DataType type) {
        if (value instanceof Value.Bound bound) {
            return bound.bytes().length;
        }
        if (value instanceof Value.Large large) {
            return large.size().bytes();
        }
        if (value instanceof Value.Missing) {
            return 0;
        }
        if (value instanceof Value.Items items) {
            return sizeOfParts(items.items(), type);
        }
        if (value instanceof Value.Entries entries) {
            return type.fields().isEmpty() ? sizeOfParts(entries.items(), type) : sizeOfFields(entries.items(), type);
        }
        int width = Scalars.width(type.name());
        return width > 0 ? width : sizeOfScalar(value, type.name());
    }

    private static int sizeOfParts(List<Value> parts, DataType type) {
        int size = (type.isCollection() ? 4 : 0) + (type.dimensions() > 0 ? 0 : 4 * parts.size());
        for (int i = 0; i < parts.size(); i++) {
            size += size(parts.get(i), ValueParts.typeOf(type, i));
        }
        return size;
    }

    private static int sizeOfFields(List<Value> namesAndValues, DataType type) {
        int size = 4 * type.fields().size();
        for (int i = 0; i < namesAndValues.size(); i += 2) {
            int field = type.fields().indexOf(Encoder.name(namesAndValues.get(i)));
            size += size(namesAndValues.get(i + 1), ValueParts.typeOf(type, Math.max(field, 0)));
        }
        return size;
    }

    private static int sizeOfScalar(Value value, String type) {
        if (value instanceof Value.Literal literal) {
            Tokens tokens = literal.tokens();
            TokenType token = tokens.type(literal.index());
            int length = tokens.end(literal.index()) - tokens.start(literal.index());
            if (token == TokenType.BLOB) {
                return length / 2 - 1;
            }
            if (token == TokenType.STRING && !type.equals("inet")) {
                return length - 2;
            }
            if (type.isEmpty() && !token.isString()) {
                // With no schema, a number is taken to be as wide as the widest.
                return token == TokenType.UUID ? 16 : token == TokenType.BOOLEAN ? 1 : 8;
            }
        }
        byte[] encoded = Scalars.encode(value, type.isEmpty() || type.equals("duration") ? "text" : type);
        return encoded == null ? 0 : encoded.length;
    }
}
