package io.cqlens.core.lint.migration;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.StringEscapeUtils;

/**
 * The {@code sql} blocks of a Liquibase changelog in XML or YAML. They are cut out of the text, not parsed out, because
 * each statement must keep its line and column.
 *
 * @param others the changes that Liquibase turns into statements itself, such as {@code createTable}
 */
public record Changelog(List<MigrationPart> parts, List<OtherChange> others) {
    private static final String CHANGES = "(?:create|drop|rename)(?:Table|Index|Column|View)|addColumn|modifyDataType"
            + "|insert|update|delete|loadData|loadUpdateData|customChange";
    private static final Pattern XML_TAG =
            Pattern.compile("<!--|<(/?)(sql|rollback|" + CHANGES + ")(?=[\\s/>])([^<>]*+)>");
    private static final Pattern CDATA = Pattern.compile("<!\\[CDATA\\[|]]>|<comment>[^<]*+</comment>");
    private static final Pattern ENTITY = Pattern.compile("&#?\\w{1,8};");
    private static final Pattern YAML_KEY = Pattern.compile("(?m)^([ -]*+)\"?(\\w++)\"?:[ \\t]*+(.*+)");
    private static final Pattern YAML_CHANGE = Pattern.compile(CHANGES);
    private static final Pattern YAML_LINE = Pattern.compile("\\R( *+)(.*+)");
    private static final Pattern TABLE = Pattern.compile("[tT]ableName\"?\\s*+[=:]\\s*+[\"']?(\\w++)");
    private static final int TABLE_WITHIN = 400;

    /** @param table the one that it names, in lower case, or empty */
    public record OtherChange(int start, int end, String table) {}

    public static boolean hasItsExtension(String file) {
        String name = file.toLowerCase(Locale.ROOT);
        return name.endsWith(".xml") || name.endsWith(".yaml") || name.endsWith(".yml");
    }

    /** Empty for a file that is no changelog. */
    public static Changelog in(String file, String text) {
        Changelog changelog = new Changelog(new ArrayList<>(), new ArrayList<>());
        if (file.toLowerCase(Locale.ROOT).endsWith(".xml")) {
            if (text.contains("<databaseChangeLog")) {
                changelog.readXml(text);
            }
        } else if (text.contains("databaseChangeLog:")) {
            changelog.readYaml(text);
        }
        return changelog;
    }

    private void readXml(String text) {
        Matcher tag = XML_TAG.matcher(text);
        boolean down = false;
        for (int from = 0; tag.find(from); ) {
            from = tag.end();
            String name = tag.group(2);
            boolean opens = name != null && tag.group(1).isEmpty();
            if (name == null) {
                from = indexOrEnd(text, "-->", from);
            } else if (name.equals("rollback")) {
                down = opens && !tag.group(3).endsWith("/");
                int end = indexOrEnd(text, "<", from);
                if (down && text.startsWith("</rollback", end)) {
                    parts.add(new MigrationPart(from, decoded(text.substring(from, end)), true));
                }
            } else if (opens && name.equals("sql") && !tag.group(3).endsWith("/")) {
                int end = indexOrEnd(text, "</sql>", from);
                parts.add(new MigrationPart(from, decoded(text.substring(from, end)), down));
                from = end;
            } else if (opens && !down) {
                other(text, tag.start(), tag.end());
            }
        }
    }

    private static int indexOrEnd(String text, String wanted, int from) {
        int index = text.indexOf(wanted, from);
        return index < 0 ? text.length() : index;
    }

    /** Blanks go before a decoded character, which keeps the two characters of {@code <=} together. */
    private static String decoded(String xml) {
        return ENTITY.matcher(MigrationMarkers.blank(xml, CDATA)).replaceAll(entity -> {
            String character = StringEscapeUtils.unescapeXml(entity.group());
            return Matcher.quoteReplacement(" ".repeat(entity.group().length() - character.length()) + character);
        });
    }

    private void readYaml(String text) {
        Matcher key = YAML_KEY.matcher(text);
        int rollbackIndent = Integer.MAX_VALUE;
        for (int from = 0; key.find(from); ) {
            from = key.end();
            int indent = key.group(1).length();
            String name = key.group(2);
            if (name.equals("rollback")) {
                rollbackIndent = indent;
            } else if (indent <= rollbackIndent) {
                rollbackIndent = Integer.MAX_VALUE;
            }
            boolean down = rollbackIndent != Integer.MAX_VALUE;
            String value = key.group(3);
            if ((name.equals("sql") || name.equals("rollback")) && !value.isBlank() && !value.startsWith("#")) {
                from = endOfScalar(text, from, indent);
                int start = value.startsWith("|") || value.startsWith(">") ? key.end() : key.start(3);
                parts.add(new MigrationPart(
                        start, unquoted(text.substring(start, from).stripTrailing()), down));
            } else if (!down && YAML_CHANGE.matcher(name).matches()) {
                other(text, key.start(2), key.end());
            }
        }
    }

    private static int endOfScalar(String text, int from, int indent) {
        Matcher line = YAML_LINE.matcher(text);
        int end = from;
        while (line.region(end, text.length()).lookingAt()
                && (line.group(1).length() > indent || line.group(2).isBlank())) {
            end = line.end();
        }
        return end;
    }

    private static String unquoted(String scalar) {
        if (scalar.length() < 2 || (scalar.charAt(0) != '"' && scalar.charAt(0) != '\'')) {
            return scalar;
        }
        String inner = " " + scalar.substring(1, scalar.length() - 1);
        return scalar.charAt(0) == '\''
                ? inner.replace("''", " '")
                : inner.replace("\\n", "  ").replace("\\\"", " \"");
    }

    private void other(String text, int start, int end) {
        Matcher table = TABLE.matcher(text).region(start, Math.min(text.length(), start + TABLE_WITHIN));
        others.add(new OtherChange(start, end, table.find() ? table.group(1).toLowerCase(Locale.ROOT) : ""));
    }
}
