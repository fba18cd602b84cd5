package io.cqlens.core.redact;

import com.google.common.collect.Iterables;
import io.cqlens.core.cql.CqlException;
import io.cqlens.core.cql.Tokens;
import io.cqlens.core.event.DefinitionChange;
import io.cqlens.core.schema.DdlOutline;
import io.cqlens.core.schema.Schema;
import io.cqlens.core.schema.Table;
import io.cqlens.core.schema.TableName;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The schema that was given, and the DDL that the log has shown since. */
final class Catalog {
    private final Schema given;
    private Schema current;

    Catalog(Schema given) {
        this.given = given;
        this.current = given;
    }

    /** @param name its keyspace is empty if the log does not give one */
    @Nullable
    Table find(TableName name) {
        // A table that is used after its DROP was made again through another coordinator.
        if (!name.keyspace().isEmpty()) {
            Table table = current.table(name);
            return table == null ? given.table(name) : table;
        }
        List<Table> named = current.tablesNamed(name.table());
        if (named.size() > 1) {
            if (given.table(name) != null) {
                return current.table(name);
            }
            // Logged DDL that lacked its keyspace, as ecAudit's does, is about a table that is already known.
            named = named.stream()
                    .filter(table -> !table.name().keyspace().isEmpty())
                    .toList();
        }
        List<Table> candidates = named.isEmpty() ? given.tablesNamed(name.table()) : named;
        return candidates.size() == 1 ? candidates.get(0) : null;
    }

    /** Whether the table's keyspace and all the names that a statement on it uses are the schema's or CQL's own. */
    boolean vouchesFor(Table table, Set<String> names) {
        // A table defined without a keyspace matches under any keyspace name, so the match does not prove that the
        // keyspace exists.
        String keyspace = table.name().keyspace();
        if (!keyspace.isEmpty() && !declares(keyspace)) {
            return false;
        }
        return Iterables.all(names, name -> table.mentions(name) || BuiltIns.has(name) || declares(name));
    }

    boolean declares(String name) {
        return current.declares(name) || given.declares(name);
    }

    List<Table> viewsOf(TableName base) {
        return current.viewsOf(base);
    }

    /**
     * What a statement that succeeded did to a table's definition. Null if nothing, which is also taken to hold for IF NOT
     * EXISTS unless the given schema shows that the table was missing.
     */
    @Nullable
    DefinitionChange change(Tokens statement, String keyspace, Secret secret) {
        DdlOutline ddl = DdlOutline.read(statement, keyspace);
        if (ddl == null) {
            return null;
        }
        boolean ifNotExists = ddl.creates() && ddl.conditional();
        boolean changesTable = switch (ddl.subject()) {
            case TABLE, VIEW -> true;
            // DROP INDEX does not name its table.
            case INDEX -> ddl.creates() && !ifNotExists;
            case KEYSPACE, TYPE -> false;
        };
        TableName name = ddl.name();
        boolean mayExist = given.table(name) != null || !given.declares(name.keyspace());
        return !changesTable || (ifNotExists && mayExist) || !name.holdsUserData()
                ? null
                : new DefinitionChange(name, secret.hash(statement.text()), ifNotExists);
    }

    /** Applies a statement that succeeded, and tells whether that changed anything. */
    boolean apply(Tokens statement, String keyspace) {
        try {
            Schema before = current;
            current = before.after(statement, keyspace);
            return !current.equals(before);
        } catch (CqlException e) {
            // Such as the ALTER of a table that the schema lacks, which stays unknown.
            return false;
        }
    }
}
