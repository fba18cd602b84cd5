package io.cqlens.core.skew;

import io.cqlens.core.document.Callers;
import io.cqlens.core.document.Position;
import io.cqlens.core.stored.Stored;
import java.util.Comparator;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The requests behind a busy key.
 *
 * @param requests how many there were, whatever their weight
 * @param failed how many of them failed
 * @param time that of the earliest
 * @param sample the place of the earliest
 * @param shapes the ids of the shapes that most of them had, sorted
 * @param callers those of the requests whose key an audit log or the probe holds
 * @param variety a sample of what tells them apart, on a channel that counts distinct things
 * @param notApplied how many were lightweight transactions that the probe saw not to apply
 */
@Stored("requests failed time sample shapes callers variety notApplied")
public record Sightings(
        long requests,
        long failed,
        long time,
        Position sample,
        List<String> shapes,
        @Nullable Callers callers,
        @Nullable KeySample variety,
        long notApplied) {
    private static final int SHAPES = 8;

    private static final Comparator<Sightings> EARLIEST_FIRST =
            Comparator.comparingLong(Sightings::time).thenComparing(Sightings::sample, Position.LOG_ORDER);

    /** @param requests those of both keys, including one that has no sightings */
    static @Nullable Sightings sum(@Nullable Sightings one, @Nullable Sightings other, long requests) {
        if (one == null || other == null) {
            Sightings only = one == null ? other : one;
            return only == null
                    ? null
                    : new Sightings(
                            requests,
                            only.failed,
                            only.time,
                            only.sample,
                            only.shapes,
                            only.callers,
                            only.variety,
                            only.notApplied);
        }
        Sightings earlier = EARLIEST_FIRST.compare(one, other) <= 0 ? one : other;
        return new Sightings(
                requests,
                one.failed + other.failed,
                earlier.time,
                earlier.sample,
                one.shapes.equals(other.shapes)
                        ? one.shapes
                        : Stream.concat(one.shapes.stream(), other.shapes.stream())
                                .distinct()
                                .sorted()
                                .limit(SHAPES)
                                .toList(),
                either(one.callers, other.callers, Callers::plus),
                either(one.variety, other.variety, KeySample::plus),
                one.notApplied + other.notApplied);
    }

    private static <T> @Nullable T either(@Nullable T one, @Nullable T other, BinaryOperator<T> plus) {
        return one == null ? other : other == null ? one : plus.apply(one, other);
    }
}
