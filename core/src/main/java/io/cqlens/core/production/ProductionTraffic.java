package io.cqlens.core.production;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import io.cqlens.core.cql.CqlException;
import io.cqlens.core.cql.Parsed;
import io.cqlens.core.cql.Parser;
import io.cqlens.core.cql.Tokens;
import io.cqlens.core.document.Ids;
import io.cqlens.core.event.Shape;
import io.cqlens.core.event.Statement;
import io.cqlens.core.production.ProductionUse.Match;
import io.cqlens.core.redact.Shapes;
import io.cqlens.core.schema.TableName;
import io.cqlens.core.validity.AccessCheck;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The queries that production sends, from any number of results. */
public final class ProductionTraffic {
    /** One shape on one cluster, over all results. */
    static final class SentQuery {
        final ProductionQuery first;
        final Set<String> teams = new LinkedHashSet<>();
        final Set<String> roles = new LinkedHashSet<>();

        /** Results that count the same requests share an entry, which holds the larger count. */
        private final IdentityHashMap<TrafficSample, Long> executions = new IdentityHashMap<>();

        /** Empty for the shapes past a cap, and for a text that this version does not read. */
        final List<Parsed.Access> accesses;

        final List<Statement> statements;

        SentQuery(ProductionQuery first) {
            this.first = first;
            List<Parsed.Access> read = List.of();
            List<Statement> structures = List.of();
            try {
                read = AccessCheck.accesses(Parser.parse(Tokens.of(first.text())));
                structures = Shapes.parse(first.text()).statements();
            } catch (CqlException ignored) {
                // It still shows that its table is in use.
            }
            this.accesses = read;
            this.statements = structures;
        }

        long executions() {
            return executions.values().stream().mapToLong(Long::longValue).sum();
        }

        Set<TableName> tables() {
            Set<TableName> tables = new HashSet<>(Set.of(first.table()));
            accesses.forEach(access -> tables.add(TableName.of(access.table())));
            return tables;
        }

        boolean touches(TableName table) {
            return tables().stream().anyMatch(table::mayBe);
        }

        Stream<Parsed.Access> accessesOf(TableName table) {
            return accesses.stream().filter(access -> table.mayBe(TableName.of(access.table())));
        }
    }

    private record Key(String cluster, TableName table, String shape) {}

    /** What two statements share if they differ only in what they select, their limits and the order of their clauses. */
    private record Skeleton(
            Statement.Kind kind,
            String table,
            Set<Statement.Restriction> where,
            Set<Statement.Assignment> writes,
            Set<Statement.Trait> traits) {
        private static final Set<Statement.Trait> TELLING = EnumSet.of(
                Statement.Trait.CONDITIONAL,
                Statement.Trait.AGGREGATE,
                Statement.Trait.DISTINCT,
                Statement.Trait.VECTOR_SEARCH);

        static Set<Skeleton> ofAll(List<Statement> statements) {
            return statements.stream().map(Skeleton::of).collect(Collectors.toSet());
        }

        private static Skeleton of(Statement statement) {
            return new Skeleton(
                    statement.kind(),
                    statement.table().table(),
                    Set.copyOf(statement.where()),
                    Set.copyOf(statement.assignments()),
                    Set.copyOf(Sets.intersection(statement.traits(), TELLING)));
        }
    }

    private final Map<Key, SentQuery> sent = new LinkedHashMap<>();

    /** By the table's name without its keyspace. */
    private final SetMultimap<String, SentQuery> byTable = LinkedHashMultimap.create();

    private final Map<String, Long> secondsByCluster = new HashMap<>();

    public ProductionTraffic(List<TrafficSample> samples) {
        for (TrafficSample sample : samples) {
            Map<String, TrafficSample> twins = new HashMap<>();
            for (ProductionQuery query : sample.queries()) {
                TrafficSample twin = twins.computeIfAbsent(
                        query.cluster(),
                        cluster -> samples.stream()
                                .filter(other -> other.overlaps(sample, cluster))
                                .findFirst()
                                .orElse(sample));
                add(query, twin);
            }
        }
        samples.stream()
                .flatMap(sample -> sample.logs().stream())
                .collect(Collectors.groupingBy(TrafficSample.Log::cluster))
                .forEach((cluster, logs) -> secondsByCluster.put(cluster, TrafficSample.coveredSeconds(logs)));
        sent.values().forEach(query -> query.tables().forEach(table -> byTable.put(table.table(), query)));
    }

    private void add(ProductionQuery query, TrafficSample twin) {
        SentQuery sum = sent.computeIfAbsent(
                new Key(query.cluster(), query.table(), query.shape()), key -> new SentQuery(query));
        sum.executions.merge(twin, query.executions(), Math::max);
        sum.roles.addAll(query.roles());
        if (query.team() != null) {
            sum.teams.add(query.team());
        }
    }

    /** How often this query runs: by its shape, or else by its structure. */
    public ProductionUse of(Shape shape) {
        List<SentQuery> candidates = on(shape.table());
        List<SentQuery> same = candidates.stream()
                .filter(query -> query.first.shape().equals(Ids.hex(shape.id())))
                .toList();
        if (!same.isEmpty()) {
            return use(Match.SHAPE, same);
        }
        Set<Skeleton> wanted = Skeleton.ofAll(shape.statements());
        return use(
                Match.STRUCTURE,
                candidates.stream()
                        .filter(query -> Skeleton.ofAll(query.statements).containsAll(wanted))
                        .filter(query -> !shape.isBatch() || query.first.text().startsWith("BEGIN"))
                        .toList());
    }

    public ProductionUse of(TableName table) {
        return use(Match.TABLE, on(table));
    }

    List<SentQuery> on(TableName table) {
        return byTable.get(table.table()).stream()
                .filter(query -> query.touches(table))
                .toList();
    }

    Stream<SentQuery> in(String keyspace) {
        return sent.values().stream()
                .filter(query ->
                        query.tables().stream().anyMatch(table -> table.holdsUserData() && table.mayBeIn(keyspace)));
    }

    ProductionUse use(Match match, List<SentQuery> queries) {
        List<SentQuery> busiest = queries.stream()
                .sorted(Comparator.comparingDouble(this::perSecond).reversed())
                .toList();
        LongStream covered = busiest.isEmpty()
                ? secondsByCluster.values().stream().mapToLong(Long::longValue)
                : busiest.stream().mapToLong(this::seconds);
        return new ProductionUse(
                busiest.isEmpty() ? Match.NONE : match,
                busiest.stream().map(query -> query.first.shape()).distinct().toList(),
                busiest.isEmpty() ? null : busiest.get(0).first.text(),
                busiest.stream().mapToLong(SentQuery::executions).sum(),
                covered.max().orElse(1),
                busiest.stream().mapToDouble(this::perSecond).sum(),
                busiest.stream()
                        .flatMap(query -> query.teams.stream())
                        .distinct()
                        .toList(),
                busiest.stream()
                        .flatMap(query -> query.roles.stream())
                        .distinct()
                        .toList());
    }

    private long seconds(SentQuery query) {
        return secondsByCluster.getOrDefault(query.first.cluster(), 1L);
    }

    private double perSecond(SentQuery query) {
        return (double) query.executions() / seconds(query);
    }
}
