package io.cqlens.core.rules.statement;

import io.cqlens.core.document.Severity;
import io.cqlens.core.event.Refusals;
import io.cqlens.core.event.RequestFacts;
import io.cqlens.core.event.Statement;
import io.cqlens.core.event.StatementFacts;
import io.cqlens.core.rules.Need;
import io.cqlens.core.rules.RuleDefinition;
import io.cqlens.core.rules.RuleTrait;
import io.cqlens.core.rules.StatementRule;
import io.cqlens.core.rules.Violation;
import io.cqlens.core.schema.Table;
import io.cqlens.core.text.Numbers;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Cassandra warns of a large batch over several partitions, and refuses a larger one. */
record BatchOversized(long maxBytes, long highBytes) implements StatementRule {
    static final RuleDefinition DEFINITION = new RuleDefinition(
            "batch-oversized",
            Severity.MEDIUM,
            Set.of(Need.SCHEMA, Need.VALUES),
            set -> new BatchOversized(set.whole("max_bytes", 5 * 1024), set.whole("high_bytes", 50 * 1024)),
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
        long bytes = request.bytes();
        boolean refused = request.reason().equals(Refusals.BATCH_TOO_LARGE)
                || (request.isBatch() && request.reason().equals(Refusals.WRITE_TOO_LARGE));
        if (!refused && (bytes <= maxBytes || request.partitions() <= 1)) {
            return null;
        }
        return new Violation(
                refused || bytes > highBytes ? Severity.HIGH : Severity.MEDIUM,
                refused ? Long.MAX_VALUE : bytes,
                refused
                        ? "Cassandra refuses this batch as too large, so none of its writes is made"
                        : "A batch over several partitions carries " + request.upTo() + Numbers.bytes(bytes)
                                + " of values",
                "Keep each batch under " + Numbers.bytes(maxBytes) + ", or group the writes " + BatchFacts.byKey(facts)
                        + ", since the limit spares a batch of one partition.");
    }

    @Override
    public @Nullable Need missing(RequestFacts request, StatementFacts facts) {
        if (!request.isBatch() || (request.bytes() <= maxBytes && !request.lacksValues(facts))) {
            return null;
        }
        return BatchFacts.missingKeys(request, 1);
    }
}
