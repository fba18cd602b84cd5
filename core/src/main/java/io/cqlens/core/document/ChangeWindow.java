package io.cqlens.core.document;

import io.cqlens.core.schema.TableName;
import io.cqlens.core.stored.Stored;

/**
 * Something that changed in one minute.
 *
 * @param at the start of that minute
 * @param shape the id of the query shape that changed, or that first used the key; empty if it is not known
 * @param query that shape's text, or empty
 * @param key the pseudonym of a key that turned hot, else empty
 * @param message what it was and what it became; empty if later data withdrew it
 * @param callers who made the change, as far as an audit log tells
 */
@Stored(as = "ChangeWindow", value = "window table kind at shape query key message callers")
public record ChangeWindow(
        Window window,
        TableName table,
        ChangeKind kind,
        long at,
        String shape,
        String query,
        String key,
        String message,
        Callers callers)
        implements Document {
    /** The document that withdraws this one. Readers ignore it. */
    public ChangeWindow retract() {
        return new ChangeWindow(window, table, kind, at, shape, "", key, "", Callers.NONE);
    }

    public boolean retracted() {
        return message.isEmpty();
    }

    @Override
    public String subject() {
        return Ids.of("change", table.keyspace(), table.table(), kind.id(), at, shape, key);
    }
}
