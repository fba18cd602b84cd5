package io.cqlens.core.judge;

import static org.assertj.core.api.Assertions.assertThat;

import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.Severity;
import io.cqlens.core.rules.Sent;
import io.cqlens.core.schema.TableName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A table's real size grades its scans, whenever it was read. */
class TableScaleTest {
    private static final TableName TABLE = new TableName("k", "t");
    private static final String FILTERING = "filtering-without-partition-key";

    private final Workload workload = new Workload("CREATE TABLE k.t (id int PRIMARY KEY, v int);");

    @ParameterizedTest
    @CsvSource({
        "5000, LOW, No node holds more than 1 MiB",
        "5000000, CRITICAL, Scans",
        "5000000000, CRITICAL, over 1 GiB"
    })
    void aSearchOfASmallTableIsLow(long bytes, Severity severity, String words) {
        workload.send("SELECT id FROM k.t WHERE v = ? ALLOW FILTERING", 1)
                .after(5 * Workload.HOUR)
                .measure(TABLE, bytes, -1);

        assertThat(workload.finding(FILTERING).severity()).isEqualTo(severity);
        assertThat(workload.finding(FILTERING).message()).contains(words);
    }

    @Test
    void theNodeThatHoldsMostDecides() {
        workload.send("SELECT id FROM k.t WHERE v = ? ALLOW FILTERING", 1)
                .measure(TABLE, 5_000_000, -1)
                .after(Workload.HOUR)
                .on(1)
                .measure(TABLE, 0, -1);

        assertThat(workload.finding(FILTERING).severity()).isEqualTo(Severity.CRITICAL);
    }

    @Test
    void aScanThatPagesThroughALargeTableIsHigh() {
        workload.send("SELECT v FROM k.t").send(Sent.fql("SELECT v FROM k.t").laterPage());
        assertThat(workload.finding("full-table-scan").severity()).isEqualTo(Severity.MEDIUM);

        assertThat(workload.measure(TABLE, 2L << 30, -1)
                        .finding("full-table-scan")
                        .severity())
                .isEqualTo(Severity.HIGH);
    }

    @Test
    void aServerGradesStoredHoursAgainWhenAReadingComes() {
        workload.send("SELECT id FROM k.t WHERE v = ? ALLOW FILTERING", 1)
                .after(5 * Workload.HOUR)
                .measure(TABLE, 5000, -1);
        var pipeline = new Pipeline(workload.rules());
        pipeline.send(workload.batches().get(0)).drain();
        assertThat(pipeline.findings()).map(FindingWindow::severity).containsExactly(Severity.CRITICAL);

        pipeline.send(workload.batches().get(1)).drain();

        assertThat(pipeline.findings()).map(FindingWindow::severity).containsExactly(Severity.LOW);
    }
}
