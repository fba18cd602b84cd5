package io.cqlens.ingest.discovery;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.cqlens.core.error.BadInputException;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.text.Numbers;
import io.cqlens.ingest.archive.Compression;
import io.cqlens.ingest.archive.Scratch;
import io.cqlens.ingest.archive.Unpacker;
import io.cqlens.ingest.chronicle.ChronicleCursor;
import io.cqlens.ingest.entry.EntryCursor;
import io.cqlens.ingest.entry.Reasons;
import io.cqlens.ingest.entry.Unreadable;
import io.cqlens.ingest.log.FolderTimes;
import io.cqlens.ingest.log.LogFile;
import io.cqlens.ingest.tablestats.TableStatsCursor;
import io.cqlens.ingest.text.NodeLogs;
import io.cqlens.probe.ring.BadRingException;
import io.cqlens.probe.ring.RingHeader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.jspecify.annotations.Nullable;

/** One pass over the LOG arguments, through folders and archives, for the files that hold logs. */
final class Search {
    private static final int MAX_ARCHIVE_DEPTH = 3;
    private static final int MAX_NAMES_IN_NOTE = 3;
    private static final String NO_LOG =
            "is no query log, node log or tablestats output in a known layout; docs/layouts.md lists the layouts";
    private static final String EMPTY = "holds no record";
    private static final String DUMP = "is the output of fqltool dump, which lacks keyspace and consistency;"
            + " give the folder of .cq4 files that it was made from";

    /** The JVM's own log lies beside system.log, is large, and never stops growing. */
    private static final Pattern GC_LOG = Pattern.compile("gc(?:-[\\d_-]+)?\\.log.*");

    /**
     * A file or folder, and how the search reached it.
     *
     * @param path where it is for naming nodes: its absolute path, leading through any archive
     * @param name how the user would write it
     * @param named whether the user named this very file, and not its folder
     * @param archives how many times it had to be unpacked
     */
    private record Spot(Argument argument, Path onDisk, Path path, String name, boolean named, int archives) {
        Spot child(Path child) {
            String last = String.valueOf(child.getFileName());
            String childName = name.endsWith("/") ? name + last : name + "/" + last;
            return new Spot(argument, child, path.resolve(last), childName, false, archives);
        }

        Spot unpackedTo(Path copy) {
            return new Spot(argument, copy, path, name, named, archives + 1);
        }
    }

    /** What became of a file. The cause says why it is no log, should it turn out to be none. */
    private record Seen(String name, Families.@Nullable Found found, String cause, boolean mayFill) {}

    /**
     * What earlier searches found, which this one passes over.
     *
     * @param isKnown accepts the files of query logs
     * @param isOfNode accepts the files of system.log, debug.log and table statistics
     * @param folders those that held nothing that could become a new log
     * @param sizes of the text files that held no record
     */
    record Earlier(Predicate<Path> isKnown, Predicate<Path> isOfNode, FolderTimes folders, Map<Path, Long> sizes) {}

    private final Scratch scratch;
    private final boolean waiting;
    private final @Nullable Earlier alreadyKnown;
    private final Families families = new Families();
    private final ListMultimap<Argument, Seen> seen = ArrayListMultimap.create();
    private final Set<Path> visited = new HashSet<>();
    private final List<String> notes = new ArrayList<>();
    private final List<Path> emptyPaths = new ArrayList<>();

    /**
     * Prepares a search.
     *
     * @param waiting whether a path may still be empty
     * @param alreadyKnown null the first time; later searches also pass over archives and pipes
     */
    Search(Scratch scratch, boolean waiting, @Nullable Earlier alreadyKnown) {
        this.scratch = scratch;
        this.waiting = waiting;
        this.alreadyKnown = alreadyKnown;
    }

    List<Candidate> run(List<Argument> arguments) {
        for (Argument argument : new LinkedHashSet<>(arguments)) {
            visited.clear();
            try {
                start(argument);
            } catch (IOException e) {
                refuse(argument.path(), e);
            }
        }
        if (alreadyKnown == null) {
            arguments.stream().distinct().forEach(argument -> account(argument, seen.get(argument)));
        }
        return families.candidates();
    }

    List<String> notes() {
        return notes;
    }

    List<Path> emptyPaths() {
        return emptyPaths;
    }

    private void start(Argument argument) throws IOException {
        boolean standardInput = argument.path().equals(Argument.STANDARD_INPUT);
        Path path = argument.absolutePath();
        if (!standardInput
                && !Files.readAttributes(path, BasicFileAttributes.class).isOther()) {
            visit(new Spot(argument, path, path, argument.path(), true, 0));
        } else if (alreadyKnown == null) {
            // A pipe can be read only once, and a file's kind and first record must be known before it is read.
            String name = standardInput ? "standard input" : argument.path();
            Path copy = scratch.newFolder().resolve(standardInput ? "stdin" : String.valueOf(path.getFileName()));
            try (InputStream in = standardInput ? CloseShieldInputStream.wrap(System.in) : Files.newInputStream(path)) {
                Files.copy(in, copy);
            }
            visit(new Spot(argument, copy, standardInput ? Path.of("/stdin") : path, name, true, 0));
        }
    }

    private void visit(Spot spot) {
        try {
            if (Files.isDirectory(spot.onDisk)) {
                searchParentAgain(spot);
                visitFolder(spot);
            } else if (Files.isRegularFile(spot.onDisk)
                    && (alreadyKnown == null || !alreadyKnown.isKnown.test(spot.onDisk))) {
                visitFile(spot);
            }
        } catch (IOException e) {
            if (!spot.named && e instanceof AccessDeniedException && !Files.isDirectory(spot.onDisk)) {
                noLog(spot, "cannot be read: permission denied");
            } else if (spot.named || Files.exists(spot.onDisk)) {
                refuse(spot.name, e);
            }
        }
    }

    private void visitFolder(Spot folder) throws IOException {
        if (folder.onDisk.endsWith("lost+found") || !visited.add(folder.onDisk.toRealPath())) {
            return;
        }
        if (!Files.isExecutable(folder.onDisk)) {
            throw new AccessDeniedException(folder.name);
        }
        if (alreadyKnown != null) {
            if (alreadyKnown.folders.isUnchanged(folder.onDisk)) {
                return;
            }
            alreadyKnown.folders.note(folder.onDisk);
        }
        List<Path> children;
        try (Stream<Path> listing = Files.list(folder.onDisk)) {
            children = listing.filter(child -> alreadyKnown == null || !alreadyKnown.isKnown.test(child))
                    .sorted()
                    .toList();
        }
        for (Path child : children) {
            // macOS adds a "._" twin of every file to an archive, under the same suffix.
            if (!child.getFileName().toString().startsWith("._")) {
                visit(folder.child(child));
            }
        }
    }

    private void visitFile(Spot spot) throws IOException {
        if (!spot.named
                && GC_LOG.matcher(String.valueOf(spot.onDisk.getFileName())).matches()) {
            noLog(spot, NO_LOG);
            return;
        }
        if (alreadyKnown != null && !spot.name.endsWith(LogFile.QUEUE_SUFFIX)) {
            Long size = Files.size(spot.onDisk);
            searchParentAgain(spot);
            Long before = alreadyKnown.sizes.put(spot.onDisk, size);
            if (size.equals(before)) {
                return;
            }
            if (alreadyKnown.isOfNode.test(spot.onDisk)) {
                // Audit logging may be turned on at any time. Only what is new in the live file needs a look.
                boolean live = Compression.of(LogFile.head(spot.onDisk)) == Compression.NONE;
                if (live && NodeLogs.holdsAuditRecords(spot.onDisk, before != null && before < size ? before : 0)) {
                    found(spot, LogFile.probe(spot.onDisk));
                }
                return;
            }
        }
        byte[] head = LogFile.head(spot.onDisk);
        if (RingHeader.recognises(head)) {
            visitRing(spot);
            return;
        }
        Compression packing = Compression.of(head);
        switch (ChronicleCursor.recognises(head) ? Content.POSSIBLE_LOG : Content.of(spot.onDisk, packing)) {
            case POSSIBLE_LOG -> probe(spot, !ChronicleCursor.recognises(head));
            case ARCHIVE -> {
                if (alreadyKnown == null) {
                    visitArchive(spot, packing);
                }
            }
            case COMPRESSED_QUEUE -> {
                if (alreadyKnown == null) {
                    String name = String.valueOf(spot.onDisk.getFileName()).replaceFirst("\\.(gz|zip)$", "");
                    Path file = new Unpacker(spot.onDisk, scratch.newFolder()).unpackOne(packing, name);
                    probe(spot.unpackedTo(file), false);
                }
            }
            case FQLTOOL_DUMP -> noLog(spot, DUMP);
            case NO_LINE_FEEDS -> noLog(spot, "ends its lines in CR; save it with LF or CRLF");
            case OTHER -> noLog(spot, NO_LOG);
            case QUEUE_METADATA -> {}
        }
    }

    private void visitRing(Spot spot) throws IOException {
        try {
            found(spot, LogFile.ofRing(spot.onDisk));
        } catch (BadRingException e) {
            seen.put(spot.argument, new Seen(spot.name, null, String.valueOf(e.getMessage()), !e.isOfOtherVersion()));
        }
    }

    private void visitArchive(Spot archive, Compression packing) throws IOException {
        if (archive.archives >= MAX_ARCHIVE_DEPTH) {
            throw new IOException("archives are nested more than " + MAX_ARCHIVE_DEPTH + " deep");
        }
        Path folder = scratch.newFolder();
        new Unpacker(archive.onDisk, folder).unpackAll(packing);
        visitFolder(archive.unpackedTo(folder));
    }

    private void probe(Spot spot, boolean text) throws IOException {
        LogKind kind = text ? NodeLogs.kindOf(spot.onDisk) : null;
        kind = text && kind == null && TableStatsCursor.recognises(spot.onDisk) ? LogKind.STATS : kind;
        LogFile ofNode = kind == null ? null : LogFile.probe(spot.onDisk, kind, EntryCursor.Tail.SNAPSHOT);
        if (ofNode != null) {
            found(spot, ofNode);
        }
        // With Cassandra's own logback.xml, FileAuditLogger writes to system.log and debug.log.
        found(
                spot,
                ofNode == null || NodeLogs.holdsAuditRecords(spot.onDisk, 0)
                        ? LogFile.probe(spot.onDisk)
                        : ofNode.withoutRequests());
    }

    private void found(Spot spot, LogFile file) {
        var found = new Families.Found(spot.argument.node(), spot.path, spot.name, spot.named, file);
        families.add(found);
        searchParentAgain(spot);
        String cause = switch (file.problem()) {
            case Reasons.DAMAGED_FILE -> "is damaged or incomplete";
            case Reasons.TOO_LARGE ->
                file.readAs() == LogKind.STATS ? "is over 16 MiB; give the output of one run of nodetool" : NO_LOG;
            case Reasons.EXPANSION_LIMIT -> "unpacks to far more than any log does";
            default -> file.isVacant() && (file.binary() || file.size() == 0) ? EMPTY : NO_LOG;
        };
        seen.put(spot.argument, new Seen(spot.name, found, cause, file.isVacant() || file.binary()));
    }

    /** A folder's time does not change when one of its files becomes a log, or when a folder in it gets one. */
    private void searchParentAgain(Spot spot) {
        if (alreadyKnown != null) {
            alreadyKnown.folders.forget(spot.onDisk.resolveSibling(""));
        }
    }

    private void noLog(Spot spot, String cause) {
        seen.put(spot.argument, new Seen(spot.name, null, cause, false));
    }

    /** Refuses an argument that holds no log, and names the files of the others that are none. */
    private void account(Argument argument, List<Seen> files) {
        List<Seen> others = files.stream()
                .filter(file -> file.found == null || !families.isLog(file.found))
                .toList();
        if (others.size() < files.size()) {
            // A schema is often kept beside the logs, and nobody takes it for one.
            // And the folder of a node's own logs holds much else.
            boolean ofNode = files.stream()
                    .anyMatch(file ->
                            file.found != null && !file.found.file().readAs().holdsRequests());
            noteOthers(others.stream()
                    .filter(file -> !file.name.endsWith(".cql") && !file.name.endsWith("/" + RingHeader.OFF_FILE))
                    .filter(file -> !ofNode
                            || !(file.cause.equals(NO_LOG) || file.cause.equals(EMPTY))
                            || file.name.matches(".*audit[^/]*"))
                    .toList());
            return;
        }
        boolean folder = Files.isDirectory(argument.file());
        Optional<Seen> telling = others.stream()
                .filter(file -> !folder || !file.cause.equals(NO_LOG))
                .filter(file -> !(waiting && file.mayFill))
                .findFirst();
        if (telling.isPresent()) {
            throw new BadInputException(telling.get().name + " " + telling.get().cause);
        }
        if (waiting) {
            emptyPaths.add(argument.absolutePath());
            notes.add(argument.path() + " holds no log yet; waiting for one");
        } else if (!argument.path().endsWith(".cq4t") || families.candidates().isEmpty()) {
            throw new BadInputException(argument.path() + " holds no FQL, audit log or system.log"
                    + (files.isEmpty()
                            ? "; give the folder that Cassandra writes its .cq4 files or its logs to"
                            : " in a known layout"));
        }
    }

    private void noteOthers(List<Seen> others) {
        Map<String, List<String>> byCause = others.stream()
                .collect(Collectors.groupingBy(
                        Seen::cause, TreeMap::new, Collectors.mapping(Seen::name, Collectors.toList())));
        byCause.forEach((cause, names) -> notes.add("Left out " + Numbers.some(names, MAX_NAMES_IN_NOTE) + ": "
                + (names.size() > 1 ? "each " : "it ") + cause));
    }

    private void refuse(String name, IOException e) {
        if (alreadyKnown == null) {
            throw Unreadable.refusal(name, e);
        }
    }
}
