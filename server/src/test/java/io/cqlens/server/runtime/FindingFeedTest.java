package io.cqlens.server.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import io.cqlens.core.document.Callers;
import io.cqlens.core.document.Confidence;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.Ids;
import io.cqlens.core.document.Severity;
import io.cqlens.core.document.Timing;
import io.cqlens.core.document.Window;
import io.cqlens.core.rules.RuleBook;
import io.cqlens.core.rules.all.Rules;
import io.cqlens.core.schema.TableName;
import io.cqlens.report.model.ReportBuilder;
import io.cqlens.report.ownership.Ownership;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class FindingFeedTest {
    private static final long START = Instant.parse("2026-12-30T10:00:00Z").toEpochMilli();

    private final StringWriter out = new StringWriter();
    private final FindingFeed feed = new FindingFeed(
            "prod", () -> new ReportBuilder(Ownership.NONE, new RuleBook(Rules.ALL, List.of())), new PrintWriter(out));

    @Test
    void aFindingIsWithdrawnWithTheLastOfItsHours() {
        var orders = new TableName("shop", "orders");

        assertShownOnceAndWithdrawnWithTheLast(
                finding("consistency-all", orders, START), finding("consistency-all", orders, START + Window.MILLIS));
    }

    @Test
    void aFaultOfTheRacksIsWithdrawnWithTheLastOfItsKeyspaces() {
        assertShownOnceAndWithdrawnWithTheLast(
                finding("rack-physical-mismatch", new TableName("shop", ""), START),
                finding("rack-physical-mismatch", new TableName("school", ""), START));
    }

    private void assertShownOnceAndWithdrawnWithTheLast(FindingWindow first, FindingWindow last) {
        List.of(first, last, first.retract()).forEach(feed);
        assertThat(out.toString()).hasLineCount(1);
        String line = out.toString().strip();

        feed.accept(last.retract());
        feed.accept(first);

        assertThat(out.toString().lines()).containsExactly(line, "withdrawn, now that more is read: " + line, line);
    }

    private static FindingWindow finding(String rule, TableName table, long hour) {
        return new FindingWindow(
                new Window("prod", hour, 0),
                Ids.finding("prod", rule, table, ""),
                rule,
                Severity.HIGH,
                Confidence.CONFIRMED,
                table,
                "",
                List.of(),
                null,
                0,
                0,
                0,
                hour,
                hour,
                null,
                "It hurts",
                "Mend it",
                List.of(),
                Callers.NONE,
                false,
                false,
                "",
                Timing.NONE);
    }
}
