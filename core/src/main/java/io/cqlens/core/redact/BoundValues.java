package io.cqlens.core.redact;

import io.cqlens.core.cql.ColumnChange;
import io.cqlens.core.cql.Parsed;
import io.cqlens.core.cql.Parser;
import io.cqlens.core.cql.Relation;
import io.cqlens.core.cql.Term;
import io.cqlens.core.cql.Tokens;
import io.cqlens.core.event.Operation;
import io.cqlens.core.schema.DataType;
import io.cqlens.core.schema.Table;
import io.cqlens.core.text.Numbers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes bound values in clear, for the operator who asks to see an original statement. */
public final class BoundValues {
    private static final DataType INT = DataType.of("int");
    private static final DataType BIGINT = DataType.of("bigint");

    private final Map<Integer, DataType> typesByMarker = new HashMap<>();

    private BoundValues() {}

    /**
     * One CQL literal for each value, which is a blob where its type cannot be told.
     *
     * @param operations the event's operations from this query's first on; the query must have parsed
     */
    public static List<String> of(Request.Cql query, List<Operation> operations) {
        List<byte @Nullable []> values = query.values();
        if (values == null) {
            return List.of();
        }
        BoundValues types = new BoundValues();
        Parsed parsed = Parser.parse(Tokens.of(query.text()));
        if (parsed instanceof Parsed.Batch batch) {
            types.expect(batch.using().timestamp(), BIGINT);
            for (int i = 0; i < batch.members().size(); i++) {
                types.statement(batch.members().get(i), operations.get(i).table());
            }
        } else if (parsed instanceof Parsed.Access access) {
            types.statement(access, operations.get(0).table());
        }
        List<String> literals = new ArrayList<>();
        for (byte[] value : values) {
            DataType type = types.typesByMarker.getOrDefault(literals.size(), ValueParts.UNKNOWN_TYPE);
            Request.ValueSize size = query.sizesOnly().get(literals.size());
            if (size != null) {
                literals.add("(" + Numbers.count(size.bytes(), "byte") + ", not kept)");
            } else {
                literals.add(value != null && value.length == 0 ? "(unset or empty)" : Literals.of(value, type));
            }
        }
        return literals;
    }

    private void statement(Parsed.Access access, @Nullable Table table) {
        relations(access.where(), table);
        if (access instanceof Parsed.Select select) {
            expect(select.limit(), INT);
            expect(select.perPartitionLimit(), INT);
        } else if (access instanceof Parsed.Mutation mutation) {
            Parsed.JsonDocument json = mutation.json();
            expect(json == null ? null : json.document(), DataType.of("text"));
            expect(mutation.using().ttl(), INT);
            expect(mutation.using().timestamp(), BIGINT);
            relations(mutation.condition().relations(), table);
            for (ColumnChange change : mutation.changes()) {
                CellPlan slot = CellPlan.of(change, table);
                expect(slot.subscript(), slot.subscriptType());
                expect(slot.value(), slot.type());
            }
        }
    }

    private void relations(List<Relation> relations, @Nullable Table table) {
        for (Relation relation : relations) {
            DataType type = KeyRestriction.of(relation, table).type();
            if (relation.left() instanceof Term.Part) {
                CellPlan part = CellPlan.of(relation.left(), table);
                expect(part.subscript(), part.subscriptType());
                type = part.type();
            } else if (relation.left() instanceof Term.FunctionCall) {
                type = BIGINT;
            }
            expect(
                    relation.right(),
                    switch (relation.comparison()) {
                        case IN, NOT_IN, BETWEEN -> DataType.of("list", type);
                        case CONTAINS, NOT_CONTAINS -> ValueParts.typeOf(type, 1);
                        case CONTAINS_KEY, NOT_CONTAINS_KEY -> ValueParts.typeOf(type, 0);
                        default -> type;
                    });
        }
    }

    private void expect(@Nullable Term term, DataType type) {
        if (term instanceof Term.Marker marker) {
            typesByMarker.put(marker.index(), type);
        } else if (term instanceof Term.Bracketed group && type.fields().isEmpty()) {
            for (int i = 0; i < group.children().size(); i++) {
                expect(group.children().get(i), ValueParts.typeOf(type, i));
            }
        }
    }
}
