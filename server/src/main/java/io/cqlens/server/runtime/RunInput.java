package io.cqlens.server.runtime;

import io.cqlens.ingest.cluster.ClusterSettings;
import java.nio.file.Path;
import java.util.List;

/**
 * What {@code run} reads, and where it keeps its data.
 *
 * @param reveal the pattern of the command that reveals a key in these logs, or empty
 */
public record RunInput(List<String> logs, String cluster, ClusterSettings surroundings, Path dataDir, String reveal) {}
