package io.cqlens.server.runtime;

import io.cqlens.server.embedded.DataDirectory;
import io.cqlens.server.health.HealthServer;
import io.cqlens.server.settings.ServerSettings;
import io.micrometer.core.instrument.Gauge;
import java.net.URI;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The process that serves a fleet of agents. */
public final class Server {
    private static final Logger LOG = LoggerFactory.getLogger(Server.class);

    private Server() {}

    /** Returns when the process is asked to stop. */
    public static void run(ServerSettings settings) {
        try (var lifetime = new Lifetime()) {
            // Read first, so that a slip in the configuration shows before any server starts.
            var reloader = new Reloader(settings);
            lifetime.onHangup(reloader::ask);
            DataDirectory directory = lifetime.own(DataDirectory.claim(settings.dataDir()));
            HealthServer health = lifetime.own(HealthServer.start(settings.metricsAddress(HealthServer.SERVER_PORT)));
            Backend backend = new Backend.Starting(settings, reloader, directory, lifetime)
                    .finish(health.registry(), stored -> {}, () -> false);
            Gauge.builder("cqlens.config.refused", () -> reloader.hasRefusedAnEdit() ? 1 : 0)
                    .register(health.registry());
            URI page = Reporting.start(reloader, backend.store(), lifetime);
            backend.reportReadinessTo(health);
            LOG.info("Live report at {}", page);
            lifetime.supervise(backend::throwIfFailed);
            LOG.info("Stopping");
        }
    }
}
