package io.cqlens.server.runtime;

import io.cqlens.core.error.BadInputException;
import io.cqlens.core.topology.Inventory;
import io.cqlens.ingest.cluster.InventoryFiles;
import io.cqlens.report.model.Phrases;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Each cluster's inventory, read again when its file changes. An edit that cannot be read changes nothing. */
final class Inventories {
    private static final Logger LOG = LoggerFactory.getLogger(Inventories.class);

    private final Map<Map.Entry<String, Path>, FileWatch> watches = new HashMap<>();
    private final Map<String, Inventory> inventories = new ConcurrentHashMap<>();
    private final Map<String, String> problems = new ConcurrentHashMap<>();

    /**
     * Reads the files, which are given by cluster.
     *
     * @throws BadInputException if one is wrong, since there is no earlier version to go on with
     */
    Inventories(Map<String, Path> files) {

        files.forEach((cluster, file) -> {
            watches.put(Map.entry(cluster, file), new FileWatch(List.of(file)));
            inventories.put(cluster, InventoryFiles.read(file));
        });
    }

    @Nullable
    Inventory of(String cluster) {
        return inventories.get(cluster);
    }

    /** Why the newest version of a cluster's file is not in use, by cluster. */
    Map<String, String> problems() {
        return Map.copyOf(problems);
    }

    /**
     * Reads the files that are new or have changed.
     *
     * @param all whether to read the others too
     */
    void refresh(Map<String, Path> files, boolean all) {
        watches.keySet().retainAll(files.entrySet());
        inventories.keySet().retainAll(files.keySet());
        problems.keySet().retainAll(files.keySet());
        files.forEach((cluster, file) -> {
            FileWatch watch = watches.get(Map.entry(cluster, file));
            if (all || watch == null || watch.hasSettledChange()) {
                reload(cluster, file);
            }
        });
    }

    private void reload(String cluster, Path file) {
        watches.put(Map.entry(cluster, file), new FileWatch(List.of(file)));
        try {
            inventories.put(cluster, InventoryFiles.read(file));
            problems.remove(cluster);
            LOG.info("Applying the inventory {}", file);
        } catch (BadInputException e) {
            String problem = Phrases.visible(String.valueOf(e.getMessage()));
            problems.put(cluster, problem);
            LOG.warn("{}. Going on with the last good inventory", problem);
        }
    }
}
