package io.cqlens.ingest.log;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import io.cqlens.core.event.Client;
import io.cqlens.core.event.Envelope;
import io.cqlens.core.redact.Request;
import io.cqlens.ingest.entry.Bytes;
import io.cqlens.ingest.entry.LogEntry;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A hash of a log record that is the same in every copy of it, whatever the layout. It covers values and has no key,
 * so it never leaves the machine. It is stored, so it must not change.
 */
final class Fingerprint {
    private static final HashFunction BYTES = Hashing.farmHashFingerprint64();
    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    private Fingerprint() {}

    static long of(LogEntry entry, String host) {
        Envelope envelope = entry.envelope();
        long hash = mix(mix(envelope.time(), host.hashCode()), entry.request().timestamp());
        hash = mix(mix(hash, envelope.reason().hashCode()), Objects.hashCode(entry.batch()));
        Client client = envelope.client();
        if (client != null) {
            hash = mix(mix(mix(hash, client.role().hashCode()), client.address().hashCode()), client.port());
        }
        String message = entry.request().message();
        if (message != null) {
            hash = mix(hash, message.lines().findFirst().orElse("").strip().hashCode());
        }
        for (Request.Cql query : entry.request().queries()) {
            hash = mix(
                    hash,
                    BYTES.hashBytes(query.text(), 0, firstLine(query.text())).asLong());
            List<byte @Nullable []> values = query.values();
            for (int i = 0; values != null && i < values.size(); i++) {
                byte[] value = values.get(i);
                hash = mix(hash, value == null ? 0 : BYTES.hashBytes(value).asLong());
            }
        }
        // The lowest bit is left for the fingerprint file's use.
        return hash & ~1L;
    }

    /** The length of the first line without the blanks at its end, since layouts differ in how they end a line. */
    private static int firstLine(byte[] text) {
        int feed = Bytes.indexOf(text, 0, text.length, '\n');
        return Bytes.trimEnd(text, 0, feed < 0 ? text.length : feed);
    }

    private static long mix(long hash, long part) {
        long mixed = (Long.rotateLeft(hash, 29) ^ part) * GOLDEN_RATIO;
        return mixed ^ mixed >>> 32;
    }
}
