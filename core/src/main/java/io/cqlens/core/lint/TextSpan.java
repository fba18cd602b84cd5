package io.cqlens.core.lint;

import io.cqlens.core.document.Position;

/**
 * Where a statement stands in a file. Lines and columns count from 1, and columns count UTF-16 units, as SARIF does.
 *
 * @param endColumn the column after its last character
 */
public record TextSpan(String file, int line, int column, int endLine, int endColumn) {
    /** The place as a finding holds it. */
    public Position position() {
        return new Position("", file, line);
    }
}
