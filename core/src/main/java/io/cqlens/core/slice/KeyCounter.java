package io.cqlens.core.slice;

import io.cqlens.core.skew.KeyCounts;
import io.cqlens.core.skew.KeySample;
import io.cqlens.core.skew.SeenRequest;
import io.cqlens.core.skew.TopKeys;
import io.cqlens.core.summary.BusyKeys;
import io.cqlens.core.summary.Channel;
import io.cqlens.core.summary.KeyMinute;
import io.cqlens.core.summary.MinuteLoad;
import io.cqlens.core.summary.Partitions;
import io.cqlens.core.summary.Scope;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects one table's busiest keys and partition samples within a slice. */
final class KeyCounter {
    private static final Channel[] CHANNELS = Channel.values();
    private static final int FEW_PARTITIONS = 16;
    private static final int SMALL_RING = 20;
    private static final int LARGE_WRITE_BYTES = 16 << 10;

    private final @Nullable TopKeys[] busiest = new TopKeys[CHANNELS.length];
    private final KeySample.Builder read = new KeySample.Builder();
    private final KeySample.Builder written = new KeySample.Builder();
    private final KeySample.Builder grown = new KeySample.Builder();
    private final KeySample.Builder conditional = new KeySample.Builder();
    private final KeySample.Builder deleted = new KeySample.Builder();
    private long keyedWrites;
    private long unkeyedWrites;

    TopKeys on(Channel channel) {
        TopKeys keys = busiest[channel.ordinal()];
        if (keys == null) {
            keys = new TopKeys();
            busiest[channel.ordinal()] = keys;
        }
        return keys;
    }

    void read(long partition, SeenRequest request) {
        on(Channel.READS).add(partition, 1, request);
        read.add(partition, 1);
    }

    void wrote(long partition, SeenRequest request) {
        on(Channel.WRITES).add(partition, 1, request);
        written.add(partition, 1);
        keyedWrites++;
    }

    void grew(long partition, long row, int bytes, SeenRequest request) {
        on(Channel.BYTES).add(partition, bytes, request);
        grown.add(partition, bytes);
        if (row != 0) {
            on(Channel.ROW_BYTES).add(row, bytes, request);
        }
    }

    /** Notes a key prefix under which an LWT wrote, or which a plain delete removed. */
    void touchedPrefix(long prefix, boolean byLwt, long time) {
        (byLwt ? conditional : deleted).add(prefix + time / KeyMinute.MILLIS * 0x9E3779B97F4A7C15L, 1);
    }

    /** Requests whose keys are unknown still dilute every key's share. */
    void unknown(boolean write, int partitions) {
        on(write ? Channel.WRITES : Channel.READS).addUnknown(partitions);
        unkeyedWrites += write ? partitions : 0;
    }

    Map<String, Partitions> partitions(SliceOrigin origin) {
        return Map.of(
                origin.scopeId(),
                new Partitions(
                        origin.scope(),
                        keyedWrites,
                        unkeyedWrites,
                        read.build(),
                        written.build(),
                        grown.build(),
                        conditional.build(),
                        deleted.build()));
    }

    /**
     * On a quiet table most keys are seen once or twice, and keeping them all would cost far more than a busy table does.
     * They stay only where a few sightings matter: a queue among a few partitions, a delete of many rows, a large write,
     * or a slow trickle of writes into one time bucket.
     */
    private static boolean mattersAnyway(Channel channel, int keys, long count) {
        return switch (channel) {
            case ROW_DELETES, HEAD_READS, TAIL_READS, RANGE_DELETES, ELEMENTS ->
                keys <= FEW_PARTITIONS || (count > 1 && channel != Channel.TAIL_READS);
            case BYTES, ROW_BYTES -> keys == 1 || count >= LARGE_WRITE_BYTES;
            case WRITES -> keys <= 2;
            case CONDITIONAL, PREPARES -> count > 1;
            case READS -> false;
        };
    }

    KeyMinute minute(long start, SliceOrigin origin, Map<String, Long> callers) {
        Scope scope = origin.scope();
        // Well under the share at which a key is hot, which falls as the ring grows.
        double chanceShare = 1.0 / Math.max(SMALL_RING, scope.nodes());
        Map<Channel, KeyCounts> channels = new EnumMap<>(Channel.class);
        for (Channel channel : CHANNELS) {
            TopKeys keys = busiest[channel.ordinal()];
            if (keys != null) {
                channels.put(
                        channel,
                        channel.limit(keys.counts(
                                chanceShare,
                                count -> mattersAnyway(channel, keys.size(), count),
                                origin.source().node(),
                                origin.file())));
            }
        }
        return new KeyMinute(
                start,
                channels.isEmpty() ? Map.of() : Map.of(origin.scopeId(), new BusyKeys(scope, channels)),
                callers,
                MinuteLoad.NONE);
    }
}
