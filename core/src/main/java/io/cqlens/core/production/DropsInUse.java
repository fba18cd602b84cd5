package io.cqlens.core.production;

import io.cqlens.core.cql.Parsed;
import io.cqlens.core.production.ProductionTraffic.SentQuery;
import io.cqlens.core.schema.Index;
import io.cqlens.core.schema.Schema;
import io.cqlens.core.schema.Table;
import io.cqlens.core.schema.TableName;
import io.cqlens.core.text.Numbers;
import io.cqlens.core.validity.ColumnNames;
import io.cqlens.core.validity.Filtering;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the production queries that would break for what a run of migrations takes away. */
public final class DropsInUse {
    /**
     * @param statement the number that {@link Removals} was given
     * @param subject what is dropped, for the finding's id
     */
    public record Drop(int statement, TableName table, String subject, ProductionUse use, String message, String fix) {}

    /** A drop of which the traffic cannot tell whether it does harm. */
    public record Unclear(int statement, String reason) {}

    private final ProductionTraffic traffic;
    private final Schema given;
    private final Schema after;
    private final List<Drop> drops = new ArrayList<>();
    private final List<Unclear> unclear = new ArrayList<>();

    /** @param given the schema before the migrations */
    public DropsInUse(ProductionTraffic traffic, Removals removals, Schema given, Schema after) {
        this.traffic = traffic;
        this.given = given;
        this.after = after;
        removals.lasting().forEach(this::judge);
    }

    public List<Drop> drops() {
        return drops;
    }

    public List<Unclear> unclear() {
        return unclear;
    }

    private void judge(Removal removal) {
        TableName owner = removal.owner();
        List<SentQuery> users = switch (removal.kind()) {
            case KEYSPACE ->
                traffic.in(owner.keyspace())
                        .filter(query -> query.tables().stream()
                                .anyMatch(table -> table.keyspace().equals(owner.keyspace())))
                        .toList();
            case TABLE, VIEW -> traffic.on(owner);
            case COLUMN -> usersOfColumn(removal);
            case FIELD ->
                traffic.in(owner.keyspace())
                        .filter(query -> query.accesses.stream().anyMatch(access -> usesField(access, removal)))
                        .toList();
            case INDEX -> usersOfIndex(removal);
        };
        if (users.isEmpty()) {
            return;
        }
        ProductionUse all = traffic.use(ProductionUse.Match.USE, users);
        ProductionUse busiest = traffic.use(
                ProductionUse.Match.USE,
                users.stream()
                        .filter(query -> query.first.shape().equals(all.shapes().get(0)))
                        .toList());
        int others = all.shapes().size() - 1;
        String message = (removal.renamed() ? "Renames " : "Drops ") + removal.describe() + ", which production uses: "
                + (users.get(0).accesses.isEmpty() && others == 0 ? "a query" : busiest.query()) + " " + busiest.often()
                + (others == 0
                        ? ""
                        : ", and " + Numbers.number(others)
                                + (others == 1 ? " more query uses it" : " more queries use it"))
                + (all.owner().isEmpty() ? ". The traffic names no team or role" : ". Owner: " + all.owner());
        String fix = removal.renamed()
                ? "Keep the name: a query cannot work both before and after a rename. Add what is needed under the new name, and move the queries to it"
                : "First release the applications without these queries. Drop it in a later migration, once fresh traffic no longer shows them";
        TableName table =
                removal.kind() == Removal.Kind.FIELD ? users.get(0).first.table() : owner;
        drops.add(new Drop(removal.statement(), table, removal.kind() + " " + removal.part(), all, message, fix));
    }

    private List<SentQuery> usersOfColumn(Removal removal) {
        TableName table = removal.owner();
        Table kept = definition(after, table);
        // A view that is made anew declares no columns, so only the outcome shows what it has.
        if (removal.before() != null && kept != null && kept.column(removal.part()) != null) {
            return List.of();
        }
        List<TableName> places = new ArrayList<>(List.of(table));
        if (removal.renamed() && kept != null) {
            after.viewsOf(kept.name()).forEach(view -> places.add(view.name()));
        }
        List<SentQuery> users = places.stream()
                .flatMap(place -> traffic.on(place).stream()
                        .filter(query -> query.accessesOf(place)
                                .anyMatch(access -> ColumnNames.of(access).contains(removal.part()))))
                .distinct()
                .toList();
        Table live = definition(given, table);
        if (users.isEmpty()
                && (live == null || live.column(removal.part()) != null)
                && traffic.on(table).stream().anyMatch(query -> hidesColumns(query, table))) {
            unclear.add(new Unclear(
                    removal.statement(),
                    "no production query names " + removal.describe()
                            + ", but SELECT *, INSERT JSON or queries past the cap on shapes may use it"));
        }
        return users;
    }

    private static boolean hidesColumns(SentQuery query, TableName table) {
        return query.accesses.isEmpty()
                || query.accessesOf(table)
                        .anyMatch(access -> access instanceof Parsed.Select select
                                ? select.selectors().isEmpty()
                                : ((Parsed.Mutation) access).json() != null);
    }

    private boolean usesField(Parsed.Access access, Removal removal) {
        Table table = definition(after, TableName.of(access.table()));
        return ColumnNames.fields(access).stream()
                .filter(field -> field.name().equals(removal.part()))
                .flatMap(field -> ColumnNames.in(field).stream())
                .map(name -> table == null ? null : table.column(name))
                .anyMatch(column -> column == null
                        || column.type().involved().anyMatch(removal.owner().table()::equals));
    }

    private List<SentQuery> usersOfIndex(Removal removal) {
        Table before = removal.before();
        if (before == null) {
            if (traffic.in(removal.owner().keyspace()).findAny().isPresent()
                    && given.tables().isEmpty()) {
                unclear.add(new Unclear(
                        removal.statement(),
                        "the schema lacks the index " + removal.part()
                                + ", so its queries are not known: pass --schema FILE"));
            }
            return List.of();
        }
        Table kept = definition(after, before.name());
        List<Index> remaining = kept == null ? List.of() : kept.indexes();
        List<Index> dropped = before.indexes().stream()
                .filter(index -> index.name().equals(removal.part()))
                .toList();
        return traffic.on(before.name()).stream()
                .filter(query -> query.accessesOf(before.name())
                        .anyMatch(access -> access instanceof Parsed.Select select
                                && dropped.stream()
                                        .anyMatch(index -> Filtering.needs(select, before, index, remaining))))
                .toList();
    }

    private static @Nullable Table definition(Schema schema, TableName name) {
        List<Table> namesakes = name.keyspace().isEmpty() ? schema.tablesNamed(name.table()) : List.of();
        return namesakes.size() == 1 ? namesakes.get(0) : schema.table(name);
    }
}
