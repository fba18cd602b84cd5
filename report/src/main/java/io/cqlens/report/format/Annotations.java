package io.cqlens.report.format;

import com.google.common.base.Joiner;
import io.cqlens.core.document.Position;
import io.cqlens.core.lint.TextSpan;
import io.cqlens.core.schema.TableName;
import io.cqlens.report.model.Finding;
import io.cqlens.report.model.Report;
import java.nio.file.Path;
import java.util.Objects;

/** What the formats that put findings on a pull request have in common. */
final class Annotations {
    private Annotations() {}

    static TextSpan span(Report report, Finding finding) {
        Position place = Objects.requireNonNull(finding.sample(), "a finding in a file has a place");
        int line = (int) place.record();
        return report.listing()
                .span(place, finding.table())
                .orElseGet(() -> new TextSpan(place.file(), line, 1, line, 1));
    }

    /** Relative to the working directory, with forward slashes. */
    static String path(TextSpan span, Path workingDirectory) {
        return Joiner.on('/')
                .join(workingDirectory.relativize(
                        workingDirectory.resolve(span.file()).normalize()));
    }

    static String message(Finding finding) {
        return (finding.table().equals(TableName.NONE) ? "" : finding.table() + ": ") + finding.message();
    }
}
