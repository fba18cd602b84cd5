package io.cqlens.core.rules.table;

import io.cqlens.core.document.Window;
import io.cqlens.core.event.TableStats;
import io.cqlens.core.rules.Need;
import io.cqlens.core.rules.RuleDefinition;
import io.cqlens.core.rules.TableScale;
import io.cqlens.core.rules.TableWorkload;
import io.cqlens.core.schema.Table;
import io.cqlens.core.skew.KeyCounts;
import io.cqlens.core.skew.Spread;
import io.cqlens.core.summary.Channel;
import io.cqlens.core.summary.KeyMinute;
import io.cqlens.core.summary.Merge;
import io.cqlens.core.summary.Metric;
import io.cqlens.core.summary.RowSample;
import io.cqlens.core.summary.Scope;
import io.cqlens.core.summary.ShapeMinute;
import io.cqlens.core.summary.Tally;
import io.cqlens.core.summary.Traffic;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A table's traffic as a rule sees it from one hour of event time.
 *
 * <p>Periods trail that hour, so a finding does not depend on where the hour's start cuts a short capture. An hour with
 * no data reads as empty.
 */
public interface TableHistory {
    /** How late data may be, and how far back a row's history reaches. */
    int HORIZON_HOURS = 7 * 24;

    /** This hour and the 24 before it, so that any 24 hours of log lie within one period. */
    int DAY_HOURS = 25;

    /** How far into the next hour a rule may look. */
    int LOOK_AHEAD_MINUTES = 10;

    /** The start of the hour, in epoch milliseconds. */
    long start();

    Traffic hour(int hoursAgo);

    /** The sum of this hour and those before it, without their shapes. */
    Traffic trailing(int hours);

    /**
     * The hours since this rule last reported this shape, up to the limit. A finding counts only their requests, so
     * that none is counted twice.
     */
    int hoursSinceFinding(String rule, String shape, int limit);

    RowSample rows(int hoursAgo);

    KeyCounts busiest(Channel channel, int hoursAgo);

    boolean wroteWithTtl(int hoursAgo);

    /** The minutes of this hour, with up to so many before and after it, by their start. */
    NavigableMap<Long, KeyMinute> minutes(int before, int after);

    /** The counts and times of an hour, by shape id and then by minute. */
    Map<String, NavigableMap<Long, ShapeMinute>> shapeMinutes(int hoursAgo);

    /** All the minutes of an earlier hour. */
    NavigableMap<Long, KeyMinute> minutesOf(int hoursAgo);

    /** What the nodes logged of the table in this hour. */
    List<LoggedEvents> evidence();

    /** The largest of each figure that a node gave in this hour. */
    TableStats stats();

    /** The table's size by the newest readings, whatever their hour. */
    TableScale scale();

    /** How many of the cluster's nodes logged traffic in a minute. */
    int nodesLogged(long minute);

    /** The minutes of the day before a time in which one node logged traffic, up to a limit. */
    int minutesLogged(String node, boolean onlyFql, long before, int limit);

    /** The ring behind a scope, given the nodes that logged from one minute up to another. */
    Spread spread(Scope scope, long from, long to);

    /** Whether a finding about a cause accounts for the load on this key. Only a symptom may ask. */
    boolean explained(long key);

    /** The statements of the last day. It is costly, and needs the table's definition. */
    TableWorkload workload();

    /** The table's definition, or null if the schema lacks it or this hour has no traffic. */
    default @Nullable Table table() {
        return hour(0).table();
    }

    /**
     * What a rule about this hour's writes is missing: the schema, or else the bound values. Values are missing if the
     * rule applies to the table and one of the given metrics counted requests that were logged without them.
     */
    default @Nullable Need missingForWrites(Predicate<Table> concerned, Metric... lacking) {
        Table table = table();
        if (hour(0).count(Metric.WRITES) == 0) {
            return null;
        }
        if (table == null) {
            return Need.SCHEMA;
        }
        for (Metric metric : lacking) {
            if (hour(0).count(metric) > 0) {
                return concerned.test(table) ? Need.VALUES : null;
            }
        }
        return null;
    }

    /** What a rule about the keys of this hour's reads and writes lacks. */
    default @Nullable Need missingKeys() {
        if (table() == null) {
            return Need.SCHEMA;
        }
        return hour(0).count(Metric.UNKEYED_READS) + hour(0).count(Metric.UNKEYED_WRITES) > 0 ? Need.VALUES : null;
    }

    /** One metric over the trailing hours. */
    default Tally tally(Metric metric, int hours) {
        Tally sum = Tally.NONE;
        for (int ago = 0; ago < hours; ago++) {
            sum = sum.plus(hour(ago).tally(metric));
        }
        return sum;
    }

    /** The same, where only the number matters. */
    default long count(Metric metric, int hours) {
        long sum = 0;
        for (int ago = 0; ago < hours; ago++) {
            sum += hour(ago).count(metric);
        }
        return sum;
    }

    /** One metric over the part of the last day that no earlier finding of the rule has counted. */
    default Tally uncounted(RuleDefinition rule, Metric metric) {
        return tally(metric, hoursSinceFinding(rule.id(), "", DAY_HOURS));
    }

    /** The total of {@link #trailingBusiest}, at a small part of its cost. */
    default long trailingTotal(Channel channel, int hours) {
        long total = 0;
        for (int ago = 0; ago < hours; ago++) {
            total += busiest(channel, ago).total();
        }
        return total;
    }

    default RowSample trailingRows(int hours) {
        return RowSample.sum(IntStream.range(0, hours).mapToObj(this::rows).toList());
    }

    default KeyCounts trailingBusiest(Channel channel, int hours) {
        return KeyCounts.sum(
                IntStream.range(0, hours).mapToObj(ago -> busiest(channel, ago)).toList());
    }

    /** The ring behind a scope, given the nodes that logged in this hour or the one before. */
    default Spread spread(Scope scope) {
        return spread(scope, start() - Window.MILLIS, start() + Window.MILLIS);
    }

    /** One shape's minutes in this hour and the one before. */
    default NavigableMap<Long, ShapeMinute> recentMinutes(String shape) {
        return Merge.maps(
                shapeMinutes(1).getOrDefault(shape, Collections.emptyNavigableMap()),
                shapeMinutes(0).getOrDefault(shape, Collections.emptyNavigableMap()),
                ShapeMinute::plus);
    }
}
