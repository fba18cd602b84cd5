package io.cqlens.core.cql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptTest {
    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void splitsOnlyAtSemicolonsThatEndAStatement(String newline) {
        String script = """
                \uFEFF-- it's; a comment
                USE k;; USE "a;b";
                /* two;
                lines */ CREATE FUNCTION f() AS $$ int y = x; return y; $$;
                BEGIN BATCH DELETE FROM t WHERE k = ';'; APPLY BATCH;

                USE last""";

        assertThat(pieces(script.replace("\n", newline)))
                .containsExactly(
                        "2 USE k",
                        "2 USE \"a;b\"",
                        "4 CREATE FUNCTION f() AS $$ int y = x; return y; $$",
                        "5 BEGIN BATCH DELETE FROM t WHERE k = ';'; APPLY BATCH",
                        "7 USE last");
    }

    @Test
    void leavesOutWhatCqlshAdds() {
        assertThat(pieces("""
                Warning: Using a password on the command line isn't safe.
                Connected to Test Cluster at 127.0.0.1:9042
                [cqlsh 6.2.0 | Cassandra 5.0.2 | CQL spec 3.4.7 | Native protocol v5]
                Use HELP for help.
                admin@cqlsh:shop> DESCRIBE SCHEMA
                CONSISTENCY QUORUM
                cqlsh> USE
                   ... k;
                cqlsh> exit
                """)).containsExactly("7 USE\n       k");
    }

    @Test
    void findsItsFeetAfterATitleAMissingSemicolonAndAnOpenQuote() {
        assertThat(pieces("""
                The shop's schema
                DROP TABLE a
                CREATE TABLE b (k int PRIMARY KEY) WITH comment = 'open;
                USE k;
                """))
                .containsExactly(
                        "1 The shop's schema",
                        "2 DROP TABLE a",
                        "3 CREATE TABLE b (k int PRIMARY KEY) WITH comment = 'open;",
                        "4 USE k");
    }

    private static List<String> pieces(String script) {
        return Script.split(script).stream()
                .map(piece -> piece.line() + " " + new String(piece.text(), UTF_8))
                .toList();
    }
}
