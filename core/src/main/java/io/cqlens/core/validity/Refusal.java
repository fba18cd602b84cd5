package io.cqlens.core.validity;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.FormatMethod;
import com.google.errorprone.annotations.FormatString;
import io.cqlens.core.cql.Identifiers;
import io.cqlens.core.schema.Column;
import io.cqlens.core.schema.Table;
import io.cqlens.core.text.Numbers;
import java.util.Collection;
import java.util.List;

/** Why Cassandra would refuse a statement. It names tables and columns, and never a value. */
public final class Refusal extends RuntimeException {
    public enum Ground {
        /** The statement names a table, view, type, index or keyspace that the schema lacks. */
        UNKNOWN_OBJECT,
        UNKNOWN_COLUMN,
        /** It creates something whose name is taken. */
        NAME_TAKEN,
        /** A literal does not fit its column. */
        VALUE,
        OTHER
    }

    private static final String GUESS = "Did you mean ";
    private static final long serialVersionUID = 1L;

    private final Ground ground;
    private final String fix;

    Refusal(Ground ground, String message, String fix) {
        // It is a verdict and no fault, so its stack says nothing.
        super(message, null, false, false);
        this.ground = ground;
        this.fix = fix;
    }

    /** Refuses the statement if the condition holds. The message is a format for the names that follow it. */
    @FormatMethod
    static void when(boolean refused, String fix, @FormatString String message, Object... names) {
        if (refused) {
            throw of(fix, message, names);
        }
    }

    @FormatMethod
    static Refusal of(String fix, @FormatString String message, Object... names) {
        return new Refusal(Ground.OTHER, String.format(message, names), fix);
    }

    /** @param otherwise the fix where no known name is close to the unknown one */
    static Refusal unknown(Ground ground, String message, String name, Collection<String> known, String otherwise) {
        String meant = Typos.nearest(name, known);
        return new Refusal(ground, message, meant == null ? otherwise : GUESS + Identifiers.quote(meant) + "?");
    }

    /** The column of this name, which the table must have. */
    static Column column(Table table, String name) {
        Column column = table.column(name);
        if (column == null) {
            List<String> known = table.columnNames();
            throw unknown(
                    Ground.UNKNOWN_COLUMN,
                    table.name() + " has no column " + Identifiers.quote(name),
                    name,
                    known,
                    "Add the column in a migration, or use one of " + Numbers.some(known, 12));
        }
        return column;
    }

    public Ground ground() {
        return ground;
    }

    /** Whether the fix names what a mistyped name was meant to be. */
    public boolean hasGuess() {
        return fix.startsWith(GUESS);
    }

    public String message() {
        return requireNonNull(getMessage());
    }

    public String fix() {
        return fix;
    }
}
