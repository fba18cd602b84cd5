package io.cqlens.core.lint;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cqlens.core.document.Window;
import io.cqlens.core.schema.Schema;
import io.cqlens.core.schema.SchemaLoader;
import java.util.ArrayList;
import java.util.List;

/** Reads files that are given as names and texts in turn. */
final class Project {
    static final Schema SHOP = SchemaLoader.load("CREATE TABLE shop.orders (id int PRIMARY KEY, state text)")
            .schema();

    private Project() {}

    static Scripts read(Schema base, String keyspace, String... namesAndTexts) {
        List<LintFile> files = new ArrayList<>();
        for (int i = 0; i < namesAndTexts.length; i += 2) {
            files.add(LintFile.read(namesAndTexts[i], namesAndTexts[i + 1]));
        }
        return new Scripts(new Window("test", 0, 0), base, files, keyspace);
    }

    /** A line for each statement, and then one for each text that was not checked. */
    static List<String> outcome(Scripts scripts) {
        List<String> lines = new ArrayList<>();
        for (FoundStatement one : scripts.statements()) {
            String text = new String(one.text(), UTF_8).replaceAll("\\s+", " ").strip();
            lines.add(one.span().line() + (one.down() ? " down" : "") + (one.problem() == null ? "" : " invalid") + " "
                    + text);
        }
        scripts.notChecked().forEach(one -> lines.add(one.span().line() + " not checked: " + one.reason()));
        return lines;
    }
}
