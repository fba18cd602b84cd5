package io.cqlens.sinks.delivery;

import static io.cqlens.core.document.Severity.HIGH;
import static io.cqlens.report.fixture.Samples.scan;
import static org.assertj.core.api.Assertions.assertThat;

import io.cqlens.core.document.Document;
import io.cqlens.core.document.Timing;
import io.cqlens.core.schema.TableName;
import io.cqlens.report.fixture.Samples;
import io.cqlens.report.ownership.Recipients;
import io.cqlens.sinks.live.LiveSettings;
import io.cqlens.sinks.weekly.WeeklyReport;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NotificationLayoutsTest {
    private static final String COMMENT = "-- in place of SELECT " + "column, ".repeat(100) + "id FROM shop.orders";
    private static final String FIX = "Read the new table:\n" + COMMENT + "\nSELECT * FROM shop.fresh;";

    @Test
    void aLetterGroupsFindingsAndShowsTheirCqlOnceAndWhole() {
        Notification letter = letter(
                scan("a", HIGH, FIX), scan("b", HIGH, "Add a LIMIT."), scan("c", HIGH, FIX), scan("d", HIGH, FIX));

        assertThat(List.of(
                        NotificationLayouts.text(letter),
                        NotificationLayouts.html(letter),
                        NotificationLayouts.chat(letter)))
                .allSatisfy(text -> assertThat(text)
                        .containsOnlyOnce("full-table-scan on shop.orders")
                        .containsOnlyOnce(COMMENT + "\n")
                        .containsSubsequence(
                                "SELECT a",
                                "SELECT c",
                                "One fix for the 2 findings above",
                                "shop.fresh;",
                                "SELECT b",
                                "Add a LIMIT",
                                "1 more such finding"));
    }

    @Test
    void chatCarriesCqlThatItMustCutOrChangeAndSaysSo() {
        for (String fix : List.of(FIX + ("\n" + COMMENT).repeat(9), FIX + "\n-- ``` @here")) {
            assertThat(NotificationLayouts.chat(letter(scan("a", HIGH, fix))))
                    .contains("SELECT * FROM shop.fresh;", "copy it from the full report")
                    .doesNotContain("@here", "-- ```")
                    .hasSizeLessThan(10_000);
        }
    }

    @Test
    void aChatMessageStaysShortAndStillNamesEveryHeading() {
        Notification letter = letter(IntStream.range(0, 100)
                .mapToObj(n -> Samples.with(
                        scan("c".repeat(900) + n, HIGH, FIX + n), "table", new TableName("shop", "t" + n % 10)))
                .toArray(Document[]::new));

        assertThat(NotificationLayouts.chat(letter))
                .hasSizeLessThan(16_383)
                .contains("shop.fresh", "on shop.t0", "on shop.t9", "Read: ");
    }

    @Test
    void aLetterRanksByTimeAndLabelsALowerBound() {
        Notification letter = letter(
                Samples.with(scan("quick", HIGH, FIX), "time", new Timing(10, 10, 10, 40, 0, ""), "cost", 900),
                Samples.with(scan("slow", HIGH, FIX), "time", new Timing(10, 10, 0, 21_000, 0, "")));

        assertThat(List.of(
                        NotificationLayouts.text(letter),
                        NotificationLayouts.html(letter),
                        NotificationLayouts.chat(letter)))
                .allSatisfy(text -> assertThat(text)
                        .containsSubsequence("SELECT slow", "at least 21 s", "SELECT quick", "40 ms")
                        .doesNotContain("at least 40 ms"));
    }

    private static Notification letter(Document... documents) {
        return new WeeklyReport("team", Samples.report(documents), Recipients.NONE).notification(LiveSettings.DEFAULT);
    }
}
