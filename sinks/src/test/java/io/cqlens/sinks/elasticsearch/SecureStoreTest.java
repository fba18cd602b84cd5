package io.cqlens.sinks.elasticsearch;

import static io.cqlens.testkit.SecureElasticsearch.PASSWORD;
import static io.cqlens.testkit.SecureElasticsearch.USER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.base.Throwables;
import io.cqlens.core.error.UnreachableException;
import io.cqlens.testkit.SecureElasticsearch;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The contract over HTTPS, as a user who has just the role that the docs ask for. */
@Tag("slow")
class SecureStoreTest extends StoreContract {
    @AutoClose
    private static SecureElasticsearch server;

    @BeforeAll
    static void start() throws IOException {
        String page = Files.readString(Path.of(System.getProperty("cqlens.root"), "docs/storage.md"));
        int role = page.indexOf("# roles.yml");
        server = SecureElasticsearch.start(page.substring(role, page.indexOf("```", role)));
    }

    @Override
    Endpoint endpoint() {
        return new Endpoint(URI.create(server.url()), server.caFile(), USER, PASSWORD, null);
    }

    @Override
    boolean mayManageIndices() {
        return false;
    }

    @Test
    void refusesACertificateFromAnUnknownAuthority() {
        assertThat(failure(new Endpoint(endpoint().url(), null, USER, PASSWORD, null), "cqlens"))
                .hasMessageContaining("check the CA file");
    }

    @Test
    void namesWrongCredentialsWithoutShowingThem() {
        var wrongPassword = new Endpoint(endpoint().url(), server.caFile(), USER, "zq7-wrong", null);
        var wrongKey = new Endpoint(endpoint().url(), server.caFile(), null, null, "id:zq7-wrong");
        for (Endpoint wrong : new Endpoint[] {wrongPassword, wrongKey}) {
            Throwable failure = failure(wrong, "cqlens");
            assertThat(failure).hasMessageContaining("refused the credentials");
            assertThat(Throwables.getStackTraceAsString(failure))
                    .doesNotContain("zq7", wrong.authorization().orElseThrow().split(" ")[1]);
        }
    }

    @Test
    void namesAMissingPrivilege() {
        assertThat(failure(endpoint(), "other")).hasMessageContaining("403");
    }

    @Test
    void pointsToTheSchemeWhenItIsPlainHttp() {
        assertThat(failure(Endpoint.of(server.url().replace("https", "http")), "cqlens"))
                .hasMessageContaining("scheme");
    }

    private static Throwable failure(Endpoint endpoint, String prefix) {
        try (var store = new SearchStore(new SearchSettings(endpoint, prefix, SearchSettings.DEFAULT_RETENTION))) {
            Throwable failure = catchThrowable(store::prepare);
            assertThat(failure).isInstanceOf(UnreachableException.class);
            return failure;
        }
    }
}
