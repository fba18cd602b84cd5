package io.cqlens.ingest.project;

import com.google.common.base.Splitter;
import io.cqlens.ingest.cluster.ScriptFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The patterns of one {@code .gitignore} and of those above it, matched as gitignore(5) describes. JGit and the Kotlin
 * runtime of gitignore-reader would each take the agent's archive past its size limit.
 */
final class IgnoreRules {
    private static final String ANY_FOLDERS = "**";

    /** @param names a glob for each level of a path */
    private record Rule(List<String> names, boolean negated, boolean foldersOnly) {}

    private final @Nullable IgnoreRules above;
    private final int depth;
    private final List<Rule> rules = new ArrayList<>();

    private IgnoreRules(@Nullable IgnoreRules above, Path folder, Path file) {
        this.above = above;
        this.depth = folder.getNameCount();
        if (Files.isRegularFile(file)) {
            ScriptFiles.read(file).lines().forEach(this::add);
        }
    }

    /** Those that hold in a folder, from the root of its repository down. Paths are absolute throughout. */
    static IgnoreRules in(Path folder) {
        Path root = folder;
        while (root != null && !Files.exists(root.resolve(".git"))) {
            root = root.getParent();
        }
        if (root == null) {
            // An exported tree has no .git, and is linted from its top.
            Path here = Path.of("").toAbsolutePath();
            root = folder.startsWith(here) ? here : folder;
        }
        IgnoreRules rules = new IgnoreRules(null, root, root.resolve(".git/info/exclude")).below(root);
        for (int i = root.getNameCount(); i < folder.getNameCount(); i++) {
            root = root.resolve(folder.getName(i));
            rules = rules.below(root);
        }
        return rules;
    }

    /** These, and before them those of a folder's own file. */
    IgnoreRules below(Path folder) {
        IgnoreRules own = new IgnoreRules(this, folder, folder.resolve(".gitignore"));
        return own.rules.isEmpty() ? this : own;
    }

    private void add(String line) {
        int end = line.length();
        while (end > 0 && line.charAt(end - 1) == ' ' && !line.startsWith("\\", end - 2)) {
            end--;
        }
        boolean negated = line.startsWith("!");
        String pattern = line.substring(negated ? 1 : 0, end);
        boolean foldersOnly = pattern.endsWith("/");
        List<String> names = new ArrayList<>(Splitter.on('/').omitEmptyStrings().splitToList(pattern));
        if (line.startsWith("#") || names.isEmpty()) {
            return;
        }
        if (names.size() == 1 && !pattern.startsWith("/")) {
            names.add(0, ANY_FOLDERS);
        }
        if (names.get(names.size() - 1).equals(ANY_FOLDERS)) {
            // It stands for what is inside a folder, and not for the folder.
            names.add("*");
        }
        rules.add(new Rule(names, negated, foldersOnly));
    }

    boolean ignores(Path path, boolean isFolder) {
        List<String> names = new ArrayList<>();
        path.forEach(name -> names.add(name.toString()));
        for (IgnoreRules level = this; level != null; level = level.above) {
            List<String> inside = names.subList(level.depth, names.size());
            for (int i = level.rules.size() - 1; i >= 0; i--) {
                Rule rule = level.rules.get(i);
                if ((isFolder || !rule.foldersOnly()) && matches(rule.names(), inside)) {
                    return !rule.negated();
                }
            }
        }
        return false;
    }

    private static boolean matches(List<String> globs, List<String> names) {
        return matchesName(globs.get(globs.size() - 1), names.get(names.size() - 1))
                && wildcard(
                        globs.size(),
                        names.size(),
                        glob -> globs.get(glob).equals(ANY_FOLDERS),
                        (glob, name) -> matchesName(globs.get(glob), names.get(name)) ? glob + 1 : -1);
    }

    private static boolean matchesName(String glob, String name) {
        return wildcard(
                glob.length(),
                name.length(),
                at -> glob.charAt(at) == '*',
                (at, character) -> afterMatch(glob, at, name.charAt(character)));
    }

    private interface Step {
        /** Where the pattern goes on if its element matches the item, or else -1. */
        int after(int element, int item);
    }

    /** Goes back only to the latest star, so that no pattern takes exponential time. */
    private static boolean wildcard(int elements, int items, IntPredicate isStar, Step step) {
        int element = 0;
        int afterStar = -1;
        int retry = 0;
        for (int item = 0; item < items; ) {
            if (element < elements && isStar.test(element)) {
                afterStar = ++element;
                retry = item;
                continue;
            }
            int next = element < elements ? step.after(element, item) : -1;
            if (next < 0 && afterStar < 0) {
                return false;
            }
            element = next < 0 ? afterStar : next;
            item = next < 0 ? ++retry : item + 1;
        }
        while (element < elements && isStar.test(element)) {
            element++;
        }
        return element == elements;
    }

    private static int afterMatch(String glob, int at, char c) {
        char first = glob.charAt(at);
        if (first == '\\') {
            return at + 1 < glob.length() && glob.charAt(at + 1) == c ? at + 2 : -1;
        }
        if (first != '[') {
            return first == '?' || first == c ? at + 1 : -1;
        }
        boolean negated = glob.startsWith("!", at + 1) || glob.startsWith("^", at + 1);
        int start = negated ? at + 2 : at + 1;
        int end = glob.indexOf(']', start + 1);
        boolean found = false;
        for (int i = start; i < end; i++) {
            boolean range = i + 2 < end && glob.charAt(i + 1) == '-';
            found |= c >= glob.charAt(i) && c <= glob.charAt(range ? i + 2 : i);
            i += range ? 2 : 0;
        }
        return end >= 0 && found != negated ? end + 1 : -1;
    }
}
