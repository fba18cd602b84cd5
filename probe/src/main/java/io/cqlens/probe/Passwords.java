package io.cqlens.probe;

import java.util.regex.Pattern;
import org.apache.cassandra.cql3.CQLStatement;
import org.apache.cassandra.cql3.statements.AuthenticationStatement;
import org.apache.cassandra.cql3.statements.BatchStatement;
import org.apache.cassandra.cql3.statements.ModificationStatement;
import org.apache.cassandra.cql3.statements.SelectStatement;
import org.apache.cassandra.exceptions.InvalidRequestException;
import org.jspecify.annotations.Nullable;

/**
 * Tells which requests may hold a password. Cassandra's own masking is not relied on: it leaves out the members of a
 * batch, a role's options, and error messages.
 */
final class Passwords {
    private static final String ROLES_KEYSPACE = "system_auth";

    private static final Pattern READ_OR_WRITE =
            Pattern.compile("\\s*+(?:select|insert|update|delete|begin)\\b", Pattern.CASE_INSENSITIVE);

    private static final Pattern SUSPICIOUS = Pattern.compile("password|" + ROLES_KEYSPACE, Pattern.CASE_INSENSITIVE);

    private Passwords() {}

    /** Whether it is about a role or user, or writes straight to the table that holds the passwords' hashes. */
    static boolean mayBeIn(CQLStatement statement) {
        if (statement instanceof SelectStatement) {
            return false;
        }
        if (statement instanceof ModificationStatement) {
            return ((ModificationStatement) statement).keyspace().equals(ROLES_KEYSPACE);
        }
        if (statement instanceof BatchStatement) {
            for (ModificationStatement member : ((BatchStatement) statement).getStatements()) {
                if (mayBeIn(member)) {
                    return true;
                }
            }
        }
        return statement instanceof AuthenticationStatement;
    }

    /**
     * The same for a text that Cassandra made no statement of. A text with a syntax error could be anything. One that
     * was found invalid has been parsed, so its first word tells what it is.
     */
    static boolean mayBeInRefused(String text, @Nullable String keyspace, @Nullable Exception cause) {
        return !(cause instanceof InvalidRequestException)
                || ROLES_KEYSPACE.equals(keyspace)
                || !READ_OR_WRITE.matcher(text).lookingAt()
                || SUSPICIOUS.matcher(text).find();
    }

    /** What stands for a statement that is left out: its first two words if it is about a role, or else null. */
    static @Nullable String standIn(CQLStatement statement) {
        return statement instanceof AuthenticationStatement
                ? statement.getAuditLogContext().auditLogEntryType.name().replace('_', ' ')
                : null;
    }
}
