package io.cqlens.sinks.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.cqlens.core.error.UnreachableException;
import io.cqlens.report.fixture.Samples;
import io.cqlens.report.ownership.Destination;
import io.cqlens.report.ownership.Recipients;
import io.cqlens.sinks.live.LiveSettings;
import io.cqlens.sinks.weekly.WeeklyReport;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A webhook that limits its rate, and one behind a proxy. One local server plays both. */
class WebhookTest {
    private static final Notification LETTER =
            new WeeklyReport("team", Samples.hostileReport(), Recipients.NONE).notification(LiveSettings.DEFAULT);

    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final Queue<String> pauses = new ConcurrentLinkedQueue<>();
    private HttpServer server;
    private String address;
    private volatile Instant limitedUntil = Instant.EPOCH;
    private volatile int status = 200;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        address = "127.0.0.1:" + server.getAddress().getPort();
        server.createContext("/", exchange -> {
            exchange.getRequestBody().readAllBytes();
            requests.add(exchange.getRequestURI() + " "
                    + exchange.getRequestHeaders().getFirst("Proxy-Authorization"));
            String pause = pauses.poll();
            if (pause != null) {
                exchange.getResponseHeaders().add("Retry-After", pause);
                limitedUntil = Instant.now().plusSeconds(1);
            }
            exchange.sendResponseHeaders(Instant.now().isBefore(limitedUntil) ? 429 : status, -1);
            exchange.close();
        });
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void waitsAsLongAsItIsAskedTo() throws DeliveryException {
        pauses.add("1");

        sender(Map.of()).send(hook("http://" + address + "/hook"), LETTER);

        assertThat(requests).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"600", "99999999999999999", "Fri, 31 Dec 2100 23:59:59 GMT"})
    void sendsNoLetterDuringALongPause(String retryAfter) {
        pauses.add(retryAfter);
        NotificationSender sender = sender(Map.of());

        for (int notification = 0; notification < 2; notification++) {
            assertThatThrownBy(() -> sender.send(hook("http://" + address + "/hook"), LETTER))
                    .isInstanceOfSatisfying(
                            DeliveryException.class,
                            e -> assertThat(e.retryAfter()).isBetween(Duration.ofMinutes(5), Duration.ofHours(1)));
        }

        assertThat(requests).hasSize(1);
    }

    @Test
    void goesThroughTheProxyWithItsLogin() throws DeliveryException {
        sender(Map.of("http_proxy", "http://me:p%40ss@" + address)).send(hook("http://chat.invalid/hook"), LETTER);

        assertThat(requests).containsExactly("http://chat.invalid/hook Basic bWU6cEBzcw==");
    }

    @Test
    void checksAHostThroughTheProxyWithoutPosting() {
        sender(Map.of("http_proxy", "http://me:p%40ss@" + address)).checkHost(URI.create("http://chat.invalid"));

        assertThat(requests).containsExactly("http://chat.invalid/ Basic bWU6cEBzcw==");
    }

    @ParameterizedTest
    @ValueSource(ints = {407, 502})
    void aProxysFailureIsNoAnswerOfTheHost(int failure) {
        status = failure;
        NotificationSender sender = sender(Map.of("http_proxy", address));

        assertThatThrownBy(() -> sender.checkHost(URI.create("http://chat.invalid")))
                .isInstanceOf(UnreachableException.class)
                .hasMessageContaining("HTTP status " + failure + " through the proxy");
        // Loopback is reached directly, so there any status shows that the host answers.
        sender.checkHost(URI.create("http://" + address));
    }

    @Test
    @Timeout(60)
    void asksTheProxyForATunnelToAnHttpsWebhook() throws Exception {
        CompletableFuture<String> firstLine;
        try (var proxy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            firstLine = CompletableFuture.supplyAsync(() -> refuseOne(proxy));
            NotificationSender sender = sender(Map.of("HTTPS_PROXY", "127.0.0.1:" + proxy.getLocalPort()));

            assertThatThrownBy(() -> sender.send(hook("https://chat.invalid/hook"), LETTER))
                    .isInstanceOf(DeliveryException.class);
        }

        assertThat(firstLine.get()).isEqualTo("CONNECT chat.invalid:443 HTTP/1.1");
    }

    @Test
    void namesAWrongVariableWithoutItsPassword() {
        NotificationSender sender = sender(Map.of("HTTP_PROXY", "socks5://me:hunter2@" + address));

        assertThatThrownBy(() -> sender.send(hook("http://chat.invalid/hook"), LETTER))
                .hasMessageContaining("HTTP_PROXY must look like")
                .hasMessageNotContaining("hunter2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            https://chat.example.org/x      | ''                      | HTTP
            http://chat.example.org/x       | ''                      | DIRECT
            https://localhost/x             | ''                      | DIRECT
            https://[::1]/x                 | ''                      | DIRECT
            https://chat.example.org/x      | *                       | DIRECT
            https://chat.example.org/x      | a.test, .EXAMPLE.org    | DIRECT
            https://example.org/x           | *.example.org           | DIRECT
            https://badexample.org/x        | example.org             | HTTP
            https://chat.example.org/x      | chat.example.org:443    | DIRECT
            https://chat.example.org:8443/x | chat.example.org:443    | HTTP
            https://192.0.2.200/x           | 192.0.2.128/25          | DIRECT
            https://192.0.2.100/x           | 192.0.2.128/25,::1/128  | HTTP
            """)
    void choosesByTheSchemeAndNoProxy(URI url, String noProxy, Proxy.Type route) {
        var proxies = new WebProxies(Map.of("HTTPS_PROXY", "web_proxy:3128", "NO_PROXY", noProxy));

        assertThat(proxies.select(url)).extracting(Proxy::type).containsExactly(route);
    }

    private static String refuseOne(ServerSocket proxy) {
        try (proxy;
                Socket client = proxy.accept()) {
            return new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8)).readLine();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static NotificationSender sender(Map<String, String> environment) {
        return new NotificationSender(null, Duration.ofMillis(1), environment);
    }

    private static Destination hook(String url) {
        return new Destination.Webhook(URI.create(url));
    }
}
