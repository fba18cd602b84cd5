package io.cqlens.cli.config;

import com.google.common.collect.Maps;
import io.cqlens.core.error.BadInputException;
import io.cqlens.ingest.cluster.TextFiles;
import io.cqlens.ingest.entry.Unreadable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One setting as the user wrote it, with the place to name in an error. It is typed by whoever reads it, so YAML's
 * guesses (that {@code no} is false, or {@code 010} is 8) never apply. Errors do not quote it, as it may be a secret.
 * Exactly one of {@code scalar}, {@code items} and {@code entries} is given.
 */
record SettingValue(
        Provenance place,
        @Nullable String scalar,
        @Nullable List<SettingValue> items,
        @Nullable Map<String, SettingValue> entries) {
    /** Weakest first. */
    enum Layer {
        FILE,
        VARIABLE,
        FLAG
    }

    /** Where a value stands, and the directory that its relative paths start from. */
    record Provenance(String description, Path directory, Layer layer) {
        SettingValue single(String text) {
            return new SettingValue(this, text, null, null);
        }
    }

    Layer layer() {
        return place.layer();
    }

    BadInputException error(String problem) {
        return new BadInputException(place.description() + ": " + problem);
    }

    /** Builds settings that check themselves, and adds this place to their complaint. */
    <T> T checked(Supplier<T> constructor) {
        try {
            return constructor.get();
        } catch (BadInputException e) {
            String problem = String.valueOf(e.getMessage());
            throw problem.startsWith(place.description()) ? e : error(problem);
        }
    }

    /** A key with nothing after it, as when all its lines are commented out. */
    boolean isLeftOut() {
        return isEmpty() && layer() == Layer.FILE;
    }

    private boolean isEmpty() {
        return scalar != null && scalar.isBlank();
    }

    String verbatim() {
        if (scalar == null) {
            throw error("expected a single value, not a " + (items == null ? "map" : "list"));
        }
        return scalar;
    }

    String text() {
        if (isEmpty()) {
            throw error("the value is missing");
        }
        return verbatim().strip();
    }

    /** A single value stands for a list of one. */
    List<SettingValue> list() {
        return items != null ? items : isEmpty() ? List.of() : List.of(this);
    }

    /** A list of names, which may also be written with commas between them. */
    List<SettingValue> words() {
        List<SettingValue> words = new ArrayList<>();
        for (SettingValue item : list()) {
            for (String word : item.text().split("[,;]")) {
                if (!word.isBlank()) {
                    words.add(item.place.single(word));
                }
            }
        }
        return words;
    }

    /** A map whose keys are the user's own names. */
    Map<String, SettingValue> map() {
        if (entries == null && !isEmpty()) {
            throw error("expected `key: value` entries");
        }
        return entries == null ? Map.of() : entries;
    }

    /** A map with fixed keys, in which letter case and {@code -} for {@code _} make no difference. */
    Section fields(String kind, Collection<String> known) {
        Map<String, SettingValue> fields = new LinkedHashMap<>();
        map().forEach((written, value) -> {
            String name = value.match(kind, written, known);
            if (fields.put(name, value) != null) {
                throw value.error("is given twice");
            }
        });
        return new Section(this, known, fields);
    }

    Section fields(String... known) {
        return fields("key", List.of(known));
    }

    String oneOf(String kind, Collection<String> known) {
        return match(kind, text(), known);
    }

    <E extends Enum<E>> E oneOf(String kind, Class<E> type) {
        List<String> names = Arrays.stream(type.getEnumConstants())
                .map(constant -> constant.name().toLowerCase(Locale.ROOT))
                .toList();
        return type.getEnumConstants()[names.indexOf(oneOf(kind, names))];
    }

    private String match(String kind, String written, Collection<String> known) {
        String wanted = written.strip().replace('-', '_');
        for (String name : known) {
            if (name.replace('-', '_').equalsIgnoreCase(wanted)) {
                return name;
            }
        }
        throw error(Spelling.unknown(kind, written, known));
    }

    boolean bool() {
        return switch (text().toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw error("expected true or false");
        };
    }

    String matching(String pattern, String expected) {
        if (!text().matches(pattern)) {
            throw error("expected " + expected);
        }
        return text();
    }

    int port() {
        return integer(0, 65535);
    }

    int integer(int least, int most) {
        double number = number();
        if (number != Math.rint(number) || number < least || number > most) {
            throw error("expected a whole number from " + least + " to " + most);
        }
        return (int) number;
    }

    /** A comma is refused, since 1,000 is a thousand to some and one to others. */
    double number() {
        String digits = text().replace("_", "");
        if (!digits.matches("\\+?(\\d{1,18}(\\.\\d*)?|\\.\\d+)([eE][-+]?\\d{1,2})?%?")) {
            throw error("expected a number of 0 or more, such as 1000, 0.25 or 25%, with no comma");
        }
        return digits.endsWith("%") ? Double.parseDouble(digits.replace("%", "")) / 100 : Double.parseDouble(digits);
    }

    Duration duration() {
        Matcher parts = Pattern.compile("([1-9]\\d{0,5}) ?([a-z]+)").matcher(text().toLowerCase(Locale.ROOT));
        Duration unit = switch (parts.matches() ? parts.group(2) : "") {
            case "ms" -> Duration.ofMillis(1);
            case "s", "sec", "second", "seconds" -> Duration.ofSeconds(1);
            case "m", "min", "minute", "minutes" -> Duration.ofMinutes(1);
            case "h", "hour", "hours" -> Duration.ofHours(1);
            case "d", "day", "days" -> Duration.ofDays(1);
            case "w", "week", "weeks" -> Duration.ofDays(7);
            default -> throw error("expected a length of time with its unit, such as 30s, 15m, 12h or 90d");
        };
        return unit.multipliedBy(Long.parseLong(parts.group(1)));
    }

    /** The year must come first, since 01/02/2027 is two different days. */
    LocalDate date() {
        try {
            return LocalDate.parse(
                    text().replace('/', '-').replace('.', '-'),
                    DateTimeFormatter.ofPattern("uuuu-M-d").withResolverStyle(ResolverStyle.STRICT));
        } catch (DateTimeParseException e) {
            throw error("expected a date with the year first, such as 2027-06-30");
        }
    }

    Path path() {
        return path(text());
    }

    Path path(String written) {
        try {
            return written.startsWith("~/")
                    ? UserDirectories.home().resolve(written.substring(2))
                    : place.directory().resolve(written);
        } catch (InvalidPathException e) {
            throw error("is not a valid path");
        }
    }

    /** What it says, without where it stands. */
    Object plain() {
        if (items != null) {
            return items.stream().map(SettingValue::plain).toList();
        }
        return entries != null ? Map.copyOf(Maps.transformValues(entries, SettingValue::plain)) : verbatim();
    }

    /** The files that it or the settings in it name under a key such as {@code token_file}. */
    Stream<Path> secretFiles(String key) {
        if (items != null) {
            return items.stream().flatMap(item -> item.secretFiles(""));
        } else if (entries != null) {
            return entries.entrySet().stream().flatMap(entry -> entry.getValue().secretFiles(entry.getKey()));
        }
        return key.matches("(?i).*[_-]file") && !isEmpty() ? Stream.of(path()) : Stream.of();
    }

    /** Whether the file that this value names is missing, or holds nothing but white space. */
    boolean namesBlankFile() {
        try {
            return Files.notExists(path()) || TextFiles.read(path()).isBlank();
        } catch (IOException e) {
            throw error("cannot read " + path() + ": " + Unreadable.cause(e));
        }
    }

    /** The content of the file that this value names, without the line break that editors add. */
    SettingValue contentOfFile() {
        try {
            String secret = TextFiles.read(path()).replaceFirst("[\\r\\n]+\\z", "");
            if (secret.isEmpty()) {
                throw error(path() + " is empty");
            }
            return place.single(secret);
        } catch (IOException e) {
            throw error("cannot read " + path() + ": " + Unreadable.cause(e));
        }
    }

    @Override
    public String toString() {
        return place.description();
    }
}
