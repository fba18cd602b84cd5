package io.cqlens.cli.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.DefaultConsistencyLevel;
import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchableStatement;
import com.datastax.oss.driver.api.core.cql.BoundStatementBuilder;
import com.datastax.oss.driver.api.core.cql.DefaultBatchType;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.cql.Statement;
import io.cqlens.core.event.BatchType;
import io.cqlens.core.event.Envelope;
import io.cqlens.core.redact.Request;
import io.cqlens.ingest.discovery.Logs;
import io.cqlens.ingest.log.RequestReader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Sends the requests of the example capture again, with their values, consistency levels and page sizes. */
final class PlantedWorkload {
    static final Path SCHEMA = Path.of(System.getProperty("cqlens.root"), "examples/schema.cql");

    private static final Pattern TABLE = Pattern.compile("\\b(?:school|shop|social)\\.\\w+");
    private static final int THREADS = 6;

    private PlantedWorkload() {}

    static void createSchema(CqlSession session) throws IOException {
        // Table options that Cassandra 4.0 does not know, all at their defaults.
        String schema = Files.readString(SCHEMA)
                .replaceAll("\\s+AND (memtable|allow_auto_snapshot|incremental_backups) = [^\\s;]+", "");
        Stream.of(schema.split(";\\s*\n")).filter(text -> !text.isBlank()).forEach(session::execute);
    }

    /** Each table's requests keep their order, so that every log has them in the same one. */
    static void send(CqlSession session) throws Exception {
        Map<String, List<Request>> byTable = new TreeMap<>();
        try (Logs logs = Logs.discover(
                        List.of(SCHEMA.resolveSibling("fql.tar.gz").toString()), "test", null, null, false);
                RequestReader reader = RequestReader.of(logs.all().get(0))) {
            for (Request request = reader.peek(); request != null; reader.advance(), request = reader.peek()) {
                String text = request.queries().isEmpty()
                        ? ""
                        : new String(request.queries().get(0).text(), UTF_8);
                Matcher table = TABLE.matcher(text);
                if (table.find() && !request.envelope().laterPage() && !text.startsWith("CREATE")) {
                    byTable.computeIfAbsent(table.group(), unseen -> new ArrayList<>())
                            .add(request);
                }
            }
        }
        ExecutorService threads = Executors.newFixedThreadPool(THREADS);
        try {
            List<Callable<Object>> tables = byTable.values().stream()
                    .map(requests -> Executors.callable(() -> requests.forEach(request ->
                            session.execute(statement(session, request)).all())))
                    .toList();
            for (Future<Object> table : threads.invokeAll(tables)) {
                table.get();
            }
        } finally {
            threads.shutdownNow();
        }
    }

    private static Statement<?> statement(CqlSession session, Request request) {
        Envelope envelope = request.envelope();
        List<BatchableStatement<?>> members = new ArrayList<>();
        request.queries().forEach(query -> members.add(member(session, query)));
        Statement<?> statement = envelope.batchType() == BatchType.NONE
                ? members.get(0)
                : BatchStatement.newInstance(
                        DefaultBatchType.valueOf(envelope.batchType().name()), members);
        return statement
                .setConsistencyLevel(
                        DefaultConsistencyLevel.valueOf(envelope.consistency().name()))
                .setPageSize(envelope.pageSize() == Envelope.UNPAGED ? Integer.MAX_VALUE : envelope.pageSize());
    }

    private static BatchableStatement<?> member(CqlSession session, Request.Cql query) {
        String text = new String(query.text(), UTF_8);
        if (query.values().isEmpty()) {
            return SimpleStatement.newInstance(text);
        }
        BoundStatementBuilder bound = session.prepare(text).boundStatementBuilder();
        for (int i = 0; i < query.values().size(); i++) {
            byte[] value = query.values().get(i);
            // FQL has an unset value as an empty one.
            if (value == null || value.length > 0) {
                bound = bound.setBytesUnsafe(i, value == null ? null : ByteBuffer.wrap(value));
            }
        }
        return bound.build();
    }
}
