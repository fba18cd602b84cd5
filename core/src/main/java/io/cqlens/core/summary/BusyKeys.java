package io.cqlens.core.summary;

import com.fasterxml.jackson.annotation.JsonFormat;
import io.cqlens.core.skew.KeyCounts;
import io.cqlens.core.stored.Stored;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The busiest keys of one scope. Every minute has these, so their parts are stored without the names of their fields. */
@JsonFormat(shape = JsonFormat.Shape.ARRAY)
@Stored("scope channels")
public record BusyKeys(
        @JsonFormat(shape = JsonFormat.Shape.ARRAY) Scope scope,
        @JsonFormat(shape = JsonFormat.Shape.ARRAY) Map<Channel, KeyCounts> channels) {
    public KeyCounts on(Channel channel) {
        return channels.getOrDefault(channel, KeyCounts.NONE);
    }

    static BusyKeys sum(List<BusyKeys> parts) {
        return new BusyKeys(
                parts.stream().map(BusyKeys::scope).reduce(Scope::plus).orElseThrow(), channelSums(parts));
    }

    /** Each channel over all the parts, whatever their scopes. */
    public static Map<Channel, KeyCounts> channelSums(List<BusyKeys> parts) {
        Map<Channel, List<KeyCounts>> byChannel = new EnumMap<>(Channel.class);
        for (BusyKeys part : parts) {
            part.channels.forEach((channel, counts) -> byChannel
                    .computeIfAbsent(channel, unseen -> new ArrayList<>())
                    .add(counts));
        }
        Map<Channel, KeyCounts> sums = new EnumMap<>(Channel.class);
        byChannel.forEach((channel, counts) -> sums.put(channel, KeyCounts.sum(counts)));
        return sums;
    }

    BusyKeys notable() {
        Map<Channel, KeyCounts> notable = new EnumMap<>(Channel.class);
        channels.forEach(
                (channel, counts) -> notable.put(channel, channel.limit(counts).notable()));
        return new BusyKeys(scope, notable);
    }
}
