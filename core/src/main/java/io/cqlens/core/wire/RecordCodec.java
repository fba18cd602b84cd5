package io.cqlens.core.wire;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.dataformat.smile.databind.SmileMapper;
import io.cqlens.core.skew.KeySample;
import io.cqlens.core.stored.Stored;
import io.cqlens.core.summary.KeyMinute;
import io.cqlens.core.summary.MinuteLoad;
import io.cqlens.core.summary.RowSample;
import io.cqlens.core.summary.TimeRanges;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Function;
import java.util.zip.DeflaterInputStream;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Stores a record as Smile under its {@link Stored} names, behind a header with its type's version. A member of a sealed
 * interface also stores its own name, so that it can be read back as that interface.
 */
public final class RecordCodec {
    private static final StoredFormat ANY_RECORD = format(Integer.MAX_VALUE);
    private static final StoredFormat COMPRESSED = new StoredFormat("a compressed cqlens record", 'Z', 1);

    /** Keeps damaged or foreign bytes from filling the heap. */
    private static final int MAX_INFLATED_BYTES = 64 << 20;

    private static final ObjectMapper MAPPER = mapper();

    /**
     * What precedes a record's fields.
     *
     * @param member the stored name of a member of a sealed interface, or empty
     * @param length where the fields begin
     */
    public record Header(int version, String member, int length) {
        /** Null for a compressed record. */
        public static @Nullable Header of(byte[] bytes) {
            if (COMPRESSED.marks(bytes)) {
                return null;
            }
            Input in = ANY_RECORD.open(bytes);
            return new Header(StoredFormat.versionOf(bytes), in.text(), in.position());
        }
    }

    private RecordCodec() {}

    public static byte[] encode(Object value) {
        Stored stored = StoredNames.of(value.getClass());
        Output out = format(stored.version()).start();
        out.text(stored.as());
        out.raw(write(MAPPER, value));
        return out.toBytes();
    }

    /** A smaller form of an encoded record, which {@link #decode} reads as well. */
    public static byte[] compress(byte[] record) {
        Output out = COMPRESSED.start();
        try (var deflated = new DeflaterInputStream(new ByteArrayInputStream(record))) {
            out.blob(deflated.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toBytes();
    }

    /**
     * Reads a record of the type's version, or of an older one that had the same fields.
     *
     * @throws NewerFormatException if a later release wrote it
     * @throws MalformedException if it is damaged or foreign
     */
    public static <T> T decode(byte[] bytes, Class<T> type) {
        byte[] plain = COMPRESSED.marks(bytes) ? inflate(bytes) : bytes;
        Header header = Header.of(plain);
        if (header == null) {
            throw damaged(type);
        }
        // Asking whether a class is sealed is a slow call into the JVM.
        Class<?> actual = type.isInterface() && type.isSealed() ? member(type, header) : type;
        format(StoredNames.of(actual).version()).open(plain);
        return type.cast(read(MAPPER, plain, header.length(), actual));
    }

    /** A mapper that goes by the stored names and packs nothing, for a reader of an older version to build on. */
    public static SmileMapper.Builder unpackedMapper() {
        return StoredNames.mapper();
    }

    /** Reads the Smile that begins at an offset. */
    public static <T> T read(ObjectMapper mapper, byte[] bytes, int offset, Class<T> type) {
        try {
            T value = mapper.readValue(bytes, offset, bytes.length - offset, type);
            if (value != null) {
                return value;
            }
        } catch (IOException | IndexOutOfBoundsException e) {
            // The parser's message quotes the bytes, which may be anything, so the cause is not kept.
            throw damaged(type);
        }
        throw damaged(type);
    }

    static byte[] write(ObjectMapper mapper, Object value) {
        try {
            return mapper.writeValueAsBytes(value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static ObjectMapper mapper() {
        var module = new SimpleModule();
        Definitions.addTo(module);
        pack(module, KeySample.class, byte[].class, SampleCodec::pack, SampleCodec::unpack);
        pack(module, RowSample.class, SampleCodec.PackedRows.class, SampleCodec::pack, SampleCodec::unpack);
        pack(
                module,
                KeyMinute.class,
                MinuteCodec.PackedMinute.class,
                MinuteCodec.PackedMinute::of,
                MinuteCodec.PackedMinute::unpack);
        pack(module, MinuteLoad.Queries.class, byte[].class, MinuteCodec::pack, MinuteCodec::unpack);
        pack(module, TimeRanges.class, byte[].class, TimeRangesCodec::pack, TimeRangesCodec::unpack);
        return StoredNames.mapper().addModule(module).build();
    }

    private static <T, P> void pack(
            SimpleModule module, Class<T> type, Class<P> packed, Function<T, P> pack, Function<P, T> unpack) {
        module.addSerializer(type, new JsonSerializer<>() {
            @Override
            public void serialize(T value, JsonGenerator out, SerializerProvider provider) throws IOException {
                provider.defaultSerializeValue(pack.apply(value), out);
            }
        });
        readVia(module, type, packed, unpack);
    }

    /** Has a type read as another, and then converted. */
    public static <T, P> void readVia(SimpleModule module, Class<T> type, Class<P> stored, Function<P, T> convert) {
        module.addDeserializer(type, new JsonDeserializer<>() {
            @Override
            public T deserialize(JsonParser in, DeserializationContext context) throws IOException {
                return convert.apply(context.readValue(in, stored));
            }
        });
    }

    private static byte[] inflate(byte[] bytes) {
        try (var inflated = new InflaterInputStream(
                new ByteArrayInputStream(COMPRESSED.open(bytes).blob()))) {
            return inflated.readNBytes(MAX_INFLATED_BYTES);
        } catch (IOException e) {
            throw new MalformedException("a damaged compressed record");
        }
    }

    private static Class<?> member(Class<?> type, Header header) {
        int newest = 0;
        for (Class<?> member : type.getPermittedSubclasses()) {
            Stored stored = StoredNames.of(member);
            if (stored.as().equals(header.member())) {
                return member;
            }
            newest = Math.max(newest, stored.version());
        }
        // A release that adds a member gives it a higher version than any other has.
        throw header.version() > newest
                ? new NewerFormatException("a cqlens record", header.version(), newest)
                : damaged(type);
    }

    private static StoredFormat format(int version) {
        return new StoredFormat("a cqlens record", 'R', version);
    }

    private static MalformedException damaged(Class<?> type) {
        return new MalformedException("a damaged " + type.getSimpleName() + " record");
    }
}
