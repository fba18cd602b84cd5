package io.cqlens.core.lint.migration;

import com.google.common.base.Splitter;
import com.google.common.collect.Comparators;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a file says about when it runs.
 *
 * @param version empty unless the tool orders by it
 */
public record MigrationOrder(Tool tool, List<BigInteger> version) {
    public static final MigrationOrder AS_GIVEN = new MigrationOrder(Tool.NONE, List.of());

    private static final Pattern VERSIONED = Pattern.compile("V(\\d[\\d._]*?)(?:__.*|\\.[a-zA-Z]+)");
    private static final Pattern AUTHORED = Pattern.compile("--[ \\t]*+authoredAt:[ \\t]*+(\\d{1,19})");

    public enum Tool {
        NONE,
        FLYWAY_VERSIONED,
        FLYWAY_REPEATABLE,
        PILLAR
    }

    /** @param name the file's name, without its folder */
    public static MigrationOrder of(String name, String text) {
        Matcher versioned = VERSIONED.matcher(name);
        if (versioned.matches()) {
            return new MigrationOrder(
                    Tool.FLYWAY_VERSIONED,
                    Splitter.onPattern("[._]")
                            .omitEmptyStrings()
                            .splitToStream(versioned.group(1))
                            .map(BigInteger::new)
                            .toList());
        }
        if (name.startsWith("R__")) {
            return new MigrationOrder(Tool.FLYWAY_REPEATABLE, List.of());
        }
        Matcher authored = AUTHORED.matcher(text);
        return authored.find() ? new MigrationOrder(Tool.PILLAR, List.of(new BigInteger(authored.group(1)))) : AS_GIVEN;
    }

    /**
     * Each tool's files change places among themselves, whatever their folders, and the other files stay where they
     * are. Flyway's repeatable migrations go last.
     */
    public static <T> List<T> sorted(List<T> files, Function<T, MigrationOrder> orderOf) {
        List<T> sorted = new ArrayList<>(files);
        Comparator<T> byVersion = Comparator.comparing(
                file -> orderOf.apply(file).version(),
                Comparators.lexicographical(Comparator.<BigInteger>naturalOrder()));
        for (Tool tool : List.of(Tool.FLYWAY_VERSIONED, Tool.PILLAR)) {
            Iterator<T> inOrder = files.stream()
                    .filter(file -> orderOf.apply(file).tool() == tool)
                    .sorted(byVersion)
                    .iterator();
            sorted.replaceAll(file -> orderOf.apply(file).tool() == tool ? inOrder.next() : file);
        }
        sorted.sort(Comparator.comparing(file -> orderOf.apply(file).tool() == Tool.FLYWAY_REPEATABLE));
        return sorted;
    }
}
