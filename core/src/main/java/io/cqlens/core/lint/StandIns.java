package io.cqlens.core.lint;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cqlens.core.cql.CqlException;
import io.cqlens.core.cql.TokenType;
import io.cqlens.core.cql.Tokens;
import io.cqlens.core.lint.code.TextGap;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Replaces the placeholders of one statement with CQL about which no rule has anything to say. */
final class StandIns {
    private static final String TEMPLATE = "\\$\\{([^{}\\n]{1,200}+)}|\\{\\{-? *+\\.?([A-Za-z_$][^{}\\n:,]{0,200}+)}}";
    private static final Pattern IN_SCRIPT = Pattern.compile(TEMPLATE + "|(?<![$\\w])\\$([A-Z_][A-Z0-9_]*+)(?![$\\w])");
    private static final Pattern IN_CODE = Pattern.compile(TEMPLATE
            + "|[?:]?#\\{[^{}\\n]{1,200}+}|(?<![$\\w])\\$[A-Za-z_]\\w*+(?!\\$)|\\{\\w{0,80}+(?:![rs])?}"
            + "|%(?:\\(\\w{1,80}+\\)|\\d\\$|\\[\\d])?[\\d.]{0,5}+[sdvqfr]");
    private static final Pattern NUMBERED_MARKER = Pattern.compile("\\?\\d++");
    private static final Set<String> BEFORE_NAME =
            Set.of("from", "into", "update", "table", "view", "type", "index", "exists", "on", "truncate", ".");
    static final String A_CLAUSE = "a clause or a name in it is known only at run time";

    /**
     * @param replaced whether it had any placeholder
     * @param anyKeyspace whether a placeholder stood for its table's keyspace, which is then left out
     * @param looseName whether the table that it defines has a placeholder in its name
     * @param looseColumns whether that table has one among its columns
     * @param unknown what no stand-in can replace, as the reason for leaving the statement unchecked
     */
    record Filled(
            String text,
            boolean replaced,
            boolean anyKeyspace,
            boolean looseName,
            boolean looseColumns,
            @Nullable String unknown) {}

    private final Tokens tokens;
    private final boolean inScript;
    private final boolean defines;
    private final StringBuilder out = new StringBuilder();
    private int copied;
    private boolean anyKeyspace;
    private boolean looseName;
    private boolean looseColumns;
    private @Nullable String unknown;

    private StandIns(Tokens tokens, boolean inScript) {
        this.tokens = tokens;
        this.inScript = inScript;
        this.defines = tokens.opensAsDdl();
    }

    static Filled inScript(String text) {
        return fill(IN_SCRIPT.matcher(text).replaceAll(StandIns::gap), true);
    }

    static Filled inCode(String text) {
        String plain = NUMBERED_MARKER.matcher(text).replaceAll("?").replace("%n", " ");
        return fill(IN_CODE.matcher(plain).replaceAll(StandIns::gap), false);
    }

    private static String gap(MatchResult placeholder) {
        return TextGap.of(placeholder.group().replaceAll("\\W", "").toLowerCase(Locale.ROOT));
    }

    private static Filled fill(String text, boolean inScript) {
        try {
            if (TextGap.isIn(text)) {
                return new StandIns(Tokens.of(text), inScript).fill();
            }
        } catch (CqlException tooLarge) {
            // The parser will say so.
        }
        return new Filled(text, false, false, false, false, null);
    }

    private Filled fill() {
        boolean inColumns = tokens.isWord(0, "select") || tokens.isWord(0, "delete");
        boolean inOptions = false;
        for (int i = 0; i < tokens.count(); i++) {
            inColumns &= !tokens.isWord(i, "from");
            inOptions |= defines && tokens.isWord(i, "with");
            if (inOptions && word(i + 1).equals("=")) {
                i = option(i);
            } else if (isGap(i)) {
                i = gap(i, inColumns, inOptions);
            }
        }
        replace(tokens.count(), tokens.count(), "");
        return new Filled(out.toString(), true, anyKeyspace, looseName, looseColumns, unknown);
    }

    /** An option with a placeholder anywhere in its value gets Cassandra's default. Returns its last token. */
    private int option(int name) {
        int first = Math.min(name + 2, tokens.count());
        int last = first;
        boolean map = word(first).equals("{");
        boolean open = isGap(first);
        while (map && last < tokens.count() && !word(last).equals("}")) {
            open |= isGap(++last);
        }
        if (open) {
            replace(
                    first,
                    last,
                    switch (word(name)) {
                        case "replication" -> "{'class': 'NetworkTopologyStrategy'}";
                        case "compaction" -> "{'class': 'SizeTieredCompactionStrategy'}";
                        case "gc_grace_seconds" -> "864000";
                        case "durable_writes" -> "true";
                        case "compression", "caching", "options" -> "{}";
                        default -> map ? "{}" : tokens.type(first).isString() ? "''" : "0";
                    });
        }
        return last;
    }

    /** Returns the last token that it replaced. */
    private int gap(int index, boolean inColumns, boolean inOptions) {
        String before = word(index - 1);
        if (word(index + 1).equals(".") && (defines || BEFORE_NAME.contains(before))) {
            anyKeyspace = true;
            replace(index, index + 1, "");
            return index + 1;
        }
        if (defines && (before.equals("with") || (inOptions && before.equals("and")))) {
            replace(
                    index,
                    index,
                    word(1).equals("keyspace") ? "replication = {'class': 'NetworkTopologyStrategy'}" : "comment = ''");
        } else if (defines
                && word(index - 4).equals("vector")
                && word(index + 1).equals(">")) {
            replace(index, index, "1");
        } else if (inScript && (before.equals("use") || (defines && word(1).equals("keyspace")))) {
            anyKeyspace = true;
            replace(index, index, name(index));
        } else if (BEFORE_NAME.contains(before)) {
            // A script's other statements spell the placeholder alike, so they find the table under its stand-in.
            looseName |= defines && (word(1).equals("table") || word(2).equals("view"));
            unknown = inScript ? unknown : "its table is named only at run time";
            replace(index, index, name(index));
        } else if (defines && tokens.type(index).isString()) {
            replace(index, index, "''");
        } else if (defines && index == tokens.count() - 1 && (inOptions || before.equals(")"))) {
            replace(index, index, "");
        } else if (inColumns || (defines && inScript)) {
            looseColumns = defines;
            unknown = inColumns ? "its columns are known only at run time" : unknown;
            replace(index, index, name(index));
        } else {
            boolean whole = tokens.type(index) != TokenType.WORD
                    || TextGap.PATTERN.matcher(source(index)).matches();
            unknown = unknown != null || (whole && !defines) ? unknown : A_CLAUSE;
            replace(index, index, "?");
        }
        return index;
    }

    private String name(int index) {
        return TextGap.PATTERN
                .matcher(source(index))
                .replaceAll(gap -> Matcher.quoteReplacement(gap.group(1).isEmpty() ? "x" : gap.group(1)));
    }

    private boolean isGap(int index) {
        return index < tokens.count() && TextGap.isIn(source(index));
    }

    private String word(int index) {
        return index < 0 || index >= tokens.count() || tokens.type(index).isString() ? "" : tokens.content(index);
    }

    private String source(int index) {
        return new String(tokens.text(), tokens.start(index), tokens.end(index) - tokens.start(index), UTF_8);
    }

    private void replace(int first, int last, String text) {
        int start = Math.max(copied, tokens.start(first));
        out.append(new String(tokens.text(), copied, start - copied, UTF_8)).append(text);
        copied = tokens.end(last);
    }
}
