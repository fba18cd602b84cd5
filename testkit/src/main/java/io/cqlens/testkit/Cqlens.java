package io.cqlens.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.management.ManagementFactory;
import java.net.ConnectException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A cqlens command in a process of its own, from this JVM's class path. It does not outlive this JVM. */
public final class Cqlens implements AutoCloseable {
    public static final String SECRET = "a-secret-that-only-tests-use-0123456789abcdef";

    private static final Duration PATIENCE = Duration.ofMinutes(5);

    private final Process process;
    private final Process watchdog;
    private final Path out;
    private final Path err;

    private Cqlens(Path directory, List<String> program, List<?> arguments) {
        out = Io.unchecked(() -> Files.createTempFile(directory, arguments.get(0) + "-", ".out"));
        err = Path.of(out + ".err");
        List<String> command = new ArrayList<>(program);
        arguments.forEach(argument -> command.add(argument.toString()));
        var builder = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("CQLENS_") || name.startsWith("XDG_"));
        builder.environment().put("HOME", directory.toString());
        builder.environment().put("CQLENS_SECRET", SECRET);
        process = Io.unchecked(builder::start);
        watchdog = Io.unchecked(new ProcessBuilder("sh", "-c", "read -r _; kill -9 " + process.pid())::start);
        var unused = process.onExit().thenRun(watchdog.toHandle()::destroyForcibly);
    }

    /** Starts a command that favours starting fast. The directory is its home, and takes its output. */
    public static Cqlens start(Path directory, Object... arguments) {
        String heap = arguments[0].equals("agent") ? "-Xmx128m" : "-Xmx768m";
        return start(directory, List.of(heap, "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"), List.of(arguments));
    }

    public static Cqlens start(Path directory, List<String> jvmOptions, List<?> arguments) {
        return launch(directory, java(directory, jvmOptions), arguments);
    }

    /** Starts a command that takes SIGHUP even if the tests run under nohup, which every child would inherit. */
    public static Cqlens startForHangups(Path directory, Object... arguments) {
        List<String> command = new ArrayList<>(List.of("perl", "-e", "$SIG{HUP} = 'DEFAULT'; exec @ARGV"));
        command.addAll(java(directory, List.of("-Xmx768m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1")));
        return launch(directory, command, List.of(arguments));
    }

    public void hangUp() {
        Io.unchecked(() -> new ProcessBuilder("sh", "-c", "kill -HUP " + process.pid())
                .start()
                .waitFor());
    }

    /** The command line that runs the classes under test. */
    public static List<String> java(Path directory, List<String> jvmOptions) {
        List<String> command = new ArrayList<>(List.of(Io.tool(Io.JAVA_HOME, "java"), "-XX:-UsePerfData"));
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(option -> option.startsWith("--add-opens") || option.startsWith("-Dchronicle"))
                .forEach(command::add);
        command.addAll(jvmOptions);
        command.add("-Djava.io.tmpdir=" + directory);
        command.add("-Dcqlens.home=" + System.getProperty("cqlens.root", "."));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), "io.cqlens.cli.Main"));
        return command;
    }

    /** Starts it through a launcher, such as that of another release, which must exec the JVM. */
    public static Cqlens launch(Path directory, List<String> launcher, List<?> arguments) {
        return new Cqlens(directory, launcher, arguments);
    }

    public String out() {
        return Io.unchecked(() -> new String(Files.readAllBytes(out), UTF_8));
    }

    public String err() {
        return Io.unchecked(() -> new String(Files.readAllBytes(err), UTF_8));
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    public Duration cpuTime() {
        return process.info().totalCpuDuration().orElseThrow();
    }

    /** Waits until the process prints a match, on either stream, and returns the match's last group. */
    public String awaitOutput(String regex) {
        Pattern pattern = Pattern.compile(regex);
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (true) {
            boolean over = !process.isAlive() || System.nanoTime() - deadline > 0;
            Matcher matcher = pattern.matcher(out() + err());
            if (matcher.find()) {
                return matcher.group(matcher.groupCount());
            } else if (over) {
                throw new IllegalStateException("cqlens did not print " + regex + ":\n" + err());
            }
            Io.unchecked(() -> process.waitFor(50, TimeUnit.MILLISECONDS));
        }
    }

    /** The sum of the series that start with these characters, such as a metric's name, on the metrics page. */
    public double metric(String series) {
        URI page = URI.create(awaitOutput("Metrics and health at (\\S+)\\s"));
        return Io.unchecked(() -> {
            try (var in = page.toURL().openStream()) {
                return new String(in.readAllBytes(), UTF_8)
                        .lines()
                        .filter(line -> line.startsWith(series))
                        .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                        .sum();
            } catch (ConnectException e) {
                throw new IllegalStateException("cqlens has stopped:\n" + err(), e);
            }
        });
    }

    /** Waits for the end, and returns the exit status. */
    public int exitStatus() {
        if (!Io.unchecked(() -> process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS))) {
            close();
            throw new IllegalStateException("cqlens did not end:\n" + err());
        }
        return process.exitValue();
    }

    /** Waits for the end, which must be a success, and returns the standard output. */
    public String result() {
        if (exitStatus() != 0) {
            throw new IllegalStateException("cqlens ended with status " + exitStatus() + ":\n" + err());
        }
        return out();
    }

    /** Asks it to stop, as a service manager does, and returns the exit status. */
    public int stop() {
        process.toHandle().destroy();
        return exitStatus();
    }

    /** Ends the process as {@code kill -9} does. */
    @Override
    public void close() {
        Io.unchecked(process.destroyForcibly()::waitFor);
    }
}
