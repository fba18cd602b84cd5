package io.cqlens.report.model;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Multimaps;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.rules.RuleTrait;
import io.cqlens.core.rules.all.Rules;
import io.cqlens.report.ownership.Faults;
import io.cqlens.report.ownership.Mute;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The stored findings that make up one {@linkplain Faults fault}. A finding of any rule but a topology rule is its own only part. */
final class FaultParts {
    /**
     * The parts as one.
     *
     * @param mute one that holds only if every part is muted
     */
    record Whole(
            String message,
            String fix,
            List<String> keyspaces,
            @Nullable Mute mute) {}

    private final Map<String, FindingWindow> byTable = new TreeMap<>();
    private final NavigableSet<Long> hours = new TreeSet<>();

    /**
     * Of a ring's fault only the newest hour is kept, since a keyspace may have been mended or dropped.
     *
     * @return whether this is the first part of its hour
     */
    boolean add(FindingWindow hour) {
        boolean first = hours.add(hour.window().start());
        byTable.merge(
                hour.table().toString(),
                hour,
                BinaryOperator.maxBy(
                        Comparator.comparingLong(part -> part.window().start())));
        if (Faults.describesRing(hour)) {
            byTable.values().removeIf(part -> part.window().start() < hours.last());
        }
        return first;
    }

    /** @param telling the hour whose wording stands for the finding, unless it is about racks */
    Whole join(FindingWindow telling, Function<FindingWindow, @Nullable Mute> mutes, LocalDate today) {
        List<FindingWindow> parts = byTable.isEmpty() ? List.of(telling) : List.copyOf(byTable.values());
        List<FindingWindow> open = Selection.keep(parts, part -> {
            Mute mute = mutes.apply(part);
            return mute == null || !mute.holdsOn(today);
        });
        List<FindingWindow> shown = open.isEmpty() ? parts : open;
        Mute mute = mutes.apply(shown.get(0));
        if (!Rules.has(telling.rule(), RuleTrait.ABOUT_RACKS)) {
            return new Whole(telling.message(), telling.fix(), List.of(), mute);
        }
        // Keyspaces in different datacenters can need different nodes moved.
        Map<String, List<FindingWindow>> byFix = Multimaps.asMap(Multimaps.index(shown, FindingWindow::fix));
        return new Whole(
                byFix.values().stream().map(FaultParts::message).collect(joining(". ")),
                String.join(" Also: ", byFix.keySet()),
                keyspaces(shown),
                mute);
    }

    private static String message(List<FindingWindow> alike) {
        List<String> others = keyspaces(alike.subList(1, alike.size()));
        return alike.get(0).message()
                + (others.isEmpty()
                        ? ""
                        : ". It also affects " + (others.size() == 1 ? "keyspace " : "keyspaces ")
                                + Phrases.some(others));
    }

    private static List<String> keyspaces(List<FindingWindow> parts) {
        return parts.stream().map(part -> part.table().keyspace()).toList();
    }
}
