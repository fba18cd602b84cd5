package io.cqlens.core.lint;

import io.cqlens.core.document.Document;
import io.cqlens.core.document.NotEvaluated;
import java.util.List;

/**
 * What the linter found.
 *
 * @param documents the findings, the shapes and what was read from each file, as a report takes them
 * @param notEvaluated the rules that files cannot settle
 * @param listing what a report shows of the files, and of the traffic
 */
public record LintResult(List<Document> documents, List<NotEvaluated> notEvaluated, LintListing listing) {}
