package io.cqlens.sinks.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.InetAddresses;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.cqlens.core.error.BadInputException;
import io.cqlens.core.error.UnreachableException;
import io.cqlens.report.format.JsonReport;
import io.cqlens.report.html.HtmlReport;
import io.cqlens.report.html.ViewRequest;
import io.cqlens.report.model.Report;
import io.cqlens.report.model.Selection;
import io.cqlens.sinks.stored.StoredReports;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.net.UnknownHostException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.function.IOConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Serves the page at {@code /}, the data of its open view at {@code /view.json}, and a whole report at
 * {@code /report.json}. A team's link opens the same page at {@code /team}. Nothing can be changed through it.
 */
public final class LiveServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(LiveServer.class);

    /** These change together, so that no request sees new tokens with reports of the old teams. */
    private record Served(AccessControl access, LiveReports reports, Clock clock) {}

    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool(new ThreadFactoryBuilder()
            .setNameFormat("cqlens live page %d")
            .setDaemon(true)
            .build());

    private volatile Served served;

    private LiveServer(HttpServer server, AccessControl access, StoredReports stored) {
        this.server = server;
        served = new Served(access, new LiveReports(stored, threads), stored.clock());
    }

    /** Goes on with other tokens, teams and mutes, on the same address. */
    public void apply(LiveSettings settings, StoredReports stored) {
        Served before = served;
        var access = new AccessControl(server.getAddress().getAddress(), settings);
        served = new Served(access, new LiveReports(stored, threads), stored.clock());
        before.reports().retire();
    }

    /** Builds the first screen again if it is old, and saves it for the next start or reload of any server. */
    public CompletableFuture<Void> saveFirstScreen() {
        return CompletableFuture.runAsync(served.reports()::saveFirstScreen, threads)
                .exceptionally(failure -> {
                    // Visitors and the other tasks report a store that fails.
                    LOG.debug("The first screen could not be saved", failure);
                    return null;
                });
    }

    public static LiveServer start(LiveSettings settings, StoredReports reports) {
        try {
            InetAddress address = resolve(settings);
            var access = new AccessControl(address, settings);
            var live = new LiveServer(
                    HttpServer.create(new InetSocketAddress(address, settings.port()), 0), access, reports);
            live.server.createContext("/", live::handle);
            live.server.setExecutor(live.threads);
            live.server.start();
            return live;
        } catch (IOException e) {
            throw new BadInputException(
                    "The live page cannot listen on " + settings + " (" + e.getMessage()
                            + "): choose another --port, or 0 for a free one",
                    e);
        }
    }

    /** Refuses the settings that {@link #start} would, without taking the port. */
    public static void check(LiveSettings settings) {
        AccessControl.check(resolve(settings), settings);
    }

    private static InetAddress resolve(LiveSettings settings) {
        try {
            return InetAddress.getByName(settings.address());
        } catch (UnknownHostException e) {
            throw new BadInputException("The live page's address " + settings.address() + " is not known", e);
        }
    }

    /** Where a browser on this machine finds the page. */
    public URI url() {
        InetAddress address = server.getAddress().getAddress();
        String host = address.isAnyLocalAddress() ? "localhost" : InetAddresses.toUriString(address);
        return URI.create("http://" + host + ":" + server.getAddress().getPort() + "/");
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Headers request = exchange.getRequestHeaders();
            Headers response = exchange.getResponseHeaders();
            response.set("Cache-Control", "no-store");
            response.set("X-Content-Type-Options", "nosniff");
            response.set("Content-Security-Policy", "frame-ancestors 'none'");
            response.set("Referrer-Policy", "no-referrer");
            String path = exchange.getRequestURI().getPath();
            Served now = served;
            Visitor visitor = now.access()
                    .identify(
                            exchange.getRemoteAddress().getAddress(),
                            request,
                            now.clock().instant());
            if (!now.access().admitsHost(request.getFirst("Host"))) {
                refuse(exchange, 403, "This page answers only to localhost and to the host of live.url.");
            } else if (!exchange.getRequestMethod().matches("GET|HEAD")) {
                response.set("Allow", "GET, HEAD");
                refuse(exchange, 405, "This page is read-only.");
            } else if (("/" + LiveSettings.LINKED_PAGE).equals(path) || (visitor != null && "/".equals(path))) {
                // It holds no data. A link's pass is in the part of the address that only the page's script can read.
                reply(exchange, 200, "text/html", HtmlReport.livePage().getBytes(UTF_8));
            } else if (visitor == null) {
                challenge(exchange);
            } else if ("/view.json".equals(path) || "/report.json".equals(path)) {
                sendData(exchange, now, visitor, "/view.json".equals(path));
            } else {
                refuse(exchange, 404, "There is no such page.");
            }
        }
    }

    /** Asking for a password would make a browser hide why a link no longer works. */
    private static void challenge(HttpExchange exchange) throws IOException {
        boolean bearer = String.valueOf(exchange.getRequestHeaders().getFirst("Authorization"))
                .matches("(?i)Bearer .*");
        exchange.getResponseHeaders()
                .set(
                        "WWW-Authenticate",
                        bearer ? "Bearer realm=\"cqlens\"" : "Basic realm=\"cqlens\", charset=\"UTF-8\"");
        refuse(
                exchange,
                401,
                bearer
                        ? "This link or token has expired or been revoked. Open the link in a newer report, or ask the database team."
                        : "Give the token as the password, with any user name.");
    }

    private static void sendData(HttpExchange exchange, Served now, Visitor visitor, boolean oneView)
            throws IOException {
        String team = visitor.choose(parameter(exchange, "team"));
        if (team == null) {
            refuse(
                    exchange,
                    403,
                    visitor.teams().isEmpty()
                            ? "None of your groups belongs to a team. Ask the database team to add one to your team's groups."
                            : "You have no access to that team's data.");
            return;
        }
        CachedReport.Built built;
        try {
            // The saved screen may be from before a change of teams, so it is only for those who see all of them.
            Optional<SavedScreen> saved = oneView && visitor.seesAll() && choosesNothing(exchange)
                    ? now.reports().standIn()
                    : Optional.empty();
            if (saved.isPresent()) {
                Duration age = Duration.ofMillis(
                        Math.max(0, now.clock().millis() - saved.get().built()));
                sendJson(
                        exchange,
                        age,
                        "W/\"saved-" + saved.get().built() + "\"",
                        out -> out.write(saved.get().view()));
                return;
            }
            built = now.reports()
                    .of(parameter(exchange, "period"), parameter(exchange, "cluster"))
                    .get(oneView);
        } catch (BadInputException e) {
            refuse(exchange, 400, String.valueOf(e.getMessage()));
            return;
        } catch (RejectedExecutionException e) {
            refuse(exchange, 503, "Too many reports are being built. This one is asked for again in a moment.");
            return;
        } catch (UnreachableException e) {
            refuse(exchange, 503, visitor.seesAll() ? String.valueOf(e.getMessage()) : "The store does not answer.");
            return;
        } catch (RuntimeException e) {
            LOG.error("The live report could not be built", e);
            refuse(exchange, 500, "The report could not be built: see the log of cqlens.");
            return;
        }
        sendJson(exchange, built.age().elapsed(), built.tag(), out -> {
            Report report = visitor.seesAll()
                    ? Selection.ofTeam(built.report(), team)
                    : built.report().forTeam(team);
            if (oneView) {
                List<String> menu = visitor.seesAll() ? Selection.teams(built.report()) : visitor.teams();
                new ViewRequest(name -> parameter(exchange, name)).answer(report, menu, visitor.seesAll(), out);
            } else {
                JsonReport.forPage(report).writeForPage(out);
            }
        });
    }

    private static void sendJson(HttpExchange exchange, Duration age, String tag, IOConsumer<Writer> json)
            throws IOException {
        Headers response = exchange.getResponseHeaders();
        response.set("Age", String.valueOf(age.toSeconds()));
        response.set("ETag", tag);
        if (tag.equals(exchange.getRequestHeaders().getFirst("If-None-Match"))) {
            exchange.sendResponseHeaders(304, -1);
            return;
        }
        boolean gzip = String.valueOf(exchange.getRequestHeaders().getFirst("Accept-Encoding"))
                .contains("gzip");
        var body = new ByteArrayOutputStream();
        try (Writer out = new OutputStreamWriter(gzip ? new GZIPOutputStream(body) : body, UTF_8)) {
            json.accept(out);
        }
        if (gzip) {
            response.set("Content-Encoding", "gzip");
        }
        reply(exchange, 200, "application/json", body.toByteArray());
    }

    /** Whether every parameter is empty, as when the page is first opened. */
    private static boolean choosesNothing(HttpExchange exchange) {
        String query = exchange.getRequestURI().getRawQuery();
        return query == null || Stream.of(query.split("&")).allMatch(pair -> pair.matches("\\w+="));
    }

    private static String parameter(HttpExchange exchange, String name) {
        return Stream.of(String.valueOf(exchange.getRequestURI().getRawQuery()).split("&"))
                .filter(pair -> pair.startsWith(name + "="))
                .map(pair -> URLDecoder.decode(pair.substring(name.length() + 1), UTF_8))
                .findFirst()
                .orElse("");
    }

    private static void refuse(HttpExchange exchange, int status, String reason) throws IOException {
        reply(exchange, status, "text/plain", (reason + "\n").getBytes(UTF_8));
    }

    private static void reply(HttpExchange exchange, int status, String type, byte[] body) throws IOException {
        exchange.getResponseHeaders().set("Content-Type", type + "; charset=utf-8");
        if (exchange.getRequestMethod().equals("HEAD")) {
            exchange.sendResponseHeaders(status, -1);
        } else {
            exchange.sendResponseHeaders(status, body.length);
            exchange.getResponseBody().write(body);
        }
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
        served.reports().close();
    }
}
