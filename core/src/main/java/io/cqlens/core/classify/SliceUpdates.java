package io.cqlens.core.classify;

import static java.util.Objects.requireNonNull;

import io.cqlens.core.document.Ids;
import io.cqlens.core.document.NotEvaluated;
import io.cqlens.core.event.Outcome;
import io.cqlens.core.event.Placement;
import io.cqlens.core.event.RequestFacts;
import io.cqlens.core.event.Source;
import io.cqlens.core.event.StatementFacts;
import io.cqlens.core.message.Slice;
import io.cqlens.core.message.Update;
import io.cqlens.core.rules.Library;
import io.cqlens.core.rules.Need;
import io.cqlens.core.rules.RuleBook;
import io.cqlens.core.rules.RuleDefinition;
import io.cqlens.core.rules.Violation;
import io.cqlens.core.rules.statement.StatementChecker;
import io.cqlens.core.schema.Table;
import io.cqlens.core.schema.TableName;
import io.cqlens.core.summary.RequestGroup;
import io.cqlens.core.summary.TableSlice;
import io.cqlens.core.summary.Tiers;
import io.cqlens.core.summary.ViolationSum;
import io.cqlens.core.summary.Violations;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs the statement rules over a slice's groups, and divides the slice into updates for the judge. */
public final class SliceUpdates {
    private static final int CLUSTERS = 1000;

    private final RuleBook rules;
    private final Map<String, StatementChecker> checkers = new HashMap<>();

    public SliceUpdates(RuleBook rules) {
        this.rules = rules;
    }

    /** @param groups those of the slice's groups that are to be judged */
    public void send(Slice slice, List<RequestGroup> groups, Consumer<Update> out) {
        Source source = slice.source();
        if (checkers.size() > CLUSTERS) {
            checkers.clear();
        }
        StatementChecker checker =
                checkers.computeIfAbsent(source.cluster(), cluster -> new StatementChecker(rules, cluster));
        Collector found = new Collector();
        for (RequestGroup group : groups) {
            found.group = group;
            checker.check(group.facts(), slice.placement(), found);
        }

        Placement placement = slice.placement();
        boolean whole = slice.stage() != Slice.Stage.NEW_GROUPS;
        if (whole && slice.read().statements() > 0) {
            out.accept(new Update.NodeMinute(
                    source.cluster(),
                    placement == null ? null : placement.datacenter(),
                    source.kind().forKeys(),
                    source.node(),
                    slice.minute()));
        }
        List<TableSlice> tables = whole
                ? slice.tables()
                : found.sums.keySet().stream()
                        .map(table -> TableSlice.empty(table, slice.minute()))
                        .toList();
        String id = slice.id();
        for (TableSlice table : tables) {
            out.accept(new Update.TableUpdate(source.cluster(), id, slice.stage(), table, found.in(table.table())));
        }
    }

    private static final class Collector implements StatementChecker.Sink {
        /** By table, rule and shape id. */
        final Map<TableName, Map<String, Map<String, ViolationSum>>> sums = new HashMap<>();

        final Map<TableName, Set<NotEvaluated>> notEvaluated = new HashMap<>();

        @Nullable
        RequestGroup group;

        @Override
        public void violation(RuleDefinition rule, TableName table, Violation violation) {
            RequestGroup requests = requireNonNull(group);
            if (requests.alreadyCounted() && !rule.needsFql()) {
                return;
            }
            RequestFacts facts = requests.facts();
            String shape = Ids.hex(facts.shape().id());
            Table definition = definitionOf(table, facts);
            var sum = new ViolationSum(
                    rule.id(),
                    shape,
                    facts.shape().textAs(facts.batchType()),
                    definition == null ? "" : definition.describeKey(),
                    requests.tally(),
                    facts.outcome() == Outcome.FAILED ? requests.tally().count() : 0,
                    requests.cost(),
                    requests.callers(),
                    new ViolationSum.Wording(
                            violation.severity(),
                            violation.magnitude(),
                            requests.tally(),
                            violation.message(),
                            violation.fix()),
                    Library.nameFor(definition));
            sums.computeIfAbsent(table, unseen -> new TreeMap<>())
                    .computeIfAbsent(rule.id(), unseen -> new HashMap<>())
                    .merge(shape, sum, ViolationSum::plus);
        }

        @Override
        public void notEvaluated(RuleDefinition rule, TableName table, Need need) {
            notEvaluated
                    .computeIfAbsent(table, unseen -> new HashSet<>())
                    .add(new NotEvaluated(rule.id(), need.reason()));
        }

        Violations in(TableName table) {
            Map<String, Map<String, ViolationSum>> byRule = new TreeMap<>();
            sums.getOrDefault(table, Map.of())
                    .forEach((rule, shapes) -> byRule.put(
                            rule, Tiers.rank(shapes, sum -> sum.tally().count())));
            return new Violations(byRule, List.copyOf(notEvaluated.getOrDefault(table, Set.of())));
        }

        private static @Nullable Table definitionOf(TableName name, RequestFacts facts) {
            for (StatementFacts statement : facts.statements()) {
                Table table = statement.table();
                if (table != null && table.name().equals(name)) {
                    return table;
                }
            }
            return null;
        }
    }
}
