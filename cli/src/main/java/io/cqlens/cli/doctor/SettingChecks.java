package io.cqlens.cli.doctor;

import io.cqlens.cli.config.Config;
import io.cqlens.cli.config.Secrets;
import io.cqlens.core.error.BadInputException;
import io.cqlens.ingest.cluster.InventoryFiles;
import io.cqlens.ingest.entry.Unreadable;
import io.cqlens.report.ownership.Mute;
import io.cqlens.report.ownership.Ownership;
import io.cqlens.server.doctor.Checkup;
import io.cqlens.server.doctor.Checkup.Subject;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.time.LocalDate;
import java.util.HexFormat;

/** The checks that need no connection. */
record SettingChecks(Config config) {
    void run(Checkup checkup) {
        checkup.check("configuration", this::file);
        checkup.check("secret", this::secret);
        checkup.check("data dir", this::dataDir);
        checkup.check("metrics", this::metrics);
        checkup.check(
                "rules", it -> it.ok("changes: " + config.ruleBook().overrides().size()));
        checkup.check("teams", this::ownership);
        checkup.check("inventory", this::inventories);
    }

    private void file(Subject it) {
        if (config.file() == null) {
            it.skip("no file; `cqlens init` writes one");
        } else {
            it.ok(config.file() + ", for cluster " + config.cluster());
        }
    }

    private void secret(Subject it) {
        if (config.secret().isEmpty()) {
            it.skip("none configured: `agent` needs one from `cqlens init`; `run` and `analyze` use the user's own");
            return;
        }
        it.ok("id " + HexFormat.of().toHexDigits(Secrets.cluster(config).id())
                + ", which must be the same on every node of the cluster");
        Path file = config.secretFile();
        try {
            if (file != null && Files.getPosixFilePermissions(file).contains(PosixFilePermission.OTHERS_READ)) {
                it.warn("every user of this machine can read " + file, "chmod o-rwx " + file);
            }
        } catch (IOException e) {
            it.warn("cannot read " + file + ": " + Unreadable.cause(e), "remove secret_file, which is not in use");
        }
    }

    private void dataDir(Subject it) {
        Path existing = config.dataDir().toAbsolutePath();
        while (!Files.exists(existing) && existing.getParent() != null) {
            existing = existing.getParent();
        }
        if (!Files.isDirectory(existing) || !Files.isWritable(existing)) {
            throw new BadInputException(
                    existing + " is not a directory that this user can write to; choose another data_dir");
        }
        long free = existing.toFile().getUsableSpace() >> 20;
        if (free < 1024) {
            it.warn(config.dataDir() + " has " + free + " MiB free", "make room, or choose another data_dir");
        } else {
            it.ok(config.dataDir() + ", with " + (free >> 10) + " GiB free");
        }
    }

    private void metrics(Subject it) {
        InetSocketAddress address = config.metricsAddress(0);
        if (address.isUnresolved()) {
            throw new BadInputException("metrics.address is no known host; use 127.0.0.1, or 0.0.0.0 for all");
        }
        it.ok(
                address.getAddress().isLoopbackAddress()
                        ? "on loopback; set metrics.address to scrape from another machine"
                        : "on " + address.getHostString() + ", with no login");
    }

    private void ownership(Subject it) {
        Ownership ownership = config.ownership();
        it.ok("teams: " + ownership.teams().size() + ", mutes: "
                + ownership.mutes().size());
        LocalDate today = LocalDate.now(config.weekly().zone());
        for (Mute mute : ownership.mutes()) {
            if (!mute.holdsOn(today)) {
                it.warn(
                        "the mute of " + mute.target() + " ended on " + mute.until(),
                        "remove it, or give it a later `until`");
            }
        }
    }

    private void inventories(Subject it) {
        if (config.inventories().isEmpty()) {
            it.skip("none, so racks are not compared with the hardware");
        }
        config.inventories()
                .forEach((cluster, file) -> it.ok(file + ", for cluster " + cluster + ": "
                        + String.join(", ", InventoryFiles.read(file).kinds())));
    }
}
