package io.cqlens.core.lint;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import java.util.List;
import java.util.regex.Pattern;

/** What the names of files tell of the order in which they run. */
final class RunningOrder {
    private static final Pattern VERSIONED = Pattern.compile("[Vv]?\\d.*");
    private static final Splitter PATH = Splitter.on(CharMatcher.anyOf("/\\"));

    private RunningOrder() {}

    /** Whether the file or its folder is named for a version, as in {@code V2__add.cql} or {@code v0.3/add.cql}. */
    static boolean isVersioned(String file) {
        return Lists.reverse(PATH.splitToList(file)).stream().limit(2).anyMatch(VERSIONED.asMatchPredicate());
    }

    /**
     * Whether both files are sure to run on one cluster, in the order in which they were read. Others may be alternatives,
     * such as a whole schema beside the migrations that lead to it.
     */
    static boolean isSure(String one, String other) {
        List<String> first = Lists.reverse(PATH.splitToList(one));
        List<String> second = Lists.reverse(PATH.splitToList(other));
        return one.equals(other)
                || (VERSIONED.matcher(first.get(0)).matches()
                        && VERSIONED.matcher(second.get(0)).matches()
                        && first.subList(1, first.size()).equals(second.subList(1, second.size())));
    }
}
