package io.cqlens.core.rules;

import io.cqlens.core.document.Severity;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * A rule's name, defaults and constructor.
 *
 * @param severity its usual severity
 * @param needs what it is reported as not evaluated without
 */
public record RuleDefinition(
        String id, Severity severity, Set<Need> needs, Function<Thresholds, Rule> constructor, Set<RuleTrait> traits) {

    public RuleDefinition(
            String id,
            Severity severity,
            Set<Need> needs,
            Function<Thresholds, Rule> constructor,
            RuleTrait... traits) {
        this(id, severity, needs, constructor, Set.of(traits));
    }

    /** The rule, with the user's values for some of its thresholds. */
    public Rule create(Map<String, Double> changed) {
        return constructor.apply(new Thresholds(changed));
    }

    /** The defaults by name. */
    public Map<String, Double> thresholds() {
        var asked = new Thresholds(Map.of());
        var unused = constructor.apply(asked);
        return asked.defaults();
    }

    public boolean has(RuleTrait trait) {
        return traits.contains(trait);
    }

    /** Whether it judges something that only FQL logs. */
    public boolean needsFql() {
        return needs.contains(Need.CONSISTENCY) || needs.contains(Need.PAGING);
    }
}
