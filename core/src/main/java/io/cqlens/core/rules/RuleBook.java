package io.cqlens.core.rules;

import io.cqlens.core.document.Severity;
import io.cqlens.core.schema.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The rules in force, with the user's changes for each cluster, keyspace and table. */
public final class RuleBook {
    private record Matcher(RuleOverride override, Glob cluster, Glob table) {}

    private final List<RuleDefinition> definitions;
    private final List<RuleOverride> overrides;
    private final List<Matcher> matchers = new ArrayList<>();

    public RuleBook(List<RuleDefinition> definitions, List<RuleOverride> overrides) {
        this.definitions = List.copyOf(definitions);
        this.overrides = List.copyOf(overrides);
        for (RuleOverride override : overrides) {
            matchers.add(new Matcher(override, new Glob(override.cluster()), new Glob(override.table())));
        }
    }

    public List<RuleDefinition> definitions() {
        return definitions;
    }

    public List<RuleOverride> overrides() {
        return overrides;
    }

    /** The enabled rules of one kind for a table. For a keyspace, pass a name whose table is empty. */
    public <R extends Rule> List<ActiveRule<R>> rules(Class<R> kind, String cluster, TableName table) {
        List<ActiveRule<R>> rules = new ArrayList<>();
        for (RuleDefinition definition : definitions) {
            boolean enabled = true;
            Severity severity = null;
            Map<String, Double> thresholds = new HashMap<>();
            for (Matcher matcher : matchers) {
                RuleOverride override = matcher.override();
                if (override.rule().equals(definition.id())
                        && matcher.cluster().matches(cluster)
                        && matcher.table().matches(table)) {
                    enabled = Objects.requireNonNullElse(override.enabled(), enabled);
                    severity = override.severity() == null ? severity : override.severity();
                    thresholds.putAll(override.thresholds());
                }
            }
            Rule rule = definition.create(thresholds);
            if (enabled && kind.isInstance(rule)) {
                rules.add(new ActiveRule<>(definition, kind.cast(rule), severity));
            }
        }
        return rules;
    }
}
