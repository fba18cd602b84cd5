package io.cqlens.core.production;

import io.cqlens.core.schema.Table;
import io.cqlens.core.schema.TableName;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A name that a migration takes away.
 *
 * @param statement the number that the caller gave the statement
 * @param owner the keyspace, table, view or type itself, or the one that holds the part
 * @param part the column, field or index, or empty
 * @param renamed whether it lives on under another name
 * @param before for a table or an index, the table as it was, if that is known
 */
record Removal(
        int statement,
        Kind kind,
        TableName owner,
        String part,
        boolean renamed,
        @Nullable Table before) {
    enum Kind {
        KEYSPACE,
        TABLE,
        VIEW,
        COLUMN,
        FIELD,
        INDEX
    }

    boolean is(Kind otherKind, TableName otherOwner, String otherPart) {
        return kind == otherKind && owner.mayBe(otherOwner) && part.equals(otherPart);
    }

    /** Whether it is of an index whose work one of this table's does, under whatever name. */
    boolean isIndexReplacedIn(Table table) {
        return kind == Kind.INDEX
                && before != null
                && owner.mayBe(table.name())
                && before.indexes().stream()
                        .filter(old -> old.name().equals(part))
                        .allMatch(old -> table.indexes().stream()
                                .anyMatch(now -> now.column().equals(old.column()) && now.target() == old.target()));
    }

    /** Such as "the column name of shop.users". */
    String describe() {
        return "the " + kind.name().toLowerCase(Locale.ROOT) + " " + (part.isEmpty() ? "" : part + " of ") + owner;
    }
}
