package io.cqlens.core.rules.statement;

import io.cqlens.core.document.Severity;
import io.cqlens.core.event.RequestFacts;
import io.cqlens.core.event.Statement;
import io.cqlens.core.event.StatementFacts;
import io.cqlens.core.rules.Need;
import io.cqlens.core.rules.RuleDefinition;
import io.cqlens.core.rules.RuleTrait;
import io.cqlens.core.rules.StatementRule;
import io.cqlens.core.rules.Violation;
import io.cqlens.core.rules.advice.CqlText;
import io.cqlens.core.schema.Column;
import io.cqlens.core.schema.Table;
import io.cqlens.core.text.Numbers;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One coordinator waits for, and holds in memory, everything that a long IN list selects. */
record LargeIn(long maxPartitions, long maxClusteringValues) implements StatementRule {
    static final RuleDefinition DEFINITION = new RuleDefinition(
            "large-in",
            Severity.MEDIUM,
            Set.of(Need.SCHEMA, Need.VALUES),
            set -> new LargeIn(set.whole("max_partitions", 20), set.whole("max_clustering_values", 100)),
            RuleTrait.NAMES_CAUSE);

    @Override
    public boolean appliesTo(Statement statement, @Nullable Table table) {
        return statement.kind() == Statement.Kind.SELECT
                && statement.uses(Statement.Operator.IN)
                && (table == null || ReadPath.pinsAll(statement, table, Column.Role.PARTITION_KEY));
    }

    @Override
    public @Nullable Violation check(RequestFacts request, StatementFacts facts) {
        Table table = facts.table();
        if (table == null) {
            return null;
        }
        int partitions = facts.partitions();
        if (partitions > maxPartitions) {
            return new Violation(
                    Severity.MEDIUM,
                    partitions,
                    "IN selects " + request.upTo() + Numbers.number(partitions) + " partitions through one coordinator",
                    "Send one read for each partition, in parallel, with WHERE "
                            + CqlText.equalities(table.partitionKey()) + ".");
        }
        int values = facts.rows();
        if (values > maxClusteringValues) {
            return new Violation(
                    Severity.MEDIUM,
                    values,
                    "IN selects " + request.upTo() + Numbers.number(values) + " clustering values of a partition",
                    "Read a range of " + CqlText.names(table.clustering()) + " with paging, or ask for at most "
                            + Numbers.number(maxClusteringValues) + " values at a time.");
        }
        return null;
    }

    @Override
    public @Nullable Need missing(RequestFacts request, StatementFacts facts) {
        if (facts.table() == null) {
            return Need.SCHEMA;
        }
        return request.fromAuditLog() && (facts.partitions() == 0 || facts.rows() == 0) ? Need.VALUES : null;
    }
}
