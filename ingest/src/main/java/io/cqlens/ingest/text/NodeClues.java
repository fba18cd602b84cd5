package io.cqlens.ingest.text;

import com.datastax.oss.driver.api.core.uuid.Uuids;
import io.cqlens.core.topology.NodeNames;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a node's log gives away of its address and time zone. A line's time has no zone, but some lines also hold the
 * same moment as an epoch time, and the difference is the zone's offset.
 */
public final class NodeClues {
    private static final int MESSAGE_BYTES = 512;
    private static final int MAX_HOSTS = 16;
    private static final int MAX_CLUES = 20_000;
    private static final long HOUR_MILLIS = 3_600_000;

    /** Every zone's offset is a multiple of this. */
    private static final long STEP_MILLIS = 15 * 60_000;

    private static final long MAX_OFFSET_MILLIS = 14 * HOUR_MILLIS;

    /** How long a request or a flush may have taken before its line was logged. */
    private static final long SLACK_MILLIS = 20_000;

    private static final String TIME_UUID =
            "(\\p{XDigit}{8}-\\p{XDigit}{4}-1\\p{XDigit}{3}-\\p{XDigit}{4}-\\p{XDigit}{12})";
    private static final Pattern TASK =
            Pattern.compile("(?:Compacting \\(|Unfinished transaction log, deleting \\S*_txn_flush_)" + TIME_UUID);
    private static final Pattern AUDITED = Pattern.compile("\\|timestamp:(\\d{13})\\|");
    private static final Pattern ADDRESS = Pattern.compile("Listening on address: \\(([^)\\s]+)\\)");
    private static final Pattern OPTION = Pattern.compile("-Duser\\.timezone=([\\w/+:-]+)");

    private record Clue(LocalDateTime local, ZoneOffset offset) {}

    /** One for each hour of the node's clock. */
    private final TreeMap<Long, Clue> offsets = new TreeMap<>();

    private final Set<String> hosts = new HashSet<>();
    private @Nullable ZoneId option;
    private boolean unzoned;

    void see(EventHead head, Line line) {
        long local = head.stamp().local();
        unzoned |= head.stamp().offset() == null;
        boolean starting = head.text().contains("[main]") || head.level().isEmpty();
        if (starting) {
            seeStart(line.after(head.message()));
        }
        if (!offsets.containsKey(local / HOUR_MILLIS)) {
            ZoneOffset offset = offsetOf(head, line);
            if (offset != null) {
                offsets.put(
                        local / HOUR_MILLIS,
                        new Clue(LocalDateTime.ofEpochSecond(local / 1000, 0, ZoneOffset.UTC), offset));
            }
            if (offsets.size() > MAX_CLUES) {
                offsets.pollFirstEntry();
            }
        }
    }

    private void seeStart(Line message) {
        String text = message.head(MESSAGE_BYTES);
        Matcher address = ADDRESS.matcher(text);
        if (address.lookingAt() && hosts.size() < MAX_HOSTS) {
            hosts.add(NodeNames.host(address.group(1)));
        }
        for (Matcher zone = OPTION.matcher(text.startsWith("JVM Arguments") ? message.head(message.length()) : "");
                zone.find(); ) {
            try {
                option = ZoneId.of(zone.group(1), ZoneId.SHORT_IDS);
            } catch (DateTimeException unknown) {
                // Java takes a zone that it does not know for UTC.
                option = ZoneOffset.UTC;
            }
        }
    }

    private static @Nullable ZoneOffset offsetOf(EventHead head, Line line) {
        if (head.stamp().offset() != null) {
            return head.stamp().offset();
        }
        long difference = head.stamp().local() - epochIn(head, line);
        long offset = Math.round((double) difference / STEP_MILLIS) * STEP_MILLIS;
        return Math.abs(offset) <= MAX_OFFSET_MILLIS && Math.abs(difference - offset) <= SLACK_MILLIS
                ? ZoneOffset.ofTotalSeconds((int) (offset / 1000))
                : null;
    }

    /** The line's moment as an epoch time, or 0 if it does not hold one. */
    private static long epochIn(EventHead head, Line line) {
        String message = line.after(head.message()).head(MESSAGE_BYTES);
        boolean audit = head.isAudit(line);
        Matcher found = (audit ? AUDITED : TASK).matcher(message);
        if (audit ? found.find() : found.lookingAt()) {
            return audit ? Long.parseLong(found.group(1)) : Uuids.unixTimestamp(UUID.fromString(found.group(1)));
        }
        String around = line.label().time() + line.head(head.start());
        EventHead.Stamp collected = around.isEmpty() ? null : EventHead.Stamp.in(around);
        return collected == null || collected.offset() == null
                ? 0
                : collected.local() - collected.offset().getTotalSeconds() * 1000L;
    }

    /** Takes in the clues of another log of the same node. */
    public void add(NodeClues other) {
        other.offsets.forEach(offsets::putIfAbsent);
        hosts.addAll(other.hosts);
        option = option == null ? other.option : option;
        unzoned |= other.unzoned;
    }

    /** The addresses that the node has listened on. */
    public Set<String> hosts() {
        return hosts;
    }

    /** Whether every line's time has its zone. */
    public boolean isZoned() {
        return !unzoned && !offsets.isEmpty();
    }

    /**
     * The zone that fits most clues, or null if there are none. A region's rules also cover the times between the
     * clues, so one is preferred where it is known, and sought where the offset changes.
     */
    public @Nullable ZoneId zone(ZoneId machine) {
        if (offsets.isEmpty()) {
            return option;
        }
        Stream<ZoneId> likely = Stream.concat(
                Stream.of(option, machine).filter(Objects::nonNull),
                offsets.descendingMap().values().stream().map(Clue::offset).distinct());
        boolean changes = offsets.values().stream().map(Clue::offset).distinct().count() > 1;
        Stream<ZoneId> regions =
                changes ? new TreeSet<>(ZoneId.getAvailableZoneIds()).stream().map(ZoneId::of) : Stream.of();
        return Stream.concat(likely, regions)
                .min(Comparator.comparingLong(this::misfits))
                .orElseThrow();
    }

    /** For how many hours the clues contradict a zone. */
    public long misfits(ZoneId zone) {
        return offsets.values().stream()
                .filter(clue -> !zone.getRules().isValidOffset(clue.local(), clue.offset()))
                .count();
    }
}
