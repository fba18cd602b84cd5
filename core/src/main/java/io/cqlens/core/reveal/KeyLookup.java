package io.cqlens.core.reveal;

import io.cqlens.core.document.ChangeWindow;
import io.cqlens.core.document.Document;
import io.cqlens.core.document.EvidenceWindow;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.document.KeyShare;
import io.cqlens.core.document.TableWindow;
import io.cqlens.core.schema.TableName;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the keys that an analysis reports, by reading the logs again until all have been seen. */
public final class KeyLookup {
    private record Wanted(TableName table, long pseudonym) {}

    private final Set<Wanted> wanted = new HashSet<>();
    private final Map<Wanted, String> found = new HashMap<>();

    public KeyLookup(List<Document> documents, ReplayedLogs replay) {
        for (Document document : documents) {
            if (document instanceof FindingWindow finding) {
                want(finding.table(), finding.keys());
            } else if (document instanceof TableWindow table) {
                want(table.table(), table.topReads());
                want(table.table(), table.topWrites());
            } else if (document instanceof EvidenceWindow logged) {
                logged.keys().forEach(key -> want(logged.table(), key));
            } else if (document instanceof ChangeWindow change && !change.key().isEmpty()) {
                want(change.table(), change.key());
            }
        }
        replay.run(
                (pseudonym, key) -> {
                    Wanted seen = new Wanted(key.table().name(), pseudonym);
                    if (wanted.remove(seen)) {
                        found.put(seen, key.text());
                    }
                },
                logged -> !wanted.isEmpty());
    }

    /** The key behind a pseudonym, or null if the logs do not hold it. */
    public @Nullable String find(TableName table, String id) {
        return found.get(new Wanted(table, HexFormat.fromHexDigitsToLong(id)));
    }

    private void want(TableName table, List<KeyShare> keys) {
        keys.forEach(key -> want(table, key.id()));
    }

    private void want(TableName table, String id) {
        wanted.add(new Wanted(table, HexFormat.fromHexDigitsToLong(id)));
    }
}
