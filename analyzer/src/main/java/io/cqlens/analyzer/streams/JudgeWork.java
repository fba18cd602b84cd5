package io.cqlens.analyzer.streams;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Longs;
import io.cqlens.analyzer.migration.Version1Judge;
import io.cqlens.analyzer.migration.Version1Records;
import io.cqlens.core.document.Document;
import io.cqlens.core.judge.Judge;
import io.cqlens.core.message.Update;
import io.cqlens.core.rules.RuleBook;
import io.cqlens.core.state.StateStore;
import io.cqlens.core.state.Tick;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Judges one partition of the updates, and publishes each document with its version. */
final class JudgeWork implements StageProcessor.Work {
    static final String VERSION_HEADER = "version";

    private static final Logger LOG = LoggerFactory.getLogger(JudgeWork.class);

    private final ProcessorContext<String, byte[]> context;
    private final Judge judge;
    private final Version1Judge version1;
    private final Versions versions;
    private final Reassembly reassembly;
    private final Meters meters;

    JudgeWork(
            ProcessorContext<String, byte[]> context,
            RuleBook rules,
            AnalysisSettings settings,
            StateStore state,
            Meters meters) {
        this.context = context;
        judge = new Judge(rules, settings.inventories(), state);
        version1 = new Version1Judge(judge, state);
        this.versions = new Versions(state);
        this.reassembly = new Reassembly(state);
        this.meters = meters;
    }

    @Override
    public void accept(Record<String, byte[]> record, long now) {
        Header sender = record.headers().lastHeader(ClassifyWork.SENDER_HEADER);
        byte[] whole = reassembly.add(sender == null ? "" : new String(sender.value(), UTF_8), record.value());
        if (whole == null) {
            return;
        }
        Update update = Version1Records.decode(whole, Update.class);
        if (update instanceof Update.SourceUpdate read) {
            meters.heardFrom(read.source(), now);
        }
        judge.accept(update, now);
    }

    @Override
    public void tick(Tick tick) {
        version1.tick(tick);
        judge.tick(tick, document -> publish(document, tick.now()));
    }

    private void publish(Document document, long now) {
        meters.documents.increment();
        var headers = new RecordHeaders().add(VERSION_HEADER, Longs.toByteArray(versions.next(now)));
        byte[] bytes = DocumentBytes.of(document);
        if (bytes == null) {
            // The sink sets a record that is no document aside, which counts it and raises the alert on dead letters.
            LOG.error("Document {} is too large for Kafka even when compressed, and is left out", document.id());
            bytes = new byte[0];
        }
        context.forward(new Record<>(document.id(), bytes, now, headers));
    }
}
