package io.cqlens.server.doctor;

import io.cqlens.core.document.Document;
import io.cqlens.core.error.BadInputException;
import io.cqlens.core.error.UnreachableException;
import io.cqlens.report.model.Caveat;
import io.cqlens.report.model.NodeCoverage;
import io.cqlens.report.model.NodeCoverage.Outage;
import io.cqlens.report.ownership.Recipients;
import io.cqlens.report.ownership.Team;
import io.cqlens.server.doctor.Checkup.Subject;
import io.cqlens.server.settings.ServerSettings;
import io.cqlens.sinks.alert.AlertRoute;
import io.cqlens.sinks.delivery.MailSettings;
import io.cqlens.sinks.delivery.Mailer;
import io.cqlens.sinks.delivery.NotificationSender;
import io.cqlens.sinks.elasticsearch.DocumentType;
import io.cqlens.sinks.elasticsearch.Endpoint;
import io.cqlens.sinks.elasticsearch.SearchSettings;
import io.cqlens.sinks.elasticsearch.SearchStore;
import io.cqlens.sinks.live.LiveServer;
import io.cqlens.sinks.live.LiveSettings;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** The connections of {@code server}, {@code report} and {@code dashboards}. */
public record ServerChecks(ServerSettings config) {
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final Duration COVERAGE = Duration.ofDays(2);

    public void run(Checkup checkup) {
        checkup.check("elasticsearch", it -> search(it, checkup));
        checkup.check("kibana", this::kibana);
        checkup.check("live report", this::live);
        checkup.check("mail", this::mail);
        checkup.check("webhooks", this::webhooks);
    }

    private void search(Subject it, Checkup checkup) {
        SearchSettings settings = config.search();
        if (settings == null) {
            it.skip("none: `server` needs one, and `run` starts its own");
            return;
        }
        try (SearchStore store = new SearchStore(settings)) {
            it.ok(settings.endpoint() + ", documents: " + store.count() + "; `server` tries writing as it starts");
            checkup.check("nodes logging", nodes -> coverage(nodes, store));
        }
    }

    private void coverage(Subject it, SearchStore store) {
        List<Document> documents = new ArrayList<>();
        store.read(
                System.currentTimeMillis() - COVERAGE.toMillis(),
                Long.MAX_VALUE,
                List.of(),
                Set.of(DocumentType.SOURCE, DocumentType.TOPOLOGY),
                documents::add);
        if (documents.isEmpty()) {
            it.skip("nothing is stored for the last two days");
            return;
        }
        NodeCoverage coverage = NodeCoverage.of(documents);
        // An outage that is over needs no fix, and the reports name it.
        var present = new NodeCoverage(
                coverage.outages().stream().filter(Outage::ongoing).toList(), coverage.unlogged());
        List<Caveat> caveats = present.caveats(config.weekly().zone());
        caveats.forEach(caveat -> it.warn("cluster " + caveat.cluster() + ": " + caveat.text()));
        if (caveats.isEmpty()) {
            it.ok("no node has stopped, and none in a known ring is without a log");
        }
    }

    private void kibana(Subject it) {
        Endpoint kibana = config.kibana();
        if (kibana == null) {
            it.skip("none configured");
            return;
        }
        int status = statusOf(kibana, "/api/status");
        if (status == 401 || status == 403) {
            throw new BadInputException(
                    kibana + " refused the credentials (" + status + "): check the user and password, or the API key");
        } else if (status != 200) {
            throw new UnreachableException(
                    kibana + " answered " + status + ": check that Kibana is ready, and the URL's base path",
                    new IOException("HTTP " + status));
        }
        it.ok(kibana.toString());
    }

    private void live(Subject it) {
        LiveServer.check(config.live());
        LiveSettings live = config.live();
        it.ok("on " + live
                + (live.signOn() != null
                        ? ", behind a sign-on proxy"
                        : live.token() == null ? "" : ", behind a token"));
        live.revoked()
                .forEach(team -> it.warn(
                        "the token file of team " + team + " is empty or missing",
                        "write a token into it, unless it is meant to be revoked"));
        if (live.url() != null && !live.isProtected() && !live.teams().isEmpty()) {
            it.warn(
                    "the page shows every team's data to all, so teams get no link to it",
                    "set live.token_file or live.sso");
        }
    }

    private void mail(Subject it) {
        MailSettings mail = config.mail();
        if (mail != null) {
            new Mailer(mail).check();
            it.ok(mail + (mail.username() == null ? " answers" : " accepts the login"));
        } else if (recipients().stream().anyMatch(to -> !to.email().isEmpty())) {
            it.warn("there are mail addresses but no mail server", "set mail.host and mail.from");
        } else {
            it.skip("none configured");
        }
    }

    private void webhooks(Subject it) {
        List<Endpoint> hosts = recipients().stream()
                .map(Recipients::webhook)
                .filter(Objects::nonNull)
                .map(url -> Endpoint.of(url.getScheme() + "://" + url.getRawAuthority()))
                .distinct()
                .toList();
        if (hosts.isEmpty()) {
            it.skip("none configured");
        }
        for (Endpoint host : hosts) {
            new NotificationSender(null).checkHost(host.url());
            it.ok(host + " answers; nothing was posted, so the webhook's path is untested");
        }
    }

    private List<Recipients> recipients() {
        return Stream.of(
                        Stream.of(config.weekly().overview()),
                        config.ownership().teams().stream().map(Team::recipients),
                        config.alerts().stream().map(AlertRoute::recipients))
                .flatMap(some -> some)
                .toList();
    }

    private static int statusOf(Endpoint endpoint, String path) {
        try {
            HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(endpoint + path))
                    .version(HttpClient.Version.HTTP_1_1)
                    .timeout(PATIENCE);
            endpoint.authorization().ifPresent(value -> request.header("Authorization", value));
            return HttpClient.newBuilder()
                    .sslContext(endpoint.sslContext())
                    .build()
                    .send(request.build(), HttpResponse.BodyHandlers.discarding())
                    .statusCode();
        } catch (IOException | IllegalArgumentException e) {
            throw new UnreachableException(endpoint + " " + Endpoint.whyUnreachable(e), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UnreachableException(endpoint + " was not waited for", e);
        }
    }
}
