package io.cqlens.core.rules.statement;

import io.cqlens.core.document.Severity;
import io.cqlens.core.event.BatchType;
import io.cqlens.core.event.RequestFacts;
import io.cqlens.core.event.Statement;
import io.cqlens.core.event.StatementFacts;
import io.cqlens.core.rules.Need;
import io.cqlens.core.rules.RuleDefinition;
import io.cqlens.core.rules.RuleTrait;
import io.cqlens.core.rules.ShapeLoad;
import io.cqlens.core.rules.StatementRule;
import io.cqlens.core.rules.Violation;
import io.cqlens.core.schema.Table;
import io.cqlens.core.text.Numbers;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A batch over many partitions puts all of their writes on one coordinator. */
record BatchMultiPartition(long maxPartitions) implements StatementRule {
    static final RuleDefinition DEFINITION = new RuleDefinition(
            "batch-multi-partition",
            Severity.MEDIUM,
            Set.of(Need.SCHEMA, Need.VALUES),
            set -> new BatchMultiPartition(set.whole("max_partitions", 10)),
            RuleTrait.NAMES_CAUSE);

    @Override
    public boolean appliesTo(Statement statement, @Nullable Table table) {
        return statement.isWrite();
    }

    @Override
    public boolean wholeRequest() {
        return true;
    }

    @Override
    public @Nullable Violation check(RequestFacts request, StatementFacts facts) {
        if (!request.isBatch() || request.partitions() <= maxPartitions) {
            return null;
        }
        long partitions = request.partitions();
        boolean logged = request.batchType() == BatchType.LOGGED;
        return new Violation(
                logged ? Severity.HIGH : Severity.MEDIUM,
                partitions,
                (logged ? "A logged batch" : "A batch") + " writes " + request.upTo() + Numbers.number(partitions)
                        + " partitions through one coordinator",
                "Group the writes " + BatchFacts.byKey(facts)
                        + " and send the groups in parallel, each as a batch or a single statement.");
    }

    @Override
    public Violation grade(Violation worst, Statement statement, ShapeLoad load) {
        return load.isRare() ? worst.at(Severity.MEDIUM) : worst;
    }

    @Override
    public @Nullable Need missing(RequestFacts request, StatementFacts facts) {
        return BatchFacts.missingKeys(request, maxPartitions);
    }
}
