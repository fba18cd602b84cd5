package io.cqlens.sinks.alert;

import io.cqlens.core.document.ChangeKind;
import io.cqlens.core.document.MinuteWindow.Query;
import io.cqlens.sinks.delivery.NotificationKind;
import java.util.Collection;
import java.util.Optional;

/** What a query can suffer from, with a figure that measures it in some of its minutes. */
enum Symptom {
    /** The figure is the share of requests that failed. */
    FAILING(NotificationKind.FAILING, "has started to fail", "no longer fails"),
    /** The figure is the mean time in milliseconds. */
    SLOWER(NotificationKind.SLOWER, "has slowed down", "is quick again");

    private static final double HARMLESS_SHARE = 0.02;
    private static final double HARMLESS_RISE_MILLIS = 5;

    final NotificationKind kind;
    final String began;
    final String ended;

    Symptom(NotificationKind kind, String began, String ended) {
        this.kind = kind;
        this.began = began;
        this.ended = ended;
    }

    static Optional<Symptom> of(ChangeKind change) {
        return switch (change) {
            case FAILURES -> Optional.of(FAILING);
            case LATENCY -> Optional.of(SLOWER);
            case NEW_QUERY, RATE, HOT_KEY, SCHEMA -> Optional.empty();
        };
    }

    /** The requests that the figure is taken from. With none, the minute says nothing. */
    long basis(Query minute) {
        return this == FAILING
                ? minute.pages() + minute.failed()
                : minute.time().timed();
    }

    double figure(Collection<Query> minutes) {
        long amount = minutes.stream()
                .mapToLong(minute ->
                        this == FAILING ? minute.failed() : minute.time().totalMillis())
                .sum();
        return (double) amount
                / Math.max(1, minutes.stream().mapToLong(this::basis).sum());
    }

    /** It lies well under the threefold rise that starts an episode, so a figure that hovers there does not flap. */
    double healthyUpTo(Collection<Query> usual) {
        double figure = figure(usual);
        return Math.max(2 * figure, this == FAILING ? HARMLESS_SHARE : figure + HARMLESS_RISE_MILLIS);
    }
}
