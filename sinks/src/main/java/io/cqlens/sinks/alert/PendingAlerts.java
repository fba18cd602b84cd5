package io.cqlens.sinks.alert;

import io.cqlens.core.document.ChangeWindow;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.report.model.BusyKey;
import io.cqlens.sinks.elasticsearch.StateRecords;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/** Keeps the alerts that have not been delivered in the store, where a restarted server or another one finds them. */
final class PendingAlerts {
    private static final String PREFIX = "pending/v1/";

    /**
     * What an alert is made from, which is stored as JSON under these names. It has no address, since a webhook's is a
     * secret. So it is routed again when it is read, and reaches an address that has been corrected meanwhile.
     *
     * @param key the pseudonym of the hot key that it is about, or empty
     */
    record Pending(
            Episode episode,
            List<FindingWindow> hours,
            String key,
            @Nullable ChangeWindow change,
            long notBefore,
            long since) {}

    private final StateRecords records;
    private final Set<String> stored = ConcurrentHashMap.newKeySet();

    PendingAlerts(StateRecords records) {
        this.records = records;
    }

    void keep(String job, Alert alert, long now) {
        if (!stored.contains(job)) {
            BusyKey key = alert.key();
            var pending = new Pending(
                    alert.episode(),
                    alert.sighting().hours(),
                    key == null ? "" : key.id(),
                    alert.change(),
                    alert.notBefore(),
                    now);
            records.create(PREFIX + job, Episodes.JSON.valueToTree(pending).toString());
            stored.add(job);
        }
    }

    void forget(String job) {
        if (stored.contains(job)) {
            records.get(PREFIX + job).ifPresent(records::delete);
            stored.remove(job);
        }
    }

    /** Those of every server, by job, in the order in which they arose. */
    Map<String, Pending> read() {
        Map<String, Pending> all = new LinkedHashMap<>();
        records.list(PREFIX).stream()
                .map(entry -> Map.entry(
                        entry.key().substring(PREFIX.length()),
                        Uncheck.get(() -> Episodes.JSON.readValue(entry.value(), Pending.class))))
                .sorted(Comparator.comparingLong(entry -> entry.getValue().since()))
                .forEachOrdered(entry -> all.put(entry.getKey(), entry.getValue()));
        stored.addAll(all.keySet());
        return all;
    }
}
