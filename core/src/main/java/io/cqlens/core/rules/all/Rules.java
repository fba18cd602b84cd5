package io.cqlens.core.rules.all;

import io.cqlens.core.rules.RuleDefinition;
import io.cqlens.core.rules.RuleTrait;
import io.cqlens.core.rules.gate.GateRules;
import io.cqlens.core.rules.statement.StatementRules;
import io.cqlens.core.rules.table.TableRules;
import io.cqlens.core.rules.topology.TopologyRules;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Every rule of the product. */
public final class Rules {
    public static final List<RuleDefinition> ALL = Stream.of(
                    TopologyRules.ALL, StatementRules.ALL, TableRules.ALL, GateRules.ALL)
            .flatMap(List::stream)
            .toList();

    private Rules() {}

    public static Optional<RuleDefinition> find(String id) {
        return ALL.stream().filter(rule -> rule.id().equals(id)).findFirst();
    }

    public static boolean has(String id, RuleTrait trait) {
        return find(id).filter(rule -> rule.traits().contains(trait)).isPresent();
    }

    /** The id that a mistyped name most likely means: one that contains it, else the one fewest edits away. */
    public static String nearest(String name) {
        String typed = name.toLowerCase(Locale.ROOT).replaceAll("[_ ]", "-");
        return ALL.stream()
                .map(RuleDefinition::id)
                .min(Comparator.comparing((String id) -> !id.contains(typed))
                        .thenComparing(
                                id -> LevenshteinDistance.getDefaultInstance().apply(id, typed)))
                .orElseThrow();
    }
}
