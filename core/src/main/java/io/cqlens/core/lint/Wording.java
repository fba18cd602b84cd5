package io.cqlens.core.lint;

import io.cqlens.core.cql.CqlException;
import io.cqlens.core.cql.QualifiedName;
import io.cqlens.core.cql.TokenCursor;
import io.cqlens.core.cql.TokenType;
import io.cqlens.core.cql.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What the words of a text tell about it, whether or not it parses.
 *
 * @param words its tokens in lower case, with a blank around each and a quote in place of each literal
 * @param tables those that it seems to name
 */
record Wording(String words, List<QualifiedName> tables) {
    private static final Set<String> BEFORE_TABLE =
            Set.of("from", "into", "update", "table", "columnfamily", "view", "truncate", "on");
    private static final Pattern CQL_ONLY = Pattern.compile(" (allow filtering|using (ttl|timestamp|timeout)"
            + "|per partition limit|apply batch|keyspace|clustering order|bypass cache|(token|writetime|ttl) \\("
            + "|(frozen|map|list|set|tuple) <|timeuuid|varint|primary key \\( \\(|\\) if not exists|custom index"
            + "|default_time_to_live|gc_grace_seconds|compaction =|contains key) ");
    private static final Pattern OTHER_DATABASE = Pattern.compile(" (join \\w++ |union |having |returning |offset "
            + "|\\( select |or (?!replace)|\\$ ' |: : |` |@ |on (conflict|duplicate) |for update |is ' |(big)?serial [,)pn]"
            + "|(var)?char2? \\( |(numeric|decimal) \\( |references \\w|foreign key |auto_?increment |add (column|constraint) "
            + "|drop (column|constraint) |engine = |\\w++ (integer|timestamptz|jsonb|bytea|datetime|clob) |cascade "
            + "|(?<!is )not ' |default ' |create (sequence|extension|unique|view|database|procedure) |pragma "
            + "|(?<=^ )(match|merge|create) \\( |(?<=^ )(begin|commit) $)");
    private static final Pattern OPENING =
            Pattern.compile(" (select .*? from |insert into \\S|update \\S++( \\. \\S++)? (set|using) "
                    + "|delete (.*? )?from |begin (\\w++ )?batch |truncate \\S++ (\\S++ ){0,3}$"
                    + "|(create|alter|drop) (table|keyspace|type|(custom )?index|materialized view) \\S)");
    private static final Pattern PUNCTUATION = Pattern.compile(" [*=?(<>] ");
    private static final Pattern BOUND_TO_THE_END =
            Pattern.compile("(= \\?|= : \\w++|\\? \\)|allow filtering|limit ['?]) $");

    static Wording of(String text) {
        StringBuilder words = new StringBuilder(" ");
        List<QualifiedName> tables = new ArrayList<>();
        try {
            Tokens tokens = Tokens.of(text);
            for (int i = 0; i < tokens.count(); i++) {
                TokenType type = tokens.type(i);
                String word = type == TokenType.WORD || type == TokenType.SYMBOL
                        ? tokens.content(i)
                        : type == TokenType.QUOTED_NAME ? "name" : "'";
                words.append(word).append(' ');
                if (BEFORE_TABLE.contains(word)) {
                    addTable(new TokenCursor(tokens, i + 1, tokens.count()), tables);
                }
            }
        } catch (CqlException tooLarge) {
            return new Wording(" ", List.of());
        }
        return new Wording(words.toString(), tables);
    }

    private static void addTable(TokenCursor cursor, List<QualifiedName> tables) {
        cursor.accept("if", "not", "exists");
        cursor.accept("if", "exists");
        if (cursor.atQualifiedName()) {
            tables.add(cursor.qualifiedName());
        }
    }

    /** Whether it has a clause or a type that no other database has. */
    boolean isSurelyCql() {
        return CQL_ONLY.matcher(words).find();
    }

    boolean hasForeignSyntax() {
        return OTHER_DATABASE.matcher(words).find();
    }

    /** Whether it opens with the keywords of a statement, as a sentence can too. */
    boolean opensAsStatement() {
        return OPENING.matcher(words).lookingAt();
    }

    /** Whether it has signs that a sentence lacks. */
    boolean isPunctuated() {
        return PUNCTUATION.matcher(words).find();
    }

    /** Whether it ends as a statement does, and not as a message that quotes one. */
    boolean endsAsStatement() {
        return BOUND_TO_THE_END.matcher(words).find();
    }

    boolean has(String phrase) {
        return words.contains(" " + phrase + " ");
    }

    boolean opensWith(String phrase) {
        return words.startsWith(" " + phrase + " ");
    }

    boolean isDefinition() {
        return opensWith("create") || opensWith("alter") || opensWith("drop");
    }
}
