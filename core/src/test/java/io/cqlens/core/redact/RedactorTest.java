package io.cqlens.core.redact;

import static io.cqlens.core.redact.Traffic.query;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.hash.Hashing;
import io.cqlens.core.event.BatchType;
import io.cqlens.core.event.DefinitionChange;
import io.cqlens.core.event.Event;
import io.cqlens.core.event.Operation;
import io.cqlens.core.event.Outcome;
import io.cqlens.core.schema.Schema;
import io.cqlens.core.schema.SchemaLoader;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedactorTest {
    private final Traffic traffic = new Traffic(Traffic.SHOP);

    @Test
    void textThatIsNotUnderstoodLeavesOnlyAReason() {
        Event event = traffic.send("SELEKT 'zq7'");

        assertThat(event.envelope().outcome()).isEqualTo(Outcome.UNPARSED);
        assertThat(event.envelope().reason()).isEqualTo("unknown-statement");
        assertThat(event.toString()).doesNotContain("zq7");
    }

    @Test
    void aTableTakesTheConnectionsKeyspaceOrTheOnlyOneThatHasIt() {
        assertThat(traffic.shape("SELECT v FROM t WHERE id = ?")).isEqualTo("SELECT v FROM k.t WHERE id = ?");
        traffic.keyspace = "other";
        assertThat(traffic.shape("SELECT v FROM t WHERE id = ?")).isEqualTo("SELECT v FROM other.t WHERE id = ?");

        traffic.send("CREATE TABLE t (id int PRIMARY KEY)");
        traffic.keyspace = null;
        assertThat(traffic.shape("SELECT v FROM t WHERE id = ?")).isEqualTo("SELECT v FROM t WHERE id = ?");
    }

    @Test
    void ddlWithNoKeyspaceDoesNotHideTheTableThatItRepeats() {
        traffic.ecAudit("CREATE TABLE IF NOT EXISTS t (id int PRIMARY KEY)");

        assertThat(traffic.shape("SELECT v FROM t")).isEqualTo("SELECT v FROM k.t");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            CREATE TABLE k.fresh (id int PRIMARY KEY)               | k.fresh
            CREATE TABLE IF NOT EXISTS k.fresh (id int PRIMARY KEY) | k.fresh
            CREATE TABLE IF NOT EXISTS k.t (id int PRIMARY KEY)     |
            ALTER TABLE IF EXISTS k.t ADD extra int                 | k.t
            ALTER TABLE k.unknown SYNTAX OF A LATER VERSION         | k.unknown
            DROP TABLE IF EXISTS k.t                                | k.t
            DROP MATERIALIZED VIEW k.by_v                           | k.by_v
            CREATE INDEX ON k.t (v)                                 | k.t
            CREATE CUSTOM INDEX by_v ON k.t (v) USING 'sai'         | k.t
            CREATE INDEX IF NOT EXISTS ON k.unknown (v)             |
            DROP INDEX k.by_v                                       |
            CREATE TYPE k.address (street text)                     |
            DROP KEYSPACE k                                         |
            TRUNCATE k.t                                            |
            ALTER TABLE system_auth.roles WITH comment = ''         |
            """)
    void namesTheTableWhoseDefinitionChanged(String ddl, @Nullable String table) {
        DefinitionChange change = traffic.send(ddl).change();

        assertThat(change == null ? null : change.table().toString()).isEqualTo(table);
    }

    @Test
    void appliesOnlyDdlThatSucceeded() {
        String read = "SELECT * FROM k.t WHERE id = ?";
        traffic.send(read);
        traffic.send("ALTER TABLE k.t WITH default_time_to_live = 60");
        traffic.send("ALTER TABLE k.t WITH default_time_to_live = 90");
        traffic.outcome = Outcome.REJECTED;
        traffic.send("ALTER TABLE k.t WITH default_time_to_live = 120");

        assertThat(traffic.operation(read).table().defaultTtl()).isEqualTo(90);
    }

    @Test
    void aTableThatIsUsedAfterItsDropKeepsItsDefinitionUntilANewOneIsSeen() {
        traffic.send("DROP TABLE k.t");
        assertThat(traffic.operation("SELECT * FROM k.t").table().partitionKey())
                .containsExactly("id");

        traffic.send("CREATE TABLE IF NOT EXISTS k.t (other text PRIMARY KEY)");
        assertThat(traffic.operation("SELECT * FROM k.t").table().partitionKey())
                .containsExactly("other");
    }

    @Test
    void reusesInstancesAcrossTextsAndSchemaReloads() {
        Operation first = traffic.operation("INSERT INTO k.t (id, v) VALUES (1, 'a')");
        traffic.redactor.useSchema(SchemaLoader.load(Traffic.SHOP).schema());
        Operation second = traffic.bound("insert into k.t (id, v) values (?, ?)", 2, "b");

        assertThat(second.statement()).isSameAs(first.statement());
        assertThat(second.table()).isSameAs(first.table());
        assertThat(second.write().cells()).isSameAs(first.write().cells());

        traffic.redactor.useSchema(Schema.EMPTY);
        assertThat(traffic.bound("insert into k.t (id, v) values (?, ?)", 2, "b")
                        .table())
                .isNull();
    }

    @Test
    void forgetsShapesOnceThereAreTooMany() {
        Operation before = traffic.bound("SELECT v FROM k.t WHERE id = ?", 1);
        for (int i = 0; i < 15_000; i++) {
            traffic.send("SELECT v FROM k.log_" + i + " WHERE id = ?");
        }
        Operation after = traffic.bound("SELECT v FROM k.t WHERE id = ?", 1);

        assertThat(after.statement()).isEqualTo(before.statement()).isNotSameAs(before.statement());
        assertThat(after.keys().row()).isEqualTo(before.keys().row());
    }

    @Test
    void hashesOnlyTheLiteralsThatMarkersCouldReplace() {
        assertThat(literals("SELECT v FROM k.t WHERE id = 1"))
                .isNotZero()
                .isEqualTo(literals("select v from k.t where id=1 -- again"))
                .isNotEqualTo(literals("SELECT v FROM k.t WHERE id = 2"));
        assertThat(literals("SELECT v FROM k.t WHERE id = ?")).isZero();
        assertThat(literals("SELECT v FROM k.t WHERE token(id) > -5 AND token(id) <= 9"))
                .isZero();
        assertThat(literals("ALTER TABLE k.t WITH comment = 'x'")).isZero();

        Request.Cql constant = query("UPDATE k.t SET n = 1 WHERE id = ?");
        assertThat(traffic.send(BatchType.LOGGED, constant, constant).literals())
                .isEqualTo(traffic.send(BatchType.LOGGED, constant, constant, constant)
                        .literals());
    }

    @Test
    void readsTheLimit() {
        String select = "SELECT v FROM k.t LIMIT ?";

        assertThat(traffic.operation("SELECT v FROM k.t").limit()).isEqualTo(Operation.NO_LIMIT);
        assertThat(traffic.operation("SELECT v FROM k.t PER PARTITION LIMIT 1 LIMIT 50")
                        .limit())
                .isEqualTo(50);
        assertThat(traffic.bound(select, 7).limit()).isEqualTo(7);
        assertThat(traffic.bound(select, Traffic.UNSET).limit()).isEqualTo(Operation.NO_LIMIT);
        assertThat(traffic.operation(select).limit()).isEqualTo(Operation.LIMIT_UNKNOWN);
    }

    @Test
    void sipHashAgreesWithGuavas() {
        Random random = new Random(1);
        for (int length = 0; length < 40; length++) {
            byte[] data = new byte[length + 3];
            random.nextBytes(data);
            long k0 = random.nextLong();
            long k1 = random.nextLong();

            assertThat(SipHash.hash(k0, k1, data, 3, data.length))
                    .isEqualTo(
                            Hashing.sipHash24(k0, k1).hashBytes(data, 3, length).asLong());
        }
    }

    @Test
    void anotherSecretGivesOtherPseudonyms() {
        Secret other = Secret.of(new byte[] {1});

        assertThat(other.id()).isNotEqualTo(Traffic.SECRET.id());
        assertThat(other.hash(new byte[4])).isNotEqualTo(Traffic.SECRET.hash(new byte[4]));
    }

    private long literals(String cql) {
        return traffic.send(cql).literals();
    }
}
