package io.cqlens.core.lint;

import com.google.common.base.Splitter;
import io.cqlens.core.rules.all.Rules;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the {@code cqlens: ignore} comments of one file, and gives each to its statement. */
final class SilenceComments {
    static final String SIGN = "cqlens:";

    private static final Pattern COMMENT = Pattern.compile("(?:--|//|#|\\*)[ \\t]*+cqlens:[ \\t]*+ignore\\b(.*+)");
    private static final Pattern CLOSER = Pattern.compile("\\*/|-->|\"\"\"|\\\\n");
    private static final String FORM = "write cqlens: ignore RULE -- REASON";

    /** In a program, an annotation or the start of a call can stand between a comment and its string. */
    private static final int REACH_IN_CODE = 4;

    private record Note(TextSpan place, Silence silence) {}

    private static final Comparator<TextSpan> BY_START =
            Comparator.comparingInt(TextSpan::line).thenComparingInt(TextSpan::column);

    private final String text;
    private final TextLines lines;
    private final Map<Integer, Note> notes = new TreeMap<>();
    private final List<String> errors = new ArrayList<>();

    SilenceComments(String text, TextLines lines) {
        this.text = text;
        this.lines = lines;
    }

    /** Reads those that start in a stretch of the file. */
    void read(int from, int to) {
        for (Matcher comment = COMMENT.matcher(text).region(from, Math.min(to, text.length())); comment.find(); ) {
            TextSpan place = lines.span(comment.start(), comment.start());
            String body = Splitter.on(CLOSER).split(comment.group(1)).iterator().next();
            List<String> parts = Splitter.onPattern("--|[\u2013\u2014]")
                    .trimResults()
                    .limit(2)
                    .splitToList(body);
            String rule = parts.get(0);
            String prefix = place.file() + ":" + place.line() + ": ";
            if (parts.size() < 2 || parts.get(1).isEmpty()) {
                errors.add(prefix + "the comment gives no reason: " + FORM);
            } else if (Rules.find(rule).isEmpty()) {
                errors.add(prefix + "the comment does not name one known rule: cqlens explain lists them");
            } else {
                notes.put(comment.start(), new Note(place, new Silence(rule, parts.get(1))));
            }
        }
    }

    /** Each with its file and line. */
    List<String> errors() {
        return errors;
    }

    /** A comment belongs to the statement that it is in or that ends on its line, and otherwise to the next one. */
    void attachTo(List<Sighting> statements, boolean inCode) {
        if (notes.isEmpty()) {
            return;
        }
        NavigableMap<TextSpan, List<Sighting>> byStart = new TreeMap<>(BY_START);
        statements.forEach(one ->
                byStart.computeIfAbsent(one.span(), unused -> new ArrayList<>()).add(one));
        for (Note note : notes.values()) {
            TextSpan place = note.place();
            var owner = byStart.floorEntry(place);
            if (owner == null || owner.getKey().endLine() < place.line()) {
                owner = byStart.ceilingEntry(place);
            }
            if (owner != null && (!inCode || owner.getKey().line() - place.line() <= REACH_IN_CODE)) {
                owner.getValue().forEach(one -> one.silenced().add(note.silence()));
            }
        }
    }
}
