package io.cqlens.core.rules.statement;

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
import io.cqlens.core.schema.Table;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** ALL needs every replica, so one node down fails the request. */
final class ConsistencyAll implements StatementRule {
    static final RuleDefinition DEFINITION = new RuleDefinition(
            "consistency-all",
            Severity.HIGH,
            Set.of(Need.CONSISTENCY),
            set -> new ConsistencyAll(),
            RuleTrait.NAMES_CAUSE);

    @Override
    public boolean appliesTo(Statement statement, @Nullable Table table) {
        return statement.kind() != Statement.Kind.OTHER;
    }

    @Override
    public boolean wholeRequest() {
        return true;
    }

    @Override
    public @Nullable Violation check(RequestFacts request, StatementFacts facts) {
        if (request.consistency() != Consistency.ALL) {
            return null;
        }
        boolean write = facts.statement().isWrite();
        return new Violation(
                Severity.HIGH,
                0,
                (write ? "Writes" : "Reads") + " at consistency ALL, which fails whenever one replica is down",
                "Use LOCAL_QUORUM for both reads and writes of "
                        + CqlText.name(facts.statement().table()) + ". "
                        + (write
                                ? "If reads at ONE rely on these writes, change the reads first."
                                : "If writes at ONE rely on these reads, change the writes first."));
    }

    @Override
    public @Nullable Need missing(RequestFacts request, StatementFacts facts) {
        return request.consistency() == null ? Need.CONSISTENCY : null;
    }
}
