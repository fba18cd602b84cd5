package io.cqlens.core.rules.statement;

import io.cqlens.core.document.Severity;
import io.cqlens.core.event.Operation;
import io.cqlens.core.event.RequestFacts;
import io.cqlens.core.event.Statement;
import io.cqlens.core.event.Statement.Trait;
import io.cqlens.core.event.StatementFacts;
import io.cqlens.core.rules.Need;
import io.cqlens.core.rules.RuleDefinition;
import io.cqlens.core.rules.RuleTrait;
import io.cqlens.core.rules.ShapeLoad;
import io.cqlens.core.rules.StatementRule;
import io.cqlens.core.rules.TableScale;
import io.cqlens.core.rules.Violation;
import io.cqlens.core.rules.advice.CqlText;
import io.cqlens.core.rules.advice.Rewrite;
import io.cqlens.core.schema.Table;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A SELECT with no WHERE clause walks the whole ring through one coordinator. A violation's magnitude is its page size. */
record FullTableScan(long maxLimit, long frequentPerHour) implements StatementRule {
    static final RuleDefinition DEFINITION = new RuleDefinition(
            "full-table-scan",
            Severity.MEDIUM,
            Set.of(Need.VALUES),
            set -> new FullTableScan(set.whole("max_limit", 100), set.whole("frequent_per_hour", 1000)),
            RuleTrait.NAMES_CAUSE);

    /** Paging is off, or the log does not show pages. */
    private static final long NO_PAGES = Long.MAX_VALUE;

    @Override
    public boolean appliesTo(Statement statement, @Nullable Table table) {
        return statement.where().isEmpty() && ReadPath.searchesRing(statement, table);
    }

    @Override
    public @Nullable Violation check(RequestFacts request, StatementFacts facts) {
        boolean aggregate = facts.statement().has(Trait.AGGREGATE);
        int limit = facts.limit();
        if (!aggregate && limit != Operation.NO_LIMIT && limit <= maxLimit) {
            return null;
        }
        // A LIMIT within the first page ends the read before the table does.
        boolean pagesTell =
                request.pageSize() > 0 && (limit <= 0 || limit > request.pageSize() || request.pageSize() <= maxLimit);
        return new Violation(
                aggregate ? Severity.HIGH : Severity.MEDIUM,
                pagesTell ? request.pageSize() : NO_PAGES,
                (aggregate ? "Reads the whole table to compute an aggregate" : "Scans the whole table")
                        + ", because there is no WHERE clause",
                advice(facts));
    }

    @Override
    public @Nullable Violation grade(Violation worst, Statement statement, ShapeLoad load) {
        Violation graded = gradeByTraffic(worst, statement, load);
        boolean readsAll = statement.has(Trait.AGGREGATE) || load.continued();
        return graded == null
                ? null
                : load.gradeScan(
                        readsAll && load.table().size() == TableScale.Size.LARGE ? graded.at(Severity.HIGH) : graded);
    }

    private @Nullable Violation gradeByTraffic(Violation worst, Statement statement, ShapeLoad load) {
        if (statement.has(Trait.AGGREGATE)) {
            return load.isRare() ? worst.at(Severity.MEDIUM) : worst;
        }
        if (worst.magnitude() == NO_PAGES || load.continued()) {
            return worst;
        }
        if (worst.magnitude() <= maxLimit) {
            return null;
        }
        return new Violation(
                load.requests() < frequentPerHour ? Severity.LOW : Severity.MEDIUM,
                worst.magnitude(),
                worst.message() + ". It never asked for more than its first page",
                worst.fix());
    }

    @Override
    public @Nullable Need missing(RequestFacts request, StatementFacts facts) {
        return facts.limit() == Operation.LIMIT_UNKNOWN ? Need.VALUES : null;
    }

    private static String advice(StatementFacts facts) {
        Statement statement = facts.statement();
        String advice = (statement.has(Trait.AGGREGATE)
                        ? "Keep the result in a summary table"
                        : "Read by partition key, cache the result")
                + ", or split the scan into token ranges in a batch job and combine their results";
        if (!new Rewrite(statement).canBeSplit()) {
            return advice + ". Select a sum and a count in place of each average, since averages cannot be combined.";
        }
        return facts.table() == null
                ? advice + "."
                : advice + ":"
                        + CqlText.inPlaceOf(
                                statement,
                                new Rewrite(statement)
                                        .inTokenRange(facts.table().partitionKey())
                                        .filtering(false)
                                        .text());
    }
}
