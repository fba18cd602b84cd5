package io.cqlens.core.validity;

import com.google.common.collect.Streams;
import com.google.common.graph.Traverser;
import io.cqlens.core.cql.Parsed;
import io.cqlens.core.cql.Relation;
import io.cqlens.core.cql.Term;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the columns and fields that a statement names. */
public final class ColumnNames {
    private ColumnNames() {}

    /** In order of appearance. {@code *} and the document of INSERT JSON name none. */
    public static Set<String> of(Parsed.Access statement) {
        Set<String> names = new LinkedHashSet<>();
        terms(statement).forEach(term -> names.addAll(in(term)));
        if (statement instanceof Parsed.Select select) {
            select.orderBy().forEach(order -> names.add(order.column()));
        }
        return names;
    }

    /** Every {@code column.field} and {@code column.field.field}. */
    public static List<Term.Field> fields(Parsed.Access statement) {
        return terms(statement).flatMap(term -> partsOf(term, Term.Field.class)).toList();
    }

    public static List<String> in(Term term) {
        return partsOf(term, Term.ColumnName.class).map(Term.ColumnName::name).toList();
    }

    private static Stream<Term> terms(Parsed.Access statement) {
        List<Term> terms = new ArrayList<>();
        List<Relation> relations = new ArrayList<>(statement.where());
        if (statement instanceof Parsed.Select select) {
            terms.addAll(select.selectors());
            terms.addAll(select.groupBy());
        } else if (statement instanceof Parsed.Mutation write) {
            write.changes().forEach(change -> terms.add(change.target()));
            relations.addAll(write.condition().relations());
        }
        return Stream.concat(
                terms.stream(),
                relations.stream()
                        .filter(relation -> relation.comparison() != Relation.Comparison.EXPRESSION)
                        .map(Relation::left));
    }

    private static <T extends Term> Stream<T> partsOf(Term term, Class<T> kind) {
        return Streams.stream(Traverser.<Term>forTree(Term::children).depthFirstPreOrder(term))
                .filter(kind::isInstance)
                .map(kind::cast);
    }
}
