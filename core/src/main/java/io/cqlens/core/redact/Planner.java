package io.cqlens.core.redact;

import io.cqlens.core.cql.Parsed;
import io.cqlens.core.cql.Parser;
import io.cqlens.core.cql.ShapeWriter;
import io.cqlens.core.cql.Term;
import io.cqlens.core.cql.TokenCursor;
import io.cqlens.core.cql.Tokens;
import io.cqlens.core.event.BatchType;
import io.cqlens.core.event.Shape;
import io.cqlens.core.schema.Table;
import io.cqlens.core.schema.TableName;
import java.util.ArrayList;
import java.util.List;

/** Parses one statement and makes its plan. */
final class Planner {
    private final Catalog catalog;
    private final InternPool pool;
    private final String keyspace;
    private final List<Step> steps = new ArrayList<>();
    private final List<InternPool.PooledStatement> members = new ArrayList<>();
    private final List<List<Term.Constant>> literals = new ArrayList<>();
    private boolean namesKnown = true;

    /** @param keyspace the connection's, or empty */
    Planner(Catalog catalog, InternPool pool, String keyspace) {
        this.catalog = catalog;
        this.pool = pool;
        this.keyspace = keyspace;
    }

    /** @param end the number of tokens that are the statement's */
    Plan plan(Tokens tokens, int end) {
        TokenCursor cursor = new TokenCursor(tokens, 0, end);
        Parser parser = new Parser(cursor);
        Parsed parsed = parser.statement();
        while (cursor.at(0, ';')) {
            cursor.advance();
        }
        Shape shape;
        BatchType type = BatchType.NONE;
        Parsed.Using using = null;
        if (parsed instanceof Parsed.Batch batch) {
            for (Parsed.Mutation member : batch.members()) {
                add(member);
            }
            addLiterals(batch.literals());
            shape = pool.batch(members);
            type = batch.counter() ? BatchType.COUNTER : batch.unlogged() ? BatchType.UNLOGGED : BatchType.LOGGED;
            using = batch.using();
        } else if (parsed instanceof Parsed.Access access) {
            shape = add(access).alone;
        } else {
            shape = pool.member(Structure.other(((Parsed.Other) parsed).kind())).alone;
        }
        return new Plan(
                shape, type, steps, members, literals, using, parser.markers(), namesKnown, cursor.index() < end);
    }

    private InternPool.PooledStatement add(Parsed.Access access) {
        TableName name = TableName.of(access.table(), keyspace);
        Table table = catalog.find(name);
        if (table != null) {
            table = pool.table(table);
            name = table.name();
        }
        ShapeWriter writer = new ShapeWriter(access, name.keyspace(), name.table());
        namesKnown &= table != null && catalog.vouchesFor(table, writer.names());
        InternPool.PooledStatement member = pool.member(Structure.of(access, name, writer.text()));
        members.add(member);
        steps.add(new Step(
                access,
                member.statement(),
                table,
                catalog.viewsOf(name).stream().map(pool::table).toList(),
                pool));
        addLiterals(access.literals());
        return member;
    }

    private void addLiterals(List<Term.Constant> found) {
        if (!found.isEmpty()) {
            literals.add(found);
        }
    }
}
