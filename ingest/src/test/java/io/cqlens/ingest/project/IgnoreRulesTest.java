package io.cqlens.ingest.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IgnoreRulesTest {
    @TempDir
    Path root;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            *.py           | a/b/c.py   | true
            /*.py          | a/c.py     | false
            a/*.py         | a/c.py     | true
            a/*.py         | b/a/c.py   | false
            a/*.py         | a/b/c.py   | false
            a/**/c.py      | a/c.py     | true
            a/**/c.py      | a/b/d/c.py | true
            **/b/c.py      | a/b/c.py   | true
            a/**           | a/b/c.py   | true
            a/**           | a          | false
            c.py/          | c.py       | false
            [a-c].p?       | b.py       | true
            [!a-c].py      | b.py       | false
            [b.py          | [b.py      | false
            *.py;!c.py     | c.py       | false
            !c.py;*.py     | c.py       | true
            '#c.py'        | #c.py      | false
            \\#c.py        | #c.py      | true
            'c.py  '       | c.py       | true
            """)
    void matchesAsGitDoes(String lines, String file, boolean ignored) throws IOException {
        Files.writeString(root.resolve(".gitignore"), lines.replace(";", "\r\n"));
        assertThat(IgnoreRules.in(root).ignores(root.resolve(file), false)).isEqualTo(ignored);
    }
}
