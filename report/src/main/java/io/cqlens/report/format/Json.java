package io.cqlens.report.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.google.common.collect.Lists;
import com.google.common.primitives.Longs;
import io.cqlens.report.model.Phrases;
import java.io.IOException;
import java.io.Writer;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object whose fields keep their order. It is written by Jackson's generator alone, because databind would slow
 * the start of every run.
 */
public final class Json {
    private static final JsonFactory FACTORY = new JsonFactory().disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET);

    private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();

    /** Takes a text, a number, a boolean, an enum, a series, an object, or a collection or map of those. */
    public Json put(String name, @Nullable Object value) {
        fields.put(name, value);
        return this;
    }

    /** Each item is converted only as it is written, so a large report is never held twice. */
    public <T> Json rows(String name, List<T> items, Function<T, Json> row) {
        return put(name, Lists.transform(items, row::apply));
    }

    /** To the second; 0 stands for no time. */
    Json time(String name, long millis) {
        Instant time = Instant.ofEpochSecond(Math.floorDiv(millis, 1000));
        return put(name, millis == 0 ? null : time.toString());
    }

    /** Replaces each row of this object's own lists. */
    public Json replaceRows(Function<Json, Object> replacement) {
        fields.replaceAll((name, value) -> value instanceof List<?> rows
                ? rows.stream().map(Json.class::cast).map(replacement).toList()
                : value);
        return this;
    }

    /** Compact, and safe inside a script element. */
    public void writeForPage(Writer out) throws IOException {
        try (JsonGenerator generator = FACTORY.createGenerator(out)) {
            write(this, generator.setCharacterEscapes(new Escapes(true)));
        }
    }

    void writeIndented(Writer out) throws IOException {
        Separators separators = Separators.createDefaultInstance()
                .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                .withArrayEmptySeparator("")
                .withObjectEmptySeparator("");
        var printer = new DefaultPrettyPrinter(separators).withArrayIndenter(DefaultIndenter.SYSTEM_LINEFEED_INSTANCE);
        try (JsonGenerator generator = FACTORY.createGenerator(out)) {
            write(this, generator.setCharacterEscapes(new Escapes(false)).setPrettyPrinter(printer));
        }
    }

    private static void write(@Nullable Object value, JsonGenerator out) throws IOException {
        if (value instanceof Json object) {
            write(object.fields, out);
        } else if (value instanceof Map<?, ?> map) {
            out.writeStartObject();
            for (Map.Entry<?, ?> field : map.entrySet()) {
                out.writeFieldName((String) field.getKey());
                write(field.getValue(), out);
            }
            out.writeEndObject();
        } else if (value instanceof Collection<?> items) {
            out.writeStartArray();
            for (Object item : items) {
                write(item, out);
            }
            out.writeEndArray();
        } else if (value instanceof long[] series) {
            // On one line even in indented JSON, where a series would otherwise take hundreds.
            out.writeRawValue("[" + Longs.join(",", series) + "]");
        } else if (value instanceof Double fraction) {
            out.writeNumber(Math.round(fraction * 1e6) / 1e6);
        } else {
            out.writeObject(value instanceof Enum<?> constant ? Phrases.lower(constant) : value);
        }
    }

    /** Escapes the control characters that JSON allows bare, since JSON is printed on terminals too. */
    private static final class Escapes extends CharacterEscapes {
        private static final long serialVersionUID = 1L;

        private final int[] ascii = standardAsciiEscapesForJSON();

        /** @param inScript whether the JSON will stand in a script element, which only a less-than sign can end */
        Escapes(boolean inScript) {
            ascii[0x7f] = ESCAPE_STANDARD;
            if (inScript) {
                ascii['<'] = ESCAPE_STANDARD;
            }
        }

        @Override
        public int[] getEscapeCodesForAscii() {
            return ascii;
        }

        @Override
        public @Nullable SerializableString getEscapeSequence(int c) {
            return Phrases.isControl(c) ? new SerializedString(Phrases.visible(Character.toString(c))) : null;
        }
    }
}
