package io.cqlens.analyzer.migration;

import io.cqlens.core.event.LogKind;
import io.cqlens.core.skew.KeyCount;
import io.cqlens.core.skew.KeyCounts;
import io.cqlens.core.summary.BusyKeys;
import io.cqlens.core.summary.Channel;
import io.cqlens.core.summary.KeyMinute;
import io.cqlens.core.summary.MinuteLoad;
import io.cqlens.core.summary.Scope;
import io.cqlens.core.wire.Input;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Unpacks a minute's busiest keys. */
final class Version1Minutes {
    private Version1Minutes() {}

    static KeyMinute decode(byte[] bytes) {
        Input in = new Input(bytes, 0);
        Dictionary<String> nodes = new Dictionary<>(in, in::text);
        long start = in.signed();
        Map<String, BusyKeys> scopes = new TreeMap<>();
        for (int left = in.count(); left > 0; left--) {
            var scope = new Scope(in.text(), in.oneOf(LogKind.values()), in.fixed(), (int) in.signed());
            Map<Channel, KeyCounts> channels = new EnumMap<>(Channel.class);
            for (int count = in.count(); count > 0; count--) {
                channels.put(
                        in.oneOf(Channel.values()), new KeyCounts(in.signed(), in.list(() -> key(start, nodes, in))));
            }
            scopes.put(scope.id(), new BusyKeys(scope, channels));
        }
        return new KeyMinute(start, scopes, Map.of(), MinuteLoad.NONE);
    }

    private static KeyCount key(long start, Dictionary<String> nodes, Input in) {
        long key = in.fixed();
        long first = start + in.signed();
        int header = in.below(Short.MAX_VALUE);
        boolean once = header % 2 == 1;
        long count = once ? 1 : in.signed();
        long alongside = once ? 1 : in.signed();
        long last = once ? first : first + in.signed();
        String[] replicas = new String[header / 2];
        Arrays.setAll(replicas, i -> nodes.next());
        return new KeyCount(key, count, alongside, first, last, List.of(replicas), null);
    }
}
