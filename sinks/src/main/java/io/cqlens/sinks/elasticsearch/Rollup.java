package io.cqlens.sinks.elasticsearch;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.smile.SmileFactory;
import com.fasterxml.jackson.dataformat.smile.SmileGenerator;
import io.cqlens.core.document.Document;
import io.cqlens.report.model.Detail;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/**
 * One cluster's documents of one UTC day, packed so that a report fetches one document in place of thousands. The hours
 * stay apart and nothing is added up. So a period can start at any hour of the day, a changed hour can be replaced
 * alone, and a report is the same as one from the hourly documents.
 *
 * @param hours oldest first
 */
record Rollup(@JsonProperty("hours") List<Hour> hours) {
    /** Part of the dataset's name and of the id, so that a release never meets a format that it does not know. */
    private static final int FORMAT = 1;

    static final Rollup EMPTY = new Rollup(List.of());

    private static final ObjectMapper SMILE = StoredFields.JSON.copyWith(SmileFactory.builder()
            // A role's name is a field's name, and Smile would hold it to a lower limit than JSON does.
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNameLength(Integer.MAX_VALUE)
                    .build())
            .enable(SmileGenerator.Feature.CHECK_SHARED_STRING_VALUES)
            .build());

    /**
     * Identifies the state of a cluster's documents of one hour. The store gives each write a higher sequence number than
     * any before it, so every write changes the sum, whatever the servers' clocks say.
     */
    record Stamp(
            @JsonProperty("documents") long documents,
            @JsonProperty("sequence_sum") long sequenceSum) {}

    /**
     * @param stamp that of the very documents that were packed
     * @param data deflated Smile: a dataset's name and then a document, over and over; null if the hour could not be
     *     packed, and must be read from its own documents
     */
    record Hour(
            @JsonProperty("start") long start,
            @JsonProperty("stamp") Stamp stamp,
            @JsonProperty("data") byte @Nullable [] data) {

        List<Document> unpack() {
            List<Document> documents = new ArrayList<>();
            try (JsonParser in =
                    SMILE.createParser(new InflaterInputStream(new ByteArrayInputStream(requireNonNull(data))))) {
                for (String dataset = in.nextTextValue(); dataset != null; dataset = in.nextTextValue()) {
                    in.nextToken();
                    documents.add(SMILE.readValue(in, DocumentType.ofDataset(dataset).recordClass));
                }
                return documents;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    /** Packs the documents of one hour as they stream by. */
    static final class HourPacker {
        /** Keeps a day, in base64, within the 20 million characters that Jackson reads as one text. */
        private static final int LARGEST_BYTES = 500_000;

        private final Detail detail;
        private final Outline outline = new Outline();
        private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        private final JsonGenerator out;
        private Stamp stamp = new Stamp(0, 0);
        private boolean packable = true;

        HourPacker(Detail detail) {
            this.detail = detail;
            try {
                out = SMILE.createGenerator(new DeflaterOutputStream(bytes));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        /** Takes a document as JSON, so that fields which only a later release knows are kept. */
        void add(DocumentType type, ObjectNode document, long sequence) {
            stamp = new Stamp(stamp.documents() + 1, stamp.sequenceSum() + sequence);
            (detail == Detail.FULL ? Optional.of(document) : outline.cut(type, document))
                    .ifPresent(kept -> pack(type, kept));
        }

        private void pack(DocumentType type, JsonNode kept) {
            if (packable) {
                try {
                    out.writeString(type.dataset);
                    kept.serialize(out, SMILE.getSerializerProviderInstance());
                    packable = bytes.size() < LARGEST_BYTES;
                } catch (IOException e) {
                    // Smile refuses a text that holds half of a surrogate pair.
                    packable = false;
                }
            }
        }

        Hour finish(long start) {
            outline.nodeLogs().forEach(log -> pack(DocumentType.SOURCE, log));
            try {
                out.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return new Hour(start, stamp, packable ? bytes.toByteArray() : null);
        }
    }

    static String dataset(Detail detail) {
        return "cqlens.rollup.v" + FORMAT + (detail == Detail.FULL ? ".full" : ".outline");
    }

    /** The hours that are still as the stamps say, by their start. */
    NavigableMap<Long, Hour> currentHours(Map<Long, Stamp> stamps) {
        NavigableMap<Long, Hour> current = new TreeMap<>();
        hours.stream()
                .filter(hour -> hour.stamp().equals(stamps.get(hour.start())))
                .forEach(hour -> current.put(hour.start(), hour));
        return current;
    }

    String toJson() {
        return StoredFields.JSON.valueToTree(this).toString();
    }

    /** A roll-up that cannot be read counts as empty, and so is passed over and rebuilt. */
    static Rollup of(JsonNode source) {
        try {
            return StoredFields.JSON.readValue(
                    source.path(StoredFields.ORIGINAL).asText(), Rollup.class);
        } catch (JsonProcessingException e) {
            return EMPTY;
        }
    }
}
