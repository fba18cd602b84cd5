package io.cqlens.core.redact;

import io.cqlens.core.cql.Tokens;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A customer's value in the form in which the log holds it, before its column's type is applied. */
sealed interface Value {
    enum Missing implements Value {
        NULL,
        /** What ecAudit prints as null. It prints an unset value so too, unless the type is text or blob. */
        NULL_OR_UNSET,
        /** A marker whose value the log lacks, or something that only the server can work out, such as now(). */
        UNKNOWN
    }

    /** As the native protocol sends it. Zero bytes are an empty value or an unset one. */
    record Bound(byte[] bytes) implements Value {}

    /** A bound value of which the log holds only the size. */
    record Large(Request.ValueSize size) implements Value {}

    record Literal(Tokens tokens, int index) implements Value {}

    /** A scalar from JSON, or one of several tokens. */
    record Text(String text) implements Value {}

    /** A list, set, tuple or vector, or one value in parentheses. */
    record Items(List<Value> items) implements Value {}

    /**
     * A map or user type.
     *
     * @param items keys and values in turn; the names of fields are spelt as in CQL
     */
    record Entries(List<Value> items) implements Value {
        /** The values by the stored names of their fields or columns. */
        Map<String, Value> byName() {
            Map<String, Value> named = new HashMap<>();
            for (int i = 0; i < items.size(); i += 2) {
                named.put(Encoder.name(items.get(i)), items.get(i + 1));
            }
            return named;
        }
    }
}
