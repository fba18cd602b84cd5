package io.cqlens.sinks.delivery;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.google.common.primitives.Longs;
import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeException;
import dev.failsafe.RetryPolicy;
import io.cqlens.core.error.UnreachableException;
import io.cqlens.report.model.Phrases;
import io.cqlens.report.ownership.Destination;
import io.cqlens.sinks.elasticsearch.Endpoint;
import java.io.IOException;
import java.net.Proxy;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Delivers notifications, and tries a few times before it reports a failure. Thread-safe. */
public final class NotificationSender {
    private static final Duration TIMEOUT = Duration.ofSeconds(15);
    private static final int ATTEMPTS = 3;

    /** A longer wait is left to the caller's next round, so that all attempts end before its claim expires. */
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);

    private static final Duration LONGEST_RETRY_AFTER = Duration.ofHours(1);

    /** What a proxy answers when it refuses the login or cannot reach the host. */
    private static final Set<Integer> PROXY_FAILURES = Set.of(407, 502, 503, 504);

    private final @Nullable Mailer mailer;
    private final RetryPolicy<Object> retries;
    private final WebProxies proxies;
    private final HttpClient http;

    /** When each webhook that asked for a pause may be called again, with any notification. */
    private final Map<URI, Instant> pausedUntil = new ConcurrentHashMap<>();

    public NotificationSender(@Nullable MailSettings mail) {
        this(mail, Duration.ofSeconds(1), System.getenv());
    }

    /** @param pause the wait before the second attempt; the next is three times as long */
    public NotificationSender(@Nullable MailSettings mail, Duration pause, Map<String, String> environment) {
        proxies = new WebProxies(environment);
        http = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(TIMEOUT)
                .proxy(proxies)
                .build();
        mailer = mail == null ? null : new Mailer(mail);
        retries = RetryPolicy.builder()
                .handleIf(failure -> failure instanceof DeliveryException e
                        && !e.isPermanent()
                        && e.retryAfter().compareTo(LONGEST_WAIT) <= 0)
                .withMaxAttempts(ATTEMPTS)
                .withBackoff(pause, pause.multipliedBy(10), 3)
                .build();
    }

    public void send(Destination destination, Notification notification) throws DeliveryException {
        try {
            Failsafe.with(retries).run(() -> attempt(destination, notification));
        } catch (FailsafeException e) {
            throw e.getCause() instanceof DeliveryException failure
                    ? failure
                    : new DeliveryException("stopped while sending", false, e);
        }
    }

    /** Asks a webhook's host by the route that a notification takes. A request to the webhook itself could post a message. */
    public void checkHost(URI host) {
        var request = HttpRequest.newBuilder(host.resolve("/")).method("HEAD", HttpRequest.BodyPublishers.noBody());
        try {
            int status = exchange(host, request).statusCode();
            if (PROXY_FAILURES.contains(status) && proxies.select(host).get(0).type() != Proxy.Type.DIRECT) {
                throw new IOException("HTTP status " + status + " through the proxy");
            }
        } catch (IOException | IllegalArgumentException e) {
            throw new UnreachableException(host + " " + Endpoint.whyUnreachable(e), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UnreachableException(host + " was not waited for", e);
        }
    }

    private void attempt(Destination destination, Notification notification)
            throws DeliveryException, InterruptedException {
        if (destination instanceof Destination.Webhook webhook) {
            post(webhook.url(), notification);
        } else if (mailer != null && destination instanceof Destination.Mailbox mailbox) {
            mailer.send(mailbox.address(), notification);
        } else {
            throw new DeliveryException("no SMTP server is configured: set mail.host and mail.from", true, null);
        }
    }

    private void post(URI url, Notification notification) throws DeliveryException, InterruptedException {
        awaitEndOfPause(url);
        String body = JsonNodeFactory.instance
                .objectNode()
                .put("text", NotificationLayouts.chat(notification))
                .put("kind", Phrases.lower(notification.kind()))
                .put("mrkdwn", false)
                .put("unfurl_links", false)
                .put("unfurl_media", false)
                .toString();
        var request = HttpRequest.newBuilder(url)
                .header("Content-Type", "application/json; charset=utf-8")
                .POST(HttpRequest.BodyPublishers.ofString(body));
        try {
            HttpResponse<Void> response = exchange(url, request);
            int status = response.statusCode();
            if (status / 100 != 2) {
                Duration wait = response.headers()
                        .firstValue("Retry-After")
                        .map(NotificationSender::retryAfter)
                        .orElse(Duration.ZERO);
                pausedUntil.put(url, Instant.now().plus(wait));
                throw new DeliveryException("HTTP status " + status, status < 500 && status != 429, wait, null);
            }
        } catch (IllegalArgumentException e) {
            throw new DeliveryException(String.valueOf(e.getMessage()), true, null);
        } catch (IOException e) {
            throw new DeliveryException("no answer (" + e.getClass().getSimpleName() + ")", false, e);
        }
    }

    private HttpResponse<Void> exchange(URI url, HttpRequest.Builder request) throws IOException, InterruptedException {
        proxies.authorization(url).ifPresent(login -> request.header("Proxy-Authorization", login));
        return http.send(request.timeout(TIMEOUT).build(), HttpResponse.BodyHandlers.discarding());
    }

    private void awaitEndOfPause(URI url) throws DeliveryException, InterruptedException {
        Duration left = Duration.between(Instant.now(), pausedUntil.getOrDefault(url, Instant.EPOCH));
        if (left.compareTo(LONGEST_WAIT) > 0) {
            throw new DeliveryException(
                    "it asked for a pause, of which " + left.toSeconds() + " s are left", false, left, null);
        } else if (!left.isNegative()) {
            Thread.sleep(left.toMillis() + 1);
        }
    }

    /** Slack gives seconds, and HTTP also allows a date. */
    private static Duration retryAfter(String header) {
        Long seconds = Longs.tryParse(header.strip());
        try {
            if (seconds == null) {
                Instant date = DateTimeFormatter.RFC_1123_DATE_TIME.parse(header.strip(), Instant::from);
                seconds = Instant.now().until(date, ChronoUnit.SECONDS) + 1;
            }
            return Duration.ofSeconds(Longs.constrainToRange(seconds, 0, LONGEST_RETRY_AFTER.toSeconds()));
        } catch (DateTimeException unreadable) {
            return Duration.ZERO;
        }
    }
}
