package io.cqlens.core.cql;

import io.cqlens.core.cql.ColumnChange.Form;
import io.cqlens.core.cql.Parsed.Condition;
import io.cqlens.core.cql.Parsed.Mutation;
import io.cqlens.core.cql.Parsed.Using;
import io.cqlens.core.cql.Parsed.Verb;
import java.util.ArrayList;
import java.util.List;

/** Parses INSERT, UPDATE, DELETE and batches of them. */
final class MutationParser {
    private final TokenCursor cursor;
    private final TermParser terms;
    private final RelationParser relations;

    MutationParser(TokenCursor cursor, TermParser terms) {
        this.cursor = cursor;
        this.terms = terms;
        this.relations = new RelationParser(cursor, terms);
    }

    Parsed.Batch batch() {
        cursor.expect("begin");
        boolean unlogged = cursor.accept("unlogged");
        boolean counter = !unlogged && cursor.accept("counter");
        cursor.expect("batch");
        Using using = using();
        List<Term.Constant> literals = terms.takeLiterals();
        List<Mutation> members = new ArrayList<>();
        while (!cursor.accept("apply", "batch")) {
            if (members.size() == ParserLimits.BATCH_MEMBERS) {
                throw cursor.error(
                        CqlException.TOO_LARGE,
                        "the batch has more than " + ParserLimits.BATCH_MEMBERS + " statements");
            }
            members.add(mutation());
            cursor.accept(';');
        }
        return new Parsed.Batch(unlogged, counter, using, members, literals);
    }

    Mutation mutation() {
        if (cursor.accept("insert")) {
            return insert();
        }
        if (cursor.accept("update")) {
            return update();
        }
        if (cursor.accept("delete")) {
            return delete();
        }
        throw cursor.expected("INSERT, UPDATE, DELETE or APPLY BATCH");
    }

    private Mutation insert() {
        cursor.expect("into");
        QualifiedName table = cursor.qualifiedName();
        Parsed.JsonDocument json = null;
        List<ColumnChange> changes = List.of();
        if (cursor.accept("json")) {
            Term document = terms.simpleValue();
            boolean unset = cursor.accept("default", "unset");
            if (!unset && cursor.accept("default")) {
                terms.simpleValue();
            }
            json = new Parsed.JsonDocument(document, unset);
        } else {
            changes = columnsAndValues();
        }
        Condition condition =
                cursor.accept("if", "not", "exists") ? new Condition(false, true, List.of()) : Condition.NONE;
        return new Mutation(Verb.INSERT, table, changes, json, using(), List.of(), condition, terms.takeLiterals());
    }

    private List<ColumnChange> columnsAndValues() {
        List<String> names = cursor.names();
        cursor.expect("values");
        cursor.expect('(');
        List<Term> values = cursor.listUntil(')', terms::value);
        if (values.size() != names.size()) {
            throw cursor.expected("as many values as columns");
        }
        List<ColumnChange> changes = new ArrayList<>();
        for (int i = 0; i < names.size(); i++) {
            changes.add(new ColumnChange(new Term.ColumnName(names.get(i)), Form.SET, values.get(i)));
        }
        return changes;
    }

    private Mutation update() {
        QualifiedName table = cursor.qualifiedName();
        Using using = using();
        cursor.expect("set");
        return restricted(Verb.UPDATE, table, cursor.list(this::assignment), using);
    }

    private ColumnChange assignment() {
        Term target = terms.columnPart();
        if (!(target instanceof Term.ColumnName column)) {
            cursor.expect('=');
            return new ColumnChange(target, Form.SET, terms.value());
        }
        Form shorthand = sign();
        cursor.expect('=');
        if (shorthand != Form.SET) {
            return new ColumnChange(target, shorthand, terms.value());
        }
        if (cursor.atName(0) && (cursor.at(1, '+') || cursor.at(1, '-'))) {
            expectSame(column);
            return new ColumnChange(target, sign(), terms.value());
        }
        if (cursor.atName(0) && cursor.type(1).isLiteral()) {
            // Cassandra reads "n = n -1" as n and a number to add, and so takes "n = n 1" too.
            expectSame(column);
            return new ColumnChange(target, Form.APPEND, terms.value());
        }
        Term value = terms.value();
        if (cursor.accept('+')) {
            expectSame(column);
            return new ColumnChange(target, Form.PREPEND, value);
        }
        return new ColumnChange(target, Form.SET, value);
    }

    private Form sign() {
        return cursor.accept('+') ? Form.APPEND : cursor.accept('-') ? Form.SUBTRACT : Form.SET;
    }

    private void expectSame(Term.ColumnName column) {
        if (!cursor.name().equals(column.name())) {
            throw cursor.expected("the same column on both sides");
        }
    }

    private Mutation delete() {
        List<ColumnChange> changes = cursor.at(0, "from")
                ? List.of()
                : cursor.list(() -> new ColumnChange(terms.columnPart(), Form.DELETE, null));
        cursor.expect("from");
        Mutation delete = restricted(Verb.DELETE, cursor.qualifiedName(), changes, using());
        // ScyllaDB's own, which changes nothing that is deleted.
        cursor.accept("bypass", "large_data_guardrails");
        return delete;
    }

    /** The WHERE and IF clauses that end an UPDATE or DELETE. */
    private Mutation restricted(Verb verb, QualifiedName table, List<ColumnChange> changes, Using using) {
        cursor.expect("where");
        List<Relation> where = relations.relations();
        Condition condition = Condition.NONE;
        if (cursor.accept("if")) {
            // A column may be called "exists".
            boolean exists = (cursor.type(1) != TokenType.SYMBOL || cursor.at(1, ';'))
                    && !cursor.at(1, "in")
                    && !cursor.at(1, "contains")
                    && cursor.accept("exists");
            condition = new Condition(exists, false, exists ? List.of() : relations.relations());
        }
        return new Mutation(verb, table, changes, null, using, where, condition, terms.takeLiterals());
    }

    private Using using() {
        Term ttl = null;
        Term timestamp = null;
        if (cursor.accept("using")) {
            do {
                if (cursor.accept("ttl")) {
                    ttl = terms.simpleValue();
                } else if (cursor.accept("timestamp")) {
                    timestamp = terms.simpleValue();
                } else if (cursor.accept("timeout")) {
                    // ScyllaDB's own, which changes nothing that is written.
                    terms.simpleValue();
                } else {
                    throw cursor.expected("TTL or TIMESTAMP");
                }
            } while (cursor.accept("and"));
        }
        return new Using(ttl, timestamp);
    }
}
