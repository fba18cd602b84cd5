package io.cqlens.core.redact;

import com.google.common.primitives.Ints;
import io.cqlens.core.cql.Identifiers;
import io.cqlens.core.cql.Term;
import io.cqlens.core.cql.TokenType;
import io.cqlens.core.cql.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The values of one execution.
 *
 * @param tokens where its literals are
 * @param bound one for each marker, or null if the log has none in this form
 * @param sizesOnly by marker, the bound values of which the log holds only the size
 * @param appended one for each marker, or null if the log has none in this form
 * @param json the columns of an INSERT JSON, or null if the log lacks the document or the statement has none
 */
record Bindings(
        Tokens tokens,
        @Nullable List<byte @Nullable []> bound,
        Map<Integer, Request.ValueSize> sizesOnly,
        @Nullable List<Value> appended,
        @Nullable Map<String, Value> json) {
    Bindings withDocument(Term document) {
        return new Bindings(tokens, bound, sizesOnly, appended, JsonValues.columns(valueOf(document)));
    }

    /** A column's value, which comes from the JSON document if it has no term. */
    Value valueOf(String column, @Nullable Term term) {
        if (term != null) {
            return valueOf(term);
        }
        return json == null ? Value.Missing.UNKNOWN : json.getOrDefault(column, Value.Missing.NULL);
    }

    Value valueOf(Term term) {
        if (term instanceof Term.Marker marker) {
            if (bound == null) {
                return appended == null ? Value.Missing.UNKNOWN : appended.get(marker.index());
            }
            byte[] bytes = bound.get(marker.index());
            if (bytes != null) {
                return new Value.Bound(bytes);
            }
            Request.ValueSize size = sizesOnly.get(marker.index());
            return size == null ? Value.Missing.NULL : new Value.Large(size);
        }
        if (term instanceof Term.Constant literal) {
            boolean isNull = tokens.type(literal.token()) == TokenType.NULL;
            return isNull ? Value.Missing.NULL : new Value.Literal(tokens, literal.token());
        }
        return composite(term);
    }

    /**
     * The number after LIMIT, TTL or TIMESTAMP.
     *
     * @param absent the result if there is no clause, or its marker is unset
     * @param whenNull the result if its marker is bound to null
     * @param unknown the result if the log lacks the value
     */
    long number(@Nullable Term term, long absent, long whenNull, long unknown) {
        if (term == null) {
            return absent;
        }
        Value value = valueOf(term);
        if (value == Value.Missing.NULL) {
            return whenNull;
        }
        long small = value instanceof Value.Literal literal ? literal.tokens().smallNumber(literal.index()) : -1;
        if (small >= 0) {
            return small;
        }
        byte[] bytes = value instanceof Value.Bound sent ? sent.bytes() : Scalars.encode(value, "bigint");
        if (bytes == null || bytes.length > Long.BYTES) {
            return unknown;
        }
        return bytes.length == 0 ? absent : Scalars.number(bytes);
    }

    /** The same for a count, where null is 0, and a negative number is unknown. */
    int count(@Nullable Term term, int absent, int unknown) {
        long number = number(term, Long.MAX_VALUE, 0, -1);
        return number == Long.MAX_VALUE ? absent : number < 0 ? unknown : Ints.saturatedCast(number);
    }

    private Value composite(Term term) {
        if (term instanceof Term.Negation negation && negation.term() instanceof Term.Constant literal) {
            return new Value.Text("-".concat(tokens.content(literal.token())));
        }
        if (term instanceof Term.FieldName field) {
            return new Value.Text(Identifiers.quote(field.name()));
        }
        if (!(term instanceof Term.Bracketed group)) {
            return Value.Missing.UNKNOWN;
        }
        List<Value> items = new ArrayList<>();
        for (Term child : group.children()) {
            items.add(valueOf(child));
        }
        return group.brackets() == Term.Brackets.MAP ? new Value.Entries(items) : new Value.Items(items);
    }
}
