package io.cqlens.cli.output;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.cqlens.core.error.BadInputException;
import io.cqlens.report.format.JsonReport;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;

/**
 * A JSON result that a user gives back to cqlens.
 *
 * @param role what it is given as, such as "baseline"
 * @param wayOut how to make a good one
 */
record ResultFile(Path file, String role, String wayOut) {
    private static final int MAX_MEBIBYTES = 256;

    /** Reads these fields and the version, and passes over the others without keeping them. */
    JsonNode read(Set<String> fields) {
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            throw refuse("is not a readable file");
        }
        ObjectMapper mapper = new ObjectMapper();
        ObjectNode result = mapper.createObjectNode();
        // Given bytes, Jackson works out the encoding: a shell on Windows redirects output as UTF-16.
        try (InputStream in = Files.newInputStream(file);
                JsonParser json = mapper.createParser(in)) {
            if (Files.size(file) > (long) MAX_MEBIBYTES << 20) {
                throw refuse("is larger than " + MAX_MEBIBYTES + " MiB");
            }
            boolean isObject = json.nextToken() == JsonToken.START_OBJECT;
            while (isObject && json.nextToken() == JsonToken.FIELD_NAME) {
                String name = json.currentName();
                json.nextToken();
                if (name.equals("version") || fields.contains(name)) {
                    result.set(name, json.readValueAsTree());
                } else {
                    json.skipChildren();
                }
            }
            if (isObject && json.nextToken() != null) {
                throw refuse("holds more than one result");
            }
        } catch (JacksonException e) {
            String line = e.getLocation() == null ? "" : ":" + e.getLocation().getLineNr();
            throw new BadInputException(file + line + ": the " + role + " is not JSON; " + wayOut, e);
        } catch (IOException e) {
            throw new BadInputException(file + ": the " + role + " cannot be read: " + e.getMessage(), e);
        }
        if (result.path("version").intValue() > JsonReport.VERSION) {
            throw refuse("was written by a newer cqlens");
        }
        return result;
    }

    BadInputException refuse(String cause) {
        return new BadInputException(file + ": the " + role + " " + cause + "; " + wayOut);
    }
}
