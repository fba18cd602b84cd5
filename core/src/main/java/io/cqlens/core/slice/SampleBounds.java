package io.cqlens.core.slice;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.primitives.Longs;
import io.cqlens.core.document.Window;
import io.cqlens.core.message.Slice;
import io.cqlens.core.schema.TableName;
import io.cqlens.core.skew.KeySample;
import io.cqlens.core.summary.Partitions;
import io.cqlens.core.summary.RowSample;
import io.cqlens.core.summary.TableSlice;
import io.cqlens.core.summary.Traffic;
import java.util.Arrays;
import java.util.Map;

/**
 * Leaves out of a slice the sampled keys that cannot be in the hour's sample. Once 128 smaller keys of an hour have been
 * sent, a larger one would be dropped on the server anyway, so a busy table's samples soon shrink to a few keys a minute.
 * An agent does this for its node, and the first stage again for all the nodes that it serves.
 *
 * <p>The bounds live on the heap, since forgetting them only means sending more.
 */
public final class SampleBounds {
    /** At 2.5 kB each. */
    private static final int TABLES = 4096;

    private record SampleId(String cluster, TableName table, String scope) {}

    private record Bounds(
            long hour,
            SmallestKeys read,
            SmallestKeys written,
            SmallestKeys grown,
            SmallestKeys readRows,
            SmallestKeys writtenRows) {}

    /** The smallest keys sent so far. Their upper halves are enough to tell that they are distinct. */
    private static final class SmallestKeys {
        private int[] smallest = new int[0];

        /** Notes ascending keys, and gives the largest key that can still be in the sample. */
        long add(long[] keys) {
            if (keys.length == 0) {
                return Long.MAX_VALUE;
            }
            int[] merged = new int[Math.min(smallest.length + keys.length, KeySample.CAPACITY)];
            int size = 0;
            for (int old = 0, fresh = 0; size < merged.length && (old < smallest.length || fresh < keys.length); ) {
                boolean takesOld =
                        fresh == keys.length || (old < smallest.length && smallest[old] <= keys[fresh] >> Integer.SIZE);
                int next = takesOld ? smallest[old++] : (int) (keys[fresh++] >> Integer.SIZE);
                if (size == 0 || next != merged[size - 1]) {
                    merged[size++] = next;
                }
            }
            smallest = Arrays.copyOf(merged, size);
            return size < KeySample.CAPACITY ? Long.MAX_VALUE : (long) merged[size - 1] << Integer.SIZE | 0xffff_ffffL;
        }

        KeySample thin(KeySample sample) {
            return sample.upTo(add(sample.keys()));
        }
    }

    private final Cache<SampleId, Bounds> tables =
            CacheBuilder.newBuilder().concurrencyLevel(1).maximumSize(TABLES).build();

    public Slice thin(Slice slice) {
        return slice.withTables(slice.tables().stream()
                .map(table -> thin(slice.source().cluster(), table))
                .toList());
    }

    private TableSlice thin(String cluster, TableSlice table) {
        Traffic traffic = table.traffic();
        if (traffic.partitions().isEmpty()) {
            return table;
        }
        // A slice has one scope.
        String scope = traffic.partitions().keySet().iterator().next();
        Partitions all = traffic.partitions().values().iterator().next();
        long hour = Window.startOf(table.keys().start());
        SampleId key = new SampleId(cluster, table.table(), scope);
        Bounds bounds = tables.getIfPresent(key);
        if (bounds == null || bounds.hour() != hour) {
            bounds = new Bounds(
                    hour,
                    new SmallestKeys(),
                    new SmallestKeys(),
                    new SmallestKeys(),
                    new SmallestKeys(),
                    new SmallestKeys());
            tables.put(key, bounds);
        }
        Partitions thinned = new Partitions(
                all.scope(),
                all.keyedWrites(),
                all.unkeyedWrites(),
                bounds.read().thin(all.read()),
                bounds.written().thin(all.written()),
                bounds.grown().thin(all.grown()),
                all.conditional(),
                all.deleted());
        RowSample rows = table.rows();
        return new TableSlice(
                table.table(),
                new Traffic(
                        traffic.table(),
                        traffic.definedAt(),
                        traffic.metrics(),
                        traffic.shapes(),
                        traffic.forms(),
                        Map.of(scope, thinned),
                        traffic.changes()),
                table.keys(),
                rows.upTo(
                        bounds.writtenRows().add(Longs.toArray(rows.written().keySet())),
                        bounds.readRows().add(Longs.toArray(rows.read().keySet()))));
    }
}
