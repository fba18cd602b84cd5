package io.cqlens.core.rules.statement;

import io.cqlens.core.document.Severity;
import io.cqlens.core.event.RequestFacts;
import io.cqlens.core.event.Statement;
import io.cqlens.core.event.StatementFacts;
import io.cqlens.core.rules.Need;
import io.cqlens.core.rules.RuleDefinition;
import io.cqlens.core.rules.RuleTrait;
import io.cqlens.core.rules.ShapeLoad;
import io.cqlens.core.rules.StatementRule;
import io.cqlens.core.rules.TableWorkload;
import io.cqlens.core.rules.Violation;
import io.cqlens.core.rules.advice.CqlText;
import io.cqlens.core.rules.advice.LookupTable;
import io.cqlens.core.schema.Index;
import io.cqlens.core.schema.Table;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Each node indexes only its own rows, so an index query without the partition key may ask them all. */
final class IndexQueryWithoutPartitionKey implements StatementRule {
    static final RuleDefinition DEFINITION = new RuleDefinition(
            "index-query-without-partition-key",
            Severity.MEDIUM,
            Set.of(Need.SCHEMA),
            set -> new IndexQueryWithoutPartitionKey(),
            RuleTrait.NAMES_CAUSE);

    @Override
    public boolean appliesTo(Statement statement, @Nullable Table table) {
        return !statement.where().isEmpty()
                && ReadPath.searchesRing(statement, table)
                && (table == null || !ReadPath.servingIndexes(statement, table).isEmpty());
    }

    @Override
    public @Nullable Violation check(RequestFacts request, StatementFacts facts) {
        Statement statement = facts.statement();
        Table table = facts.table();
        if (table == null) {
            return null;
        }
        List<Index> indexes = ReadPath.servingIndexes(statement, table);
        boolean sai = indexes.stream().allMatch(index -> index.kind() == Index.IndexKind.SAI);
        return new Violation(
                sai ? Severity.LOW : Severity.MEDIUM,
                0,
                "Searches the index "
                        + CqlText.names(indexes.stream().map(Index::name).toList()) + " across the whole ring, because "
                        + ReadPath.missingKey(statement, table),
                fix(statement, () -> TableWorkload.of(table, statement)));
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
}
