package io.cqlens.cli.fixes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import io.cqlens.cli.fixes.PrintedFix.Kind;
import io.cqlens.core.rules.all.RuleDocs;
import io.cqlens.core.rules.all.Rules;
import io.cqlens.core.rules.gate.GateRules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Puts every fix that has CQL through a {@link FixTrial}. The property {@code cqlens.captures} names further captures,
 * or folders of them, with commas between.
 */
@Tag("slow")
class FixesOnCassandraTest {
    private static ScratchKeyspaces node;

    @TempDir
    Path directory;

    private final List<String> failures = new ArrayList<>();
    private final Map<Kind, Integer> proven = new EnumMap<>(Kind.class);

    @BeforeAll
    static void connect() {
        node = new ScratchKeyspaces();
    }

    @AfterAll
    static void disconnect() {
        node.close();
    }

    @Test
    void theFixesForTheRulePagesWork() {
        Rules.ALL.stream()
                .filter(rule -> !GateRules.ALL.contains(rule))
                .forEach(rule -> prove(
                        FixSource.example(
                                rule.id(),
                                RuleDocs.find(rule.id()).orElseThrow().section("Bad")),
                        Set.of()));

        assertProven(Map.of(
                Kind.LOOKUP_TABLE,
                2,
                Kind.WIDER_KEY,
                2,
                Kind.SPLIT_READ,
                2,
                Kind.TTL,
                3,
                Kind.ALTER_TABLE,
                2,
                Kind.ALTER_KEYSPACE,
                2));
    }

    @Test
    void theFixesForTheWorkloadsWork() {
        Stream.of(SampleApplication.values())
                .forEach(workload -> prove(workload.analyse(), SampleApplication.FEW_VALUED));

        assertProven(Map.of(Kind.LOOKUP_TABLE, 7, Kind.WIDER_KEY, 2, Kind.SPLIT_READ, 4, Kind.TTL, 2));
    }

    @Test
    void theFixesForTheCapturesWork() throws IOException {
        List<Path> captures = new ArrayList<>(List.of(Path.of(System.getProperty("cqlens.root"), "examples")));
        for (String name : Splitter.on(',').omitEmptyStrings().split(System.getProperty("cqlens.captures", ""))) {
            assertThat(Path.of(name)).isDirectory();
            try (Stream<Path> folders = Files.walk(Path.of(name), 1)) {
                List<Path> found = folders.filter(folder ->
                                Files.exists(folder.resolve("case.json")) || Files.exists(folder.resolve("schema.cql")))
                        .sorted()
                        .toList();
                assertThat(found).as("captures in %s", name).isNotEmpty();
                captures.addAll(found);
            }
        }
        captures.forEach(folder -> prove(FixSource.capture(folder, directory), Set.of()));

        assertProven(Map.of(Kind.LOOKUP_TABLE, 1, Kind.SPLIT_READ, 1, Kind.TTL, 1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SCANS      | (?m)^SELECT DISTINCT                      | SELECT                | rows of SELECT site, day
            LOST_TTL   | ' IF version = \\?;'                      | ;                     | is applied
            SEARCHES   | \\(\\(customer\\), id\\)                  | ((customer, id))      | ALLOW FILTERING
            SEARCHES   | -- after UPDATE app.orders SET customer.* | -- nothing            | rows of SELECT
            FEW_VALUES | modulo 16                                 | modulo 1              | low-cardinality-partition-key
            """)
    void aWrongFixFails(SampleApplication workload, String right, String wrong, String complaint) {
        FixSource source = workload.analyse();
        PrintedFix spoiled = source.fixes().stream()
                .filter(fix -> !fix.text().replaceAll(right, wrong).equals(fix.text()))
                .map(fix -> new PrintedFix(fix.rule(), fix.table(), fix.text().replaceAll(right, wrong)))
                .findFirst()
                .orElseThrow();

        assertThatThrownBy(new FixTrial(node, source, spoiled, SampleApplication.FEW_VALUED)::run)
                .hasMessageContaining(complaint);
    }

    private void prove(FixSource source, Set<String> fewValued) {
        Set<List<PrintedFix.Line>> tried = new HashSet<>();
        for (PrintedFix fix : source.fixes()) {
            if (fix.kind() != Kind.WORDS && tried.add(fix.lines())) {
                try {
                    new FixTrial(node, source, fix, fewValued).run();
                    proven.merge(fix.kind(), 1, Integer::sum);
                } catch (AssertionError | RuntimeException failure) {
                    failures.add("%n%n%s, %s:%n%s%n%s".formatted(source.name(), fix.rule(), fix.text(), failure));
                }
            }
        }
    }

    private void assertProven(Map<Kind, Integer> atLeast) {

        assertThat(failures).isEmpty();
        atLeast.forEach((kind, count) -> assertThat(proven.getOrDefault(kind, 0))
                .as("fixes of kind %s", kind)
                .isGreaterThanOrEqualTo(count));
    }
}
