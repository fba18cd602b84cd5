package io.cqlens.analyzer.streams;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import io.cqlens.analyzer.migration.Version1Events;
import io.cqlens.core.classify.Classifier;
import io.cqlens.core.event.EventBatch;
import io.cqlens.core.message.Message;
import io.cqlens.core.message.Update;
import io.cqlens.core.rules.RuleBook;
import io.cqlens.core.state.StateStore;
import io.cqlens.core.state.Tick;
import io.cqlens.core.wire.Fragment;
import io.cqlens.core.wire.MalformedException;
import io.cqlens.core.wire.MessageCodec;
import io.cqlens.core.wire.RecordCodec;
import java.util.Arrays;
import java.util.List;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the first stage on one partition of the events topic, and sets aside each record that is no message. */
final class ClassifyWork implements StageProcessor.Work {
    /** On the fragments of an update, it names the task that sent them. */
    static final String SENDER_HEADER = "sender";

    private static final Logger LOG = LoggerFactory.getLogger(ClassifyWork.class);
    private static final int LONGEST_KEY = 1_000;

    /** An encoded update, or a record for the dead-letter topic. */
    record Classified(byte[] bytes, boolean setAside) {}

    private final ProcessorContext<String, Classified> context;
    private final Classifier classifier;
    private final Version1Events version1;
    private final Reassembly reassembly;
    private final Meters meters;
    private long setAside;

    ClassifyWork(
            ProcessorContext<String, Classified> context,
            RuleBook rules,
            AnalysisSettings settings,
            StateStore state,
            Meters meters) {
        this.context = context;
        this.meters = meters;
        classifier = new Classifier(rules, state, settings.retention());
        version1 = new Version1Events(classifier, state);
        reassembly = new Reassembly(state);
    }

    @Override
    public void accept(Record<String, byte[]> record, long now) {
        byte[] value = requireNonNullElse(record.value(), new byte[0]);
        meters.messages.increment();
        meters.messageBytes.increment(value.length);
        // Only decoding is guarded. If it is the stored state that is damaged, dropping sound messages would hide that.
        Object message;
        try {
            message = decode(String.valueOf(record.key()), value);
        } catch (MalformedException e) {
            // The events topic may take larger records than the dead-letter topic does.
            byte[] kept = Arrays.copyOf(value, Math.min(value.length, MessageCodec.MAX_BYTES));
            String key = record.key() == null ? null : Ascii.truncate(record.key(), LONGEST_KEY, "");
            setAside(record.withKey(key).withValue(new Classified(kept, true)), String.valueOf(e.getMessage()));
            return;
        }
        if (message instanceof EventBatch batch) {
            version1.accept(batch, now, this::forward);
        } else if (message instanceof Message current) {
            version1.prepareFor(current, now);
            classifier.accept(current, now, this::forward);
        }
    }

    @Override
    public void tick(Tick tick) {
        version1.tick(tick, this::forward);
        classifier.tick(tick, this::forward);
    }

    /** Null for a fragment that does not complete a message. */
    private @Nullable Object decode(String sender, byte[] value) {
        if (MessageCodec.version(value) == 1) {
            return Version1Events.decode(value);
        }
        byte[] whole = reassembly.add(sender, MessageCodec.content(value));
        return whole == null ? null : RecordCodec.decode(whole, Message.class);
    }

    private void forward(Update update) {
        meters.updates.increment();
        List<byte[]> parts = Fragment.split(RecordCodec.encode(update));
        for (byte[] part : parts) {
            var record = new Record<>(update.cluster(), new Classified(part, false), context.currentSystemTimeMs());
            if (parts.size() > 1) {
                record.headers().add(SENDER_HEADER, context.taskId().toString().getBytes(UTF_8));
            }
            context.forward(record);
        }
    }

    private void setAside(Record<String, Classified> record, String reason) {
        String origin = context.recordMetadata()
                .map(place -> place.topic() + "-" + place.partition() + "@" + place.offset())
                .orElse("");
        meters.setAside.increment();
        // A foreign producer can send millions, so the log names the 1st, 2nd, 4th, 8th and so on.
        if (Long.bitCount(++setAside) == 1) {
            LOG.warn("Moved {} to the dead-letter topic ({} from this partition): {}", origin, setAside, reason);
        }
        var headers = new RecordHeaders();
        headers.add("origin", origin.getBytes(UTF_8)).add("reason", reason.getBytes(UTF_8));
        context.forward(record.withHeaders(headers));
    }
}
