package io.cqlens.ingest.discovery;

import io.cqlens.core.event.LogKind;
import io.cqlens.ingest.entry.Origin;
import io.cqlens.ingest.log.LogFile;
import io.cqlens.ingest.log.Place;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Sorts the files that a search finds into logs: a queue is a folder, and a text log is the files of one stem. */
final class Families {
    /**
     * A file and how it was reached.
     *
     * @param path its absolute path, leading through any archive
     * @param named whether the user named this very file, and not its folder
     */
    record Found(@Nullable String node, Path path, String name, boolean named, LogFile file) {
        FamilyId key() {
            return new FamilyId(node, path.resolveSibling(file.stem()));
        }
    }

    record FamilyId(@Nullable String node, Path path) {}

    private final Map<FamilyId, List<Found>> families = new LinkedHashMap<>();

    void add(Found found) {
        families.computeIfAbsent(found.key(), key -> new ArrayList<>()).add(found);
    }

    /** Whether any file of the same log holds a record. */
    boolean isLog(Found found) {
        return families.getOrDefault(found.key(), List.of()).stream()
                .anyMatch(sibling -> sibling.file().origin() != null);
    }

    List<Candidate> candidates() {
        List<Candidate> candidates = new ArrayList<>();
        families.forEach((key, family) -> {
            for (LogKind kind : LogKind.values()) {
                List<Found> ofKind = family.stream()
                        .filter(found -> mayBe(found.file(), kind))
                        .toList();
                if (ofKind.stream().anyMatch(found -> found.file().origin() != null)) {
                    candidates.add(candidate(key, kind, ofKind));
                }
            }
        });
        return candidates;
    }

    private static boolean mayBe(LogFile file, LogKind kind) {
        Origin origin = file.origin();
        return origin == null || origin.kind() == kind;
    }

    private static Candidate candidate(FamilyId key, LogKind kind, List<Found> family) {
        Found first = family.get(0);
        Map<Path, List<Found>> byFolder = family.stream()
                .collect(Collectors.groupingBy(
                        found -> found.file().path().resolveSibling(""), LinkedHashMap::new, Collectors.toList()));
        List<Place> places = new ArrayList<>();
        byFolder.forEach((folder, found) -> places.add(new Place(
                folder,
                first.file().stem(),
                found.stream().map(each -> each.file().path()).collect(Collectors.toSet()),
                found.stream().anyMatch(each -> !each.named()))));
        String name = first.named()
                        && family.stream().allMatch(found -> found.path().equals(first.path()))
                ? first.name()
                : Path.of(first.name()).resolveSibling(first.file().stem()).toString();
        List<LogFile> files = family.stream().map(Found::file).toList();
        return new Candidate(key.node(), key.path(), name.isEmpty() ? "." : name, kind, files, places, false);
    }
}
