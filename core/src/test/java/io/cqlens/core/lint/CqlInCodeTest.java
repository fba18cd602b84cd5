package io.cqlens.core.lint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CqlInCodeTest {
    private static final String BY_ID = "SELECT * FROM orders WHERE id = ?";

    /** In these tables, ¶ is a line break and ≡ is three double quotes. */
    private static List<String> found(String extension, String code) {
        return Project.outcome(Project.read(
                Project.SHOP, "shop", "a." + extension, code.replace("¶", "\n").replace("≡", "\"\"\"")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '§', textBlock = """
            java  ¦ String q = "SELECT * " /* " */ + "FROM orders" // "¶ + " WHERE id = ?";
            java  ¦ char c = '"', d = '\\''; run("SELECT * FROM orders\\nWHERE\\tid = \\u003f");
            java  ¦ @Query(≡¶ SELECT * FROM \\¶ orders WHERE id = ?0≡) void f();
            java  ¦ @Query(value = "SELECT * FROM orders WHERE id = :#{#order.id}") void f();
            java  ¦ static final String T = "orders"; void f() { run("SELECT * FROM " + T + " WHERE id = " + row.id(1)); }
            java  ¦ static final String T = "orders"; String q = String.format("SELECT * FROM %s.%s WHERE id = %d", space(), T, id);
            java  ¦ String q = "SELECT * FROM orders WHERE id = '%s'".formatted(id);
            java  ¦ run("SELECT * FROM " + space + ".orders WHERE id = '" + id + "'");
            java  ¦ void f() { String q = "SELECT * FROM orders WHERE id = ?"; log.debug("Running " + q + "."); session.execute(q); }
            kt    ¦ fun `it's fine`() = run(≡¶  |SELECT * FROM orders¶  |WHERE id = ${ids["a"]}¶≡.trimMargin())
            kt    ¦ /* a /* b */ "SELECT * FROM orders" */ const val T = "orders"; val q = "SELECT * FROM $T WHERE id = $id"
            scala ¦ val a = 'name; val q = s≡SELECT * FROM $space.orders¶ |WHERE id = ${id + 1}≡.stripMargin
            scala ¦ val q: String = cql"SELECT * FROM orders WHERE id = $id"
            py    ¦ q = ('SELECT * '  # it's¶ "FROM orders " r'WHERE id = %(id)s')
            py    ¦ q = "SELECT * FROM orders " \\¶ "WHERE id = %s" % key
            py    ¦ T = "orders"; run(f'''SELECT * FROM {T} WHERE id = {row['id']:#x}''')
            py    ¦ run(("SELECT * FROM {}.orders " "WHERE id = {}").format(space, key))
            py    ¦ r = r'\\''; run(dedent(≡\\¶ SELECT * FROM orders WHERE id = %s≡))
            go    ¦ var r = '`'; var s = `\\`; q := fmt.Sprintf(`SELECT * FROM %s.orders WHERE id = %v`, space, id)
            go    ¦ const ( table = "orders" ); func f() { s.Query("SELECT * FROM " + table + " WHERE id = ?", id) }
            js    ¦ const r = /["'`/]/g, h = a / 2; run('SELECT * FROM orders WHERE id = ?', b / 2)
            ts    ¦ const T: string = 'orders'; run(`SELECT * FROM ${T} WHERE id = ${f({a: `}`})}`)
            tsx   ¦ const a = <p>{run("SELECT * FROM orders WHERE id = ?")} isn't</p>
            js    ¦ run(`-- by key¶SELECT * FROM orders WHERE id = ?;`)
            """)
    void readsEachFormOfString(String extension, String code) {
        assertThat(found(extension, code)).containsExactly("1 " + BY_ID);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '§', textBlock = """
            java  ¦ run("SELECT * FROM orders " + where); ¦ a clause
            java  ¦ run("SELECT * FROM " + table); ¦ its table is named
            java  ¦ run("SELECT " + columns + " FROM orders"); ¦ its columns
            java  ¦ run("SELECT * FROM orders WHERE " + column + " = ?"); ¦ a clause
            java  ¦ run("INSERT INTO orders (id, state) VALUES (" + values + ")"); ¦ a clause
            java  ¦ var b = new StringBuilder("SELECT * FROM orders"); ¦ only a part
            java  ¦ b.append("SELECT ").append(columns); ¦ only a part
            java  ¦ String q = "SELECT * FROM orders"; if (one) { q += " WHERE id = ?"; } session.execute(q); ¦ only a part
            java  ¦ String q = String.format("SELECT * FROM %s.orders", k); q = q + where; session.execute(q); ¦ only a part
            java  ¦ run(String.join(" ", "SELECT * FROM orders", where)); ¦ only a part
            java  ¦ run("SELECT * FROM orders".concat(where)); ¦ only a part
            java  ¦ static final String ALL = "SELECT * FROM orders "; ¦ only a part
            java  ¦ run(base() + " WHERE state = ? ALLOW FILTERING"); ¦ only a part
            java  ¦ final String t = "orders"; void f(String t) { run("SELECT * FROM " + t); } ¦ its table is named
            java  ¦ static final String T = "orders"; String q = "SELECT * FROM " + Other.T; ¦ its table is named
            java  ¦ log.info("SELECT * FROM orders"); ¦ logged
            java  ¦ throw new IllegalStateException("SELECT * FROM orders WHERE state = ? ALLOW FILTERING"); ¦ logged
            java  ¦ String m = "SELECT * FROM orders returned no rows"; ¦ does not parse
            java  ¦ String m = "Select state from orders"; ¦ a sentence
            java  ¦ import java.sql.Connection; String q = "SELECT * FROM orders"; ¦ another database
            java  ¦ run("SELECT * FROM invoices"); ¦ not in the schema
            kt    ¦ val q = listOf("SELECT * FROM orders", where).joinToString(" ") ¦ only a part
            scala ¦ val q = "SELECT * FROM orders".replace("orders", table) ¦ only a part
            py    ¦ parts = ["SELECT * FROM orders"]¶parts.append(where) ¦ only a part
            py    ¦ q = ("SELECT * FROM orders" if a else other) + where ¦ only a part
            py    ¦ q = "SELECT * FROM orders"¶q = f"{q} WHERE id = 1" ¦ only a part
            py    ¦ cur.execute("SELECT o.id FROM orders o JOIN lines l ON l.o = o.id") ¦ another database
            go    ¦ q := "SELECT * FROM orders"¶q = fmt.Sprintf("%s WHERE %s", q, w) ¦ only a part
            go    ¦ db.Query("SELECT * FROM orders WHERE state = $1", s) ¦ another database
            js    ¦ run(['SELECT * FROM orders', 'WHERE id = ?'].join(' ')) ¦ only a part
            js    ¦ client.execute('DROP TABLE orders') ¦ nothing tells when
            """)
    void listsWhatIsOnlyPartlyKnown(String extension, String code, String reason) {
        assertThat(found(extension, code))
                .singleElement()
                .asString()
                .startsWith("1 not checked: ")
                .contains(reason);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '§', textBlock = """
            java ¦ show("Select a file from the list"); show("Delete from cart"); show("Update failed: " + e);
            java ¦ // run("SELECT * FROM orders");¶ String a = "SELECT", b = "DELETE", c = "create";
            java ¦ log.warn("Could not run SELECT * FROM orders"); String m = "Add ALLOW FILTERING to run this.";
            py   ¦ def f():¶  ≡SELECT * FROM orders≡¶  return 'select one'
            js   ¦ $('select option[value=1]'); fetch(url, {method: 'DELETE'}); route('DELETE /orders/:id')
            """)
    void saysNothingOfProse(String extension, String code) {
        assertThat(found(extension, code)).isEmpty();
    }

    @Test
    void judgesAnExpressionAndListsTheConstantThatIsOnlyItsStart() {
        assertThat(found(
                        "java",
                        "static final String ALL = \"SELECT * FROM orders\";¶String one = ALL + \" WHERE id = ?\";"))
                .containsExactly(
                        "2 " + BY_ID, "1 not checked: it is only a part of a statement that the program puts together");
    }

    @Test
    void aVariableThatGrowsInOneMethodIsWholeInAnother() {
        assertThat(found("py", """
                def a():
                    if x:
                        q = "SELECT id FROM orders"
                    else:
                        q = "SELECT state FROM orders"
                    q += where
                def b():
                    q = "SELECT * FROM orders"
                    session.execute(q)
                """)).hasSize(3).startsWith("8 SELECT * FROM orders");
    }

    @Test
    void passesOnATypoWhereTheStringIsSurelyMeantForCassandra() {
        assertThat(found("py", "import cassandra¶session.execute('SELECT * FORM orders')"))
                .containsExactly("2 invalid SELECT * FORM orders");
        assertThat(found("java", "String q = \"SELECT * FROM orders WHER id = ?\";"))
                .containsExactly("1 invalid SELECT * FROM orders WHER id = ?");
    }

    @Test
    void usesATableThatTheProgramCreatesUnlessTwoDefinitionsDisagree() {
        String create = "import cassandra¶run('SELECT * FROM tags')¶run('CREATE TABLE tags (id int PRIMARY KEY)')¶";
        assertThat(found("py", create))
                .containsExactly("3 CREATE TABLE tags (id int PRIMARY KEY)", "2 SELECT * FROM tags");
        assertThat(found("py", create + "run('CREATE TABLE tags (name text PRIMARY KEY)')"))
                .contains("2 not checked: its table may be one whose definition was not read in full");
    }

    @Test
    void aTableThatATestCreatesIsKnownOnlyInThatTest() {
        String create = "import cassandra\nrun('CREATE TABLE tags (id int PRIMARY KEY)')\nrun('SELECT id FROM tags')";
        assertThat(Project.outcome(Project.read(
                        Project.SHOP, "shop", "test_a.py", create, "b.py", "run('SELECT name FROM tags')")))
                .endsWith("3 SELECT id FROM tags", "1 not checked: only a test in another file creates its table");
    }

    @Test
    void aCommentSilencesTheStatementBelowBesideOrAroundIt() {
        Scripts scripts = Project.read(Project.SHOP, "shop", "a.py", """
                # cqlens: ignore full-table-scan -- above
                run("SELECT * FROM orders")
                run("SELECT * FROM orders")  # cqlens: ignore large-in -- beside
                run("SELECT * FROM orders")
                run('''SELECT * FROM orders /* cqlens: ignore full-table-scan -- inside */''')
                help = "# cqlens: ignore is how"
                """);
        assertThat(scripts.statements())
                .extracting(FoundStatement::silenced)
                .containsExactly(
                        List.of(new Silence("full-table-scan", "above")),
                        List.of(new Silence("large-in", "beside")),
                        List.of(),
                        List.of(new Silence("full-table-scan", "inside")));
    }

    @Test
    void refusesACommentWithoutAReasonOrWithAnUnknownRule() {
        assertThatThrownBy(
                        () -> found("go", "// cqlens: ignore full-table-scan¶/* cqlens: ignore full-scan -- small */"))
                .hasMessageContainingAll(
                        "a.go:1: the comment gives no reason", "a.go:2: the comment does not name one known rule");
    }
}
