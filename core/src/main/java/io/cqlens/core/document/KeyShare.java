package io.cqlens.core.document;

import static java.util.Objects.requireNonNullElse;

import io.cqlens.core.stored.Stored;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/**
 * A busy partition key.
 *
 * @param id its pseudonym
 * @param count a lower bound of the requests that it took
 * @param total the requests of the same kind that the table took in the same time
 * @param perSecond its peak rate
 * @param replicas its replicas, where the ring is known
 * @param first when it was first seen busy, in epoch milliseconds, or 0 if that is not known
 * @param callers who sent its requests, as far as a finding about it can tell
 * @param hotShare its share of the requests while it was hot, which a finding's message gives; 0 if it was not judged so
 */
@Stored("id count total perSecond replicas first last callers hotShare")
public record KeyShare(
        String id,
        long count,
        long total,
        double perSecond,
        List<String> replicas,
        long first,
        long last,
        Callers callers,
        double hotShare) {
    /** Keys whose last requests lie this close together were hot at the same time. */
    private static final long TOGETHER_MILLIS = 300_000;

    public KeyShare {
        callers = requireNonNullElse(callers, Callers.NONE);
    }

    public KeyShare withHotShare(double share) {
        return new KeyShare(id, count, total, perSecond, replicas, first, last, callers, share);
    }

    /** The keys that were still in use at the end come first, and the busier before the less busy. */
    public static List<KeyShare> latestFirst(Collection<KeyShare> keys) {
        long end = keys.stream().mapToLong(KeyShare::last).max().orElse(0);
        return keys.stream()
                .sorted(Comparator.comparing((KeyShare key) -> key.last() < end - TOGETHER_MILLIS)
                        .thenComparing(Comparator.comparingLong(KeyShare::count).reversed())
                        .thenComparing(KeyShare::id))
                .toList();
    }
}
