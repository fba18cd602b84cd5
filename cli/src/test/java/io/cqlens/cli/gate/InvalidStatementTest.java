package io.cqlens.cli.gate;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InvalidStatementTest {
    private static final String RULE = "invalid-statement";
    private static final String KEYSPACE =
            "CREATE KEYSPACE shop WITH replication = {'class': 'NetworkTopologyStrategy', 'dc1': 3};\n";
    private static final String USERS = "CREATE TABLE shop.users (id int PRIMARY KEY, name text, mail text);\n";

    @TempDir
    Path folder;

    private Lints lint() {
        return new Lints(folder);
    }

    @Test
    void namesTheCauseOfEachRefusalInTheCorpusAndPassesTheRest() throws IOException {
        List<Lints.Example> corpus = Lints.corpus();
        String script = corpus.stream().map(example -> example.cql() + ";\n").collect(Collectors.joining());
        Map<Integer, String> said = new HashMap<>();
        for (JsonNode finding : lint().file("V1.cql", KEYSPACE.strip() + " USE shop;\n" + script)
                .findings(RULE)) {
            said.put(
                    finding.get("line").asInt() - 2,
                    finding.get("message").asText() + " " + finding.get("fix").asText());
        }

        SoftAssertions.assertSoftly(softly -> {
            for (int i = 0; i < corpus.size(); i++) {
                var actual = softly.assertThat(said.getOrDefault(i, ""))
                        .as(corpus.get(i).cql());
                if (corpus.get(i).refused()) {
                    actual.contains(corpus.get(i).expected());
                } else {
                    actual.isEmpty();
                }
            }
        });
    }

    @Test
    void judgesAMigrationWhereItStandsAndAQueryAtTheEnd() throws IOException {
        Lints lint = lint().file(
                        "queries.cql",
                        "SELECT mail FROM shop.users WHERE id = ?;\nSELECT age FROM shop.users WHERE id = ?;")
                .file("db/V1__init.cql", KEYSPACE + USERS)
                .file(
                        "db/V2__seed.cql",
                        "INSERT INTO shop.users (id, mail) VALUES (1, 'a');\nINSERT INTO shop.users (id, age) VALUES (1, 2);")
                .file("db/V3__age.cql", "ALTER TABLE shop.users ADD age int;\nALTER TABLE shop.users DROP mail;");

        assertThat(lint.places(RULE)).containsExactly("V2__seed.cql:2", "queries.cql:1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                // Nothing shows that the files hold all of the keyspace.
                USERS
                        + "SELECT * FROM shop.orders; ALTER TABLE shop.orders ADD n int; DROP INDEX shop.by_state; DROP TYPE shop.money;",
                USERS + "CREATE TABLE shop.carts (id int PRIMARY KEY, total frozen<money>);",
                KEYSPACE + USERS + "SELECT * FROM billing.invoices WHERE state = ?;",
                KEYSPACE + "SELECT * FROM shop.made_by_a_mapper WHERE id = ?;",
                "CREATE KEYSPACE IF NOT EXISTS shop WITH replication = {'class': 'NetworkTopologyStrategy', 'dc1': 3};"
                        + USERS + "ALTER TABLE shop.orders ADD n int; SELECT * FROM shop.carts WHERE id = ?;",
                "CREATE TABLE users (id int PRIMARY KEY); ALTER TABLE shop.users ADD age int; SELECT age FROM users WHERE id = ?;",
                // These depend on the version or the settings.
                USERS
                        + "CREATE INDEX ON shop.users (name); CREATE INDEX ON shop.users (mail); SELECT id FROM shop.users WHERE name = ? AND mail = ?;",
                USERS
                        + "CREATE CUSTOM INDEX rows ON shop.users () USING 'com.example.RowIndex'; SELECT id FROM shop.users WHERE name = ?;",
                USERS + "SELECT id FROM shop.users WHERE solr_query = ?;",
                "CREATE TABLE shop.old (a int, b int, c int, v int, PRIMARY KEY (a, b, c)) WITH COMPACT STORAGE; INSERT INTO shop.old (a, b, v) VALUES (?, ?, ?);"
            })
    void staysSilentWhereTheSchemaOrTheServerIsNotKnown(String script) throws IOException {
        assertThat(lint().file("V1.cql", script).findings(RULE)).isEmpty();
    }

    @Test
    void reportsAFaultyTableOnceAndNotEachOfItsQueries() throws IOException {
        String script = KEYSPACE + USERS
                + "CREATE TABLE shop.carts (id int PRIMARY KEY total int);\nSELECT * FROM shop.carts WHERE id = ?;\n"
                + "CREATE TABLE shop.items (id int);\nSELECT * FROM shop.items WHERE id = ?;";

        assertThat(lint().file("V1.cql", script).places(RULE)).containsExactly("V1.cql:3", "V1.cql:5");
    }

    @Test
    void takesFilesWithoutVersionsInAnyOrderAndAsAlternatives() throws IOException {
        Lints lint = lint().file("keyspace.cql", KEYSPACE + "CREATE TABLE shop.carts (id int PRIMARY KEY);")
                .file("indexes.cql", "CREATE INDEX ON shop.users (name);")
                .file("schema.cql", USERS)
                .file(
                        "versions/V1.cql",
                        "CREATE TABLE shop.users (id int PRIMARY KEY, name text);\nALTER TABLE shop.users ADD mail text;")
                .file("teardown.cql", "DROP TABLE shop.carts;\nDROP TABLE IF EXISTS mapped.items;")
                .file(
                        "queries.cql",
                        "SELECT id FROM shop.users WHERE name = ?;\nSELECT id FROM shop.carts WHERE id = ?;\nSELECT id FROM mapped.items WHERE id = ?;");

        assertThat(lint.findings(RULE)).isEmpty();
    }

    @Test
    void takesMigrationsThatTheGivenSchemaHasHadForItsHistory() throws IOException {
        Lints lint = lint().option(
                        "--schema", "live.cql", KEYSPACE + USERS + "CREATE INDEX by_name ON shop.users (name);")
                .file("V1.cql", KEYSPACE + "CREATE TABLE shop.users (id int PRIMARY KEY, name text);")
                .file("V2.cql", "ALTER TABLE shop.users ADD mail text;\nCREATE INDEX by_name ON shop.users (name);")
                .file(
                        "queries.cql",
                        "SELECT mail FROM shop.users WHERE name = ?;\nSELECT age FROM shop.users WHERE id = ?;");

        assertThat(lint.places(RULE)).containsExactly("queries.cql:2");
    }

    @Test
    void judgesANewMigrationAgainstTheGivenSchema() throws IOException {
        Lints lint = lint().option("--schema", "live.cql", KEYSPACE + USERS)
                .file(
                        "V7.cql",
                        "ALTER TABLE shop.users ADD mail text;\nCREATE TABLE shop.users (name text PRIMARY KEY);\nDROP TABLE shop.carts;");

        assertThat(lint.places(RULE)).containsExactly("V7.cql:1", "V7.cql:2", "V7.cql:3");
    }

    @Test
    void inAProgramReportsOnlyWhatIsSurelyMeantForThisSchema() throws IOException {
        String program = """
        class Users {
            String a = "SELECT nmae FROM users WHERE id = ?";
            String b = "SELECT id FROM shop.users WEHRE id = ?";
            String c = "SELECT * FROM shop.usres WHERE id = ?";
            String d = "Select one of the users from the list";
            String e = "SELECT login, password_hash FROM users WHERE login = ?";
            String f = "SELECT * FROM invoices WHERE state = ?";
            String g = "SELECT u.id FROM users u JOIN roles r ON r.id = u.id WHERE u.id = ?";
            String h = "UPDATE users SET name = ? WHERE ";
            String i = "CREATE INDEX IF NOT EXISTS ON shop.carts (owner)";
            String j = "SELECT id FROM shop.carts WHERE owner = ?";
        }
        """;
        Lints lint = lint().file(
                        "V1.cql", KEYSPACE + USERS + "CREATE TABLE shop.carts (id int PRIMARY KEY, owner int);")
                .file("Users.java", program);

        assertThat(lint.places(RULE)).containsExactly("Users.java:2", "Users.java:3", "Users.java:4");
        assertThat(lint.json().get("not_checked").findValuesAsText("line")).containsExactly("6", "7", "8", "9", "10");
    }

    @Test
    void failsTheGateOnlyWhenAskedAndShowsNoValue() throws IOException {
        Lints lint = lint().file(
                        "q.cql",
                        USERS
                                + "SELECT id FORM shop.users WHERE name = 'zq7';\nSELECT id FROM shop.users WHERE id = 'zq7';");

        assertThat(lint.run().status()).isZero();
        assertThat(lint.run("--fail-on", "high").status()).isOne();
        assertThat(lint.findings(RULE))
                .hasSize(2)
                .allSatisfy(finding -> assertThat(finding.toString()).doesNotContain("zq7"));
    }

    @Test
    void aBaselineCoversAnUnreadStatementThatMovedAndNoOther() throws IOException {
        // A file that is mostly unread fails the gate whatever the baseline holds.
        String read = USERS + "SELECT name FROM shop.users WHERE id = ?;\n".repeat(200);
        String baseline = lint().file("q.cql", read + "SELECT id FORM shop.users;")
                .run("--format", "json")
                .out();
        Lints moved = lint().file("q.cql", read + "\n\nSELECT id\n  FORM shop.users;")
                .option("--baseline", "old.json", baseline);
        assertThat(moved.run("--fail-on", "high").status()).isZero();

        assertThat(moved.file("q.cql", read + "SELECT name FORM shop.users;")
                        .run("--fail-on", "high")
                        .status())
                .isOne();
    }

    @Test
    void followsTheConfiguredSeverityAndCanBeTurnedOff() throws IOException {
        String script = USERS + "SELECT age FROM shop.users WHERE id = ?;";
        assertThat(lint().file("q.cql", script)
                        .option("--config", "low.yaml", "rules:\n  - {rule: invalid-statement, severity: low}\n")
                        .findings(RULE))
                .singleElement()
                .satisfies(
                        finding -> assertThat(finding.get("severity").asText()).isEqualTo("low"));
        assertThat(lint().file("q.cql", script)
                        .option("--config", "off.yaml", "rules:\n  - {rule: invalid-statement, enabled: false}\n")
                        .findings(RULE))
                .isEmpty();
    }
}
