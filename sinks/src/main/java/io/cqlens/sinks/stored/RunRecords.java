package io.cqlens.sinks.stored;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.cqlens.report.model.RevealCommands;
import io.cqlens.sinks.elasticsearch.StateRecords;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.function.Uncheck;

/** What {@code run} leaves in the store about the logs that it reads, so that a later report can say how to reveal a key. */
public final class RunRecords {
    private static final String KEY = "reveal/v1";
    private static final ObjectMapper JSON = new ObjectMapper();

    private RunRecords() {}

    public static void save(StateRecords records, String cluster, String revealPattern) {
        Optional<StateRecords.Entry> saved = Optional.empty();
        while (saved.isEmpty()) {
            Optional<StateRecords.Entry> old = records.get(KEY);
            Map<String, String> patterns = patterns(old);
            patterns.put(cluster, revealPattern);
            String value = JSON.valueToTree(patterns).toString();
            saved = old.isPresent() ? records.replace(old.get(), value) : records.create(KEY, value);
        }
    }

    public static RevealCommands commands(StateRecords records, String onNodes) {
        return new RevealCommands(patterns(records.get(KEY)), onNodes);
    }

    private static Map<String, String> patterns(Optional<StateRecords.Entry> entry) {
        String value = entry.map(StateRecords.Entry::value).orElse("{}");
        return Uncheck.get(() -> JSON.readerForMapOf(String.class).readValue(value));
    }
}
