package io.cqlens.core.lint;

import io.cqlens.core.document.NotEvaluated;
import io.cqlens.core.event.Operation;
import io.cqlens.core.rules.Need;
import io.cqlens.core.rules.Rule;
import io.cqlens.core.rules.RuleBook;
import io.cqlens.core.rules.RuleDefinition;
import io.cqlens.core.rules.RuleTrait;
import io.cqlens.core.rules.SchemaRule;
import io.cqlens.core.rules.StatementRule;
import io.cqlens.core.rules.all.Rules;
import io.cqlens.core.rules.gate.GateRules;
import io.cqlens.core.rules.topology.TopologyRules;
import io.cqlens.core.schema.TableName;
import io.cqlens.core.text.Numbers;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** The rules that files cannot settle, so that a clean result is not taken for more than it is. */
final class UnevaluatedRules {
    private static final String NEEDS_LOG = "it needs a log of real traffic: run cqlens analyze";
    private static final int TABLES_NAMED = 5;

    private final Set<NotEvaluated> rules = new LinkedHashSet<>();
    private final Map<String, SortedSet<String>> undefinedTablesByRule = new TreeMap<>();

    UnevaluatedRules(RuleBook book) {
        for (RuleDefinition definition : book.definitions()) {
            if (GateRules.ALL.contains(definition)) {
                continue;
            }
            Rule rule = definition.create(Map.of());
            boolean fromText = rule instanceof StatementRule
                    || rule instanceof SchemaRule
                    || definition.has(RuleTrait.SUSPECTS_FROM_TEXT);
            if (TopologyRules.ALL.contains(definition)) {
                rules.add(new NotEvaluated(definition.id(), "it needs the ring: run cqlens topology"));
            } else if (!fromText || definition.needsFql()) {
                rules.add(new NotEvaluated(definition.id(), NEEDS_LOG));
            }
        }
    }

    void consider(Operation operation) {
        TableName name = operation.statement().table();
        if (operation.table() == null && operation.write() != null && name.holdsUserData()) {
            Rules.ALL.stream()
                    .filter(rule -> rule.has(RuleTrait.SUSPECTS_FROM_TEXT))
                    .forEach(rule -> add(rule.id(), name, Need.SCHEMA));
        }
    }

    void add(String rule, TableName table, Need need) {
        if (rules.contains(new NotEvaluated(rule, NEEDS_LOG))) {
            return;
        }
        if (need == Need.SCHEMA) {
            undefinedTablesByRule.computeIfAbsent(rule, id -> new TreeSet<>()).add(table.toString());
        } else {
            rules.add(new NotEvaluated(
                    rule, need == Need.VALUES ? "the files hold no values for bind markers" : NEEDS_LOG));
        }
    }

    void lacksTraffic(String rule) {
        rules.add(new NotEvaluated(rule, "it needs the queries that production sends: pass --traffic FILE"));
    }

    List<NotEvaluated> all() {
        List<NotEvaluated> all = new ArrayList<>(rules);
        undefinedTablesByRule.forEach((rule, tables) -> {
            all.add(new NotEvaluated(
                    rule,
                    "the schema lacks " + Numbers.some(tables, TABLES_NAMED)
                            + ": add its file, or pass --schema FILE"));
        });
        return all;
    }
}
