package io.cqlens.cli.output;

import static org.assertj.core.api.Assertions.assertThat;

import io.cqlens.cli.Main;
import io.cqlens.testkit.Cqlens;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Audit logs on disk that leave cqlens blind, through {@code analyze}. */
class BlindResultTest {
    private static final String READ = "SELECT v FROM shop.stock WHERE id = 1";
    private static final String NOT_CQL = "FETCH everything PLEASE";
    private static final long START = Instant.parse("2026-12-30T10:00:00Z").toEpochMilli();

    @TempDir
    Path folder;

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @Test
    void oneLogThatIsLargelyUnparsedComesFirstAndFailsTheCheck() throws IOException {
        String sound = log(1, 2000, n -> READ);
        String garbled = log(2, 100, n -> n % 5 == 0 ? NOT_CQL : READ);

        assertThat(analyze(sound, garbled)).isZero();
        assertThat(out.toString()).startsWith("! This result is incomplete: 20% of the audit log of db2 is unparsed");
        assertThat(analyze(sound, garbled, "--fail-on", "critical")).isEqualTo(1);
        assertThat(err.toString()).contains("Failing, because too little was checked", "db2");
    }

    @Test
    void aFewUnparsedStatementsFailNothingUnlessTheyAreHalfOfTheLog() throws IOException {
        assertThat(analyze(log(1, 200, n -> n < 19 ? NOT_CQL : READ), "--fail-on", "critical"))
                .isZero();
        assertThat(analyze(log(1, 5, n -> n < 1 ? NOT_CQL : READ), "--fail-on", "critical"))
                .isZero();
        assertThat(analyze(log(1, 4, n -> n < 2 ? NOT_CQL : READ), "--fail-on", "critical"))
                .isEqualTo(1);
    }

    @Test
    void namesTheNodeThatStoppedAndTheOneWithNoLogThoughLogsHaveHostNames() throws IOException {
        Path ring = Files.writeString(folder.resolve("ring.txt"), """
                Datacenter: east
                192.0.2.1  r1  Up  Normal  1 GiB  100.00%  -4611686018427387904
                192.0.2.2  r2  Up  Normal  1 GiB  100.00%  0
                192.0.2.3  r3  Up  Normal  1 GiB  100.00%  4611686018427387904
                """);

        analyze(log(1, 1200, n -> READ), log(2, 600, n -> READ), "--ring", ring.toString());

        assertThat(out.toString().replaceAll("\\s+", " "))
                .startsWith("! The audit log has stopped on db2 (10 minutes, since 2026-12-30 10:10:00 UTC)")
                .contains("No log came from 1 node, so any requests coordinated there are missing: 192.0.2.3.");
    }

    @Test
    void aRangeCountsItsOwnMinutesAndSaysSoIfItMissesTheLog() throws IOException {
        String log = log(1, 600, n -> READ);

        analyze(log, "--since", "2026-12-30T10:02:30Z", "--until", "2026-12-30T19:05+09:00");
        assertThat(out.toString().replaceAll("\\s+", " ")).contains("10:02:00 to 10:04:59 UTC: 180 statements");

        analyze(log, "--until", "2026-12-29");
        assertThat(out.toString().replaceAll("\\s+", " "))
                .contains("No data", "Only the time before 2026-12-29 00:00 UTC was counted");
    }

    /** A record a second, as an argument that names the node. */
    private String log(int node, int records, IntFunction<String> statement) throws IOException {
        String line = "INFO  [Native-Transport-Requests-1] 2026-12-30 10:00:00,000 FileAuditLogger.java:51 - user:app"
                + "|host:/192.0.2.%d:7000|source:/192.0.2.99|port:40000|timestamp:%d|type:SELECT|category:QUERY"
                + "|ks:shop|scope:stock|operation:%s";
        List<String> lines = IntStream.range(0, records)
                .mapToObj(n -> line.formatted(node, START + 1000L * n + node, statement.apply(n)))
                .toList();
        return "db" + node + "=" + Files.write(folder.resolve(node + ".log"), lines);
    }

    private int analyze(String... arguments) throws IOException {
        Path secret = Files.writeString(folder.resolve("secret"), Cqlens.SECRET);
        return Main.run(
                new PrintWriter(out),
                new PrintWriter(err),
                Stream.concat(Stream.of("analyze", "--secret-file", secret.toString()), Stream.of(arguments))
                        .toArray(String[]::new));
    }
}
