package io.cqlens.ingest.tablestats;

import com.google.common.math.LongMath;
import io.cqlens.core.event.Observation;
import io.cqlens.core.event.TableStats;
import io.cqlens.core.schema.TableName;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gathers the figures that are used, for each table. Nothing else of the output is kept, since it can hold keys. */
final class Figures {
    /** Cassandra itself fails long before it has this many. */
    private static final int MAX_TABLES = 20_000;

    private static final Pattern NAME = Pattern.compile("\\w{1,255}");
    private static final Pattern AMOUNT =
            Pattern.compile("(\\d{1,19}(?:[.,]\\d+)?(?:E-?\\d+)?) ?(?:([KMGT])i?B|bytes|B|ms)?");

    /** Each with its label in the text, and its key in JSON and YAML. */
    private enum Figure {
        SSTABLES("space used (live)", "space_used_live"),
        MEMTABLE("memtable data size", "memtable_data_size"),
        PARTITIONS("number of partitions (estimate)", "number_of_partitions_estimate"),
        LARGEST("compacted partition maximum bytes", "compacted_partition_maximum_bytes"),
        TOMBSTONES(
                "maximum tombstones per slice (last five minutes)", "maximum_tombstones_per_slice_last_five_minutes"),
        READ("local read latency", "local_read_latency_ms"),
        WRITE("local write latency", "local_write_latency_ms");

        private final String label;
        private final String key;

        Figure(String label, String key) {
            this.label = label;
            this.key = key;
        }
    }

    private final Map<TableName, Map<Figure, Long>> tables = new LinkedHashMap<>();

    /**
     * Takes one figure. A later one replaces an earlier, as in a file that each run is added to.
     *
     * @param keyspace empty in sorted output, where the table's name includes it
     */
    void add(String keyspace, String table, String label, String value) {
        String lower = label.toLowerCase(Locale.ROOT);
        for (Figure figure : Figure.values()) {
            if (figure.label.equals(lower) || figure.key.equals(lower)) {
                int dot = keyspace.isEmpty() ? table.indexOf('.') : -1;
                add(
                        dot < 0
                                ? new TableName(keyspace, table)
                                : new TableName(table.substring(0, dot), table.substring(dot + 1)),
                        figure,
                        value);
            }
        }
    }

    private void add(TableName name, Figure figure, String value) {
        // An index is listed as TABLE.INDEX. Its partitions are not the table's.
        if (NAME.matcher(name.keyspace()).matches()
                && NAME.matcher(name.table()).matches()
                && (tables.size() < MAX_TABLES || tables.containsKey(name))) {
            tables.computeIfAbsent(name, unseen -> new EnumMap<>(Figure.class))
                    .put(figure, amount(value, figure == Figure.READ || figure == Figure.WRITE ? 1000 : 1));
        }
    }

    /** -1 for what is no amount, such as NaN. */
    private static long amount(String text, int factor) {
        Matcher amount = AMOUNT.matcher(text.strip());
        if (!amount.matches()) {
            return -1;
        }
        int power = amount.group(2) == null ? 0 : "KMGT".indexOf(amount.group(2)) + 1;
        return Math.round(Double.parseDouble(amount.group(1).replace(',', '.')) * Math.pow(1024, power) * factor);
    }

    List<Observation> readings() {
        return tables.entrySet().stream()
                .<Observation>map(table -> new Observation.OfTable(table.getKey(), stats(table.getValue())))
                .toList();
    }

    private static TableStats stats(Map<Figure, Long> figures) {
        long sstables = figures.getOrDefault(Figure.SSTABLES, -1L);
        return new TableStats(
                sstables < 0
                        ? -1
                        : LongMath.saturatedAdd(sstables, Math.max(0, figures.getOrDefault(Figure.MEMTABLE, 0L))),
                figures.getOrDefault(Figure.PARTITIONS, -1L),
                figures.getOrDefault(Figure.LARGEST, -1L),
                figures.getOrDefault(Figure.TOMBSTONES, -1L),
                figures.getOrDefault(Figure.READ, -1L),
                figures.getOrDefault(Figure.WRITE, -1L));
    }
}
