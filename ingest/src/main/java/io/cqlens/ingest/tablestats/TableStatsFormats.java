package io.cqlens.ingest.tablestats;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.cqlens.core.event.Observation;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The three formats of {@code nodetool tablestats}: text, JSON and YAML. Other text may stand around each. */
final class TableStatsFormats {
    private static final Pattern TEXT = Pattern.compile("(?m)^\\h*Table(?: \\(index\\))?: [\\w.]+\\s+SSTable count: ");
    private static final Pattern JSON = Pattern.compile("\"space_used_live\" ?:");
    private static final Pattern YAML = Pattern.compile("(?m)^ +space_used_live: ");
    private static final Pattern JSON_START = Pattern.compile("(?m)^\\{");
    private static final int MAX_DEPTH = 8;

    private final Figures figures = new Figures();

    private TableStatsFormats() {}

    static boolean recognises(String head) {
        return (head.contains("SSTable count: ") && TEXT.matcher(head).find())
                || (head.contains("space_used_live")
                        && (JSON.matcher(head).find() || YAML.matcher(head).find()));
    }

    static List<Observation> read(String output) throws IOException {
        var formats = new TableStatsFormats();
        Matcher json = JSON_START.matcher(output);
        if (TEXT.matcher(output).find()) {
            formats.readText(output);
        } else if (JSON.matcher(output).find() && json.find()) {
            formats.readJson(output.substring(json.start()));
        } else {
            formats.readYaml(output);
        }
        return formats.figures.readings();
    }

    private void readText(String output) {
        String keyspace = "";
        String table = "";
        boolean amongKeys = false;
        for (String line : (Iterable<String>) output.lines()::iterator) {
            // The keys of the top partitions can look like any other line. They run to the end of the table's part.
            amongKeys = !line.isBlank() && (amongKeys || line.strip().startsWith("Top partitions"));
            int colon = amongKeys ? -1 : line.indexOf(':');
            String label = colon < 0 ? "" : line.substring(0, colon).strip();
            String value = line.substring(colon + 1).strip();
            switch (label) {
                case "Total number of tables" -> keyspace = "";
                case "Keyspace" -> {
                    keyspace = value;
                    table = "";
                }
                case "Table" -> table = value;
                case "Table (index)" -> table = "";
                default -> figures.add(keyspace, table, label, value);
            }
        }
    }

    private void readJson(String output) throws IOException {
        JsonFactory factory = JsonFactory.builder()
                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                .build();
        try (JsonParser json = factory.createParser(output)) {
            for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
                if (token.isScalarValue() && json.getParsingContext().getNestingDepth() <= MAX_DEPTH) {
                    List<String> path = new ArrayList<>();
                    for (JsonStreamContext at = json.getParsingContext(); !at.inRoot(); at = at.getParent()) {
                        path.add(0, String.valueOf(at.getCurrentName()));
                    }
                    add(path, json.getText());
                }
            }
        } catch (JsonProcessingException end) {
            // A shell's prompt may follow, or the file is still being written. The figures so far hold.
        }
    }

    /** nodetool writes YAML in block style, so the indentation gives each key's place. */
    private void readYaml(String output) {
        record OpenKey(int indent, String name) {}
        var open = new ArrayDeque<OpenKey>();
        for (String line : (Iterable<String>) output.lines()::iterator) {
            int colon = line.indexOf(':');
            int indent = line.length() - line.stripLeading().length();
            while (colon > 0 && !open.isEmpty() && open.getLast().indent() >= indent) {
                open.removeLast();
            }
            if (colon > 0 && open.size() < MAX_DEPTH) {
                open.add(new OpenKey(indent, line.substring(indent, colon).replace("'", "")));
                add(
                        open.stream().map(OpenKey::name).toList(),
                        line.substring(colon + 1).replace("'", ""));
            }
        }
    }

    /** A figure stands under KEYSPACE, "tables" and TABLE, or in sorted output under KEYSPACE.TABLE. */
    private void add(List<String> path, String value) {
        if (path.size() == 4 && path.get(1).equals("tables")) {
            figures.add(path.get(0), path.get(2), path.get(3), value);
        } else if (path.size() == 2) {
            figures.add("", path.get(0), path.get(1), value);
        }
    }
}
