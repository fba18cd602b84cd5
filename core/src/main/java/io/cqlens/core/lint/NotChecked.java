package io.cqlens.core.lint;

/**
 * Text that looks like CQL and was not judged, such as a statement that the program completes at run time.
 *
 * @param reason a lower-case phrase that quotes nothing of the text
 */
public record NotChecked(TextSpan span, String reason) {}
