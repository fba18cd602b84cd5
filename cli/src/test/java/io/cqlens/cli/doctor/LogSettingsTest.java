package io.cqlens.cli.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import io.cqlens.server.doctor.SizeLimit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LogSettingsTest {
    private static final String SOUND = "full_query_logging_options: {block: false, log_dir: /logs/fql}\n";

    @TempDir
    Path directory;

    @BeforeEach
    void turnShrinkingOff() throws IOException {
        Files.writeString(directory.resolve("jvm-server.options"), "-ea\r\n" + SizeLimit.NO_SHRINKING + "\r\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {block: false, roll_cycle: MINUTELY, max_log_size: 4294967296} | from roll 52, after 52 minutes
            {block: false, roll_cycle: minutely, max_log_size: 268435456}  | from roll 4, after 4 minutes
            {block: false, roll_cycle: TEN_MINUTELY}                       | from roll 205, after 34 hours
            {block: false}                                                 | from roll 205, after 8 days
            """)
    void saysWhenANodeThatShrinksItsFilesStopsKeepingThem(String options, String when) throws IOException {
        Files.writeString(directory.resolve("jvm-server.options"), "#" + SizeLimit.NO_SHRINKING);

        assertThat(problems("full_query_logging_options: " + options))
                .singleElement()
                .asString()
                .contains(when, "deletes each file as it rolls");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            storage_compatibility_mode: NONE                                              | WARN node log this node logs no large
            num_tokens: 16                                                                | - node log Cassandra 5.0, unlike 4.0
            storage_compatibility_mode: NONE, partition_size_warn_threshold: 100MiB       | ''
            compaction_large_partition_warning_threshold_mb: 100                          | ''
            """)
    void saysWhenANodeWillLogNoLargePartition(String settings, String verdict) throws IOException {
        Path logs = Files.createDirectory(directory.resolve("logs"));
        Files.writeString(logs.resolve("system.log"), "INFO  [main] 2027-01-04 14:05:20,412 Gossiper.java:1 - Up\n");
        Path yaml = Files.writeString(directory.resolve("cassandra.yaml"), "{cluster_name: prod, " + settings + "}");

        String output = Doctor.run(directory, "logs: logs\nlog_zone: Asia/Tokyo", "--cassandra-yaml", yaml.toString())
                .output();

        assertThat(output)
                .contains("system log of node local", "times are read as Asia/Tokyo", "no debug.log", verdict);
        assertThat(output.contains("partition_size_warn_threshold")).isEqualTo(!verdict.isEmpty());
    }

    @Test
    void aLimitThatIsOutOfReachNeedsNoJvmOption() throws IOException {
        Files.delete(directory.resolve("jvm-server.options"));

        assertThat(problems("full_query_logging_options: {block: false, max_log_size: 9223372036854775807}"))
                .isEmpty();
        assertThat(problems("full_query_logging_options: {block: false, max_log_size: 1000000000000000}\n"
                        + "audit_logging_options: {enabled: true, block: false}"))
                .singleElement()
                .asString()
                .contains("audit log", "after 8 days");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {log_dir: /logs/fql}                                        | block is true
            {block: false, max_log_size: 1073741824}                    | 1024 MiB
            {block: false, max_log_size: 1073741824, roll_cycle: MINUTELY} | loses files unread
            {block: false, roll_cycle: DAILY}                           | rolls daily
            {block: false, archive_command: "/bin/mv %path /x"}         | turns max_log_size off
            {block: false, log_dir: /logs/}                             | empties it
            {block: false, max_log_size: 16GiB}                         | a number of bytes
            """)
    void flagsWhatCanBlockQueriesOrLoseRecords(String options, String problem) throws IOException {
        String yaml = "audit_logging_options: {audit_logs_dir: /logs/audit}\nfull_query_logging_options: " + options;

        assertThat(problems(yaml)).singleElement().asString().contains(problem);
    }

    @Test
    void acceptsSoundSettings() throws IOException {
        assertThat(problems(SOUND + "audit_logging_options: {audit_logs_dir: /logs/fql-audit}"))
                .isEmpty();
        assertThat(problems("full_query_logging_options: {block: no, roll_cycle: MINUTELY, max_log_size: 8589934592}"))
                .isEmpty();
    }

    @Test
    void judgesTheAuditLogOnlyWhereItIsOnAndBinary() throws IOException {
        String audit = SOUND + "audit_logging_options: {enabled: true, logger: [{class_name: %s}]}";

        assertThat(problems(audit.formatted("BinAuditLogger")))
                .singleElement()
                .asString()
                .contains("audit log block");
        assertThat(problems(audit.formatted("FileAuditLogger"))).isEmpty();
    }

    private List<String> problems(String yaml) throws IOException {
        Path file = Files.writeString(directory.resolve("cassandra.yaml"), "cluster_name: test\n" + yaml);
        Doctor doctor = Doctor.run(directory, "", "--cassandra-yaml", file.toString());
        assertThat(doctor.output()).contains("as in cassandra.yaml");
        return doctor.problems().stream()
                .filter(line -> !line.contains("data dir"))
                .toList();
    }
}
