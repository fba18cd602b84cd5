package io.cqlens.sinks.elasticsearch;

import co.elastic.clients.elasticsearch.ElasticsearchClient;
import co.elastic.clients.elasticsearch._types.ElasticsearchException;
import co.elastic.clients.elasticsearch._types.aggregations.Aggregate;
import co.elastic.clients.elasticsearch._types.aggregations.Aggregation;
import co.elastic.clients.elasticsearch._types.query_dsl.Query;
import co.elastic.clients.elasticsearch.core.SearchRequest;
import co.elastic.clients.json.jackson.JacksonJsonpMapper;
import co.elastic.clients.transport.TransportException;
import co.elastic.clients.transport.instrumentation.NoopInstrumentation;
import co.elastic.clients.transport.rest_client.RestClientTransport;
import com.google.common.base.Strings;
import com.google.common.base.Throwables;
import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeException;
import dev.failsafe.RetryPolicy;
import io.cqlens.core.error.UnreachableException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import org.apache.commons.io.function.Uncheck;
import org.apache.http.HttpHost;
import org.apache.http.HttpRequest;
import org.apache.http.HttpRequestInterceptor;
import org.apache.http.HttpResponseInterceptor;
import org.apache.http.impl.nio.reactor.IOReactorConfig;
import org.elasticsearch.client.ResponseException;
import org.elasticsearch.client.RestClient;

/** The client of one search server. Every failure leaves it as an {@link UnreachableException} of one line. */
final class Connection implements AutoCloseable {
    private static final Duration REPLY_TIMEOUT = Duration.ofSeconds(60);
    private static final RetryPolicy<Object> WHILE_BUSY = RetryPolicy.builder()
            .handleIf(failure -> status(failure) == 429 || status(failure) == 503)
            .withDelay(Duration.ofMillis(250))
            .withMaxAttempts(80)
            .build();

    interface Call<T> {
        T on(ElasticsearchClient client) throws IOException;
    }

    private final Endpoint endpoint;
    private final ElasticsearchClient client;

    Connection(Endpoint endpoint) {
        this.endpoint = endpoint;
        SSLContext tls = endpoint.sslContext();
        var builder = RestClient.builder(HttpHost.create(
                        endpoint.url().getScheme() + "://" + endpoint.url().getRawAuthority()))
                // A redirect would carry the credentials to a host that nobody configured.
                .setRequestConfigCallback(request -> request.setRedirectsEnabled(false)
                        .setConnectTimeout(5_000)
                        .setSocketTimeout((int) REPLY_TIMEOUT.toMillis()))
                .setHttpClientConfigCallback(http -> http.setSSLContext(tls)
                        .setDefaultIOReactorConfig(IOReactorConfig.custom()
                                .setIoThreadCount(1)
                                .setSoKeepAlive(true)
                                .build())
                        .addInterceptorLast((HttpRequestInterceptor) (request, context) -> addHeaders(request))
                        // The client insists on this header, which OpenSearch does not send.
                        .addInterceptorLast((HttpResponseInterceptor)
                                (response, context) -> response.setHeader("X-Elastic-Product", "Elasticsearch")));
        if (!endpoint.url().getPath().isEmpty()) {
            builder.setPathPrefix(endpoint.url().getRawPath());
        }
        client = new ElasticsearchClient(
                new RestClientTransport(builder.build(), new JacksonJsonpMapper(), null, NoopInstrumentation.INSTANCE));
    }

    /** Plain JSON is the one media type that Elasticsearch 8, 9 and OpenSearch all take. */
    private void addHeaders(HttpRequest request) {
        request.setHeader("Accept", "application/json");
        if (request.containsHeader("Content-Type")) {
            request.setHeader("Content-Type", "application/json");
        }
        endpoint.authorization().ifPresent(value -> request.setHeader("Authorization", value));
    }

    /** Makes one attempt. */
    <T> T call(Call<T> call) {
        try {
            return call.on(client);
        } catch (IOException | RuntimeException e) {
            // The client throws unchecked exceptions of several kinds at a reply it cannot parse, such as a proxy's.
            if (Throwables.getRootCause(e) instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            throw new UnreachableException("Elasticsearch at " + endpoint + " " + describe(e), e);
        }
    }

    /** For calls that are safe to repeat: waits out a server that is busy or still opening its shards. */
    <T> T callPatiently(Call<T> call) {
        try {
            return Failsafe.with(WHILE_BUSY).get(() -> call(call));
        } catch (FailsafeException e) {
            // Failsafe has set the thread's interrupt flag again.
            throw new UnreachableException("The wait for Elasticsearch at " + endpoint + " was interrupted", e);
        }
    }

    /** Makes a call that is safe to repeat, and returns false if the user lacks a privilege for it. */
    boolean callIfAllowed(Call<?> call) {
        try {
            callPatiently(call);
            return true;
        } catch (UnreachableException e) {
            // A blocked index also answers 403, and that passes.
            if (errorType(e).equals("security_exception") && status(e) == 403) {
                return false;
            }
            throw e;
        }
    }

    /** Aggregates over all shards or fails. It gives nothing if there is no index yet. */
    Optional<Aggregate> aggregate(String indices, List<Query> filters, Aggregation aggregation) {
        var request = SearchRequest.of(search -> search.index(indices)
                .allowPartialSearchResults(false)
                .query(query -> query.bool(all -> all.filter(filters)))
                .size(0)
                .aggregations("result", aggregation));
        return Optional.ofNullable(callPatiently(client -> client.search(request, Void.class))
                .aggregations()
                .get("result"));
    }

    /** The HTTP status behind a failure, or 0 if there was no reply. */
    static int status(Throwable failure) {
        for (Throwable cause : Throwables.getCausalChain(failure)) {
            if (cause instanceof ElasticsearchException e) {
                return e.status();
            } else if (cause instanceof ResponseException e) {
                return e.getResponse().getStatusLine().getStatusCode();
            } else if (cause instanceof TransportException e) {
                return e.statusCode();
            }
        }
        return 0;
    }

    /** The server's name for the error behind a failure, or empty. */
    static String errorType(UnreachableException failure) {
        return failure.getCause() instanceof ElasticsearchException refusal
                ? Strings.nullToEmpty(refusal.error().type())
                : "";
    }

    private static String describe(Exception failure) {
        int status = status(failure);
        if (status == 401) {
            return "refused the credentials (401): check the user and password, or the API key";
        } else if (failure instanceof ElasticsearchException e) {
            return "answered " + status + ": "
                    + Endpoint.oneLine(e.error().type() + ": " + e.error().reason());
        } else if (status == 429 || status >= 500) {
            return "is overloaded, not ready or failing (" + status + ")";
        } else if (status != 0 || failure instanceof RuntimeException) {
            return "gave an unexpected reply" + (status == 0 ? "" : " (" + status + ")") + ": check the address";
        }
        return Endpoint.whyUnreachable(failure);
    }

    @Override
    public void close() {
        Uncheck.run(client::close);
    }
}
