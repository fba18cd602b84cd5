package io.cqlens.core.redact;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.cqlens.core.cql.CqlException;
import io.cqlens.core.cql.Parsed;
import io.cqlens.core.cql.Parser;
import io.cqlens.core.cql.ShapeWriter;
import io.cqlens.core.cql.Tokens;
import io.cqlens.core.event.Shape;
import io.cqlens.core.event.Statement;
import io.cqlens.core.schema.TableName;
import java.util.List;

/** Makes shapes, and makes them again from their text, which is all that travels. */
public final class Shapes {
    private Shapes() {}

    /**
     * The shape that has this text.
     *
     * @throws CqlException if the text is not CQL
     */
    public static Shape parse(String shapeText) {
        Parsed parsed = Parser.parse(Tokens.of(shapeText));
        if (parsed instanceof Parsed.Batch batch) {
            return batch(batch.members().stream().map(Shapes::statement).toList());
        }
        return single(
                parsed instanceof Parsed.Access access
                        ? statement(access)
                        : Structure.other(((Parsed.Other) parsed).kind()));
    }

    static Shape single(Statement statement) {
        return shape(statement.text(), List.of(statement));
    }

    static Shape batch(List<Statement> distinctMembers) {
        StringBuilder text = new StringBuilder("BEGIN BATCH ");
        for (Statement member : distinctMembers) {
            text.append(member.text()).append("; ");
        }
        return shape(text.append("APPLY BATCH").toString(), List.copyOf(distinctMembers));
    }

    private static Statement statement(Parsed.Access access) {
        TableName table = TableName.of(access.table());
        return Structure.of(access, table, new ShapeWriter(access, table.keyspace(), table.table()).text());
    }

    private static Shape shape(String text, List<Statement> statements) {
        return new Shape(Murmur3.token(text.getBytes(UTF_8)), text, statements);
    }
}
