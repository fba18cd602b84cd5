package io.cqlens.server.doctor;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.cqlens.core.error.BadInputException;
import io.cqlens.server.doctor.Checkup.Subject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Judges a node's query log settings: can they stall Cassandra, or remove records before the agent reads them? */
public final class LogSettings {
    private static final String FQL = "full_query_logging_options";
    private static final String AUDIT = "audit_logging_options";

    private static final long DEFAULT_MAX_LOG_SIZE = 16L << 30;
    private static final List<String> OPTION_FILES = List.of(
            "jvm-server.options",
            "jvm8-server.options",
            "jvm11-server.options",
            "jvm17-server.options",
            "cassandra-env.sh");
    private static final Pattern NO_SHRINKING =
            Pattern.compile("(?m)^[^#\\n]*" + Pattern.quote(SizeLimit.NO_SHRINKING));

    private final Map<String, String> settings = new HashMap<>();
    private final boolean disablesShrinking;

    /**
     * Cassandra joins nested names with a dot or, in older versions, with an underscore.
     *
     * @param disablesShrinking whether the node's JVM options are known to hold {@link SizeLimit#NO_SHRINKING}
     */
    LogSettings(Map<String, String> byName, boolean disablesShrinking) {
        byName.forEach((name, value) -> settings.put(name.replace('.', '_'), value.strip()));
        this.disablesShrinking = disablesShrinking;
    }

    /** Takes a cassandra.yaml, and reads the JVM options beside it. No table of a node shows Chronicle's options. */
    public static LogSettings of(Path cassandraYaml, Map<String, String> values) {
        if (!values.containsKey("cluster_name") && !values.containsKey("partitioner")) {
            throw new BadInputException(cassandraYaml + " has no cluster_name; name the node's cassandra.yaml");
        }
        return new LogSettings(
                values, OPTION_FILES.stream().map(cassandraYaml::resolveSibling).anyMatch(LogSettings::hasOption));
    }

    private static boolean hasOption(Path file) {
        try {
            return NO_SHRINKING.matcher(Files.readString(file, ISO_8859_1)).find();
        } catch (IOException absent) {
            return false;
        }
    }

    /** Whether the node lists FQL's options one by one. */
    boolean listsFql() {
        return settings.containsKey(FQL + "_block");
    }

    /** Whether these are the settings of Cassandra 5.0 or later, which logs large partitions through a guardrail. */
    boolean hasPartitionGuardrail() {
        return settings.containsKey("partition_size_warn_threshold")
                || settings.containsKey("storage_compatibility_mode");
    }

    /** Whether a size is set from which partitions are logged. Cassandra 5.0 also takes the names that 4.x has for it. */
    boolean limitsPartitions() {
        return Stream.of(
                        "partition_size_warn_threshold",
                        "compaction_large_partition_warning_threshold",
                        "compaction_large_partition_warning_threshold_mb")
                .anyMatch(name -> settings.getOrDefault(name, "").matches("\\d.*"));
    }

    boolean auditIsOff() {
        return !isTrue(get(AUDIT, "enabled", "false"));
    }

    void checkFql(Subject subject, List<LogFolder> folders) {
        boolean sound = checkBinaryLog(subject, FQL, folders);
        String directory = get(FQL, "log_dir", "");
        if (!directory.isEmpty()
                && (get(AUDIT, "audit_logs_dir", "") + "/").startsWith(directory.replaceAll("/*$", "") + "/")) {
            sound = false;
            subject.warn(
                    "log_dir holds the audit log, and `nodetool resetfullquerylog` empties it",
                    "give " + FQL + ".log_dir a directory of its own");
        }
        if (sound) {
            subject.ok("does not block queries, and keeps files long enough for the agent");
        }
    }

    void checkAudit(Subject subject, List<LogFolder> folders) {
        if (auditIsOff()) {
            subject.skip("not on at start-up; without it, findings have no roles or failures");
        } else if (!get(AUDIT, "logger", get(AUDIT, "logger_class_name", "BinAuditLogger"))
                .contains("BinAuditLogger")) {
            subject.skip("not the binary logger, so its own configuration decides how long files are kept");
        } else if (checkBinaryLog(subject, AUDIT, folders)) {
            subject.ok("does not block queries, and keeps files long enough for the agent");
        }
    }

    private boolean checkBinaryLog(Subject subject, String log, List<LogFolder> folders) {
        boolean blocks = isTrue(get(log, "block", "true"));
        if (blocks) {
            subject.warn(
                    "block is true, so queries wait whenever the log's disk falls behind",
                    "set " + log + ".block: false, or pass `--blocking false` to nodetool"
                            + (log.equals(AUDIT) ? ", unless your audit policy forbids dropping records" : ""));
        }
        if (!get(log, "archive_command", "").isEmpty()) {
            subject.warn(
                    "archive_command is set: it turns max_log_size off, and may move a file before it is read",
                    "remove " + log + ".archive_command, or have it leave files in place for an hour");
            return false;
        }
        String cycle = get(log, "roll_cycle", "HOURLY").toUpperCase(Locale.ROOT);
        return new SizeLimit(log, maxLogSize(log), cycle).check(subject, folders, disablesShrinking) && !blocks;
    }

    private long maxLogSize(String log) {
        try {
            return Long.parseLong(get(log, "max_log_size", Long.toString(DEFAULT_MAX_LOG_SIZE))
                    .replace("_", ""));
        } catch (NumberFormatException e) {
            throw new BadInputException(log + ".max_log_size must be a number of bytes, with no unit");
        }
    }

    private String get(String log, String name, String otherwise) {
        String value = settings.getOrDefault(log + "_" + name, "");
        return value.isEmpty() || value.equals("null") ? otherwise : value;
    }

    private static boolean isTrue(String value) {
        return value.matches("(?i)true|yes|on");
    }
}
