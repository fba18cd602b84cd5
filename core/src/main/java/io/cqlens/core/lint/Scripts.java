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
    private final Window window;
    private final SchemaLoader loader;
    private final Schema base;
    private final List<FoundStatement> statements = new ArrayList<>();
    private final List<NotChecked> notChecked = new ArrayList<>();
    private final List<SourceWindow> files = new ArrayList<>();
    private final Map<TableName, Position> definitions = new HashMap<>();

    public Scripts(Window window, Schema base) {
        this.window = window;
        this.base = base;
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
            String problem = null;
            boolean parses = true;
            try {
                Tokens tokens = piece.tokens();
                keyspace = SchemaLoader.keyspaceAfter(tokens, keyspace);
                TableName defined = loader.apply(tokens, keyspace);
                if (defined != null && (tokens.isWord(0, "create") || !definitions.containsKey(defined))) {
                    definitions.put(defined, place);
                }
            } catch (CqlException e) {
                problem = SchemaLoader.problem(piece, e).message();
                problems.add(new SourceWindow.Problem(problem, file, piece.line()));
                parses = e.reason().equals(CqlException.INVALID);
                unparsed += parses ? 0 : 1;
            }
            TextSpan span = new TextSpan(file, piece.line(), 1, piece.line(), 2);
            statements.add(new FoundStatement(
                    span,
                    keyspace,
                    piece.text(),
                    FoundStatement.Origin.SCRIPT,
                    false,
                    false,
                    List.of(),
                    problem,
                    parses));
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
        if (entries().isEmpty()) {
            throw new BadInputException(files.stream()
                    .flatMap(file -> file.problems().stream())
                    .map(first ->
                            first.file() + ":" + first.record() + ": " + first.reason() + ", and no statement parses")
                    .findFirst()
                    .orElse(files.get(0).node() + " holds no CQL statement"));
        }
    }

    /** Every statement, those that do not parse and those of down sections included. Scripts are in running order. */
    public List<FoundStatement> statements() {
        return statements;
    }

    /** The statements that parse, without those of down sections. Each call makes the list anew. */
    List<FoundStatement> entries() {
        return statements.stream()
                .filter(found -> found.parses() && !found.down())
                .toList();
    }

    /** What looks like CQL and is not judged. Every output format lists it. */
    public List<NotChecked> notChecked() {
        return notChecked;
    }

    /** Lists a statement as not checked, for a judge that finds that it cannot be sure of it. */
    void leaveUnchecked(FoundStatement statement, String reason) {
        notChecked.add(new NotChecked(statement.span(), reason));
    }

    /** The schema before any of the files. */
    Schema base() {
        return base;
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
