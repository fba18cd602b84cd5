package io.cqlens.core.summary;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Collections2;
import com.google.common.collect.Lists;
import io.cqlens.core.skew.KeyCounts;
import io.cqlens.core.stored.Stored;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A table's busiest keys in one minute, with the rest of what is kept by the minute.
 *
 * @param scopes by scope id
 * @param callers the requests of its busiest callers, by {@link ShapeCaller#name} with its {@link Tiers tier}
 */
@Stored("start scopes callers load")
public record KeyMinute(long start, Map<String, BusyKeys> scopes, Map<String, Long> callers, MinuteLoad load) {
    public KeyMinute {
        scopes = Merge.compact(scopes);
        callers = Merge.compact(requireNonNullElse(callers, Map.of()));
        load = requireNonNullElse(load, MinuteLoad.NONE);
    }

    public boolean isEmpty() {
        return scopes.isEmpty() && callers.isEmpty() && load.equals(MinuteLoad.NONE);
    }

    public static final long MILLIS = 60_000;

    /** Adds up parts of one minute. */
    public static KeyMinute sum(List<KeyMinute> parts) {
        if (parts.size() == 1) {
            return parts.get(0);
        }
        Map<String, List<BusyKeys>> byScope = new HashMap<>();
        parts.forEach(part -> part.scopes.forEach((id, keys) ->
                byScope.computeIfAbsent(id, unseen -> new ArrayList<>()).add(keys)));
        Map<String, BusyKeys> sums = new TreeMap<>();
        byScope.forEach((id, keys) -> sums.put(id, BusyKeys.sum(keys)));
        return new KeyMinute(
                parts.get(0).start,
                sums,
                Tiers.sum(Lists.transform(parts, KeyMinute::callers), Long::sum, Limits.MINUTE_CALLERS, null),
                MinuteLoad.sum(Lists.transform(parts, KeyMinute::load)));
    }

    /** Without the keys that are too rare to matter to any rule. */
    public KeyMinute notable() {
        Map<String, BusyKeys> notable = new TreeMap<>();
        scopes.forEach((id, keys) -> notable.put(id, keys.notable()));
        return new KeyMinute(start, notable, callers, load);
    }

    public KeyMinute with(MinuteLoad other) {
        return new KeyMinute(start, scopes, callers, other);
    }

    /** One channel over all scopes. */
    public KeyCounts on(Channel channel) {
        return KeyCounts.sum(Collections2.transform(scopes.values(), keys -> keys.on(channel)));
    }

    /** The busiest of one slice's callers, as {@link #callers} holds them. */
    public static Map<String, Long> rank(Map<String, Long> requestsByName) {
        return Tiers.rank(Merge.busiest(requestsByName, Limits.MINUTE_CALLERS), count -> count);
    }
}
