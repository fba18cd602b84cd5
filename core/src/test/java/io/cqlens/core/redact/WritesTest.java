package io.cqlens.core.redact;

import static io.cqlens.core.redact.Traffic.UNSET;
import static io.cqlens.core.redact.Traffic.listOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.cqlens.core.event.Cells;
import io.cqlens.core.event.Write;
import java.util.List;
import org.junit.jupiter.api.Test;

class WritesTest {
    private static final String INSERT = "INSERT INTO k.t (id, v, tags, n) VALUES (?, ?, ?, ?)";

    private final Traffic traffic = new Traffic(Traffic.SHOP);

    @Test
    void tellsNullFromUnsetAndEmpty() {
        assertThat(bound(INSERT, 1, "a", listOf("x"), 2).cells()).isEqualTo(cells("n tags v", "", ""));
        assertThat(bound(INSERT, 1, null, null, 2).cells()).isEqualTo(cells("n", "tags v", ""));
        assertThat(bound(INSERT, 1, UNSET, UNSET, UNSET).cells()).isEqualTo(cells("", "", "v"));
        assertThat(write(INSERT).cells()).isEqualTo(cells("n tags v", "", ""));
    }

    @Test
    void ecAuditsNullIsCertainOnlyWhereAnUnsetValueLooksDifferent() {
        assertThat(ecAudit(INSERT + "[1, null, null, 2]")).isEqualTo(cells("n", "v", "tags"));
        assertThat(ecAudit(INSERT + "[1, '', {'a', 'b'}, 2]")).isEqualTo(cells("n tags", "", "v"));
    }

    @Test
    void aPartlyChangedColumnIsWrittenAndADeletedOneNulled() {
        assertThat(write("UPDATE k.t SET m[1] = null, v = null WHERE id = 1").cells())
                .isEqualTo(cells("m", "v", ""));
        assertThat(write("DELETE v, m[1] FROM k.t WHERE id = 1").cells()).isEqualTo(cells("m", "v", ""));
        assertThat(write("DELETE FROM k.t WHERE id = 1").cells()).isEqualTo(cells("", "", ""));
    }

    @Test
    void jsonNullsWhatItOmitsUnlessItSaysOtherwise() {
        String json = "{\"id\": 1, \"v\": \"a\", \"n\": null}";

        assertThat(bound("INSERT INTO k.t JSON ?", json).cells()).isEqualTo(cells("v", "b m n tags", ""));
        assertThat(bound("INSERT INTO k.t JSON ? DEFAULT UNSET", json).cells()).isEqualTo(cells("v", "n", ""));
        assertThat(bound("INSERT INTO k.t JSON ?", "{\"id\": ").cells().nulled())
                .isEmpty();
    }

    @Test
    void readsTheTtl() {
        String update = "UPDATE k.t USING TTL ? SET v = 'a' WHERE id = 1";

        assertThat(write(INSERT).ttl()).isEqualTo(Write.TTL_DEFAULT);
        assertThat(write(INSERT + " USING TTL 60").ttl()).isEqualTo(60);
        assertThat(bound(update, 86_400).ttl()).isEqualTo(86_400);
        assertThat(bound(update, (Object) null).ttl()).isZero();
        assertThat(bound(update, (Object) UNSET).ttl()).isEqualTo(Write.TTL_DEFAULT);
        assertThat(write(update).ttl()).isEqualTo(Write.TTL_UNKNOWN);
    }

    @Test
    void theStatementsTimestampBeatsTheBatchsWhichBeatsTheClients() {
        String delete = "DELETE FROM k.t USING TIMESTAMP ? WHERE id = 1";
        traffic.timestamp = 1;

        assertThat(write(INSERT).timestamp()).isEqualTo(1);
        assertThat(write("BEGIN BATCH USING TIMESTAMP 2 " + INSERT + " APPLY BATCH")
                        .timestamp())
                .isEqualTo(2);
        assertThat(write(INSERT + " USING TIMESTAMP -3").timestamp()).isEqualTo(-3);
        assertThat(bound(delete, Long.MAX_VALUE).timestamp()).isEqualTo(Long.MAX_VALUE);
        assertThat(bound(delete, (Object) UNSET).timestamp()).isEqualTo(1);
        assertThat(write(delete).timestamp()).isEqualTo(Write.NO_TIMESTAMP);
    }

    @Test
    void aLiteralIsAsLargeAsItsBoundValue() {
        Write bound = bound(INSERT, 1, "it's é", listOf("a", "bc"), 2);

        assertThat(bound.bytes()).isEqualTo(4 + 7 + 15 + 4);
        assertThat(bound.largestValue()).isEqualTo(15);
        assertThat(bound.largestCollection()).isEqualTo(2);
        assertThat(write("INSERT INTO k.t (id, v, tags, n) VALUES (1, 'it''s é', {'a', 'bc'}, 2)"))
                .isEqualTo(bound);
        assertThat(write("UPDATE k.t SET b = 0xABCDEF, m[1] = 'ab' WHERE id IN (1, 2)")
                        .bytes())
                .isEqualTo(3 + 6 + 8);
    }

    private Write write(String cql) {
        return traffic.operation(cql).write();
    }

    private Write bound(String cql, Object... values) {
        return traffic.bound(cql, values).write();
    }

    private Cells ecAudit(String text) {
        return traffic.ecAudit(text).operations().get(0).write().cells();
    }

    private static Cells cells(String written, String nulled, String unsure) {
        return new Cells(words(written), words(nulled), words(unsure));
    }

    private static List<String> words(String text) {
        return text.isEmpty() ? List.of() : List.of(text.split(" "));
    }
}
