package io.cqlens.server.runtime;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Collection;
import java.util.Map;

/** Tells when some files have changed. */
final class FileWatch {
    private final Map<Path, String> read;
    private Map<Path, String> seen;

    /** Call it before the files are read, so that no change falls in between. */
    FileWatch(Collection<Path> files) {
        read = stamps(files);
        seen = read;
    }

    /** Whether the files have changed, and then stayed the same since the last call, so that none is half written. */
    boolean hasSettledChange() {
        Map<Path, String> before = seen;
        seen = stamps(read.keySet());
        return seen.equals(before) && !seen.equals(read);
    }

    private static Map<Path, String> stamps(Collection<Path> files) {
        return Maps.toMap(files, FileWatch::stamp);
    }

    /** The file's key changes when a link to it is swapped, which is how Kubernetes updates a ConfigMap. */
    private static String stamp(Path file) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            return attributes.fileKey() + " " + attributes.lastModifiedTime() + " " + attributes.size() + " "
                    + Files.isReadable(file);
        } catch (IOException e) {
            return "";
        }
    }
}
