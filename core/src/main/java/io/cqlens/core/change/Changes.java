package io.cqlens.core.change;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import io.cqlens.core.document.Callers;
import io.cqlens.core.document.ChangeKind;
import io.cqlens.core.document.ChangeWindow;
import io.cqlens.core.document.KeyShare;
import io.cqlens.core.document.Window;
import io.cqlens.core.rules.table.TableHistory;
import io.cqlens.core.schema.TableName;
import io.cqlens.core.skew.KeyCount;
import io.cqlens.core.summary.Channel;
import io.cqlens.core.summary.KeyMinute;
import io.cqlens.core.summary.SchemaChange;
import io.cqlens.core.summary.ShapeTally;
import io.cqlens.core.summary.Tally;
import io.cqlens.core.summary.Tiers;
import io.cqlens.core.text.Numbers;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The timeline of one table and hour. */
public record Changes(TableHistory history, Window window, TableName table) {
    /** One more request a second. */
    private static final int KEY_RISE = 60;

    /** @param hotKeys the keys of the hour's findings about hot keys */
    public List<ChangeWindow> find(List<KeyShare> hotKeys) {
        List<ChangeWindow> changes = new ArrayList<>(schemaChanges());
        for (String id : history.shapeMinutes(0).keySet()) {
            ShapeTally shape = history.hour(0).shapes().get(id);
            if (shape != null && !id.equals(Tiers.OTHER)) {
                changes.addAll(new ShapeChanges(history, window, table, id, shape).find());
            }
        }
        // A key may be hot for its reads and for its writes.
        Set<String> seen = new HashSet<>();
        hotKeys.stream().filter(key -> seen.add(key.id())).forEach(key -> changes.addAll(turnedHot(key)));
        return changes;
    }

    /** Both of a node's logs give a change, and only the audit log names who made it. */
    private List<ChangeWindow> schemaChanges() {
        Map<List<Object>, List<SchemaChange>> alike = history.hour(0).changes().stream()
                .collect(Collectors.groupingBy(
                        change -> List.of(minuteOf(change), change.shape()), LinkedHashMap::new, Collectors.toList()));
        return alike.values().stream()
                .map(same -> {
                    SchemaChange first = same.get(0);
                    Callers callers = same.stream()
                            .map(change -> new Callers(one(change.role()), one(change.client())))
                            .reduce(Callers.NONE, Callers::plus);
                    return new ChangeWindow(
                            window,
                            table,
                            ChangeKind.SCHEMA,
                            minuteOf(first),
                            first.shape(),
                            first.kind(),
                            "",
                            first.kind() + " was run on " + table,
                            callers.brief());
                })
                .toList();
    }

    private static long minuteOf(SchemaChange change) {
        return Math.floorDiv(change.time(), KeyMinute.MILLIS) * KeyMinute.MILLIS;
    }

    private static Map<String, Long> one(String name) {
        return name.isEmpty() ? Map.of() : Map.of(name, 1L);
    }

    private List<ChangeWindow> turnedHot(KeyShare hot) {
        long key = HexFormat.fromHexDigitsToLong(hot.id());
        NavigableMap<Long, KeyMinute> minutes = history.minutes(60, TableHistory.LOOK_AHEAD_MINUTES);
        NavigableMap<Long, Double> counts =
                new TreeMap<>(Maps.transformValues(minutes, minute -> requests(minute, key)));
        var jumps = new Jumps(history);
        return jumps.find(counts, KEY_RISE, jump -> jumps.isRealRise(counts, jump)).stream()
                .filter(jump -> !Jumps.isDaily(
                        jump, ago -> history.minutesOf(ago).values().stream().map(minute -> requests(minute, key))))
                .map(jump -> {
                    String id = Tally.of(countsOf(requireNonNull(minutes.get(jump.reached())), key)).shapes().stream()
                            .findFirst()
                            .orElse("");
                    ShapeTally shape = history.hour(0).shapes().get(id);
                    String message = "One key turned hot, with " + Numbers.count((long) jump.value(), "request")
                            + " in a minute";
                    return new ChangeWindow(
                            window,
                            table,
                            ChangeKind.HOT_KEY,
                            jump.at(),
                            id,
                            shape == null ? "" : shape.text(),
                            hot.id(),
                            message,
                            hot.callers().brief());
                })
                .toList();
    }

    private static double requests(KeyMinute minute, long key) {
        return (double)
                countsOf(minute, key).stream().mapToLong(KeyCount::count).sum();
    }

    private static List<KeyCount> countsOf(KeyMinute minute, long key) {
        return Stream.of(Channel.READS, Channel.WRITES)
                .map(channel -> minute.on(channel).find(key))
                .filter(Objects::nonNull)
                .toList();
    }
}
