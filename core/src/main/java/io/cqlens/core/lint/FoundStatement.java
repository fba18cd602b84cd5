package io.cqlens.core.lint;

import io.cqlens.core.document.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One whole statement that is meant for Cassandra. Prose, parts of statements and the SQL of other databases never
 * become one.
 *
 * @param keyspace the one in use at that place, or empty
 * @param text UTF-8, without the closing semicolon, and with a stand-in for each placeholder
 * @param inCode true for a string literal of a program, which runs against the schema as it stands after all scripts;
 *     false in a migration or another file of statements, which run in the order in which they stand
 * @param down whether it is in a migration's down section, which is not applied to the schema
 * @param standIns whether placeholders were replaced, so that its values and options are not the real ones
 * @param problem why it does not parse, or why the schema refused it as DDL; it quotes none of the text
 * @param parses false if it cannot be read, in which case {@code problem} says why
 */
record FoundStatement(
        TextSpan span,
        String keyspace,
        byte[] text,
        Wording wording,
        boolean inCode,
        boolean down,
        boolean standIns,
        List<Silence> silenced,
        @Nullable String problem,
        boolean parses) {

    Position place() {
        return span.position();
    }
}
