package io.cqlens.ingest.project;

import io.cqlens.core.error.BadInputException;
import io.cqlens.core.lint.LintFile;
import io.cqlens.core.lint.migration.Changelog;
import io.cqlens.ingest.cluster.ScriptFiles;
import io.cqlens.ingest.entry.Unreadable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Searches folders for migrations and source code, and reads them. */
public final class ProjectFiles {
    /** A larger program is generated, and a larger .sql file is a dump. */
    private static final int LARGEST_FOUND = 4 << 20;

    private static final Set<String> FOREIGN_FOLDERS = Set.of(
            ".git",
            ".hg",
            ".svn",
            ".gradle",
            ".yarn",
            "node_modules",
            "bower_components",
            "site-packages",
            "__pycache__");

    /** A Java package may be called vendor too, so the folder counts only beside a package manager's file. */
    private static final List<String> VENDORING =
            List.of("go.mod", "composer.json", "Gemfile", "package.json", "pyproject.toml");

    /** @param named whether the user gave this very file */
    private record Found(Path path, boolean named) {}

    private final List<Path> files = new ArrayList<>();
    private final Set<Path> searched = new HashSet<>();

    private ProjectFiles() {}

    /** In the order of the paths, and within a folder in the order of names and their numbers. */
    public static List<LintFile> read(List<Path> paths) {
        Map<Path, Found> found = new LinkedHashMap<>();
        for (Path path : paths) {
            boolean named = !Files.isDirectory(path);
            for (Path file : named ? List.of(path) : under(path)) {
                found.merge(
                        file.toAbsolutePath().normalize(),
                        new Found(file.normalize(), named),
                        (first, again) -> new Found(first.path(), first.named() || again.named()));
            }
        }
        return List.copyOf(found.values()).parallelStream()
                .map(ProjectFiles::read)
                .toList();
    }

    private static List<Path> under(Path folder) {
        ProjectFiles search = new ProjectFiles();
        Path absolute = folder.toAbsolutePath().normalize();
        search.search(folder, absolute, IgnoreRules.in(absolute));
        if (search.files.isEmpty()) {
            throw new BadInputException(folder + " holds no .cql, .sql or source file that is not ignored");
        }
        return search.files.stream()
                .map(file -> Map.entry(ScriptFiles.inOrderOfVersion(file), file))
                .sorted(Map.Entry.<String, Path>comparingByKey().thenComparing(Map.Entry::getValue))
                .map(Map.Entry::getValue)
                .toList();
    }

    private void search(Path folder, Path absolute, IgnoreRules rules) {
        for (Path entry : entries(folder)) {
            String name = entry.getFileName().toString();
            Path full = absolute.resolve(name);
            if (Files.isDirectory(entry)) {
                if (!isForeign(entry, name) && !rules.ignores(full, true)) {
                    search(entry, full, rules.below(full));
                }
            } else if (LintFile.isWanted(name)
                    && !name.endsWith(".min.js")
                    && !name.startsWith("._")
                    && !rules.ignores(full, false)
                    && Files.isRegularFile(entry)) {
                files.add(entry);
            }
        }
    }

    /** Nothing for a folder that a link has already led to. */
    private List<Path> entries(Path folder) {
        try (Stream<Path> entries = Files.list(folder)) {
            return searched.add(folder.toRealPath()) ? entries.sorted().toList() : List.of();
        } catch (IOException e) {
            throw Unreadable.refusal(folder.toString(), e);
        } catch (UncheckedIOException e) {
            throw Unreadable.refusal(folder.toString(), Objects.requireNonNull(e.getCause()));
        }
    }

    private static boolean isForeign(Path folder, String name) {
        // Kubernetes mounts each file a second time, in a folder whose name begins with two dots.
        return FOREIGN_FOLDERS.contains(name)
                || name.startsWith("..")
                || Files.exists(folder.resolve("pyvenv.cfg"))
                || (name.equals("vendor")
                        && VENDORING.stream().map(folder::resolveSibling).anyMatch(Files::exists));
    }

    private static LintFile read(Found file) {
        String name = file.path().toString();
        if (file.named() || name.toLowerCase(Locale.ROOT).endsWith(".cql")) {
            return LintFile.read(name, ScriptFiles.read(file.path()));
        }
        boolean huge = file.path().toFile().length() > LARGEST_FOUND;
        String text = huge ? "" : ScriptFiles.read(file.path());
        boolean binary = text.lastIndexOf('\0', 8000) >= 0;
        if ((huge || binary) && !Changelog.hasItsExtension(name)) {
            String reason = huge
                    ? "the file is over " + (LARGEST_FOUND >> 20) + " MiB"
                    : "the file is binary, or UTF-16 without a byte-order mark";
            return LintFile.skipped(name, reason + "; name it to have it read");
        }
        return LintFile.read(name, text);
    }
}
