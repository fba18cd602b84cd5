package io.cqlens.core.summary;

import static java.util.Objects.requireNonNullElse;

import io.cqlens.core.document.Callers;
import io.cqlens.core.document.ProbeCounts;
import io.cqlens.core.event.Shape;
import io.cqlens.core.skew.KeySample;
import io.cqlens.core.stored.Stored;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One query shape's traffic.
 *
 * @param kind as in the digest, or empty for a batch that is filed under another of its tables
 * @param literals a sample of the distinct sets of literals
 * @param withLiterals the executions that had literals
 * @param sought for a search, a sample of the distinct values that it looked for
 * @param seen its successful and failed requests
 * @param probe null if the probe counted none of them
 */
@Stored(
        "text kind executions pages failed prepares bytes cost consistency callers literals withLiterals sought seen probe")
public record ShapeTally(
        String text,
        String kind,
        long executions,
        long pages,
        long failed,
        long prepares,
        long bytes,
        long cost,
        Map<String, Long> consistency,
        Callers callers,
        KeySample literals,
        Tally withLiterals,
        KeySample sought,
        Tally seen,
        @Nullable ProbeCounts probe) {
    public ShapeTally {
        sought = requireNonNullElse(sought, KeySample.NONE);
        seen = requireNonNullElse(seen, Tally.NONE);
    }

    public ShapeTally plus(ShapeTally other) {
        return new ShapeTally(
                Shape.moreTelling(text, other.text),
                kind,
                executions + other.executions,
                pages + other.pages,
                failed + other.failed,
                prepares + other.prepares,
                bytes + other.bytes,
                cost + other.cost,
                consistency.isEmpty() ? other.consistency : Merge.maps(consistency, other.consistency, Long::sum),
                Merge.callers(callers, other.callers),
                literals.plus(other.literals),
                withLiterals.plus(other.withLiterals),
                sought.plus(other.sought),
                seen.plus(other.seen),
                ProbeCounts.sum(probe, other.probe));
    }

    /** How many records of any kind it stands for, which decides its {@link Tiers tier}. */
    public long records() {
        return Math.max(pages + failed + prepares, callers.named());
    }

    public ShapeTally withoutExecutions() {
        return new ShapeTally(
                text,
                kind,
                0,
                0,
                failed,
                prepares,
                0,
                0,
                Map.of(),
                callers,
                KeySample.NONE,
                Tally.NONE,
                KeySample.NONE,
                failed == 0 ? Tally.NONE : seen,
                null);
    }

    ShapeTally asOther() {
        if (kind.isEmpty()) {
            // The batch counts under its other table.
            return new ShapeTally(
                    Tiers.OTHER,
                    Tiers.OTHER,
                    0,
                    0,
                    0,
                    0,
                    0,
                    0,
                    Map.of(),
                    Callers.NONE,
                    KeySample.NONE,
                    Tally.NONE,
                    KeySample.NONE,
                    Tally.NONE,
                    null);
        }
        return new ShapeTally(
                Tiers.OTHER,
                Tiers.OTHER,
                executions,
                pages,
                failed,
                prepares,
                bytes,
                cost,
                consistency,
                callers,
                KeySample.NONE,
                Tally.NONE,
                KeySample.NONE,
                seen,
                probe);
    }
}
