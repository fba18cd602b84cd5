package io.cqlens.cli.gate;

import static org.assertj.core.api.Assertions.assertThat;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.servererrors.QueryExecutionException;
import com.datastax.oss.driver.api.core.servererrors.QueryValidationException;
import com.datastax.oss.driver.api.core.servererrors.ServerError;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import io.cqlens.core.cql.CqlException;
import io.cqlens.core.cql.Identifiers;
import io.cqlens.core.cql.Parser;
import io.cqlens.core.cql.TokenCursor;
import io.cqlens.core.cql.Tokens;
import io.cqlens.core.rules.NodeSession;
import io.cqlens.core.schema.TableName;
import io.cqlens.testkit.CassandraNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compares {@code invalid-statement} with a real node. The property {@code cqlens.statements} names a further corpus: a
 * file with one JSON object on each line, which has the {@code cql} and, as a path, its {@code source}.
 */
@Tag("slow")
class RefusalsOnCassandraTest {
    private static final String VERSION = System.getProperty("cqlens.test.cassandra", CassandraNode.V5_0);
    private static final String CREATE_KEYSPACE =
            "CREATE KEYSPACE %s WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}";

    /** Whether these run depends on how a node is set up, so they are only prepared. */
    private static final Pattern ADMINISTRATION = Pattern.compile(
            "(?is)(grant|revoke|list)\\s.*|(create|alter|drop)\\s+(or\\s+replace\\s+)?(role|user|function|aggregate|trigger)\\s.*");

    /** @param refusal null if the node accepted the statement */
    private record Answer(String cql, @Nullable String refusal) {
        boolean isReadOrWrite() {
            return cql.matches("(?is)(select|insert|update|delete|begin)\\s.*");
        }
    }

    private static CassandraNode node;

    @TempDir
    Path folder;

    private int statements;
    private int refused;
    private int caught;
    private final List<String> missed = new ArrayList<>();
    private final List<String> falseAlarms = new ArrayList<>();

    /** The corpora choose their own keyspaces, so they cannot share a node with other tests. */
    @BeforeAll
    static void start() {
        node = CassandraNode.start(CassandraNode.Options.DEFAULT
                .withVersion(VERSION)
                .withYaml("enable_materialized_views: true\nenable_sasi_indexes: true")
                .withJvm("-Dcassandra.unsafesystem=true"));
    }

    @AfterAll
    static void stop() {
        node.close();
    }

    @Test
    void catchesEveryRefusalOfTheCorpusThatItClaims() throws IOException {
        compare(Lists.transform(Lints.corpus(), Lints.Example::cql), Set.of());

        summarise("the corpus");
        // Older versions also refuse what is newer than they are.
        assertThat(caught)
                .isEqualTo(
                        Lints.corpus().stream().filter(Lints.Example::refused).count());
    }

    @Test
    void agreesOnGeneratedReadsAndWrites() throws IOException {
        compare(
                new GeneratedStatements(Long.getLong("cqlens.seed", 1))
                        .readsAndWrites(Integer.getInteger("cqlens.generated", 3_000)),
                Set.of());

        summarise("generated reads and writes");
        assertThat(refused).isBetween(statements / 4, statements * 9 / 10);
        assertThat(caught).isGreaterThan(refused * 8 / 10);
    }

    @Test
    void agreesOnGeneratedDefinitionsAndThePublicCorpus() throws IOException {
        compare(
                new GeneratedStatements(Long.getLong("cqlens.seed", 1))
                        .definitions(Integer.getInteger("cqlens.generated", 3_000) / 15),
                Set.of());
        summarise("generated definitions");
        assertThat(caught).isGreaterThan(refused / 2);

        String corpus = System.getProperty("cqlens.statements");
        if (corpus != null) {
            statements = refused = caught = 0;
            missed.clear();
            compareByProject(Path.of(corpus));
            summarise("public statements");
            assertThat(caught).isPositive();
        }
    }

    private void compareByProject(Path corpus) throws IOException {
        ListMultimap<String, String> byProject = LinkedListMultimap.create();
        SetMultimap<String, String> keyspaces = LinkedHashMultimap.create();
        for (String line : Files.readAllLines(corpus)) {
            JsonNode row = new ObjectMapper().readTree(line);
            String project = row.get("source").asText().split("/", 2)[0];
            byProject.put(project, row.get("cql").asText());
            if (row.path("keyspace").isTextual()
                    && !TableName.isSystemKeyspace(row.get("keyspace").asText())) {
                keyspaces.put(project, row.get("keyspace").asText());
            }
        }
        for (String project : byProject.keySet()) {
            compare(byProject.get(project), keyspaces.get(project));
        }
    }

    /** Runs the statements in order on the node, in fresh keyspaces, and then has lint judge them. */
    private void compare(List<String> corpus, Set<String> keyspaces) throws IOException {
        List<Answer> answers = new ArrayList<>();
        try (CqlSession session = NodeSession.open(node)) {
            Stream.concat(
                            Sets.union(keyspaces, Set.of("scratch")).stream()
                                    .map(name -> CREATE_KEYSPACE.formatted(Identifiers.quote(name))),
                            Stream.of("USE scratch"))
                    .forEach(cql -> answers.add(send(session, cql)));
            // Lint judges a statement with markers against the final schema.
            corpus.stream()
                    .sorted(Comparator.comparing(RefusalsOnCassandraTest::hasMarkers))
                    .forEach(cql -> answers.add(send(session, cql)));
            session.execute("SELECT keyspace_name FROM system_schema.keyspaces").all().stream()
                    .map(row -> row.getString(0))
                    .filter(keyspace -> !TableName.isSystemKeyspace(keyspace))
                    .forEach(keyspace -> session.execute("DROP KEYSPACE " + Identifiers.quote(keyspace)));
        }
        statements += corpus.size();
        // Refused DDL would leave lint with another schema than the node's, so each is linted after the accepted DDL
        // alone.
        List<Answer> together = new ArrayList<>();
        for (Answer answer : answers) {
            if (answer.refusal() == null || answer.isReadOrWrite()) {
                together.add(answer);
            } else {
                List<Answer> script = Stream.concat(
                                together.stream().filter(earlier -> !earlier.isReadOrWrite()), Stream.of(answer))
                        .toList();
                count(answer, lint(script).get(script.size() - 1));
            }
        }
        Map<Integer, String> findings = lint(together);
        for (int i = 0; i < together.size(); i++) {
            count(together.get(i), findings.get(i));
        }
    }

    private void count(Answer answer, @Nullable String finding) {
        if (answer.refusal() == null) {
            if (finding != null) {
                falseAlarms.add(answer.cql() + " => " + finding);
            }
            return;
        }
        refused++;
        if (finding == null) {
            missed.add(answer.refusal() + " <= " + answer.cql());
        } else {
            caught++;
        }
    }

    /** The message for each statement that has one, by its index. */
    private Map<Integer, String> lint(List<Answer> script) throws IOException {
        StringBuilder text = new StringBuilder();
        TreeMap<Integer, Integer> indexByLine = new TreeMap<>();
        int line = 1;
        for (Answer answer : script) {
            indexByLine.put(line, indexByLine.size());
            text.append(answer.cql()).append("\n;\n");
            line += (int) answer.cql().lines().count() + 1;
        }
        Map<Integer, String> messages = new HashMap<>();
        for (JsonNode finding :
                new Lints(folder).file("V1.cql", text.toString()).findings("invalid-statement")) {
            messages.put(
                    indexByLine.floorEntry(finding.get("line").asInt()).getValue(),
                    finding.get("message").asText());
        }
        return messages;
    }

    private static Answer send(CqlSession session, String cql) {
        try {
            if (hasMarkers(cql) || ADMINISTRATION.matcher(cql).matches()) {
                session.prepare(cql);
            } else {
                session.execute(cql);
            }
        } catch (QueryValidationException e) {
            return new Answer(cql, e.getMessage());
        } catch (QueryExecutionException | ServerError e) {
            // The node took the statement, and failed while it ran, as when an index is still being built.
            return new Answer(cql, null);
        }
        return new Answer(cql, null);
    }

    private static boolean hasMarkers(String cql) {
        Parser parser = new Parser(new TokenCursor(Tokens.of(cql)));
        try {
            parser.statement();
            return parser.markers() > 0;
        } catch (CqlException e) {
            return false;
        }
    }

    private void summarise(String what) throws IOException {
        System.out.printf(
                "Cassandra %s, %s: %d statements, %d refused, %d of those caught, %d false alarms%n",
                VERSION, what, statements, refused, caught, falseAlarms.size());
        Files.write(
                Path.of("target", "missed-" + what.replace(' ', '-') + ".txt"),
                Lists.transform(missed, line -> line.replace('\n', ' ')));
        assertThat(falseAlarms)
                .as("rejected by lint, and accepted by Cassandra %s", VERSION)
                .isEmpty();
    }
}
