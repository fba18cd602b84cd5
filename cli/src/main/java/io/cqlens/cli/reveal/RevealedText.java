package io.cqlens.cli.reveal;

import io.cqlens.core.reveal.Revealed;
import io.cqlens.core.schema.TableName;
import io.cqlens.core.text.Numbers;
import io.cqlens.report.model.Phrases;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Words what was revealed for a terminal. */
final class RevealedText {
    private static final int LONGEST_LINE = 2000;

    private final List<String> lines = new ArrayList<>();

    private RevealedText() {}

    static List<String> lines(Revealed revealed) {
        RevealedText text = new RevealedText();
        if (revealed instanceof Revealed.OfKey key) {
            text.key(key);
        } else {
            text.finding((Revealed.OfFinding) revealed);
        }
        return text.lines;
    }

    private void key(Revealed.OfKey key) {
        add("Key " + key.id());
        for (Revealed.KeyUse use : key.tables()) {
            add("");
            add(new TableName(use.keyspace(), use.table()) + " (" + String.join(", ", use.columns()) + ")");
            add("  value     " + use.value());
            add("  token     " + use.token());
            add("  replicas  "
                    + (use.replicas().isEmpty()
                            ? "not known: pass --ring FILE or --cassandra HOST"
                            : String.join(", ", use.replicas())));
        }
    }

    private void finding(Revealed.OfFinding finding) {
        add("Finding " + finding.id() + ": " + finding.rule() + " on "
                + new TableName(finding.keyspace(), finding.table()));
        if (!finding.reproduced()) {
            add("These logs alone do not raise it, so this is all of their traffic that it could be about.");
        }
        finding.messages().forEach(this::message);
        finding.requests().forEach(this::request);
        add("");
        count(finding.logged(), "message", finding.messages().size());
        count(finding.counts(), "request", finding.requests().size());
        if (finding.counts().isEmpty() && finding.logged().isEmpty()) {
            add("These logs have its table, but no request behind it.");
        }
    }

    private void count(Map<String, Long> byLog, String noun, int shown) {
        byLog.forEach((log, count) -> add(Numbers.count(count, noun) + " in " + log));
        if (byLog.values().stream().mapToLong(Long::longValue).sum() > shown) {
            add("Showing the first " + shown + "; --limit shows more.");
        }
    }

    private void message(Revealed.OriginalMessage message) {
        add("");
        add(message.time() + "  " + message.node() + "  " + message.file() + " record " + message.record());
        message.text().replace("\n\t", "\n    ").lines().forEach(line -> add("  " + line));
    }

    private void request(Revealed.Original request) {
        add("");
        add(Stream.of(
                        request.time(),
                        request.node(),
                        request.file() + " record " + request.record(),
                        request.consistency(),
                        request.role(),
                        request.client(),
                        request.millis() == null ? null : Numbers.millis(request.millis()),
                        request.outcome())
                .filter(Objects::nonNull)
                .collect(Collectors.joining("  ")));
        for (Revealed.OriginalStatement statement : request.statements()) {
            statement.cql().lines().forEach(line -> add("  " + line));
            if (!statement.values().isEmpty()) {
                add("    values: " + String.join(", ", statement.values()));
            }
        }
    }

    /** Values are the customers' text, so they are kept from steering the terminal. */
    private void add(String line) {
        boolean whole = line.length() <= LONGEST_LINE;
        lines.add(Phrases.visible(whole ? line : line.substring(0, LONGEST_LINE) + "... (--format json has it all)"));
    }
}
