package io.cqlens.core.text;

import java.util.Collection;
import java.util.Locale;

/** How findings and reports write figures, so that one figure reads the same everywhere. */
public final class Numbers {
    private static final double KIB = 1024;
    private static final long[] SECONDS = {86_400, 3_600, 60, 1};
    private static final String[] UNITS = {"day", "hour", "minute", "second"};

    private Numbers() {}

    public static String number(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }

    /** Such as "1 read" or "1,200 reads". */
    public static String count(long value, String noun) {
        return number(value) + " " + noun + (value == 1 ? "" : "s");
    }

    /** It never rounds a part to nothing or to the whole. */
    public static String percent(double share) {
        if (share > 0 && share < 0.001) {
            return "under 0.1%";
        }
        if (share >= 0.995 && share < 1 - 1e-9) {
            return "over 99%";
        }
        return String.format(Locale.ROOT, share < 0.0995 ? "%.1f%%" : "%.0f%%", share * 100);
    }

    public static String bytes(long bytes) {
        int unit = bytes < KIB * KIB ? 1 : bytes < KIB * KIB * KIB ? 2 : 3;
        return String.format(Locale.ROOT, "%.1f %siB", bytes / Math.pow(KIB, unit), "KMG".charAt(unit - 1))
                .replace(".0 ", " ");
    }

    /** Such as "56 ms", "3.2 s" or "14 minutes". */
    public static String millis(long millis) {
        if (millis >= 120_000) {
            return duration(millis / 1000);
        }
        return millis < 1000
                ? millis + " ms"
                : String.format(Locale.ROOT, "%.1f s", millis / 1000.0).replace(".0 ", " ");
    }

    /** In the largest unit that it has at least two of, or exactly one. */
    public static String duration(long seconds) {
        int unit = 0;
        while (unit < UNITS.length - 1 && seconds < 2 * SECONDS[unit] && seconds != SECONDS[unit]) {
            unit++;
        }
        return count(Math.round((double) seconds / SECONDS[unit]), UNITS[unit]);
    }

    /** Such as "40 times a second" or "3 times an hour": in the shortest unit that has it at least twice. */
    public static String rate(double perSecond) {
        int unit = UNITS.length - 1;
        while (unit > 0 && perSecond * SECONDS[unit] < 2) {
            unit--;
        }
        long times = Math.round(perSecond * SECONDS[unit]);
        return (times < 2 ? "at most once" : count(times, "time"))
                + (UNITS[unit].equals("hour") ? " an " : " a ")
                + UNITS[unit];
    }

    /** The first few names, and how many more there are. */
    public static String some(Collection<String> names, int limit) {
        String first = String.join(", ", names.stream().limit(limit).toList());
        return names.size() <= limit ? first : first + " and " + number(names.size() - limit) + " more";
    }
}
