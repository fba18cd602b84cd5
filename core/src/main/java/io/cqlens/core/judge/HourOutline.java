package io.cqlens.core.judge;

import static java.util.Objects.requireNonNullElse;

import io.cqlens.core.rules.table.TableViolation;
import io.cqlens.core.skew.KeyCount;
import io.cqlens.core.skew.KeyCounts;
import io.cqlens.core.stored.Stored;
import io.cqlens.core.summary.BusyKeys;
import io.cqlens.core.summary.Channel;
import io.cqlens.core.summary.KeyMinute;
import io.cqlens.core.summary.Metric;
import io.cqlens.core.summary.Traffic;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * What judging an hour leaves for the hours around it.
 *
 * @param busiest the hour's busiest keys over all scopes
 * @param expiring whether any write had a TTL
 * @param fired the table findings of the hour, each as its rule and shape id
 * @param explained the keys whose load one of those findings accounts for
 * @param harms by shape id
 */
@Stored("busiest expiring fired explained harms")
record HourOutline(
        Map<Channel, KeyCounts> busiest,
        boolean expiring,
        Set<String> fired,
        Set<Long> explained,
        Map<String, Harm> harms) {
    HourOutline {
        harms = requireNonNullElse(harms, Map.of());
    }

    static final HourOutline NONE = new HourOutline(Map.of(), false, Set.of(), Set.of(), Map.of());

    private static final int KEYS = 16;
    /** Enough for a write key that is replaced every ten seconds. */
    private static final int WRITE_KEYS = 512;

    static HourOutline of(Traffic traffic, Collection<KeyMinute> minutes) {
        Map<Channel, KeyCounts> busiest = new EnumMap<>(Channel.class);
        BusyKeys.channelSums(minutes.stream()
                        .flatMap(minute -> minute.scopes().values().stream())
                        .toList())
                .forEach((channel, sum) -> {
                    if (sum.total() > 0) {
                        busiest.put(channel, (channel == Channel.WRITES ? writeKeys(sum) : sum.top(KEYS)).brief());
                    }
                });
        return new HourOutline(busiest, traffic.count(Metric.EXPIRING) > 0, Set.of(), Set.of(), Map.of());
    }

    /** The busiest keys, and those that took a noticeable share of the writes while they were in use. */
    private static KeyCounts writeKeys(KeyCounts sum) {
        List<KeyCount> keys = new ArrayList<>();
        for (KeyCount key : sum.keys()) {
            if (keys.size() < KEYS
                    || (keys.size() < WRITE_KEYS && key.count() >= 20 && key.count() * 100 >= key.alongside())) {
                keys.add(key);
            }
        }
        return new KeyCounts(sum.total(), keys);
    }

    /** The same keys, with what the rules about causes found, by {@link #name}. */
    HourOutline withFindings(Map<String, TableViolation> found, Map<String, Harm> harmed) {
        Set<Long> keys = new TreeSet<>();
        found.values().forEach(violation -> keys.addAll(violation.explains()));
        return new HourOutline(busiest, expiring, new TreeSet<>(found.keySet()), keys, harmed);
    }

    static String name(String rule, String shape) {
        return rule + "/" + shape;
    }

    KeyCounts on(Channel channel) {
        return busiest.getOrDefault(channel, KeyCounts.NONE);
    }
}
