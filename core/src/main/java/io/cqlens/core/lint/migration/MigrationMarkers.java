package io.cqlens.core.lint.migration;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts a script at the comments by which Pillar, Liquibase, goose, dbmate, sql-migrate and MyBatis structure it. */
public final class MigrationMarkers {
    private static final Pattern DOWN_FILE =
            Pattern.compile("U\\d[\\d._]*__.*|(?i:(.*[._-])?(down|undo|rollback)\\.[cs]ql(\\.\\w+)?)");
    private static final Pattern MARKER = Pattern.compile("(?im)^[ \\t\\uFEFF]*+--[ \\t]*+(?:"
            + "(?:(?:\\+goose|\\+migrate)[ \\t]++|migrate:)(?<tool>up|down)\\b.*+"
            + "|(?<pillar>up|down):[ \\t]*+$"
            + "|(?<undo>//[ \\t]*+@undo)\\b.*+"
            + "|changeset[ \\t].*+"
            + "|stage:[ \\t]*+\\d++[ \\t]*+$"
            + "|\\+(?:goose|migrate)[ \\t]++statement(?:begin|end)\\b.*+"
            + "|(?<rollback>rollback)[ \\t].*+)");
    private static final Pattern LIQUIBASE = Pattern.compile("(?i)--[ \\t]*+liquibase formatted");
    private static final Pattern ROLLBACK_PREFIX =
            Pattern.compile("(?im)^[ \\t]*+--[ \\t]*+rollback[ \\t]++(?:(?:not required|empty|changeset\\w*+:).*+)?");

    /** A template's lines that choose or repeat text, such as <code>{{ if .Archive }}</code>. */
    private static final Pattern TEMPLATE_CONTROL = Pattern.compile(
            "\\{\\{-? ?(?:if|else|end|range|with|/\\*)(?!\\w)[^{}\\n]{0,200}+}}|\\{% ?[^{}%\\n]{0,200}+%}");

    private MigrationMarkers() {}

    /** @param name the file's name, without its folder */
    public static List<MigrationPart> parts(String name, String script) {
        String text = blank(script, TEMPLATE_CONTROL);
        boolean downFile = DOWN_FILE.matcher(name).matches();
        boolean liquibase = LIQUIBASE.matcher(text).find();
        List<MigrationPart> parts = new ArrayList<>();
        boolean down = downFile;
        int from = 0;
        int rollbackEnd = -1;
        for (Matcher marker = MARKER.matcher(text); marker.find(); ) {
            boolean rollback = marker.group("rollback") != null;
            if (rollback && !liquibase) {
                continue;
            }
            // The lines of one rollback make one part, since a statement can span them.
            if (rollbackEnd >= 0
                    && (!rollback
                            || !text.substring(rollbackEnd, marker.start()).isBlank())) {
                parts.add(rollback(text, from, rollbackEnd));
                from = rollbackEnd;
                rollbackEnd = -1;
            }
            if (rollbackEnd < 0) {
                parts.add(new MigrationPart(from, text.substring(from, marker.start()), down));
                from = marker.start();
            }
            String direction = marker.group("tool") != null ? marker.group("tool") : marker.group("pillar");
            if (rollback) {
                rollbackEnd = marker.end();
            } else if (direction != null) {
                down = downFile || direction.toLowerCase(Locale.ROOT).equals("down");
            } else {
                down |= marker.group("undo") != null;
            }
        }
        if (rollbackEnd >= 0) {
            parts.add(rollback(text, from, rollbackEnd));
            from = rollbackEnd;
        }
        parts.add(new MigrationPart(from, text.substring(from), down));
        return parts;
    }

    private static MigrationPart rollback(String text, int from, int to) {
        return new MigrationPart(from, blank(text.substring(from, to), ROLLBACK_PREFIX), true);
    }

    /** Offsets stay as they are, so that statements keep their places. */
    static String blank(String text, Pattern markup) {
        return markup.matcher(text).replaceAll(found -> " ".repeat(found.end() - found.start()));
    }
}
