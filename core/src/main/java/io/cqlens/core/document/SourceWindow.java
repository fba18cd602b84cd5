package io.cqlens.core.document;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import io.cqlens.core.event.ClientApp;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Source;
import io.cqlens.core.stored.Stored;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What was read from one log of one node in one hour.
 *
 * @param statements successful requests that count as traffic, unparsed ones and later pages included
 * @param paired successful requests left out of {@code statements} because the node's other log covers their time
 * @param late how many of {@code paired} are FQL records that came after the audit log had been counted for their
 *     time; only the statement rules that need FQL saw them
 * @param minutes bit n is set if minute n of the hour has a record
 * @param firstSeen the first record's time, or 0 if there is only a heartbeat or a gap
 * @param heartbeat the agent's last sign of life in this hour, or 0
 * @param reasons skipped and unparsed records and gaps by reason; a gap in the probe's ring counts its records
 * @param problems the first few of those, with their places
 * @param secrets the ids of the pseudonym secrets used
 * @param address the node's address in the ring, or empty if it was not found there
 * @param apps the software of the clients that were connected, which the probe and the node's virtual tables tell
 */
@Stored(
        as = "SourceWindow",
        value =
                "window node kind records statements failed unparsed skipped paired late gaps minutes firstSeen lastSeen heartbeat lagMillis reasons problems secrets address apps")
public record SourceWindow(
        Window window,
        String node,
        LogKind kind,
        long records,
        long statements,
        long failed,
        long unparsed,
        long skipped,
        long paired,
        long late,
        long gaps,
        long minutes,
        long firstSeen,
        long lastSeen,
        long heartbeat,
        long lagMillis,
        Map<String, Long> reasons,
        List<Problem> problems,
        List<String> secrets,
        String address,
        List<ClientApp> apps)
        implements Document {

    public static final int MAX_PROBLEMS = 10;

    public SourceWindow {
        // Documents that version 0.1.0 stored have none.
        address = Objects.requireNonNullElse(address, "");
        apps = Objects.requireNonNullElse(apps, List.of());
    }

    /** A record that was skipped or not parsed, or a gap, whose record number is 0. */
    @Stored("reason file record")
    public record Problem(String reason, String file, long record) {}

    /** A sign of life at a time, or a gap if a problem is given. */
    public static SourceWindow of(
            Source source, long time, long lagMillis, List<String> secrets, @Nullable Problem gap) {
        return of(source, time, lagMillis, secrets, gap, 1);
    }

    /** @param count what the gap adds to its reason */
    public static SourceWindow ofGap(Source source, long time, Problem gap, long count) {
        return of(source, time, 0, List.of(), gap, count);
    }

    private static SourceWindow of(
            Source source, long time, long lagMillis, List<String> secrets, @Nullable Problem gap, long count) {
        return new SourceWindow(
                new Window(source.cluster(), Window.startOf(time), 0),
                source.node(),
                source.kind(),
                0,
                0,
                0,
                0,
                0,
                0,
                0,
                gap == null ? 0 : 1,
                0,
                0,
                0,
                gap == null ? time : 0,
                lagMillis,
                gap == null ? Map.of() : Map.of(gap.reason(), count),
                gap == null ? List.of() : List.of(gap),
                secrets,
                "",
                List.of());
    }

    /** Adds what else was read from the same log in the same hour. The sum is the same in any order. */
    public SourceWindow plus(SourceWindow other) {
        Map<String, Long> allReasons = new TreeMap<>(reasons);
        other.reasons.forEach((reason, count) -> allReasons.merge(reason, count, Long::sum));
        return new SourceWindow(
                window,
                node,
                kind,
                records + other.records,
                statements + other.statements,
                failed + other.failed,
                unparsed + other.unparsed,
                skipped + other.skipped,
                paired + other.paired,
                late + other.late,
                gaps + other.gaps,
                minutes | other.minutes,
                minutes == 0 ? other.firstSeen : other.minutes == 0 ? firstSeen : Math.min(firstSeen, other.firstSeen),
                Math.max(lastSeen, other.lastSeen),
                Math.max(heartbeat, other.heartbeat),
                other.heartbeat >= heartbeat ? other.lagMillis : lagMillis,
                allReasons,
                other.problems.isEmpty()
                        ? problems
                        : Stream.concat(problems.stream(), other.problems.stream())
                                .sorted(Comparator.comparing(Problem::file).thenComparingLong(Problem::record))
                                .limit(MAX_PROBLEMS)
                                .toList(),
                secrets.containsAll(other.secrets)
                        ? secrets
                        : List.copyOf(Sets.newTreeSet(Iterables.concat(secrets, other.secrets))),
                other.address.isEmpty() ? address : other.address,
                other.apps.isEmpty() ? apps : ClientApp.union(apps, other.apps));
    }

    /** The same, once it turns out that the node's other log has counted the successful requests. */
    public SourceWindow asPaired() {
        return uncounted(failed, kind == LogKind.FQL ? late + statements : 0);
    }

    /** The same, once it turns out that the probe has counted all of the requests, or the reverse. */
    public SourceWindow asRepeated() {
        return uncounted(0, 0);
    }

    private SourceWindow uncounted(long stillFailed, long allLate) {
        return new SourceWindow(
                window,
                node,
                kind,
                records,
                0,
                stillFailed,
                0,
                skipped,
                paired + statements,
                allLate,
                gaps,
                minutes,
                firstSeen,
                lastSeen,
                heartbeat,
                lagMillis,
                reasons,
                problems,
                secrets,
                address,
                apps);
    }

    @Override
    public String subject() {
        return Ids.of("source", node, kind);
    }
}
