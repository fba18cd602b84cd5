package io.cqlens.ingest.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import io.cqlens.core.error.BadInputException;
import io.cqlens.ingest.entry.Unreadable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** Finds and reads the text files that describe a cluster: CQL scripts and nodetool's output. */
public final class ScriptFiles {
    /** A ring of 1,000 nodes with 256 tokens each takes half of this. */
    private static final int MAX_BYTES = 64 << 20;

    private static final Pattern NUMBER = Pattern.compile("\\d+");

    private ScriptFiles() {}

    /** A file itself, or the {@code .cql} files in a folder and below it, in the order in which migrations run. */
    public static List<Path> under(Path path) {
        if (!Files.isDirectory(path)) {
            return List.of(path);
        }
        // Kubernetes mounts each file a second time, in a folder whose name begins with two dots.
        try (Stream<Path> files = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
            List<Path> scripts = files.filter(
                            file -> file.toString().toLowerCase(Locale.ROOT).endsWith(".cql"))
                    .filter(file -> Files.isRegularFile(file)
                            && !path.relativize(file).toString().startsWith(".."))
                    .sorted(Comparator.comparing(ScriptFiles::inOrderOfVersion))
                    .toList();
            if (scripts.isEmpty()) {
                throw new BadInputException(path + " holds no .cql file");
            }
            return scripts;
        } catch (IOException e) {
            throw Unreadable.refusal(path.toString(), e);
        } catch (UncheckedIOException e) {
            throw Unreadable.refusal(path.toString(), Objects.requireNonNull(e.getCause()));
        }
    }

    /** UTF-8, or UTF-16 with a byte-order mark. */
    public static String read(Path file) {
        try (InputStream raw = Files.newInputStream(file);
                var in = BOMInputStream.builder()
                        .setInputStream(raw)
                        .setByteOrderMarks(ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE, ByteOrderMark.UTF_8)
                        .get()) {
            byte[] content = in.readNBytes(MAX_BYTES + 1);
            if (content.length > MAX_BYTES) {
                throw new BadInputException(file + " is over the limit of " + (MAX_BYTES >> 20) + " MiB");
            }
            return new String(content, in.hasBOM() ? Charset.forName(in.getBOMCharsetName()) : UTF_8);
        } catch (IOException e) {
            throw Unreadable.refusal(file.toString(), e);
        }
    }

    /** Pads numbers, so that V2 sorts before V10, and V1__x before V1.1__x. */
    public static String inOrderOfVersion(Path file) {
        return NUMBER.matcher(file.toString().replace("__", " "))
                .replaceAll(number -> Strings.padStart(number.group(), 30, '0'));
    }
}
