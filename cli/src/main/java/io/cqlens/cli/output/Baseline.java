package io.cqlens.cli.output;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;

/** Reads the findings that an earlier JSON result already had. */
final class Baseline {
    private Baseline() {}

    static Set<String> findingIds(Path file) {
        ResultFile baseline = new ResultFile(file, "baseline", "make one with --format json --output FILE");
        JsonNode findings = baseline.read(Set.of("findings")).path("findings");
        if (!findings.isArray()) {
            throw baseline.refuse("has no list of findings");
        }
        Set<String> ids = new HashSet<>();
        findings.forEach(finding -> ids.add(finding.path("id").asText()));
        return ids;
    }
}
