package io.cqlens.core.redact;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The list of slow or timed-out reads that a node writes to {@code debug.log} every few seconds. A value may hold lines
 * that look like further entries, which the count in the heading gives away.
 *
 * @param entries those that are surely the node's own
 * @param unlisted how many other reads the heading counts
 * @param whole whether the entries are as many as the heading says
 */
record ReadList(List<Listed> entries, long unlisted, boolean whole) {
    /**
     * @param bounded false if it is not known where the query ends, and so how long it took
     * @param total in milliseconds, like the largest
     */
    record Listed(String query, boolean bounded, long count, long total, long largest) {}

    private static final Pattern HEADING = Pattern.compile("(\\d{1,9}) operations [a-z ]++\\d++ msecs:\\s++<");
    private static final Pattern TIMES = Pattern.compile(
            ">(?:, (?:total )?time (\\d{1,9})|(?:, was slow| timed out) (\\d{1,9}) times[:,] avg/min/max (\\d{1,9})/\\d++/(\\d{1,9}))"
                    + " msec(?: - slow|,) timeout \\d++ msec(?:/cross-node)?"
                    + "(?:\\s++<(?=SELECT )|(?:\\s++\\.\\.\\. \\((\\d{1,9}) were dropped\\))?\\s*+\\z)");
    private static final String QUOTED_ENDING = " ALLOW FILTERING";

    /** Null if the message has no entry at all. */
    static @Nullable ReadList of(String message) {
        Matcher heading = HEADING.matcher(message);
        if (!heading.lookingAt()) {
            return null;
        }
        long announced = Long.parseLong(heading.group(1));
        List<MatchResult> ends = TIMES.matcher(message).results().toList();
        MatchResult last = ends.isEmpty() ? null : Iterables.getLast(ends);
        boolean complete = last != null && last.end() == message.length();
        long dropped = last == null || last.group(5) == null ? 0 : Long.parseLong(last.group(5));
        long expected = announced - dropped;
        if (last != null && complete && ends.size() > expected) {
            ends = expected == 1 ? List.of(last) : outsideQuotes(message, ends);
        }
        if (ends.isEmpty() || ends.size() > expected || (ends.size() < expected && complete && dropped > 0)) {
            var first = new Listed(message.substring(heading.end()), false, 1, 0, 0);
            return new ReadList(List.of(first), Math.max(0, announced - 1), false);
        }
        List<Listed> entries = new ArrayList<>();
        int start = heading.end();
        for (MatchResult end : ends) {
            entries.add(entry(message.substring(start, end.start()), end));
            start = end.end();
        }
        return new ReadList(entries, announced - entries.size(), complete && entries.size() == expected);
    }

    static boolean isUnfinished(String message) {
        Matcher heading = HEADING.matcher(message);
        if (!heading.lookingAt()) {
            return message.endsWith(" msecs:");
        }
        long found = 0;
        for (Matcher end = TIMES.matcher(message); end.find(); ) {
            found += 1 + (end.group(5) == null ? 0 : Long.parseLong(end.group(5)));
            if (end.end() == message.length()) {
                return found < Long.parseLong(heading.group(1));
            }
        }
        return true;
    }

    /** From 4.1 on, an ending that follows an odd number of quotes is part of a value. */
    private static List<MatchResult> outsideQuotes(String message, List<MatchResult> ends) {
        List<MatchResult> outside = new ArrayList<>();
        boolean open = false;
        int at = 0;
        for (MatchResult end : ends) {
            for (; at < end.start(); at++) {
                open ^= message.charAt(at) == '\'';
            }
            if (!open) {
                outside.add(end);
            }
        }
        boolean quoted = !open
                && outside.stream()
                        .allMatch(end -> message.startsWith(QUOTED_ENDING, end.start() - QUOTED_ENDING.length()));
        return quoted ? outside : ends;
    }

    private static Listed entry(String query, MatchResult times) {
        if (times.group(1) != null) {
            long millis = Long.parseLong(times.group(1));
            return new Listed(query, true, 1, millis, millis);
        }
        long count = Long.parseLong(times.group(2));
        return new Listed(query, true, count, count * Long.parseLong(times.group(3)), Long.parseLong(times.group(4)));
    }
}
