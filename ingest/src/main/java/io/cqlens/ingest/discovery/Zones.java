package io.cqlens.ingest.discovery;

import io.cqlens.core.event.LogKind;
import io.cqlens.core.text.Numbers;
import io.cqlens.ingest.text.NodeClues;
import io.cqlens.ingest.text.NodeLogs;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decides the time zone of each node's own logs. It is one for all of them, so that an event has one time in each. */
final class Zones {
    private static final int MAX_NAMES_IN_NOTE = 3;

    private final @Nullable ZoneId stated;
    private final ZoneId machine = ZoneId.systemDefault();

    /** A log that is being followed keeps its zone, so a log of the same node that appears later gets it too. */
    private final Map<String, ZoneId> decided = new HashMap<>();

    Zones(@Nullable ZoneId stated) {
        this.stated = stated;
    }

    ZoneId of(String node) {
        return decided.getOrDefault(node, machine);
    }

    /** @param names the node of every log */
    void decide(Map<NodeFiles, String> nodes, Map<Candidate, String> names, List<String> notes) {
        List<String> guessed = new ArrayList<>();
        List<String> mixed = new ArrayList<>();
        nodes.forEach((files, node) -> {
            if (files.hasOnlyStatistics() || decided.containsKey(node)) {
                return;
            }
            ZoneId zone = stated != null && !files.clues.isZoned() ? stated : files.clues.zone(machine);
            zone = zone != null ? zone : auditClues(node, names).zone(machine);
            if (zone == null) {
                guessed.add(files.logs.get(0).name);
            } else if (files.clues.misfits(zone) > 0) {
                mixed.add(files.logs.get(0).name + " (read as " + zone + ")");
            }
            decided.put(node, zone == null ? machine : zone);
        });
        if (!guessed.isEmpty()) {
            notes.add("Nothing in " + Numbers.some(guessed, MAX_NAMES_IN_NOTE) + " tells its time zone, so this"
                    + " machine's is taken (" + machine + "); if the node's differs, give --log-zone");
        }
        if (!mixed.isEmpty()) {
            notes.add("Some lines of " + Numbers.some(mixed, MAX_NAMES_IN_NOTE) + " seem to be in another time zone,"
                    + " so their events may be in the wrong hour; --log-zone sets the zone");
        }
    }

    /** The same logback writes a node's text audit log, in which every line has a clue. */
    private static NodeClues auditClues(String node, Map<Candidate, String> names) {
        var clues = new NodeClues();
        names.forEach((log, name) -> {
            if (log.kind == LogKind.AUDIT && name.equals(node)) {
                log.byId.values().stream()
                        .filter(file -> !file.binary())
                        .forEach(file -> NodeLogs.surveyStart(file.path(), clues));
            }
        });
        return clues;
    }
}
