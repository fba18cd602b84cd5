package io.cqlens.sinks.alert;

import io.cqlens.core.document.FindingWindow;
import io.cqlens.report.model.Finding;
import io.cqlens.report.model.Report;
import java.util.List;

/**
 * A finding's latest hour, as a report of that hour alone shows it.
 *
 * @param hours one, unless it is a {@linkplain Faults fault} of several keyspaces or queries
 */
record SeenFinding(List<FindingWindow> hours, Finding finding, Report.Heading heading) {
    FindingWindow hour() {
        return hours.get(0);
    }
}
