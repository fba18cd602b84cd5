package io.cqlens.core.rules;

import io.cqlens.core.document.Severity;

/**
 * What a statement rule found in a group of requests. The violations of one shape make one finding, which shows the
 * wording of the one with the worst severity and then the largest magnitude.
 *
 * @param magnitude how far it went, such as the number of partitions; 0 for a rule without degrees
 */
public record Violation(Severity severity, long magnitude, String message, String fix) {
    public Violation at(Severity other) {
        return new Violation(other, magnitude, message, fix);
    }

    public Violation withFix(String other) {
        return new Violation(severity, magnitude, message, other);
    }

    /** With one more sentence in its message. */
    public Violation adding(String sentence) {
        return new Violation(severity, magnitude, message + ". " + sentence, fix);
    }
}
