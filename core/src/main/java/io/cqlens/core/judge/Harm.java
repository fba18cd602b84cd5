package io.cqlens.core.judge;

import io.cqlens.core.document.Severity;
import io.cqlens.core.rules.Violation;
import io.cqlens.core.stored.Stored;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** That a shape was slow or failed in an hour. A finding that names the cause reports this too, and is at least as severe. */
@Stored("severity message")
record Harm(Severity severity, String message) {
    private static final Comparator<Harm> WORST_FIRST =
            Comparator.comparing(Harm::severity).thenComparing(Harm::message);

    Harm plus(Harm other) {
        List<Harm> both = Stream.of(this, other).sorted(WORST_FIRST).toList();
        return new Harm(both.get(0).severity, both.get(0).message + ". " + both.get(1).message);
    }

    /** A cause's severity and wording, with the worst harm to any of its shapes. */
    static Violation addTo(Violation cause, List<String> shapes, Map<String, Harm> byShape) {
        return shapes.stream()
                .map(byShape::get)
                .filter(Objects::nonNull)
                .min(WORST_FIRST)
                .map(harm -> cause.adding(harm.message)
                        .at(cause.severity().atLeast(harm.severity) ? cause.severity() : harm.severity))
                .orElse(cause);
    }
}
