package io.cqlens.core.skew;

import io.cqlens.core.document.Callers;
import io.cqlens.core.document.Ids;
import io.cqlens.core.document.KeyShare;
import io.cqlens.core.stored.Stored;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One busy key.
 *
 * @param count a lower bound
 * @param alongside everything counted between its first and last sighting, itself included
 * @param sightings null where an agent of version 0.1.0 counted it
 */
@Stored("key count alongside first last replicas sightings")
public record KeyCount(
        long key,
        long count,
        long alongside,
        long first,
        long last,
        List<String> replicas,
        @Nullable Sightings sightings) {
    public static final Comparator<KeyCount> BUSIEST_FIRST = (one, other) ->
            one.count != other.count ? Long.compare(other.count, one.count) : Long.compare(one.key, other.key);

    public KeyCount plus(KeyCount other) {
        // Replica sets differ only while the ring changes, and then any fixed choice will do.
        boolean mine = replicas.equals(other.replicas)
                || String.join(",", replicas).compareTo(String.join(",", other.replicas)) > 0;
        return new KeyCount(
                key,
                count + other.count,
                alongside + other.alongside,
                Math.min(first, other.first),
                Math.max(last, other.last),
                mine ? replicas : other.replicas,
                Sightings.sum(sightings, other.sightings, requests() + other.requests()));
    }

    /** Version 0.1.0 kept only the count, which is the number of requests on each channel whose requests a rule reports. */
    public long requests() {
        return sightings == null ? count : sightings.requests();
    }

    /** Its rate while it was in use, taken over at least a second. */
    public double perSecond() {
        return count * 1000.0 / Math.max(1000, last - first);
    }

    /** With only its busiest clients, for a sum to which nothing more is added. */
    public KeyCount brief() {
        Callers callers = sightings == null ? null : sightings.callers();
        return sightings == null || callers == null
                ? this
                : new KeyCount(
                        key,
                        count,
                        alongside,
                        first,
                        last,
                        replicas,
                        new Sightings(
                                sightings.requests(),
                                sightings.failed(),
                                sightings.time(),
                                sightings.sample(),
                                sightings.shapes(),
                                callers.brief(),
                                sightings.variety(),
                                sightings.notApplied()));
    }

    public long failed() {
        return sightings == null ? 0 : sightings.failed();
    }

    public long notApplied() {
        return sightings == null ? 0 : sightings.notApplied();
    }

    /** Its count without repeats, which is an estimate if there are any. */
    public long distinct() {
        KeySample variety = sightings == null ? null : sightings.variety();
        return variety == null || variety.keys().length == 0
                ? count
                : count
                        * variety.keys().length
                        / Arrays.stream(variety.weights()).sum();
    }

    public KeyShare shareOf(long total) {
        Callers callers = sightings == null ? null : sightings.callers();
        return new KeyShare(
                Ids.hex(key),
                count,
                total,
                perSecond(),
                replicas,
                first,
                last,
                callers == null ? Callers.NONE : callers.brief(),
                0);
    }
}
