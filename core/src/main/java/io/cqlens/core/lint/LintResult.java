package io.cqlens.core.lint;

import io.cqlens.core.document.Document;
import io.cqlens.core.document.NotEvaluated;
import io.cqlens.core.production.ProductionUse;
import java.util.List;
import java.util.Map;

/**
 * What the linter found.
 *
 * @param documents the findings, the shapes and what was read from each file, as a report takes them
 * @param notEvaluated the rules that files cannot settle
 * @param production how often production runs what each finding is about, by the finding's id; empty without traffic
 */
public record LintResult(
        List<Document> documents, List<NotEvaluated> notEvaluated, Map<String, ProductionUse> production) {}
