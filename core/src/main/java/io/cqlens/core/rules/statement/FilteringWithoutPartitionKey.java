package io.cqlens.core.rules.statement;

import io.cqlens.core.document.Severity;
import io.cqlens.core.event.RequestFacts;
import io.cqlens.core.event.Statement;
import io.cqlens.core.event.Statement.Operator;
import io.cqlens.core.event.StatementFacts;
import io.cqlens.core.rules.Need;
import io.cqlens.core.rules.RuleDefinition;
import io.cqlens.core.rules.RuleTrait;
import io.cqlens.core.rules.ShapeLoad;
import io.cqlens.core.rules.StatementRule;
import io.cqlens.core.rules.TableWorkload;
import io.cqlens.core.rules.Violation;
import io.cqlens.core.rules.advice.LookupTable;
import io.cqlens.core.schema.Table;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** ALLOW FILTERING outside a partition reads the whole table to find its matches. */
final class FilteringWithoutPartitionKey implements StatementRule {
    static final RuleDefinition DEFINITION = new RuleDefinition(
            "filtering-without-partition-key",
            Severity.CRITICAL,
            Set.of(Need.SCHEMA),
            set -> new FilteringWithoutPartitionKey(),
            RuleTrait.NAMES_CAUSE);

    @Override
    public boolean appliesTo(Statement statement, @Nullable Table table) {
        return statement.has(Statement.Trait.ALLOW_FILTERING)
                && !statement.where().isEmpty()
                && ReadPath.searchesRing(statement, table)
                && (table == null || ReadPath.servingIndexes(statement, table).isEmpty());
    }

    @Override
    public @Nullable Violation check(RequestFacts request, StatementFacts facts) {
        Statement statement = facts.statement();
        Table table = facts.table();
        if (table == null && mayUseKeyOrIndex(statement)) {
            return null;
        }
        return new Violation(
                Severity.CRITICAL,
                table == null ? 0 : 1,
                table == null
                        ? "Scans the whole table, because the WHERE clause gives no column an exact value"
                        : "Scans the whole table, because " + ReadPath.missingKey(statement, table),
                table == null
                        ? "Give the whole partition key with = or IN, or read from a table that is keyed for this query."
                        : fix(statement, () -> TableWorkload.of(table, statement)));
    }

    @Override
    public Violation grade(Violation worst, Statement statement, ShapeLoad load) {
        return load.gradeScan(worst);
    }

    @Override
    public String fix(Statement statement, Supplier<TableWorkload> workload) {
        return LookupTable.fix(statement, workload.get());
    }

    @Override
    public Need missing(RequestFacts request, StatementFacts facts) {
        return Need.SCHEMA;
    }

    /** LIKE and expr() are refused without an index. */
    private static boolean mayUseKeyOrIndex(Statement statement) {
        return statement.uses(Operator.EQ)
                || statement.uses(Operator.IN)
                || statement.uses(Operator.LIKE)
                || statement.uses(Operator.CUSTOM_INDEX);
    }
}
