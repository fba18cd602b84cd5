package io.cqlens.core.redact;

import com.google.common.collect.ImmutableMap;
import io.cqlens.core.event.Statement.Operator;
import io.cqlens.core.schema.Column;
import io.cqlens.core.schema.DataType;
import io.cqlens.core.schema.Index;
import io.cqlens.core.schema.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads the restrictions in the query that a replica rebuilt from its read command. That text is not CQL, and Cassandra
 * 4.0 quotes no value in it, so the CQL parser is of no use. Only the table's own column names are recognised.
 */
final class LoggedClauses {
    static final String AND = " AND ";
    private static final String ORDER_BY = " ORDER BY ";
    private static final int MOST_CLAUSES = 200;

    private static final ImmutableMap<String, Operator> OPERATORS = ImmutableMap.<String, Operator>builder()
            .put(" = ", Operator.EQ)
            .put(" IN ", Operator.IN)
            .put(" > ", Operator.ABOVE)
            .put(" >= ", Operator.ABOVE)
            .put(" < ", Operator.BELOW)
            .put(" <= ", Operator.BELOW)
            .put(" CONTAINS KEY ", Operator.CONTAINS_KEY)
            .put(" CONTAINS ", Operator.CONTAINS)
            .put(" LIKE ", Operator.LIKE)
            .put(" != ", Operator.OTHER)
            .put("[", Operator.ENTRY)
            .buildOrThrow();

    /** Column names that are separated by commas, and the position after them. */
    record Columns(List<String> names, int end) {}

    /**
     * @param doubtful whether it may as well be the inside of an earlier value
     * @param reversed whether this is the ORDER BY, which a replica prints only for a reversed read
     */
    record Clause(List<String> columns, Operator operator, String value, boolean reversed, boolean doubtful) {}

    private record Head(List<String> columns, Operator operator, int end) {}

    private final Table table;
    private final String text;

    LoggedClauses(Table table, String text) {
        this.table = table;
        this.text = text;
    }

    /**
     * The clauses from a position to the end, or null if they are not understood.
     *
     * @param quoted whether text values are sure to be in quotes
     * @param doubtful whether the position may be inside a value
     * @param cut whether the last clause may be incomplete
     */
    @Nullable
    List<Clause> from(int start, boolean quoted, boolean doubtful, boolean cut) {
        List<Clause> clauses = new ArrayList<>();
        boolean doubt = doubtful;
        int at = start;
        while (clauses.size() < MOST_CLAUSES) {
            at += text.startsWith(AND, at) ? AND.length() : 0;
            if (at == text.length()) {
                return clauses;
            }
            if (isOrder(at)) {
                clauses.add(new Clause(List.of(), Operator.OTHER, "", true, doubt));
                return clauses;
            }
            Head head = head(at);
            if (head == null) {
                return cut ? clauses : null;
            }
            boolean free = !quoted && mayHoldText(head);
            at = quoted ? endOfQuoted(head.end()) : endOfPlain(head.end(), free);
            if (at < 0) {
                return null;
            }
            // What was cut after CONTAINS may have been KEY.
            if (!(cut && head.operator() == Operator.CONTAINS && "KEY".startsWith(text.substring(head.end())))) {
                clauses.add(new Clause(head.columns(), head.operator(), text.substring(head.end(), at), false, doubt));
            }
            doubt |= free;
        }
        return null;
    }

    /**
     * The first place at which an unquoted value may end.
     *
     * @param free whether it may hold any text, so that an AND ends it only if a clause follows
     */
    int endOfPlain(int from, boolean free) {
        for (int at = text.indexOf(' ', from); at >= 0; at = text.indexOf(' ', at + 1)) {
            int next = at + AND.length();
            if (text.startsWith(AND, at)
                    ? !free || next == text.length() || isOrder(next) || head(next) != null
                    : isOrder(at)) {
                return at;
            }
        }
        return text.length();
    }

    /** The end of a value whose texts are in quotes, or -1 if a quote is not closed. */
    int endOfQuoted(int from) {
        for (int at = from; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c == '\'' || c == '"') {
                at = text.indexOf(c, at + 1);
                if (at < 0) {
                    return -1;
                }
            } else if (text.startsWith(AND, at) || text.startsWith(ORDER_BY, at)) {
                return at;
            }
        }
        return text.length();
    }

    Columns columns(int from) {
        List<String> names = new ArrayList<>();
        int end = from;
        for (int at = from; names.size() < table.columns().size(); at = end + 2) {
            String found = null;
            for (Column column : table.columns()) {
                int after = afterName(column.name(), at);
                if (after > end) {
                    found = column.name();
                    end = after;
                }
            }
            if (found != null) {
                names.add(found);
            }
            if (found == null || !text.startsWith(", ", end)) {
                break;
            }
        }
        return new Columns(names, end);
    }

    /** Cassandra 4.0 leaves some names unquoted that need quotes. */
    private int afterName(String name, int at) {
        String written = text.startsWith("\"", at) ? '"' + name.replace("\"", "\"\"") + '"' : name;
        int end = at + written.length();
        return text.startsWith(written, at) && end < text.length() && " ,)[".indexOf(text.charAt(end)) >= 0 ? end : -1;
    }

    private boolean isOrder(int at) {
        if (!text.startsWith(ORDER_BY, at)) {
            return false;
        }
        int name = at + ORDER_BY.length();
        List<String> clustering = table.clustering();
        return !clustering.isEmpty() && afterName(clustering.get(0), name + (text.startsWith("(", name) ? 1 : 0)) >= 0;
    }

    private @Nullable Head head(int at) {
        for (Index index : table.indexes()) {
            int end = text.startsWith("expr(", at) ? afterName(index.name(), at + "expr(".length()) : -1;
            if (end >= 0) {
                return new Head(List.of(index.name()), Operator.CUSTOM_INDEX, end);
            }
        }
        boolean token = text.startsWith("token(", at);
        int opening = token ? "token(".length() : text.startsWith("(", at) ? 1 : 0;
        Columns columns = columns(at + opening);
        if (columns.names().isEmpty() || (opening > 0 && !text.startsWith(")", columns.end()))) {
            return null;
        }
        int end = columns.end() + Math.min(opening, 1);
        for (Map.Entry<String, Operator> operator : OPERATORS.entrySet()) {
            if (text.startsWith(operator.getKey(), end)) {
                return new Head(
                        columns.names(),
                        token ? Operator.TOKEN : operator.getValue(),
                        end + operator.getKey().length());
            }
        }
        return null;
    }

    private boolean mayHoldText(Head head) {
        return head.operator() != Operator.CUSTOM_INDEX
                && (head.operator() != Operator.TOKEN || text.startsWith("token(", head.end()))
                && mayHoldText(head.columns());
    }

    boolean mayHoldText(List<String> columns) {
        return columns.stream().map(table::typeOf).anyMatch(LoggedClauses::mayHoldText);
    }

    private static boolean mayHoldText(DataType type) {
        return type.arguments().isEmpty()
                ? Scalars.width(type.name()) == 0
                        && !List.of("varint", "decimal", "inet", "blob", "duration")
                                .contains(type.name())
                : type.arguments().stream().anyMatch(LoggedClauses::mayHoldText);
    }
}
