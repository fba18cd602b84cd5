package io.cqlens.core.redact;

import io.cqlens.core.cql.Tokens;
import io.cqlens.core.event.DefinitionChange;
import io.cqlens.core.schema.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the plan for a text at the least cost: by its bytes if it was prepared, by its skeleton after one pass of the
 * lexer if it has literals of its own, and by parsing it only if it is new.
 */
final class Plans {
    private static final int LONGEST_CACHED = 64 << 10;
    private static final int TEXT_BYTES = 1 << 20;

    /** A plan takes about twenty times the bytes of its skeleton. */
    private static final int SKELETON_BYTES = 512 << 10;

    private static final int SIGHTINGS = 1024;

    /**
     * One text.
     *
     * @param tokens valid until the next text is looked up
     * @param literals their keyed hash, or 0
     */
    record Match(
            Plan plan,
            Tokens tokens,
            long literals,
            @Nullable List<Value> appended) {
        /** A copy that stays valid. */
        Match detached() {
            Tokens copy = tokens.copy();
            return new Match(
                    plan,
                    copy,
                    literals,
                    appended == null ? null : AppendedValues.read(copy, AppendedValues.start(copy)));
        }
    }

    private final Secret secret;
    private final TextCache<Match> byText = new TextCache<>(TEXT_BYTES);
    private final TextCache<Plan> bySkeleton = new TextCache<>(SKELETON_BYTES);
    private final Tokens scratch = new Tokens();
    private final byte[] skeleton = new byte[LONGEST_CACHED];
    private final int[] sighted = new int[SIGHTINGS];
    private Catalog catalog;
    private InternPool pool = new InternPool();

    Plans(Secret secret, Schema schema) {
        this.secret = secret;
        this.catalog = new Catalog(schema);
    }

    InternPool pool() {
        return pool;
    }

    void useSchema(Schema schema) {
        catalog = new Catalog(schema);
        forget();
    }

    /** Applies a statement that is no read or write to the schema, and tells what it did to a table. */
    @Nullable
    DefinitionChange apply(Match match, String keyspace) {
        DefinitionChange change = catalog.change(match.tokens(), keyspace, secret);
        if (catalog.apply(match.tokens(), keyspace)) {
            forget();
        }
        return change;
    }

    /** Keeps memory bounded. It is called between requests, so that the members of a batch share one pool. */
    void trim() {
        if (pool.isFull()) {
            pool = new InternPool();
            forget();
        }
    }

    Match find(Request.Cql query, String keyspace) {
        byte[] text = query.text();
        boolean cacheable = text.length <= LONGEST_CACHED && !query.valuesAppended();
        Match match = cacheable ? byText.get(text, text.length, keyspace) : null;
        if (match != null) {
            return match;
        }
        // The arrays of one huge statement are not kept for ever.
        Tokens tokens = (text.length <= LONGEST_CACHED ? scratch : new Tokens()).read(text);
        int end = query.valuesAppended() ? AppendedValues.start(tokens) : tokens.count();
        Plan plan = plan(tokens, end, keyspace);
        long literals = plan.hashLiterals(tokens, secret);
        if (cacheable && isWorthKeeping(plan, literals)) {
            byText.putLast(new Match(plan, tokens.copy(), literals, null));
        }
        return new Match(plan, tokens, literals, end < tokens.count() ? AppendedValues.read(tokens, end) : null);
    }

    private Plan plan(Tokens tokens, int end, String keyspace) {
        int length = tokens.skeleton(end, skeleton);
        Plan plan = length < 0 ? null : bySkeleton.get(skeleton, length, keyspace);
        if (plan == null) {
            plan = new Planner(catalog, pool, keyspace).plan(tokens, end);
            if (length >= 0) {
                bySkeleton.putLast(plan);
            }
        }
        return plan;
    }

    /** A text with literals may never come again, and must not push out the prepared ones. */
    private boolean isWorthKeeping(Plan plan, long literals) {
        if (plan.markers() == 0) {
            return false;
        }
        int hash = byText.lastHash();
        int slot = hash & (SIGHTINGS - 1);
        boolean before = sighted[slot] == hash;
        sighted[slot] = hash;
        return before || literals == 0;
    }

    private void forget() {
        byText.clear();
        bySkeleton.clear();
    }

    Catalog catalog() {
        return catalog;
    }
}
