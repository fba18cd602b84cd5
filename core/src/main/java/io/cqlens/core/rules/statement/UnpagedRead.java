package io.cqlens.core.rules.statement;

import io.cqlens.core.document.Severity;
import io.cqlens.core.event.Envelope;
import io.cqlens.core.event.Operation;
import io.cqlens.core.event.RequestFacts;
import io.cqlens.core.event.Statement;
import io.cqlens.core.event.Statement.Trait;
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

/** Without paging, the coordinator builds the whole result in its heap. */
record UnpagedRead(long maxPageSize, long maxLimit) implements StatementRule {
    static final RuleDefinition DEFINITION = new RuleDefinition(
            "unpaged-read",
            Severity.MEDIUM,
            Set.of(Need.PAGING, Need.SCHEMA),
            set -> new UnpagedRead(set.whole("max_page_size", 10_000), set.whole("max_limit", 5_000)),
            RuleTrait.NAMES_CAUSE);

    @Override
    public boolean appliesTo(Statement statement, @Nullable Table table) {
        return statement.kind() == Statement.Kind.SELECT
                && !statement.has(Trait.AGGREGATE)
                && (table == null || !namesItsRows(statement, table));
    }

    @Override
    public @Nullable Violation check(RequestFacts request, StatementFacts facts) {
        int pageSize = request.pageSize();
        boolean mayNameItsRows =
                facts.table() == null && !facts.statement().where().isEmpty();
        if (!tooLarge(pageSize)
                || limited(facts)
                || facts.limit() == Operation.LIMIT_UNKNOWN
                || mayNameItsRows
                || InWithOrderBy.sortsPartitions(facts)) {
            return null;
        }
        boolean unpaged = pageSize == Envelope.UNPAGED;
        return new Violation(
                Severity.MEDIUM,
                unpaged ? Long.MAX_VALUE : pageSize,
                "Can return many rows in one response, because "
                        + (unpaged ? "paging is off" : "its page size is " + Numbers.number(pageSize)),
                "Read " + CqlText.name(facts.statement().table()) + " with a page size (fetch size) of at most "
                        + Numbers.number(Math.min(maxLimit, maxPageSize)) + " rows, or add LIMIT " + maxLimit + ".");
    }

    @Override
    public @Nullable Need missing(RequestFacts request, StatementFacts facts) {
        int pageSize = request.pageSize();
        if (limited(facts) || InWithOrderBy.sortsPartitions(facts)) {
            return null;
        }
        if (pageSize == Envelope.PAGE_SIZE_UNKNOWN) {
            return Need.PAGING;
        }
        if (!tooLarge(pageSize)) {
            return null;
        }
        return facts.limit() == Operation.LIMIT_UNKNOWN ? Need.VALUES : Need.SCHEMA;
    }

    private boolean tooLarge(int pageSize) {
        return pageSize == Envelope.UNPAGED || pageSize > maxPageSize;
    }

    private boolean limited(StatementFacts facts) {
        return facts.limit() > 0 && facts.limit() <= maxLimit;
    }

    private static boolean namesItsRows(Statement statement, Table table) {
        return ReadPath.pinsAll(statement, table, Column.Role.PARTITION_KEY)
                && (ReadPath.pinsAll(statement, table, Column.Role.CLUSTERING)
                        || statement.has(Trait.DISTINCT)
                        || statement.has(Trait.PER_PARTITION_LIMIT));
    }
}
