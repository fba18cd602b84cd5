package io.cqlens.core.redact;

import com.google.common.collect.Lists;
import io.cqlens.core.event.Cells;
import io.cqlens.core.event.Shape;
import io.cqlens.core.event.Statement;
import io.cqlens.core.schema.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Hands out one instance for equal shapes, tables and cells, since later stages cache by identity. */
final class InternPool {
    /** About 10 MB: some 5,000 shapes of the usual length. */
    private static final int MAX_WEIGHT = 1_000_000;

    private static final int ENTRY_WEIGHT = 50;

    /** One statement, whether it is sent alone or in a batch. */
    static final class PooledStatement {
        final Shape alone;
        private long lastBatch;

        private PooledStatement(Shape alone) {
            this.alone = alone;
        }

        Statement statement() {
            return alone.statements().get(0);
        }
    }

    private final Map<String, PooledStatement> members = new HashMap<>();
    private final Map<List<PooledStatement>, Shape> batches = new HashMap<>();
    private final Map<Table, Table> tables = new HashMap<>();
    private final Map<Cells, Cells> cells = new HashMap<>();
    private long batchCount;
    private long weight;

    boolean isFull() {
        return weight > MAX_WEIGHT;
    }

    PooledStatement member(Statement statement) {
        PooledStatement member = members.get(statement.text());
        if (member == null) {
            member = new PooledStatement(Shapes.single(statement));
            members.put(statement.text(), member);
            weight += ENTRY_WEIGHT + statement.text().length();
        }
        return member;
    }

    Shape batch(List<PooledStatement> all) {
        batchCount++;
        List<PooledStatement> distinct = new ArrayList<>();
        for (PooledStatement member : all) {
            if (member.lastBatch != batchCount) {
                member.lastBatch = batchCount;
                distinct.add(member);
            }
        }
        Shape shape = batches.get(distinct);
        if (shape == null) {
            shape = Shapes.batch(Lists.transform(distinct, PooledStatement::statement));
            batches.put(distinct, shape);
            weight += ENTRY_WEIGHT + shape.text().length() / 4;
        }
        return shape;
    }

    Table table(Table table) {
        return intern(tables, table, table.columns().size());
    }

    Cells cells(Cells touched) {
        return intern(
                cells, touched, touched.written().size() + touched.nulled().size());
    }

    private <T> T intern(Map<T, T> known, T value, int size) {
        T earlier = known.putIfAbsent(value, value);
        if (earlier != null) {
            return earlier;
        }
        weight += ENTRY_WEIGHT + size;
        return value;
    }
}
