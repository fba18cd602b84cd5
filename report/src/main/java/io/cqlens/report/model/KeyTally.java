package io.cqlens.report.model;

import io.cqlens.core.document.Callers;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.KeyShare;
import io.cqlens.core.schema.TableName;
import io.cqlens.core.summary.Merge;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Adds up busy keys. On an even table every hour brings different ones, so only those that lead are kept. */
final class KeyTally {
    private static final int SHOWN = 10;
    private static final int KEPT = 32;
    private static final int CALLERS_KEPT = 32;
    private static final Comparator<KeyShare> BUSIEST_FIRST =
            Comparator.comparingLong(KeyShare::count).reversed().thenComparing(KeyShare::id);

    private final Map<String, KeyShare> keys = new HashMap<>();

    private final Function<Collection<KeyShare>, List<KeyShare>> order;

    private KeyTally(Function<Collection<KeyShare>, List<KeyShare>> order) {
        this.order = order;
    }

    /** For the load on a table. */
    static KeyTally busiestFirst() {
        return new KeyTally(keys -> keys.stream().sorted(BUSIEST_FIRST).toList());
    }

    /** For a finding, in which the key that is hot now leads. */
    static KeyTally latestFirst() {
        return new KeyTally(KeyShare::latestFirst);
    }

    void add(List<KeyShare> more) {
        more.forEach(key -> keys.merge(key.id(), key, KeyTally::sum));
        if (keys.size() > 2 * KEPT) {
            order.apply(keys.values()).stream().skip(KEPT).forEach(key -> keys.remove(key.id()));
        }
    }

    /** For a table, whose keys' shares are of the given total, or of the hours in which a key was busy if that is more. */
    List<BusyKey> leading(long total, TableName table, ClearKeys clearKeys) {
        return leading(key -> shareOf(total, key), table, clearKeys);
    }

    /** For a finding. A key that the hour's message tells of has the share that the message gives it. */
    List<BusyKey> leading(FindingWindow telling, ClearKeys clearKeys) {
        return leading(
                key -> Stream.concat(telling.keys().stream(), Stream.of(key))
                        .filter(told -> told.id().equals(key.id()) && told.hotShare() > 0)
                        .mapToDouble(KeyShare::hotShare)
                        .findFirst()
                        .orElse(shareOf(0, key)),
                telling.table(),
                clearKeys);
    }

    private static double shareOf(long total, KeyShare key) {
        return (double) key.count() / Math.max(1, Math.max(total, key.total()));
    }

    private List<BusyKey> leading(ToDoubleFunction<KeyShare> share, TableName table, ClearKeys clearKeys) {
        return order.apply(keys.values()).stream()
                .limit(SHOWN)
                .map(key -> new BusyKey(
                        key.id(),
                        key.count(),
                        share.applyAsDouble(key),
                        key.perSecond(),
                        key.replicas(),
                        key.first(),
                        key.last(),
                        Merge.busiest(key.callers().roles(), CALLERS_KEPT),
                        Merge.busiest(key.callers().clients(), FindingTally.CLIENTS_SHOWN),
                        clearKeys.value(table, key.id())))
                .toList();
    }

    private static KeyShare sum(KeyShare one, KeyShare other) {
        KeyShare peak = one.perSecond() >= other.perSecond() ? one : other;
        KeyShare rest = one.perSecond() >= other.perSecond() ? other : one;
        Callers callers = one.callers().plus(other.callers());
        return new KeyShare(
                one.id(),
                one.count() + other.count(),
                one.total() + other.total(),
                peak.perSecond(),
                peak.replicas().isEmpty() ? rest.replicas() : peak.replicas(),
                earliestKnown(one.first(), other.first()),
                Math.max(one.last(), other.last()),
                new Callers(
                        Merge.busiest(callers.roles(), CALLERS_KEPT), Merge.busiest(callers.clients(), CALLERS_KEPT)),
                Math.max(one.hotShare(), other.hotShare()));
    }

    static long earliestKnown(long one, long other) {
        return one == 0 || other == 0 ? Math.max(one, other) : Math.min(one, other);
    }
}
