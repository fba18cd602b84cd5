package io.cqlens.server.runtime;

import io.cqlens.core.document.Document;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.Severity;
import io.cqlens.report.format.TextReport;
import io.cqlens.report.model.Finding;
import io.cqlens.report.model.ReportBuilder;
import io.cqlens.report.ownership.Faults;
import java.io.PrintWriter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Prints a line when a finding of one cluster appears, grows more severe, or is withdrawn. */
final class FindingFeed implements Consumer<Document> {
    /** @param documents the ids of those that show the finding: one for each hour, and for each part of a fault */
    private record Shown(Severity severity, String line, Set<String> documents) {}

    private final String cluster;
    private final Supplier<ReportBuilder> builder;
    private final PrintWriter out;
    private final Map<String, Shown> shown = new HashMap<>();

    FindingFeed(String cluster, Supplier<ReportBuilder> builder, PrintWriter out) {
        this.cluster = cluster;
        this.builder = builder;
        this.out = out;
    }

    @Override
    public synchronized void accept(Document document) {
        if (document instanceof FindingWindow hour && hour.window().cluster().equals(cluster)) {
            if (hour.retracted()) {
                withdraw(hour);
            } else {
                // A muted finding is not open.
                builder.get().build(List.of(hour)).open().forEach(finding -> show(finding, hour));
            }
            out.flush();
        }
    }

    private void show(Finding finding, FindingWindow hour) {
        Shown entry = shown.get(finding.id());
        if (entry == null || !entry.severity().atLeast(finding.severity())) {
            entry = new Shown(
                    finding.severity(), TextReport.line(finding), entry == null ? new HashSet<>() : entry.documents());
            shown.put(finding.id(), entry);
            out.println(entry.line());
        }
        entry.documents().add(hour.id());
    }

    private void withdraw(FindingWindow hour) {
        Shown entry = shown.get(Faults.id(hour));
        if (entry != null
                && entry.documents().remove(hour.id())
                && entry.documents().isEmpty()) {
            shown.remove(Faults.id(hour));
            out.println("withdrawn, now that more is read: " + entry.line());
        }
    }
}
