package io.cqlens.core.rules.table;

import io.cqlens.core.event.EvidenceKind;
import io.cqlens.core.rules.Need;
import io.cqlens.core.rules.Rule;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A rule about a table's traffic as a whole. It reports only for an hour in which the pattern went on. */
public interface TableRule extends Rule {
    /** At most one violation for each shape, the empty shape standing for the table. */
    List<TableViolation> judge(TableHistory history);

    /** The missing fact that could have hidden a finding in this hour's traffic, or null if there is none. */
    default @Nullable Need missing(TableHistory history) {
        return null;
    }

    /** Whether another rule's finding can replace this one's. Such a rule is judged after the others. */
    default boolean isSymptom() {
        return false;
    }

    /** The ids of the rules whose findings on the same table have the same root cause, and so are left out. */
    default Set<String> replaces() {
        return Set.of();
    }

    /** Whether its findings count the nodes' events of this kind. */
    default boolean counts(EvidenceKind kind) {
        return false;
    }
}
