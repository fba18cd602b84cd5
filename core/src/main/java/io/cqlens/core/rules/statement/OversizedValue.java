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
import io.cqlens.core.rules.advice.CqlText;
import io.cqlens.core.schema.Table;
import io.cqlens.core.text.Numbers;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A value is read, sent and compacted whole, and so is a collection. */
record OversizedValue(long maxBytes, long highBytes, long maxElements) implements StatementRule {
    static final RuleDefinition DEFINITION = new RuleDefinition(
            "oversized-value",
            Severity.MEDIUM,
            Set.of(Need.SCHEMA, Need.VALUES),
            set -> new OversizedValue(
                    set.whole("max_bytes", 1024 * 1024),
                    set.whole("high_bytes", 5 * 1024 * 1024),
                    set.whole("max_elements", 200)),
            RuleTrait.NAMES_CAUSE);

    @Override
    public boolean appliesTo(Statement statement, @Nullable Table table) {
        return statement.kind() == Statement.Kind.INSERT || statement.kind() == Statement.Kind.UPDATE;
    }

    @Override
    public @Nullable Violation check(RequestFacts request, StatementFacts facts) {
        int bytes = facts.largestValue();
        boolean refused = request.reason().equals(Refusals.WRITE_TOO_LARGE) && !request.isBatch();
        if (refused || bytes > maxBytes) {
            return new Violation(
                    refused || bytes > highBytes ? Severity.HIGH : Severity.MEDIUM,
                    refused ? Long.MAX_VALUE : bytes,
                    refused
                            ? "Cassandra refuses this write as too large for its commit log"
                            : "Writes a single value of " + request.upTo() + Numbers.bytes(bytes),
                    "Keep the value in object storage and its address in "
                            + CqlText.name(facts.statement().table())
                            + ", or cut it into chunks under " + Numbers.bytes(maxBytes) + ", one to a row"
                            + keyedBy(facts.table(), "chunk"));
        }
        // Without a schema, a vector cannot be told from a list.
        int elements = facts.table() == null ? 0 : facts.largestCollection();
        if (elements > maxElements) {
            return new Violation(
                    Severity.MEDIUM,
                    elements,
                    "Writes a collection of " + request.upTo() + Numbers.number(elements) + " elements",
                    "Store each element as a row, which reads can page through" + keyedBy(facts.table(), "element"));
        }
        return null;
    }

    @Override
    public @Nullable Need missing(RequestFacts request, StatementFacts facts) {
        if (request.lacksValues(facts)) {
            return Need.VALUES;
        }
        return facts.table() == null ? Need.SCHEMA : null;
    }

    private static String keyedBy(@Nullable Table table, String part) {
        if (table == null) {
            return ".";
        }
        List<String> clustering = new ArrayList<>(table.clustering());
        clustering.add(CqlText.freeName(table, part));
        return ", in a table with " + CqlText.primaryKey(table.partitionKey(), clustering) + ".";
    }
}
