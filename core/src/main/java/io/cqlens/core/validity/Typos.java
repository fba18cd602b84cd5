package io.cqlens.core.validity;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;

/** Finds the name or keyword that a mistyped one was meant to be. */
public final class Typos {
    private static final LevenshteinDistance UP_TO_TWO = new LevenshteinDistance(2);

    private Typos() {}

    /** The closest candidate, or null if none is a likely slip of the hand. */
    public static @Nullable String nearest(String typed, Collection<String> candidates) {
        return candidates.stream()
                .filter(candidate -> isSlip(typed, candidate))
                .min(Comparator.comparing((String candidate) -> edits(typed, candidate))
                        .thenComparing(Comparator.naturalOrder()))
                .orElse(null);
    }

    /** Whether two different words are one or two edits apart, not counting case, and long enough for that to be close. */
    public static boolean isSlip(String typed, String meant) {
        int edits = edits(typed, meant);
        return !typed.equals(meant) && edits >= 0 && 2 * edits <= Math.min(typed.length(), meant.length());
    }

    private static int edits(String one, String other) {
        return UP_TO_TWO.apply(one.toLowerCase(Locale.ROOT), other.toLowerCase(Locale.ROOT));
    }
}
