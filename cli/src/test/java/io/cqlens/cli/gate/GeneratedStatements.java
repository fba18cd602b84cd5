package io.cqlens.cli.gate;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Seeded statements that are near the edge of what Cassandra takes, on tables with every kind of key and index. */
final class GeneratedStatements {
    private static final String COLUMNS =
            "(p int, q int, c int, d int, e int, s int STATIC, v int, w text, tags set<int>, m map<int, int>,"
                    + " f frozen<list<int>>, PRIMARY KEY (%s, c, d, e)) WITH CLUSTERING ORDER BY (c DESC, d ASC, e ASC)";

    private static final List<String> TABLES =
            List.of("plain", "single", "legacy", "keyed", "sai", "sasi", "by_v", "counts");
    private static final List<String> KEY = List.of("p", "q", "c", "d", "e");

    private final Random random;

    GeneratedStatements(long seed) {
        random = new Random(seed);
    }

    List<String> readsAndWrites(int count) {
        List<String> statements = new ArrayList<>();
        for (String table : List.of("plain", "legacy", "keyed", "sai", "sasi")) {
            statements.add("CREATE TABLE " + table + " " + COLUMNS.formatted("(p, q)"));
        }
        statements.addAll(List.of(
                "CREATE TABLE single " + COLUMNS.formatted("p"),
                "CREATE TABLE counts (p int, q int, c int, d int, e int, s counter STATIC, v counter, PRIMARY KEY ((p, q), c, d, e))",
                "CREATE TABLE base (p int, q int, c int, d int, e int, v int, w text, s int, PRIMARY KEY ((p, q), c, d))",
                "CREATE MATERIALIZED VIEW by_v AS SELECT p, q, c, d, v, w FROM base WHERE p IS NOT NULL AND q IS NOT NULL AND c IS NOT NULL"
                        + " AND d IS NOT NULL AND v IS NOT NULL PRIMARY KEY (p, q, c, d, v)"));
        Stream.of("v", "w", "s", "tags", "KEYS(m)", "FULL(f)")
                .forEach(on -> statements.add("CREATE INDEX ON legacy (" + on + ")"));
        Stream.of("q", "d", "ENTRIES(m)").forEach(on -> statements.add("CREATE INDEX ON keyed (" + on + ")"));
        Stream.of("q", "d", "v", "w", "tags", "VALUES(m)")
                .forEach(on -> statements.add("CREATE CUSTOM INDEX ON sai (" + on + ") USING 'StorageAttachedIndex'"));
        Stream.of("d", "v", "w")
                .forEach(on -> statements.add(
                        "CREATE CUSTOM INDEX ON sasi (" + on + ") USING 'org.apache.cassandra.index.sasi.SASIIndex'"));
        Stream.generate(() -> random.nextBoolean() ? select() : chance(10) ? batch() : write())
                .limit(count)
                .forEach(statements::add);
        return statements;
    }

    private String select() {
        String where = where(pick(0, 50, 90, 90), 12);
        return "SELECT "
                + (chance(8)
                        ? "DISTINCT " + pick("p", "p, q", "p, q, s", "p, q, v", "*")
                        : pick("*", "*", "v", "s", "p, c", "p, s", "s, c", "count(*)", "s, count(*)"))
                + " FROM " + table() + (where.isEmpty() ? "" : " WHERE " + where)
                + maybe(5, " GROUP BY " + pick("p, q", "p, q, c", "c", "v"))
                + maybe(
                        20,
                        " ORDER BY "
                                + pick(
                                        "c",
                                        "c DESC",
                                        "d",
                                        "c, d",
                                        "c DESC, d",
                                        "c, d DESC",
                                        "d, c",
                                        "c, e",
                                        "e DESC",
                                        "v",
                                        "q"))
                + maybe(15, " ALLOW FILTERING");
    }

    private String batch() {
        String table = table();
        String member = "UPDATE %s%s SET v = %s WHERE p = 1 AND q = 1 AND c = 1 AND d = 1 AND e = 1%s; ";
        return "BEGIN " + pick("", "UNLOGGED ", "COUNTER ") + "BATCH " + maybe(15, "USING TIMESTAMP 1 ")
                + Stream.of(table, chance(50) ? table : pick("plain", "counts"))
                        .map(name -> member.formatted(
                                name,
                                maybe(10, " USING TIMESTAMP 2"),
                                name.equals("counts") ? "v + 1" : "1",
                                maybe(15, " IF v = 1")))
                        .collect(Collectors.joining())
                + "APPLY BATCH";
    }

    private String write() {
        String where = where(93, 2);
        String tail = " WHERE " + (where.isEmpty() ? "p = 1" : where)
                + maybe(25, pick(" IF EXISTS", " IF v = 1", " IF s = 1", " IF c = 1"));
        String timestamp = maybe(5, " USING TIMESTAMP 1");
        return switch (random.nextInt(3)) {
            case 0 -> {
                List<String> columns = new ArrayList<>(KEY.subList(0, pick(2, 3, 5, 5, 5)));
                columns.removeIf(column -> chance(4));
                columns.addAll(pick(List.of("v"), List.of("s"), List.of("s", "v"), List.of("p"), List.of("w")));
                yield "INSERT INTO " + table() + " (" + String.join(", ", columns) + ") VALUES ("
                        + columns.stream().map(this::value).collect(Collectors.joining(", ")) + ")"
                        + maybe(15, " IF NOT EXISTS") + timestamp;
            }
            case 1 ->
                "UPDATE " + table() + timestamp + " SET "
                        + pick(
                                "v = 1",
                                "v = 1",
                                "s = 1",
                                "s = 1, v = 2",
                                "v = v + 1",
                                "s = s - 1",
                                "w = w + 'a'",
                                "c = 1",
                                "tags = tags + {1}",
                                "tags = {1} + tags",
                                "m[1] = 2",
                                "f = f + [1]",
                                "f[0] = 1")
                        + tail;
            default ->
                "DELETE " + pick("", "", "", "v ", "s ", "s, v ", "m[1] ", "c ") + "FROM " + table() + timestamp + tail;
        };
    }

    /** A prefix of the key, with columns left out and others added at the given chances in percent. */
    private String where(int keep, int add) {
        List<String> relations = new ArrayList<>();
        for (String column : KEY.subList(0, pick(2, 2, 3, 4, 5, 5, 5))) {
            if (chance(keep)) {
                relations.add(
                        column + (chance(85) ? " = " + value(column) : pick(" IN (1, 2)", " IN (1)", " > 1", " <= 5")));
            }
        }
        List<String> others = List.of(
                "token(p, q) > 1",
                "token(p) < 9",
                "(c, d) > (1, 1)",
                "(c, d) IN ((1, 1), (1, 2))",
                "(d, e) = (1, 1)",
                "(d, e) < (3, 3)",
                "d < 9",
                "d = 1",
                "q = 1",
                "s = 1",
                "v = 1",
                "v = 1",
                "v > 1",
                "v IN (1, 2)",
                "w = 'a'",
                "w > 'a'",
                "w LIKE 'a%'",
                "tags CONTAINS 1",
                "m CONTAINS 1",
                "m CONTAINS KEY 1",
                "m[1] = 1",
                "f = [1]",
                "f CONTAINS 1");
        for (int i = 0; i < 2; i++) {
            if (chance(3 * add)) {
                relations.add(others.get(random.nextInt(others.size())));
            }
        }
        Collections.shuffle(relations, random);
        return String.join(" AND ", relations);
    }

    /** DDL on a few names, so that it often meets what an earlier statement made or dropped. */
    List<String> definitions(int count) {
        return Stream.generate(this::definition).limit(count).toList();
    }

    private String definition() {
        String table = pick("t1", "t2", "t3");
        String column = pick("a", "b", "c", "d", "e");
        String type = pick(
                "int",
                "int",
                "int",
                "text",
                "counter",
                "list<int>",
                "frozen<set<int>>",
                "u",
                "frozen<u>",
                "list<u>",
                "map<int, list<int>>",
                "frozen<map<int, list<int>>>",
                "tuple<int, list<int>>",
                "duration",
                "int STATIC");
        String key = pick("a", "a, b", "a, b", "(a, b)", "a, b, c", "(a, b), c", "a, a", "a, e");
        String ifNew = maybe(30, "IF NOT EXISTS ");
        String ifThere = maybe(30, "IF EXISTS ");
        String order = maybe(
                25, " WITH CLUSTERING ORDER BY (" + pick("b DESC", "b ASC, c DESC", "c DESC", "c ASC, b ASC") + ")");
        return switch (random.nextInt(16)) {
            case 0, 1, 2 ->
                "CREATE TABLE " + ifNew + table + " (a int, b int, c " + type + maybe(50, ", d int") + ", PRIMARY KEY ("
                        + key + "))" + order;
            case 3, 4 -> "ALTER TABLE " + table + " ADD " + maybe(15, "IF NOT EXISTS ") + column + " " + type;
            case 5 -> "ALTER TABLE " + table + " DROP " + ifThere + column;
            case 6 -> "ALTER TABLE " + table + " RENAME " + column + " TO " + pick("a", "b", "e");
            case 7 -> "DROP TABLE " + ifThere + table;
            case 8 -> "CREATE INDEX " + ifNew + pick("i1 ", "i2 ", "") + "ON " + table + " (" + column + ")";
            case 9 -> "DROP INDEX " + ifThere + pick("i1", "i2", table + "_" + column + "_idx");
            case 10 ->
                pick(
                        "CREATE TYPE " + ifNew + "u (x int, y " + pick("int", "list<int>") + ")",
                        "DROP TYPE " + ifThere + "u");
            case 11 -> "ALTER TYPE u " + pick("ADD z int", "ADD x int", "RENAME x TO z", "RENAME z TO x");
            case 12 ->
                "CREATE MATERIALIZED VIEW " + ifNew + "mv AS SELECT * FROM " + table
                        + " WHERE a IS NOT NULL AND b IS NOT NULL PRIMARY KEY (" + pick("b, a", "b", "a, b") + ")";
            case 13 -> "DROP MATERIALIZED VIEW " + ifThere + "mv";
            default ->
                "SELECT " + column + " FROM " + pick(table, table, "mv") + maybe(50, " WHERE " + column + " = 1");
        };
    }

    private String table() {
        return TABLES.get(random.nextInt(TABLES.size()));
    }

    private String value(String column) {
        return chance(2) ? pick("'1'", "1.5", "true", "1") : column.equals("w") ? "'a'" : "1";
    }

    private boolean chance(int percent) {
        return random.nextInt(100) < percent;
    }

    private String maybe(int percent, String text) {
        return chance(percent) ? text : "";
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
