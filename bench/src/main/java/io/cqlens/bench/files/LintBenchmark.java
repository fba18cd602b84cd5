package io.cqlens.bench.files;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import org.apache.commons.io.file.PathUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Times {@code lint} on a generated repository, and checks that it found what was planted there. */
@Command(name = "bench/run lint", mixinStandardHelpOptions = true, description = "Times lint on a large repository.")
public final class LintBenchmark implements Callable<Integer> {
    private static final int TABLES = 100;

    /** A function in one language, with places for a number and for a string. */
    private record Template(String extension, String function) {}

    private static final List<Template> TEMPLATES = List.of(
            new Template("java", """
                    /** Loads one page of the customer's orders, and says so in the log. */
                    List<Order> page%d(Customer customer, int size) {
                        log.debug("Loading {} orders of {}", size, customer.name());
                        return client.execute("%s", customer.id()).stream().limit(size).toList();
                    }
                    """),
            new Template("kt", """
                    // Loads one page of the customer's orders, and says so in the log.
                    suspend fun page%d(customer: Customer, size: Int): List<Order> {
                        log.debug("Loading $size orders of ${customer.name}")
                        return client.execute("%s", customer.id).take(size).map { it.toOrder() }
                    }
                    """),
            new Template("scala", """
                    /** Loads one page of the customer's orders, and says so in the log. */
                    def page%d(customer: Customer, size: Int): Future[Seq[Order]] = {
                      log.debug(s"Loading $size orders of ${customer.name}")
                      client.execute("%s", customer.id).map(_.take(size).map(toOrder))
                    }
                    """),
            new Template("py", """
                    def page%d(client, customer, size):
                        '''Loads one page of the customer's orders, and says so in the log.'''
                        log.debug(f"Loading {size} orders of {customer.name}")
                        return [Order(**row) for row in client.execute("%s", (customer.id,))][:size]
                    """),
            new Template("go", """
                    // Loads one page of the customer's orders, and says so in the log.
                    func (s *Store) Page%d(customer Customer, size int) ([]Order, error) {
                        log.Printf("Loading orders of", size, customer.Name)
                        return collect(s.client.Query(`%s`, customer.ID).PageSize(size).Iter())
                    }
                    """),
            new Template("ts", """
                    /** Loads one page of the customer's orders, and says so in the log. */
                    export async function page%d(customer: Customer, size: number): Promise<Order[]> {
                      log.debug(`Loading ${size} orders of ${customer.name.replace(/\\s+/g, ' ')}`);
                      return (await client.execute('%s', [customer.id])).rows.slice(0, size);
                    }
                    """));

    @Option(names = "--files", description = "Default: ${DEFAULT-VALUE}.")
    int files = 10_000;

    @Option(names = "--rounds", description = "Runs for each clock; the median counts. Default: ${DEFAULT-VALUE}.")
    int rounds = 3;

    private long bytes;
    private int scans;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new LintBenchmark()).execute(arguments));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path work = Files.createTempDirectory("cqlens-bench-");
        try {
            generate(work);
            measure(work);
        } finally {
            PathUtils.deleteDirectory(work);
        }
        return 0;
    }

    private void measure(Path work) throws IOException, InterruptedException {
        Path result = work.resolve("result.json");
        String launcher = Path.of(System.getProperty("cqlens.root"), "cqlens").toString();
        List<String> command =
                List.of(launcher, "lint", work.toString(), "--keyspace", "shop", "--output", result.toString());
        Timer wall = new Timer(rounds, Timer.Clock.WALL, Map.of());
        // The first run may build cqlens.
        wall.time(command);
        JsonNode found = new ObjectMapper().readTree(result.toFile());
        if (found.get("findings").size() != scans) {
            throw new IllegalStateException(found.get("findings").size() + " findings for " + scans + " planted scans");
        }
        System.out.printf(
                Locale.ROOT,
                "%,d files, %,d MB, %,d statements, %,d findings: %.1f s, and %.1f s of CPU%n",
                files,
                bytes / 1_000_000,
                found.at("/summary/statements").asInt(),
                scans,
                wall.compare(List.of(() -> command))[0],
                new Timer(rounds, Timer.Clock.CPU, Map.of()).compare(List.of(() -> command))[0]);
    }

    /** One file in ten holds five statements. One more in ten holds a sentence that opens like one. */
    private void generate(Path work) throws IOException {
        Files.writeString(work.resolve(".gitignore"), "target/\n*.log\n!keep.log\n/dist\n**/generated/**\n");
        Path migrations = Files.createDirectories(work.resolve("db"));
        for (int table = 0; table < TABLES; table++) {
            Files.writeString(
                    migrations.resolve("V" + table + "__orders.cql"),
                    "CREATE TABLE ${space}.orders" + table
                            + " (customer int, id int, state text, PRIMARY KEY (customer, id));");
        }
        Random random = new Random(1);
        for (int file = 0; file < files; file++) {
            Template template = TEMPLATES.get(random.nextInt(TEMPLATES.size()));
            StringBuilder text = new StringBuilder();
            int functions = 5 + random.nextInt(50);
            for (int function = 0; function < functions; function++) {
                text.append(template.function().formatted(function, string(file, function, random.nextInt(TABLES))));
            }
            Path folder = Files.createDirectories(work.resolve("service" + file / 500 + "/src/main/part" + file / 20));
            Files.writeString(folder.resolve("Orders" + file + "." + template.extension()), text);
            bytes += text.length();
        }
    }

    private String string(int file, int function, int table) {
        if (file % 100 == 0 && function == 0) {
            scans++;
            return "SELECT id FROM orders" + table + " WHERE state = ? ALLOW FILTERING";
        }
        if (file % 10 == 0 && function < 5) {
            return "SELECT id, state FROM orders" + table + " WHERE customer = ? LIMIT " + (10 + function);
        }
        return file % 10 == 1 && function == 0 ? "Select the next page" : "/customers/orders/by-state";
    }
}
