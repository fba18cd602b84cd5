package io.cqlens.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Primitives;
import io.cqlens.core.document.Ids;
import io.cqlens.core.document.RoleLoad;
import io.cqlens.core.document.Timing;
import io.cqlens.core.event.Shape;
import io.cqlens.core.event.Statement;
import io.cqlens.core.summary.MinuteLoad;
import io.cqlens.core.summary.ReadRow;
import io.cqlens.core.summary.RowSample;
import io.cqlens.core.summary.RowWrite;
import io.cqlens.core.summary.ShapeMinute;
import io.cqlens.core.summary.Tiers;
import io.cqlens.core.summary.WriteForm;
import io.cqlens.core.summary.WrittenRow;
import io.cqlens.core.wire.Definitions;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Makes a value of a stored type in which every field is filled, each differently. No Java name goes into it. */
final class StoredSamples {
    private static final Shape SHAPE = Definitions.shape("SELECT v FROM shop.items WHERE k = ?".getBytes(UTF_8));

    private final List<Class<?>> enclosing = new ArrayList<>();
    private int number;

    private StoredSamples() {}

    static Object of(Class<?> type) {
        return new StoredSamples().value(type);
    }

    private Object value(Type type) {
        if (type instanceof ParameterizedType generic) {
            return collection((Class<?>) generic.getRawType(), generic.getActualTypeArguments());
        }
        Class<?> plain = Primitives.unwrap((Class<?>) type);
        number++;
        if (plain == RowSample.class) {
            return rows();
        } else if (plain == MinuteLoad.Queries.class) {
            return minuteQueries();
        } else if (plain == Shape.class) {
            return SHAPE;
        } else if (plain == Statement.class) {
            return SHAPE.statements().get(0);
        } else if (plain.isRecord()) {
            return record(plain);
        } else if (plain.isEnum()) {
            return plain.getEnumConstants()[0];
        }
        return switch (plain.getSimpleName()) {
            case "String" -> "text" + number;
            case "long" -> (long) number;
            case "int" -> number;
            case "double" -> number + 0.5;
            case "boolean" -> number % 2 == 0;
            case "long[]" -> new long[] {number};
            case "byte[]" -> new byte[] {(byte) number};
            default -> throw new IllegalArgumentException("There is no sample of " + plain + " in " + enclosing);
        };
    }

    private Object collection(Class<?> kind, Type[] arguments) {
        if (Map.class.isAssignableFrom(kind)) {
            return new TreeMap<>(Map.of(value(arguments[0]), value(arguments[1])));
        }
        // A CQL type holds further types.
        List<Object> elements = enclosing.contains(arguments[0]) ? List.of() : List.of(value(arguments[0]));
        if (Set.class.isAssignableFrom(kind)) {
            return kind == Set.class ? Set.copyOf(elements) : new TreeSet<>(elements);
        }
        return elements;
    }

    private Object record(Class<?> type) {
        RecordComponent[] components = type.getRecordComponents();
        enclosing.add(type);
        Object[] values =
                Stream.of(components).map(each -> value(each.getGenericType())).toArray();
        enclosing.remove(type);
        try {
            var constructor = type.getDeclaredConstructor(
                    Stream.of(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
            constructor.setAccessible(true);
            return constructor.newInstance(values);
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(type + " refuses its sample", e);
        }
    }

    /** Their packed form needs a shape's id and a real sketch. */
    private MinuteLoad.Queries minuteQueries() {
        var shape = new ShapeMinute(
                21, 22, 5, 4, 3, 23, times(700, true), times(90, false), Map.of("role", new RoleLoad(24, 2, 790)));
        return new MinuteLoad.Queries(Map.of(Tiers.key(Ids.hex(SHAPE.id()), 1), shape));
    }

    private static ShapeMinute.Times times(long millis, boolean measured) {
        var sum = new Timing.Sum();
        sum.add(0, measured);
        sum.add(millis, measured);
        return new ShapeMinute.Times(sum.total(), measured ? 1 : 0);
    }

    /** Its rows refer to its forms and selections. */
    private RowSample rows() {
        var form = (WriteForm) value(WriteForm.class);
        return new RowSample(
                new TreeMap<>(Map.of(1L, new WrittenRow(2, 30, 50, List.of(new RowWrite(form.id(), 40_007, 40, 8))))),
                new TreeMap<>(Map.of(9L, new ReadRow(10, List.of(new ReadRow.Read(60, "shape"))))),
                Map.of(form.id(), form),
                Map.of("shape", List.of("column")),
                11,
                12);
    }
}
