package io.cqlens.core.rules.gate;

import io.cqlens.core.document.Severity;
import io.cqlens.core.rules.Rule;
import io.cqlens.core.rules.RuleDefinition;
import java.util.List;
import java.util.Set;

/** The definitions of the rules that {@code lint} judges itself. They need nothing from a log, so no analysis lists them. */
public final class GateRules {
    /** It has no thresholds and no method, since it judges a whole run of migrations and not one statement's facts. */
    public record GateRule() implements Rule {}

    public static final RuleDefinition INVALID_STATEMENT =
            new RuleDefinition("invalid-statement", Severity.HIGH, Set.of(), thresholds -> new GateRule());
    public static final RuleDefinition DROPS_WHAT_IS_IN_USE =
            new RuleDefinition("drops-what-is-in-use", Severity.CRITICAL, Set.of(), thresholds -> new GateRule());

    public static final List<RuleDefinition> ALL = List.of(INVALID_STATEMENT, DROPS_WHAT_IS_IN_USE);

    private GateRules() {}
}
