package io.cqlens.core.schema;

import com.google.common.collect.Iterables;
import io.cqlens.core.stored.Stored;
import java.util.List;
import java.util.stream.Stream;

/**
 * A CQL type.
 *
 * @param name a native type in lower case; list, set, map, tuple or vector; or a user type's name
 * @param arguments the element types, or a user type's field types
 * @param fields a user type's field names, else empty
 * @param dimensions a vector's length, else 0
 */
@Stored("name arguments fields frozen dimensions")
public record DataType(String name, List<DataType> arguments, List<String> fields, boolean frozen, int dimensions) {
    public static DataType of(String name, DataType... arguments) {
        return new DataType(name, List.of(arguments), List.of(), false, 0);
    }

    /** Whether it or a type inside it has a field of this name. */
    boolean hasField(String field) {
        return fields.contains(field) || Iterables.any(arguments, argument -> argument.hasField(field));
    }

    /** Its name, and those of the types inside it. */
    public Stream<String> involved() {
        return Stream.concat(Stream.of(name), arguments.stream().flatMap(DataType::involved));
    }

    public boolean isCounter() {
        return name.equals("counter");
    }

    public boolean isCollection() {
        return fields.isEmpty() && (name.equals("list") || name.equals("set") || name.equals("map"));
    }

    /** Whether each element or field is a cell of its own, as in a collection or user type that is not frozen. */
    public boolean isMultiCell() {
        return !frozen && (isCollection() || !fields.isEmpty());
    }
}
