package io.cqlens.core.lint;

import io.cqlens.core.cql.CqlException;
import io.cqlens.core.cql.Script;
import io.cqlens.core.cql.Tokens;
import io.cqlens.core.document.Position;
import io.cqlens.core.document.SourceWindow;
import io.cqlens.core.document.Window;
import io.cqlens.core.error.BadInputException;
import io.cqlens.core.event.LogKind;
import io.cqlens.core.schema.Schema;
import io.cqlens.core.schema.SchemaLoader;
import io.cqlens.core.schema.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The statements of all files, and the schema that they add up to. */
public final class Scripts {
    /**
     * @param place the file, and the line on which it starts
     * @param keyspace the one in use at that place, or empty
     */
    record ScriptStatement(Position place, String keyspace, byte[] text) {}

    private final Window window;
    private final SchemaLoader loader;
    private final List<ScriptStatement> entries = new ArrayList<>();
    private final List<SourceWindow> files = new ArrayList<>();
    private final Map<TableName, Position> definitions = new HashMap<>();

    public Scripts(Window window, Schema base) {
        this.window = window;
        this.loader = new SchemaLoader(base);
    }

    /** @param firstKeyspace the one in use until the file says USE */
    public void add(String file, String text, String firstKeyspace) {
        List<Script.Piece> pieces = Script.split(text);
        List<SourceWindow.Problem> problems = new ArrayList<>();
        String keyspace = firstKeyspace;
        int unparsed = 0;
        for (Script.Piece piece : pieces) {
            Position place = new Position("", file, piece.line());
            try {
                Tokens tokens = piece.tokens();
                keyspace = SchemaLoader.keyspaceAfter(tokens, keyspace);
                TableName defined = loader.apply(tokens, keyspace);
                if (defined != null && (tokens.isWord(0, "create") || !definitions.containsKey(defined))) {
                    definitions.put(defined, place);
                }
            } catch (CqlException e) {
                problems.add(
                        new SourceWindow.Problem(SchemaLoader.problem(piece, e).message(), file, piece.line()));
                if (!e.reason().equals(CqlException.INVALID)) {
                    unparsed++;
                    continue;
                }
            }
            entries.add(new ScriptStatement(place, keyspace, piece.text()));
        }
        int count = pieces.size();
        files.add(new SourceWindow(
                window,
                file,
                LogKind.AUDIT,
                count,
                count,
                0,
                unparsed,
                0,
                0,
                0,
                0,
                0,
                0,
                0,
                0,
                0,
                Map.of(),
                problems,
                List.of(),
                "",
                List.of()));
    }

    /** Refuses input in which nothing parses, which must not pass for clean. */
    public void requireCql() {
        if (entries.isEmpty()) {
            throw new BadInputException(files.stream()
                    .flatMap(file -> file.problems().stream())
                    .map(first ->
                            first.file() + ":" + first.record() + ": " + first.reason() + ", and no statement parses")
                    .findFirst()
                    .orElse(files.get(0).node() + " holds no CQL statement"));
        }
    }

    /** The statements that parse. */
    List<ScriptStatement> entries() {
        return entries;
    }

    /** What was read from each file. */
    List<SourceWindow> files() {
        return files;
    }

    /** Where each table is created, or else first altered. */
    Map<TableName, Position> definitions() {
        return definitions;
    }

    Schema schema() {
        return loader.schema();
    }
}
