package io.cqlens.report.model;

import static io.cqlens.report.model.Axis.MINUTE;

import io.cqlens.core.document.Window;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.event.Source;
import io.cqlens.report.model.NodeCoverage.Meanwhile;
import io.cqlens.report.model.NodeCoverage.Outage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Tells which silences in one cluster's logs are outages. A log records only requests, so a silence proves nothing by
 * itself. It is an outage if the log had kept pace with a peer that then went on without it, or if it is far longer
 * than any other silence of the same log.
 *
 * <p>Minutes are numbered through the hours in which any log has a record, so a clock that is years off costs nothing.
 */
final class OutageFinder {
    /** The minutes that a peer must log alone. One five-minute sample is enough. */
    private static final int MISSED_MINUTES = 5;
    /** A peer's sample may start or end this many minutes apart from the node's own. */
    private static final int SKEW_MINUTES = 4;
    /** A peer counts only in runs of this many busy minutes, which stray requests do not make. */
    private static final int STEADY_MINUTES = 4;
    /** Keeping pace is judged over this many of the peer's minutes. */
    private static final int PACE_MINUTES = 15;

    private static final double PACE = 0.75;
    /** The accepted chance that a log's ordinary pauses add up to a silence somewhere in its history. */
    private static final double CHANCE = 1e-4;

    /** How many times longer than any other a silence must be, to count without a peer. */
    private static final int UNUSUAL = 3;
    /** The minutes with records that such a silence must have cost, at the log's usual pace. */
    private static final int LOST_MINUTES = 15;
    /** A shorter history may be a timer's first sample, so the log gets two hours to show its second. */
    private static final long SHORT_HISTORY = 30 * MINUTE;

    private static final long FIRST_PAUSE = 120 * MINUTE;
    /** Longer than a weekend. It keeps one long outage from excusing the next. */
    private static final long LONGEST_PAUSE = 72 * 60 * MINUTE;

    private record Log(Source key, LogActivity activity, BitSet logged, BitSet busy, BitSet steady) {}

    private record Silence(long from, long to, boolean ongoing) {
        long millis() {
            return to - from;
        }
    }

    private final long[] hours;
    private final List<Log> logs = new ArrayList<>();
    private final Map<LogKind, BitSet> loggedByKind = new EnumMap<>(LogKind.class);
    private final Map<LogKind, BitSet> steadyByKind = new EnumMap<>(LogKind.class);

    private OutageFinder(Map<Source, LogActivity> activities) {
        hours = activities.values().stream()
                .flatMapToLong(LogActivity::hours)
                .distinct()
                .sorted()
                .toArray();
        activities.forEach((key, activity) -> {
            BitSet busy = activity.minutes(hours, true);
            var log = new Log(key, activity, activity.minutes(hours, false), busy, steady(busy));
            logs.add(log);
            of(loggedByKind, key.kind()).or(log.logged());
            of(steadyByKind, key.kind()).or(log.steady());
        });
    }

    /** The outages of one cluster's logs. */
    static List<Outage> find(Map<Source, LogActivity> activities) {
        var finder = new OutageFinder(activities);
        return finder.logs.stream()
                .flatMap(log -> finder.outages(log).stream()
                        .flatMap(silence -> finder.untilProbe(log, silence))
                        .map(silence -> finder.outage(log, silence)))
                .toList();
    }

    private List<Silence> outages(Log log) {
        if (log.logged().isEmpty()) {
            return missedFromTheStart(log);
        }
        List<Silence> silences = silences(log);
        double pauses = silences.stream()
                .mapToLong(silence -> silence.millis() / MINUTE)
                .filter(minutes -> minutes < MISSED_MINUTES)
                .sum();
        double pauseChance = pauses / (pauses + log.logged().cardinality());
        List<Silence> found =
                new ArrayList<>(Selection.keep(silences, silence -> peerWentOn(log, silence, pauseChance)));
        if (found.size() >= 3 && isPartTime(log)) {
            found.clear();
        }
        List<Silence> others = new ArrayList<>(silences);
        others.removeAll(Set.copyOf(found));
        others.sort(Comparator.comparingLong(Silence::millis).reversed());
        for (int rank = 0; rank < others.size(); rank++) {
            long usual = rank > 0
                    ? others.get(0).millis()
                    : others.size() > 1 ? others.get(1).millis() : 0;
            Silence silence = others.get(rank);
            boolean unusual =
                    silence.millis() >= UNUSUAL * usual || (silence.ongoing() && silence.millis() >= LONGEST_PAUSE);
            if (unusual && lostMuch(log, silence)) {
                found.add(silence);
            }
        }
        return found;
    }

    /** The times between a log's records, and those around them in which it is known to have been empty. */
    private List<Silence> silences(Log log) {
        List<Silence> silences = new ArrayList<>();
        BitSet logged = log.logged();
        long end = time(logged.nextSetBit(0));
        // A log that is read once may simply begin later than the others, but an agent saw that it was empty.
        if (log.activity().firstHeartbeat() < end) {
            var beforeFirst = new Silence(log.activity().firstHeartbeat(), end, false);
            if (count(of(steadyByKind, log.key().kind()), beforeFirst) >= LOST_MINUTES) {
                silences.add(beforeFirst);
            }
        }
        for (int minute = logged.nextSetBit(0); minute >= 0; minute = logged.nextSetBit(minute + 1)) {
            if (time(minute) > end) {
                silences.add(new Silence(end, time(minute), false));
            }
            end = time(minute) + MINUTE;
        }
        if (knownUntil(log) > end) {
            silences.add(new Silence(end, knownUntil(log), true));
        }
        return silences;
    }

    /** An agent that lags or has died says nothing of the time since, and reports name it for that. */
    private long knownUntil(Log log) {
        if (log.activity().hadAgent()) {
            return log.activity().readUpTo() / MINUTE * MINUTE;
        }
        int end = loggedByKind.values().stream().mapToInt(BitSet::length).max().orElseThrow();
        return time(end - 1) + MINUTE;
    }

    private boolean peerWentOn(Log log, Silence silence, double pauseChance) {
        double byChance = Math.log(CHANCE / log.logged().cardinality()) / Math.log(pauseChance);
        double needed = Math.max(MISSED_MINUTES, byChance);
        int from = index(silence.from());
        int to = index(silence.to());
        return to - from >= needed
                && withoutSkew(of(steadyByKind, log.key().kind()), from, to) >= needed
                && logs.stream()
                        .filter(peer -> peer.key().kind() == log.key().kind())
                        .anyMatch(
                                peer -> withoutSkew(peer.steady(), from, to) >= needed && keptPace(log, peer, silence));
    }

    /** Counts minutes in a range, without the ends of samples that only reach a little into it. */
    private static int withoutSkew(BitSet minutes, int from, int to) {
        int overhangEnd = minutes.nextClearBit(from);
        int overhangStart = minutes.previousClearBit(to - 1) + 1;
        return count(
                minutes,
                overhangEnd - from <= SKEW_MINUTES ? overhangEnd : from,
                to - overhangStart <= SKEW_MINUTES ? overhangStart : to);
    }

    private boolean keptPace(Log log, Log peer, Silence silence) {
        int until = index(silence.from());
        int start = until;
        int minutes = 0;
        while (minutes < PACE_MINUTES && peer.logged().previousSetBit(start - 1) >= 0) {
            start = peer.logged().previousSetBit(start - 1);
            minutes++;
        }
        // Early in the logs there are few minutes to go by, and they may be the first sample of a node with a timer.
        boolean enough = minutes == PACE_MINUTES || (minutes >= 3 && (silence.ongoing() || !isPartTime(log)));
        return enough
                && log.busy().get(start, until).intersects(peer.steady().get(start, until))
                && count(log.busy(), Math.max(0, start - SKEW_MINUTES), until) >= PACE * minutes;
    }

    /** Whether it logs in under half of the cluster's minutes, as a node does that serves only a nightly job. */
    private boolean isPartTime(Log log) {
        BitSet own = log.logged();
        return 2 * own.cardinality() < count(of(loggedByKind, log.key().kind()), own.nextSetBit(0), own.length());
    }

    private boolean lostMuch(Log log, Silence silence) {
        BitSet own = log.logged();
        long first = time(own.nextSetBit(0));
        long end = time(own.length() - 1) + MINUTE;
        long history = end - first - (silence.from() > first && silence.to() < end ? silence.millis() : 0);
        // With neither an agent nor another log to span it, a silence is only the time between two captures.
        return (log.activity().hadAgent() || meanwhile(log, silence) != Meanwhile.NOTHING)
                && (own.cardinality() >= LOST_MINUTES || !log.steady().isEmpty())
                && (history >= SHORT_HISTORY || silence.millis() >= FIRST_PAUSE)
                && (double) own.cardinality() / history * silence.millis() >= LOST_MINUTES;
    }

    /** A log with no record has no habits, but the node's other log can show that it had requests to log. */
    private List<Silence> missedFromTheStart(Log log) {
        if (!log.activity().hadAgent() || log.key().kind() != LogKind.FQL) {
            return List.of();
        }
        var silence = new Silence(log.activity().firstHeartbeat(), knownUntil(log), true);
        var missed = new BitSet();
        logs.stream()
                .filter(other -> other.key().node().equals(log.key().node()))
                .forEach(other -> missed.or(other.steady()));
        missed.and(of(steadyByKind, LogKind.FQL));
        return count(missed, silence) >= LOST_MINUTES ? List.of(silence) : List.of();
    }

    /** The probe replaces a node's other query logs, so their silence ends where it begins. Starting it takes a restart. */
    private Stream<Silence> untilProbe(Log log, Silence silence) {
        var probe = new Source(log.key().cluster(), log.key().node(), LogKind.PROBE);
        int begins = logs.stream()
                .filter(other -> other.key().equals(probe))
                .mapToInt(other -> other.logged().nextSetBit(index(silence.from())))
                .findFirst()
                .orElse(-1);
        return begins < 0 || time(begins) >= silence.to()
                ? Stream.of(silence)
                : Stream.of(new Silence(silence.from(), time(begins), false))
                        .filter(before -> before.millis() >= LOST_MINUTES * MINUTE);
    }

    private Outage outage(Log log, Silence silence) {
        Source key = log.key();
        return new Outage(
                key.cluster(),
                key.node(),
                key.kind(),
                silence.from(),
                silence.to(),
                silence.ongoing(),
                meanwhile(log, silence));
    }

    private Meanwhile meanwhile(Log log, Silence silence) {
        if (Stream.of(log.key().kind(), LogKind.PROBE)
                .anyMatch(kind -> count(of(loggedByKind, kind), silence) >= MISSED_MINUTES)) {
            return Meanwhile.PEERS;
        }
        return loggedByKind.values().stream().anyMatch(minutes -> count(minutes, silence) >= MISSED_MINUTES)
                ? Meanwhile.OTHER_LOG
                : Meanwhile.NOTHING;
    }

    private static BitSet steady(BitSet busy) {
        var steady = new BitSet();
        int start = busy.nextSetBit(0);
        while (start >= 0) {
            int end = busy.nextClearBit(start);
            steady.set(start, end, end - start >= STEADY_MINUTES);
            start = busy.nextSetBit(end);
        }
        return steady;
    }

    private static BitSet of(Map<LogKind, BitSet> byKind, LogKind kind) {
        return byKind.computeIfAbsent(kind, unused -> new BitSet());
    }

    private int count(BitSet minutes, Silence silence) {
        return count(minutes, index(silence.from()), index(silence.to()));
    }

    private static int count(BitSet minutes, int from, int to) {
        return from < to ? minutes.get(from, to).cardinality() : 0;
    }

    private long time(int minute) {
        return hours[minute / 60] + minute % 60 * MINUTE;
    }

    /** The number of the minute that holds a time, or of the next one that has a number. */
    private int index(long time) {
        int hour = Arrays.binarySearch(hours, Window.startOf(time));
        return hour < 0 ? 60 * (-hour - 1) : 60 * hour + (int) ((time - hours[hour]) / MINUTE);
    }
}
