package io.cqlens.core.lint;

import static org.assertj.core.api.Assertions.assertThat;

import io.cqlens.core.lint.code.CodeLanguage;
import io.cqlens.core.lint.code.CodeStrings;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded random files, made of the pieces that change a scanner's state. */
class AnyInputTest {
    private static final List<String> PIECES = List.of(
            "\"",
            "'",
            "`",
            "\"\"\"",
            "'''",
            "f\"",
            "s\"",
            "r'",
            "\\",
            "\\u",
            "${",
            "$",
            "{",
            "}",
            "{{",
            "}}",
            "(",
            ")",
            "[",
            "]",
            "/",
            "/*",
            "*/",
            "//",
            "#",
            "--",
            "\n",
            "\r",
            " ",
            "+",
            "+=",
            "=",
            ":",
            ",",
            ".",
            ";",
            "%",
            "%s",
            "?",
            "A",
            "const A = ",
            "format(",
            ".format(",
            "execute(",
            "\uD83D",
            "é",
            "SELECT * FROM orders",
            "\"SELECT * FROM ",
            " WHERE id = ",
            "CREATE TABLE ",
            "\"CREATE TABLE t (id int PRIMARY KEY)",
            " WITH a = ",
            "${a}",
            "USE ",
            "\n-- down:\n",
            "--liquibase formatted\n",
            "\n--rollback ",
            "<databaseChangeLog>",
            "<sql>",
            "</sql>",
            "<rollback>",
            "<!--",
            "&lt;",
            "databaseChangeLog:",
            "\n- sql: ",
            "\n// cqlens: ignore large-in -- few\n");

    private static String randomText(Random random, int pieces) {
        StringBuilder text = new StringBuilder();
        random.ints(pieces, 0, PIECES.size()).forEach(piece -> text.append(PIECES.get(piece)));
        return text.toString();
    }

    @ParameterizedTest
    @ValueSource(strings = {"java", "kt", "scala", "py", "go", "js", "cql", "sql", "xml", "yaml"})
    void everyFileIsReadAndEveryPlaceLiesInIt(String extension) {
        Random random = new Random(13);
        int found = 0;
        for (int round = 0; round < Integer.getInteger("cqlens.rounds", 300); round++) {
            String text = randomText(random, 1 + random.nextInt(80));
            Scripts scripts = Project.read(Project.SHOP, "shop", "a." + extension, text);
            long lines = text.lines().count() + 1;
            for (FoundStatement statement : scripts.statements()) {
                assertThat((long) statement.span().endLine())
                        .as(text)
                        .isBetween((long) statement.span().line(), lines);
                assertThat(scripts.listing(Map.of()).excerpt(statement.span()))
                        .allMatch(line -> 0 <= line.from()
                                && line.from() <= line.to()
                                && line.to() <= line.text().length());
            }
            found += scripts.statements().size() + scripts.notChecked().size();
        }
        assertThat(found).isPositive();
    }

    /** A short run of pieces, repeated, is what makes a scanner that looks ahead take quadratic time. */
    @ParameterizedTest
    @EnumSource
    void theScannerReadsEachCharacterOnlyAFewTimes(CodeLanguage language) {
        Random random = new Random(13);
        for (int round = 0; round < 150; round++) {
            String unit = round == 0 ? "=/[" : randomText(random, 1 + random.nextInt(3));
            CountedText text = new CountedText(unit.repeat(3000 / unit.length()));
            CodeStrings.in(text, language);
            assertThat(text.reads).as(unit).isLessThan(40L * text.length());
        }
    }

    @Test
    void constantsThatDoubleEachOtherStayWithinBounds() {
        StringBuilder code = new StringBuilder("A0 = 'SELECT '\n");
        for (int i = 1; i < 60; i++) {
            code.append("A%d = A%d + A%d\n".formatted(i, i - 1, i - 1));
        }
        assertThat(CodeStrings.in(code, CodeLanguage.PYTHON).strings())
                .isNotEmpty()
                .allMatch(string -> string.text().length() < 100_000);
    }

    private static final class CountedText implements CharSequence {
        private final String text;
        long reads;

        CountedText(String text) {
            this.text = text;
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public char charAt(int index) {
            reads++;
            return text.charAt(index);
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            reads += end - start;
            return text.subSequence(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
