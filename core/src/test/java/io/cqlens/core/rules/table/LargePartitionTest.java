package io.cqlens.core.rules.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.Severity;
import io.cqlens.core.judge.Workload;
import io.cqlens.core.rules.Sent;
import io.cqlens.core.schema.TableName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LargePartitionTest {
    private static final String RULE = "large-partition";
    private static final TableName TABLE = new TableName("k", "events");
    private static final long MIB = 1 << 20;

    private final Workload workload =
            new Workload("CREATE TABLE k.events (device text, at int, v int, PRIMARY KEY (device, at));");

    private static String written(String size) {
        return "Writing large partition k/events:north (" + size + ") to sstable /data/k/events-1a2b/nb-9-big-Data.db";
    }

    @ParameterizedTest
    @CsvSource({"12.500MiB, MEDIUM, 12.5 MiB", "131.000MiB, HIGH, 131 MiB", "1.500GiB, CRITICAL, 1.5 GiB"})
    void gradesWhatANodeLogged(String size, Severity severity, String words) {
        FindingWindow finding = workload.warn(written(size)).finding(RULE);

        assertThat(finding.severity()).isEqualTo(severity);
        assertThat(finding.message()).contains("at least " + words);
        assertThat(finding.count()).isEqualTo(1);
    }

    @Test
    void namesTheQueriesThatUsedThatKey() {
        String insert = "INSERT INTO k.events (device, at, v) VALUES (?, ?, ?)";
        workload.repeat(50, i -> Sent.fql(insert, "north", i, i))
                .repeat(50, i -> Sent.fql("SELECT v FROM k.events WHERE device = ?", "south"));

        assertThat(workload.warn(written("131.000MiB")).finding(RULE).query()).isEqualTo(insert);
    }

    @Test
    void aReadingCountsOnlyPastOneHundredMebibytes() {
        assertThat(workload.measure(TABLE, 900 * MIB, 100 * MIB).fired()).isEmpty();

        FindingWindow finding =
                workload.on(1).measure(TABLE, 900 * MIB, 150 * MIB).finding(RULE);

        assertThat(finding.severity()).isEqualTo(Severity.HIGH);
        assertThat(finding.message()).contains("about 150 MiB");
        assertThat(finding.count()).isZero();
        assertThat(finding.firstSeen()).isEqualTo(Workload.START);
    }
}
