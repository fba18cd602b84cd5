package io.cqlens.core.lint;

import static org.assertj.core.api.Assertions.assertThat;

import io.cqlens.core.schema.Schema;
import io.cqlens.core.schema.TableName;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MigrationsTest {
    private static final String CREATE = "CREATE TABLE t (id int PRIMARY KEY, v text)";
    private static final TableName T = new TableName("shop", "t");

    private static Scripts read(String... namesAndTexts) {
        return Project.read(Schema.EMPTY, "shop", namesAndTexts);
    }

    private static List<String> outcome(String... namesAndTexts) {
        return Project.outcome(read(namesAndTexts));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-- up:\n%s\n-- down:\nDROP TABLE t",
                "-- +goose Up\r\n%s;\r\n-- +goose Down\r\nDROP TABLE t;",
                "-- migrate:up\n%s;\n-- migrate:down transaction:false\nDROP TABLE t;",
                "-- +migrate Up\n%s;\n-- +migrate Down\nDROP TABLE t;",
                "-- // tags\n%s;\n-- //@UNDO\nDROP TABLE t;",
                "--liquibase formatted sql\n%s\n--changeset a:2\n--rollback DROP TABLE\n--rollback t;\n--changeset a:3\n--rollback not required"
            })
    void aDownSectionLeavesTheSchemaAlone(String layout) {
        Scripts scripts = read("1.sql", layout.formatted(CREATE));
        assertThat(Project.outcome(scripts)).containsExactly("2 " + CREATE, "4 down DROP TABLE t");
        assertThat(scripts.schema().table(T)).isNotNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"db/U1__t.cql", "db/0001_t.down.cql", "db/0001_t.down.sql", "db/down.sql"})
    void soDoesADownFile(String name) {
        assertThat(read("db/1.cql", CREATE, name, "DROP TABLE t").schema().table(T))
                .isNotNull();
    }

    @Test
    void runsFlywayAndPillarFilesInTheirToolsOrder() {
        assertThat(read("R__a.cql", "USE d", "a/V1_10__a.cql", "USE c", "b/V1.2__a.cql", "USE b", "V1__a.cql", "USE a")
                        .statements())
                .extracting(FoundStatement::keyspace)
                .containsExactly("a", "b", "c", "d");
        assertThat(outcome(
                        "a.cql",
                        "-- authoredAt: 20\n-- up:\n-- stage: 1\nALTER TABLE t ADD a int\n-- stage: 2\nALTER TABLE t ADD b int",
                        "b.cql",
                        "-- authoredAt: 3\n-- up:\n" + CREATE))
                .containsExactly("3 " + CREATE, "4 ALTER TABLE t ADD a int", "6 ALTER TABLE t ADD b int");
    }

    @Test
    void givesPlaceholdersStandInsThatNoRuleMinds() {
        assertThat(outcome("V1.cql", """
                CREATE KEYSPACE {{ .Space }} WITH replication = {'class': 'SimpleStrategy', 'replication_factor': ${n}};
                USE ${space};
                {{ if .Orders }}
                CREATE TABLE app_${env}.t (id int PRIMARY KEY, v vector<float, ${n}>) WITH gc_grace_seconds = {{grace}}
                  AND compaction = {'class': 'TimeWindowCompactionStrategy', 'compaction_window_size': '${n}'};
                {{ end }}
                INSERT INTO $SPACE.t (id) VALUES (${id}) USING TTL ${ttl};
                UPDATE t SET v = {{1, 2}, {3}} WHERE id = 1;
                SELECT * FROM t ${where};
                """))
                .containsExactly(
                        "1 CREATE KEYSPACE space WITH replication = {'class': 'NetworkTopologyStrategy'}",
                        "4 CREATE TABLE t (id int PRIMARY KEY, v vector<float, 1>) WITH gc_grace_seconds = 864000"
                                + " AND compaction = {'class': 'SizeTieredCompactionStrategy'}",
                        "7 INSERT INTO t (id) VALUES (?) USING TTL ?",
                        "8 UPDATE t SET v = {{1, 2}, {3}} WHERE id = 1",
                        "9 not checked: a clause or a name in it is known only at run time");
    }

    @Test
    void doesNotJudgeAQueryOnATableThatAPlaceholderMayName() {
        assertThat(outcome(
                        "V1.cql",
                        "CREATE TABLE t_${env} (id int PRIMARY KEY);\nSELECT * FROM t_${env};\nSELECT * FROM t_prod;"))
                .containsExactly(
                        "1 CREATE TABLE t_env (id int PRIMARY KEY)",
                        "2 SELECT * FROM t_env",
                        "3 not checked: its table may be one whose definition was not read in full");
    }

    @Test
    void readsTheSqlBlocksOfAChangelogAndListsItsOtherChanges() {
        List<String> expected = List.of(
                "3 " + CREATE,
                "4 SELECT * FROM t WHERE id <= 'a'",
                "6 down DROP TABLE t",
                "7 not checked: Liquibase generates this change's statement; only sql blocks are read");
        assertThat(outcome("log.xml", """
                <databaseChangeLog><!-- <sql>DROP TABLE old</sql> -->
                  <changeSet id="1"><sql splitStatements="true"><![CDATA[
                    %s;]]></sql>
                    <sql>SELECT * FROM t WHERE id &lt;= 'a'</sql>
                    <rollback>
                      <sql>DROP TABLE t</sql></rollback></changeSet>
                  <changeSet id="2"><createTable tableName="u"/></changeSet>
                </databaseChangeLog>""".formatted(CREATE))).isEqualTo(expected);
        assertThat(outcome("log.yaml", """
                databaseChangeLog:
                  - sql: |
                      %s;
                  - sql: 'SELECT * FROM t WHERE id <= ''a'''
                  - rollback:
                      - sql: DROP TABLE t
                  - createTable:
                      tableName: u
                """.formatted(CREATE)))
                .map(line -> line.replace("a '", "a'"))
                .isEqualTo(expected);
        assertThat(outcome("pom.xml", "<project><sql>SELECT 1</sql></project>")).isEmpty();
    }

    @Test
    void leavesAnotherDatabasesFilesUnchecked() {
        assertThat(outcome(
                        "billing/V1__a.sql", "CREATE TABLE t (id serial PRIMARY KEY, name varchar(20) NOT NULL);",
                        "billing/V2__a.sql", "DROP TABLE t;",
                        "graph/people.cql", "MATCH (n) RETURN n;",
                        "reports/sales.sql", "SELECT day, sum(total) FROM sales GROUP BY 1;\nVACUUM;",
                        "db/V0__a.sql", CREATE))
                .hasSize(6)
                .startsWith("1 " + CREATE)
                .filteredOn(line -> line.contains("another database"))
                .hasSize(5);
    }

    @Test
    void aTypoInASqlFileAmongCassandrasIsInvalid() {
        assertThat(outcome(
                        "db/V1__a.sql",
                        CREATE + " WITH gc_grace_seconds = 864000",
                        "db/V2__a.sql",
                        "CREATE TABEL u (id int PRIMARY KEY)"))
                .last()
                .isEqualTo("1 invalid CREATE TABEL u (id int PRIMARY KEY)");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM t WHERE v = 'a' ALLOW FILTERING BYPASS CACHE USING TIMEOUT 50ms",
                "UPDATE t USING TIMEOUT ? AND TTL 5 SET v = 'a' WHERE id = 1",
                "DELETE FROM t WHERE id = 1 IF EXISTS BYPASS LARGE_DATA_GUARDRAILS",
                "TRUNCATE TABLE t USING TIMEOUT 5m",
                "CREATE INDEX ON t ((id), v)",
                "ALTER TABLE t WITH cdc = {'enabled': true} AND per_partition_rate_limit = {'max_reads_per_second': 100}"
                        + " AND tombstone_gc = {'mode': 'repair'} AND paxos_grace_seconds = 100",
                "CREATE KEYSPACE k WITH replication = {'class': 'NetworkTopologyStrategy'} AND tablets = {'enabled': false}",
                "PRUNE MATERIALIZED VIEW by_v WHERE v = 'a'",
                "CREATE SERVICE LEVEL batch_jobs WITH timeout = 500ms",
                "ATTACH SERVICE_LEVEL batch_jobs TO spark"
            })
    void readsScyllaDbsExtensions(String statement) {
        assertThat(outcome("a.cql", CREATE + ";\n" + statement)).containsExactly("1 " + CREATE, "2 " + statement);
    }

    @Test
    void countsColumnsInCharactersAfterAnyText() {
        assertThat(read("a.cql", "\uFEFF-- é\r\n/* 😀 */ USE a;\rUSE\n  b ;").statements())
                .extracting(FoundStatement::span)
                .containsExactly(new TextSpan("a.cql", 2, 10, 2, 15), new TextSpan("a.cql", 3, 1, 4, 4));
    }
}
