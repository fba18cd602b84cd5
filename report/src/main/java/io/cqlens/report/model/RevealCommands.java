package io.cqlens.report.model;

import static java.util.stream.Collectors.joining;

import io.cqlens.core.document.Position;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the commands that show which key a pseudonym stands for. In a pattern, {@code {id}} stands for the pseudonym and
 * {@code {cluster}} for the cluster.
 *
 * @param local patterns by cluster, for logs that {@code analyze} or {@code run} has read
 * @param onNodes the pattern for every other cluster, whose agents read the logs; null if there are none
 */
public record RevealCommands(
        Map<String, String> local, @Nullable String onNodes) {
    public static final RevealCommands NONE = new RevealCommands(Map.of(), null);

    /** Fits the recipe for systemd. */
    public static final String ON_NODES = "sudo /opt/cqlens/bin/cqlens reveal {id} --config /etc/cqlens/cqlens.yaml";

    /** @param node where to run it, or empty for the machine that read the logs */
    public record Command(String key, String node, String line) {
        public String instruction() {
            return "To see which partition " + key + " is, run this "
                    + (node.isEmpty() ? "where cqlens read the logs" : "on " + node);
        }
    }

    /** For one cluster whose logs this process has read. An empty pattern stands for logs that cannot be read again. */
    public static RevealCommands local(String cluster, String pattern) {
        return new RevealCommands(Map.of(cluster, pattern), null);
    }

    public static String pattern(String launcher, List<String> arguments) {
        return Stream.concat(
                        Stream.of(quoted(launcher), "reveal {id}"),
                        arguments.stream().map(RevealCommands::quoted))
                .collect(joining(" "));
    }

    /** For the finding's leading key. Null if it has none, or is shown in clear. */
    public @Nullable Command of(Finding finding) {
        return finding.keys().isEmpty() ? null : of(finding, finding.keys().get(0));
    }

    public @Nullable Command of(Finding finding, BusyKey key) {
        String pattern = local.getOrDefault(finding.cluster(), onNodes);
        if (pattern == null || pattern.isEmpty() || key.value() != null) {
            return null;
        }
        return new Command(
                key.id(),
                local.containsKey(finding.cluster()) ? "" : node(finding, key),
                pattern.replace("{id}", quoted(key.id())).replace("{cluster}", quoted(finding.cluster())));
    }

    /** The sample may be of another key. Clients send a key's requests to its replicas, or else to every node. */
    private static String node(Finding finding, BusyKey key) {
        Position sample = finding.sample();
        if (sample != null && finding.keys().size() == 1) {
            return sample.node();
        }
        return key.replicas().isEmpty()
                ? "a node of " + finding.cluster()
                : key.replicas().get(0);
    }

    /** As one word of a POSIX shell. */
    private static String quoted(String word) {
        return word.matches("[\\w./:=@,+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
