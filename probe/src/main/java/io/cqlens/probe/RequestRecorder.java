package io.cqlens.probe;

import io.cqlens.probe.ring.RecordBuffer;
import io.cqlens.probe.ring.RecordFormat;
import io.cqlens.probe.ring.RingWriter;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.cassandra.cql3.CQLStatement;
import org.apache.cassandra.cql3.QueryOptions;
import org.apache.cassandra.cql3.ResultSet;
import org.apache.cassandra.cql3.statements.SelectStatement;
import org.apache.cassandra.exceptions.CassandraException;
import org.apache.cassandra.service.QueryState;
import org.apache.cassandra.transport.Message;
import org.apache.cassandra.transport.messages.ResultMessage;
import org.jspecify.annotations.Nullable;

/** Turns what Cassandra tells of one request into a record in the ring, on the request's own thread. */
final class RequestRecorder {
    /** The protocol's code for an error that is the server's own. */
    private static final int SERVER_ERROR = 0;

    private static final ThreadLocal<RecordBuffer> BUFFERS = ThreadLocal.withInitial(RecordBuffer::new);

    /** What became of a request. */
    static final class Result {
        final long time;
        final int millis;
        final Message.@Nullable Response response;
        final @Nullable Exception failure;

        Result(long started, Message.Response response) {
            time = started;
            millis = (int) Math.min(System.currentTimeMillis() - started, Integer.MAX_VALUE);
            this.response = response;
            failure = null;
        }

        /** Cassandra does not say when a failed request started. */
        Result(Exception failure) {
            time = System.currentTimeMillis();
            millis = -1;
            response = null;
            this.failure = failure;
        }
    }

    private final RingWriter ring;
    private final Senders senders = new Senders();

    RequestRecorder(RingWriter ring) {
        this.ring = ring;
    }

    /**
     * Records a request that is no protocol batch.
     *
     * @param statement null if the text was refused
     * @param text null if the node does not know the prepared statement
     * @param options null for a PREPARE
     */
    void single(
            int type,
            @Nullable CQLStatement statement,
            @Nullable String text,
            @Nullable QueryOptions options,
            QueryState state,
            Result result)
            throws ReflectiveOperationException {
        boolean withheld = statement != null
                ? Passwords.mayBeIn(statement)
                : text != null && Passwords.mayBeInRefused(text, keyspaceOf(options, state), result.failure);
        RecordBuffer record = begin(type, statement instanceof SelectStatement, options, state, result, withheld);
        if (withheld) {
            String standIn = statement == null ? null : Passwords.standIn(statement);
            if (standIn != null) {
                record.statement(standIn, 0);
            }
        } else if (text != null) {
            add(record, statement, text, options == null || statement == null ? null : valuesOf(options, result));
        }
        finish(record);
    }

    /** If a member was refused, Cassandra gives only the statements before it, and the batch is recorded with none. */
    void batch(
            int type,
            List<? extends CQLStatement> statements,
            List<String> texts,
            List<List<ByteBuffer>> values,
            QueryOptions options,
            QueryState state,
            Result result)
            throws ReflectiveOperationException {
        boolean withheld = statements.size() != values.size() || texts.size() != values.size();
        for (int i = 0; i < statements.size() && !withheld; i++) {
            withheld = Passwords.mayBeIn(statements.get(i));
        }
        RecordBuffer record = begin(type, false, options, state, result, withheld);
        for (int i = 0; i < statements.size() && !withheld; i++) {
            add(record, statements.get(i), texts.get(i), values.get(i));
        }
        finish(record);
    }

    /** @param withheld whether the error's message, which can quote the text, must be left out */
    private RecordBuffer begin(
            int type, boolean select, @Nullable QueryOptions options, QueryState state, Result result, boolean withheld)
            throws ReflectiveOperationException {
        ResultSet rows =
                result.response instanceof ResultMessage.Rows ? ((ResultMessage.Rows) result.response).result : null;
        int flags = rows != null && !select && wasNotApplied(rows) ? RecordFormat.NOT_APPLIED : 0;
        RecordBuffer record = BUFFERS.get();
        if (options == null) {
            record.begin(ring.maxBytes(), result.time, type, flags, -1, -1, RecordFormat.NO_TIMESTAMP);
        } else {
            record.begin(
                    ring.maxBytes(),
                    result.time,
                    type,
                    flags | (options.getPagingState() == null ? 0 : RecordFormat.LATER_PAGE),
                    options.getConsistency().code,
                    options.getPageSize(),
                    clientTimestamp(options, state));
        }
        Exception failure = result.failure;
        if (failure == null) {
            record.outcome(result.millis, select && rows != null ? rows.size() : 0, RecordFormat.SUCCEEDED, null);
        } else {
            int code =
                    failure instanceof CassandraException ? ((CassandraException) failure).code().value : SERVER_ERROR;
            record.outcome(result.millis, 0, code, withheld ? null : failure.getMessage());
        }
        senders.write(state.getClientState(), keyspaceOf(options, state), record);
        return record;
    }

    private void finish(RecordBuffer record) {
        ring.append(record);
        record.release();
    }

    private static void add(
            RecordBuffer record, @Nullable CQLStatement statement, String text, @Nullable List<ByteBuffer> values) {
        if (statement == null || values == null) {
            record.statement(text, RecordFormat.NO_VALUES);
        } else {
            record.statement(text, values.size());
            BoundValueWriter.write(statement, values, record);
        }
    }

    /** Values that were sent by name cannot be had if the request failed before Cassandra put them in order. */
    private static @Nullable List<ByteBuffer> valuesOf(QueryOptions options, Result result) {
        try {
            return options.getValues();
        } catch (AssertionError notInOrder) {
            if (result.failure == null) {
                throw notInOrder;
            }
            return null;
        }
    }

    private static @Nullable String keyspaceOf(@Nullable QueryOptions options, QueryState state) {
        String named = options == null ? null : options.getKeyspace();
        return named != null ? named : state.getClientState().getRawKeyspace();
    }

    /** The options give the server's own timestamp where the client sent none. */
    private static long clientTimestamp(QueryOptions options, QueryState state) {
        long timestamp = options.getTimestamp(state);
        return timestamp == state.generatedTimestamp() ? RecordFormat.NO_TIMESTAMP : timestamp;
    }

    private static boolean wasNotApplied(ResultSet rows) {
        if (rows.isEmpty() || !rows.metadata.names.get(0).name.toString().equals("[applied]")) {
            return false;
        }
        ByteBuffer applied = rows.rows.get(0).get(0);
        return applied.get(applied.position()) == 0;
    }
}
