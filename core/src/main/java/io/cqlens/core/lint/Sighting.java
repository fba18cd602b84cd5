package io.cqlens.core.lint;

import io.cqlens.core.lint.code.CodeStrings;
import java.util.List;

/**
 * Text that may be a statement, before the other files tell whether it is one.
 *
 * @param use what a program does with it; a script executes all its statements
 * @param capitals whether its first word is in capitals
 * @param silenced filled in once all statements of the file are known
 */
record Sighting(
        TextSpan span,
        List<MarkedLine> excerpt,
        StandIns.Filled filled,
        Wording wording,
        boolean down,
        CodeStrings.Use use,
        boolean capitals,
        List<Silence> silenced) {}
