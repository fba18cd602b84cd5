package io.cqlens.core.rules.statement;

import static java.util.Objects.requireNonNull;

import io.cqlens.core.document.Severity;
import io.cqlens.core.event.Consistency;
import io.cqlens.core.event.RequestFacts;
import io.cqlens.core.event.Statement;
import io.cqlens.core.event.StatementFacts;
import io.cqlens.core.rules.Need;
import io.cqlens.core.rules.RuleDefinition;
import io.cqlens.core.rules.RuleTrait;
import io.cqlens.core.rules.StatementRule;
import io.cqlens.core.rules.Violation;
import io.cqlens.core.rules.advice.CqlText;
import io.cqlens.core.schema.Keyspace;
import io.cqlens.core.schema.Table;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A level without LOCAL_ may wait for another datacenter. */
final class ConsistencyCrossDc implements StatementRule {
    static final RuleDefinition DEFINITION = new RuleDefinition(
            "consistency-cross-dc",
            Severity.LOW,
            Set.of(Need.CONSISTENCY, Need.SCHEMA),
            set -> new ConsistencyCrossDc(),
            RuleTrait.NAMES_CAUSE);

    private static final Set<Consistency> GLOBAL = EnumSet.of(
            Consistency.ONE, Consistency.TWO, Consistency.THREE, Consistency.QUORUM, Consistency.EACH_QUORUM);

    @Override
    public boolean appliesTo(Statement statement, @Nullable Table table) {
        Keyspace keyspace = table == null ? null : table.keyspace();
        return keyspace == null || datacenters(keyspace).size() > 1;
    }

    @Override
    public boolean wholeRequest() {
        return true;
    }

    @Override
    public @Nullable Violation check(RequestFacts request, StatementFacts facts) {
        Consistency level = request.consistency();
        Keyspace keyspace = facts.table() == null ? null : facts.table().keyspace();
        if (keyspace == null || !GLOBAL.contains(level)) {
            return null;
        }
        return new Violation(
                Severity.LOW,
                requireNonNull(level).ordinal(),
                "Runs at " + level + " on a keyspace in " + String.join(" and ", datacenters(keyspace))
                        + ", so it can wait for another datacenter",
                "Use " + (level == Consistency.ONE ? "LOCAL_ONE" : "LOCAL_QUORUM") + " for "
                        + CqlText.name(facts.statement().table())
                        + ", unless another datacenter must see each write at once.");
    }

    @Override
    public @Nullable Need missing(RequestFacts request, StatementFacts facts) {
        return GLOBAL.contains(request.consistency())
                ? Need.SCHEMA
                : request.consistency() == null ? Need.CONSISTENCY : null;
    }

    private static List<String> datacenters(Keyspace keyspace) {
        return keyspace.replication().keySet().stream()
                .filter(name -> !name.isEmpty() && keyspace.replicasIn(name) > 0)
                .sorted()
                .toList();
    }
}
