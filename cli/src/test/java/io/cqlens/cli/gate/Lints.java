package io.cqlens.cli.gate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Streams;
import io.cqlens.cli.Main;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Writes files into a folder, and runs {@code cqlens lint} on them in the order in which they were written. */
final class Lints {
    /** @param expected a part of the finding's message or fix, or empty if Cassandra accepts the statement */
    record Example(String cql, String expected) {
        boolean refused() {
            return !expected.isEmpty();
        }
    }

    record Result(int status, String out, String err) {}

    private final Path folder;
    private final List<String> arguments = new ArrayList<>(List.of("lint"));

    Lints(Path folder) {
        this.folder = folder;
    }

    static List<Example> corpus() throws IOException {
        return com.google.common.io.Resources.readLines(Lints.class.getResource("/gate/refusals.cql"), UTF_8).stream()
                .skip(1)
                .map(line -> line.split(";( -- |$)", 2))
                .map(parts -> new Example(parts[0], parts[1]))
                .toList();
    }

    Lints file(String name, String text) throws IOException {
        return with(write(name, text));
    }

    Lints option(String option, String name, String text) throws IOException {
        return with(option, write(name, text));
    }

    Lints with(String... more) {
        arguments.addAll(List.of(more));
        return this;
    }

    private String write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text).toString();
    }

    Result run(String... more) {
        return cqlens(Stream.concat(arguments.stream(), Stream.of(more)).toArray(String[]::new));
    }

    static Result cqlens(String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.run(new PrintWriter(out, true), new PrintWriter(err, true), arguments);
        return new Result(status, out.toString(), err.toString());
    }

    JsonNode json() throws IOException {
        Result result = run("--format", "json");
        assertThat(result.status()).as(result.err()).isZero();
        return new ObjectMapper().readTree(result.out());
    }

    List<JsonNode> findings(String rule) throws IOException {
        return Streams.stream(json().get("findings"))
                .filter(finding -> finding.get("rule").asText().equals(rule))
                .toList();
    }

    /** Such as {@code V2.cql:3}. */
    List<String> places(String rule) throws IOException {
        return findings(rule).stream()
                .map(finding -> Path.of(finding.get("file").asText()).getFileName() + ":" + finding.get("line"))
                .sorted()
                .toList();
    }
}
