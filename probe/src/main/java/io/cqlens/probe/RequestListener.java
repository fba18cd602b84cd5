package io.cqlens.probe;

import io.cqlens.probe.RequestRecorder.Result;
import io.cqlens.probe.ring.RecordFormat;
import io.cqlens.probe.ring.RingWriter;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;
import org.apache.cassandra.cql3.CQLStatement;
import org.apache.cassandra.cql3.QueryEvents;
import org.apache.cassandra.cql3.QueryOptions;
import org.apache.cassandra.cql3.statements.BatchStatement;
import org.apache.cassandra.service.QueryState;
import org.apache.cassandra.transport.Message;
import org.apache.cassandra.transport.messages.ResultMessage;
import org.jspecify.annotations.Nullable;

/**
 * Hears of each request as FQL and the audit log do. Nothing is thrown back at Cassandra, where it would keep the event
 * from those two. After the first fault it records nothing more.
 */
final class RequestListener implements QueryEvents.Listener {
    private final RequestRecorder recorder;
    private final Consumer<Throwable> onFault;
    private volatile boolean broken;

    /** @param onFault called on a request's thread, so it must return at once */
    RequestListener(RingWriter ring, Consumer<Throwable> onFault) {
        recorder = new RequestRecorder(ring);
        this.onFault = onFault;
    }

    @Override
    public void querySuccess(
            CQLStatement statement,
            String text,
            QueryOptions options,
            QueryState state,
            long started,
            Message.Response response) {
        single(RecordFormat.QUERY, statement, text, options, state, new Result(started, response));
    }

    @Override
    public void queryFailure(
            @Nullable CQLStatement statement, String text, QueryOptions options, QueryState state, Exception cause) {
        single(RecordFormat.QUERY, statement, text, options, state, new Result(cause));
    }

    @Override
    public void executeSuccess(
            CQLStatement statement,
            String text,
            QueryOptions options,
            QueryState state,
            long started,
            Message.Response response) {
        single(RecordFormat.EXECUTE, statement, text, options, state, new Result(started, response));
    }

    @Override
    public void executeFailure(
            @Nullable CQLStatement statement,
            @Nullable String text,
            QueryOptions options,
            QueryState state,
            Exception cause) {
        single(RecordFormat.EXECUTE, statement, text, options, state, new Result(cause));
    }

    @Override
    public void prepareSuccess(
            CQLStatement statement, String text, QueryState state, long started, ResultMessage.Prepared response) {
        single(RecordFormat.PREPARE, statement, text, null, state, new Result(started, response));
    }

    @Override
    public void prepareFailure(@Nullable CQLStatement statement, String text, QueryState state, Exception cause) {
        single(RecordFormat.PREPARE, statement, text, null, state, new Result(cause));
    }

    @Override
    public void batchSuccess(
            BatchStatement.Type type,
            List<? extends CQLStatement> statements,
            List<String> texts,
            List<List<ByteBuffer>> values,
            QueryOptions options,
            QueryState state,
            long started,
            Message.Response response) {
        batch(type, statements, texts, values, options, state, new Result(started, response));
    }

    @Override
    public void batchFailure(
            BatchStatement.Type type,
            List<? extends CQLStatement> statements,
            List<String> texts,
            List<List<ByteBuffer>> values,
            QueryOptions options,
            QueryState state,
            Exception cause) {
        batch(type, statements, texts, values, options, state, new Result(cause));
    }

    private void single(
            int type,
            @Nullable CQLStatement statement,
            @Nullable String text,
            @Nullable QueryOptions options,
            QueryState state,
            Result result) {
        try {
            if (!broken) {
                recorder.single(type, statement, text, options, state, result);
            }
        } catch (Throwable fault) {
            stop(fault);
        }
    }

    private void batch(
            BatchStatement.Type type,
            List<? extends CQLStatement> statements,
            List<String> texts,
            List<List<ByteBuffer>> values,
            QueryOptions options,
            QueryState state,
            Result result) {
        try {
            if (!broken) {
                recorder.batch(codeOf(type), statements, texts, values, options, state, result);
            }
        } catch (Throwable fault) {
            stop(fault);
        }
    }

    private void stop(Throwable fault) {
        broken = true;
        onFault.accept(fault);
    }

    private static int codeOf(BatchStatement.Type type) {
        if (type == BatchStatement.Type.LOGGED) {
            return RecordFormat.LOGGED_BATCH;
        }
        return type == BatchStatement.Type.UNLOGGED ? RecordFormat.UNLOGGED_BATCH : RecordFormat.COUNTER_BATCH;
    }
}
