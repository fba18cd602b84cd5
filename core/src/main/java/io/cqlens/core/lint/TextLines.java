package io.cqlens.core.lint;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Turns offsets in a file into lines and columns. */
final class TextLines {
    private static final int LINES_SHOWN = 6;
    private static final int WIDTH = 160;
    private static final Pattern PASSWORD = Pattern.compile("(?i)(password[\\s=]*+\\\\?')([^']*+)");

    private final String file;
    private final String text;
    private final int[] starts;

    TextLines(String file, String text) {
        this.file = file;
        this.text = text;
        IntStream.Builder found = IntStream.builder().add(0);
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '\n' || (c == '\r' && !text.startsWith("\n", i + 1))) {
                found.add(i + 1);
            }
        }
        starts = found.build().toArray();
    }

    int line(int offset) {
        int index = Arrays.binarySearch(starts, offset);
        return index >= 0 ? index + 1 : -index - 1;
    }

    TextSpan span(int start, int end) {
        int line = line(start);
        int endLine = line(end);
        return new TextSpan(file, line, start - starts[line - 1] + 1, endLine, end - starts[endLine - 1] + 1);
    }

    /** The first lines of a stretch. A line that is too long for a terminal is cut around it. */
    List<MarkedLine> excerpt(int start, int end) {
        List<MarkedLine> lines = new ArrayList<>();
        for (int line = line(start); line <= line(end) && lines.size() < LINES_SHOWN; line++) {
            int from = starts[line - 1];
            int markFrom = Math.max(from, start);
            int to = line < starts.length ? starts[line] : text.length();
            from = markFrom - from > WIDTH / 2 && to - from > WIDTH ? markFrom - WIDTH / 8 : from;
            String shown = text.substring(from, Math.min(to, from + WIDTH)).stripTrailing();
            int indent = shown.length() - shown.stripLeading().length();
            int markEnd = Math.min(shown.length(), end - from);
            // Build logs are read more widely than the files of a repository.
            String masked = PASSWORD.matcher(shown)
                    .replaceAll(found -> "$1" + "*".repeat(found.group(2).length()));
            lines.add(new MarkedLine(line, masked, Math.min(markEnd, Math.max(indent, markFrom - from)), markEnd));
        }
        return lines;
    }
}
