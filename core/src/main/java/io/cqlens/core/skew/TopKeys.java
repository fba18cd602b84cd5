package io.cqlens.core.skew;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * A Misra-Gries sketch of the busiest keys in one source's log order.
 *
 * <p>With weights of 1, evictions cost a key at most 1/256 of the total, and only a key that is sure to be under 1/125
 * of it goes unreported. So a count is never 0.8% of the total too low, and is exact for a key that was never evicted.
 */
public final class TopKeys {
    private static final int CAPACITY = 256;
    private static final int REPORTED_FRACTION = 125;
    private static final int FEW_SIGHTINGS = 4;
    private static final int STRIDE = 7;
    private static final int KEY = 0;
    private static final int CREDIT = 1;
    private static final int COUNT = 2;
    private static final int TOTAL_BEFORE = 3;
    private static final int TOTAL_AFTER = 4;
    private static final int FIRST = 5;
    private static final int SIGHTINGS = 6;

    // Entries lie packed in arrival order, and an open-addressed index finds them.
    private long[] entries = new long[2 * STRIDE];
    private long[] lasts = new long[2];
    private final List<SeenRequest> firstRequests = new ArrayList<>();

    /** Null for a key that was seen once, as most are. */
    private final List<@Nullable SightingCounter> counters = new ArrayList<>();

    private short[] index = new short[8];
    private int size;
    private long total;
    private long charged;
    private boolean weighted;

    /** Counts requests whose keys are not known. */
    public void addUnknown(long weight) {
        total += weight;
    }

    public void add(long key, long weight, SeenRequest request) {
        add(key, weight, request, 0);
    }

    /** @param variety tells this sighting from others of the same key, or is 0 if all are distinct */
    public void add(long key, long weight, SeenRequest request, long variety) {
        long time = request.envelope().time();
        int slot = slotOf(key);
        int entry = index[slot] - 1;
        if (entry < 0) {
            entry = size++;
            index[slot] = (short) size;
            int at = entry * STRIDE;
            entries[at + KEY] = key;
            entries[at + CREDIT] = 0;
            entries[at + COUNT] = 0;
            entries[at + SIGHTINGS] = 0;
            entries[at + TOTAL_BEFORE] = total;
            entries[at + FIRST] = time;
            lasts[entry] = time;
            firstRequests.add(request);
            counters.add(null);
        } else {
            counterOf(entry).add(request);
        }
        if (variety != 0) {
            counterOf(entry).addVariety(variety);
        }
        int at = entry * STRIDE;
        total += weight;
        weighted |= weight > 1;
        entries[at + CREDIT] += weight;
        entries[at + COUNT] += weight;
        entries[at + SIGHTINGS]++;
        entries[at + TOTAL_AFTER] = total;
        entries[at + FIRST] = Math.min(entries[at + FIRST], time);
        lasts[entry] = Math.max(lasts[entry], time);
        if (size == lasts.length) {
            makeRoom();
        }
    }

    /** How many keys it holds. */
    public int size() {
        return size;
    }

    /**
     * Without the keys that were seen once, or a few times by chance.
     *
     * @param chanceShare a few sightings are taken for chance if they are under this share of the total
     * @param mattersAnyway accepts the counts of keys that are to stay all the same
     */
    public KeyCounts counts(double chanceShare, LongPredicate mattersAnyway, String node, String file) {
        List<KeyCount> keys = new ArrayList<>();
        for (int entry = 0; entry < size; entry++) {
            int at = entry * STRIDE;
            long count = entries[at + COUNT];
            long sightings = entries[at + SIGHTINGS];
            boolean recurs = sightings > FEW_SIGHTINGS || (sightings > 1 && count >= chanceShare * total);
            if ((count + charged) * REPORTED_FRACTION >= total && (recurs || mattersAnyway.test(count))) {
                keys.add(new KeyCount(
                        entries[at + KEY],
                        entries[at + COUNT],
                        entries[at + TOTAL_AFTER] - entries[at + TOTAL_BEFORE],
                        entries[at + FIRST],
                        lasts[entry],
                        firstRequests.get(entry).replicas(),
                        counterOf(entry).sightings(node, file)));
            }
        }
        keys.sort(KeyCount.BUSIEST_FIRST);
        return new KeyCounts(total, List.copyOf(keys));
    }

    private SightingCounter counterOf(int entry) {
        SightingCounter counter = counters.get(entry);
        if (counter == null) {
            counter = new SightingCounter(firstRequests.get(entry));
            counters.set(entry, counter);
        }
        return counter;
    }

    private int slotOf(long key) {
        int mask = index.length - 1;
        int slot = (int) key & mask;
        while (index[slot] != 0 && entries[(index[slot] - 1) * STRIDE + KEY] != key) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private void makeRoom() {
        if (size < CAPACITY) {
            entries = Arrays.copyOf(entries, entries.length * 2);
            lasts = Arrays.copyOf(lasts, lasts.length * 2);
            index = new short[index.length * 2];
        } else {
            evict(weighted ? medianCredit() : 1);
            Arrays.fill(index, (short) 0);
        }
        for (int entry = 0; entry < size; entry++) {
            index[slotOf(entries[entry * STRIDE + KEY])] = (short) (entry + 1);
        }
    }

    /** Taking 1 from each would free no entry when weights are large. The median frees half, at twice the error. */
    private long medianCredit() {
        long[] credits = new long[size];
        for (int entry = 0; entry < size; entry++) {
            credits[entry] = entries[entry * STRIDE + CREDIT];
        }
        Arrays.sort(credits);
        return credits[size / 2];
    }

    private void evict(long charge) {
        charged += charge;
        int kept = 0;
        for (int entry = 0; entry < size; entry++) {
            entries[entry * STRIDE + CREDIT] -= charge;
            if (entries[entry * STRIDE + CREDIT] > 0) {
                if (kept < entry) {
                    System.arraycopy(entries, entry * STRIDE, entries, kept * STRIDE, STRIDE);
                    lasts[kept] = lasts[entry];
                    firstRequests.set(kept, firstRequests.get(entry));
                    counters.set(kept, counters.get(entry));
                }
                kept++;
            }
        }
        firstRequests.subList(kept, size).clear();
        counters.subList(kept, size).clear();
        size = kept;
    }
}
