package io.cqlens.core.lint;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import io.cqlens.core.document.Position;
import io.cqlens.core.production.ProductionUse;
import io.cqlens.core.schema.TableName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a report shows of the linted files themselves: the statement behind a finding, and what was not checked. */
public final class LintListing {
    /** That of a report which is not about files. */
    public static final LintListing NONE = new LintListing(List.of(), Map.of(), List.of(), Map.of());

    private final ListMultimap<Position, FoundStatement> byLine;
    private final ListMultimap<Map.Entry<Position, String>, FoundStatement> ofSharedLines = ArrayListMultimap.create();
    private final Map<TextSpan, List<MarkedLine>> excerpts;
    private final List<NotChecked> notChecked;
    private final Map<String, ProductionUse> production;

    LintListing(
            List<FoundStatement> statements,
            Map<TextSpan, List<MarkedLine>> excerpts,
            List<NotChecked> notChecked,
            Map<String, ProductionUse> production) {
        this.production = production;
        this.byLine = Multimaps.index(statements, FoundStatement::place);
        this.excerpts = excerpts;
        this.notChecked = notChecked;
        for (FoundStatement statement : statements) {
            if (byLine.get(statement.place()).size() > 1) {
                statement
                        .wording()
                        .tables()
                        .forEach(table -> ofSharedLines.put(Map.entry(statement.place(), table.name()), statement));
            }
        }
    }

    /** By file and line. */
    public List<NotChecked> notChecked() {
        return notChecked;
    }

    /** How often production runs what the finding of this id is about, if traffic was given. */
    public @Nullable ProductionUse production(String finding) {
        return production.get(finding);
    }

    /** Where the statement of a finding stands. */
    public Optional<TextSpan> span(@Nullable Position place, TableName table) {
        return statements(place, table).stream().findFirst().map(FoundStatement::span);
    }

    /** The first lines of the file that a statement stands on. */
    public List<MarkedLine> excerpt(TextSpan span) {
        return excerpts.getOrDefault(span, List.of());
    }

    /** The reason that a comment gives. It must be on each statement of the line that the finding may be about. */
    public Optional<String> silence(@Nullable Position place, TableName table, String rule) {
        List<Optional<String>> reasons = statements(place, table).stream()
                .map(statement -> statement.silenced().stream()
                        .filter(silence -> silence.rule().equals(rule))
                        .map(Silence::reason)
                        .findFirst())
                .toList();
        return reasons.isEmpty() || reasons.contains(Optional.<String>empty()) ? Optional.empty() : reasons.get(0);
    }

    /** A finding holds a line and no column, so its table tells the statements of one line apart. */
    private List<FoundStatement> statements(@Nullable Position place, TableName table) {
        List<FoundStatement> all = place == null ? List.of() : byLine.get(place);
        if (all.size() < 2) {
            return all;
        }
        List<FoundStatement> ofTable = ofSharedLines.get(Map.entry(all.get(0).place(), table.table()));
        return ofTable.isEmpty() ? all : ofTable;
    }
}
