package io.cqlens.server.runtime;

import com.google.common.collect.Sets;
import io.cqlens.core.error.BadInputException;
import io.cqlens.core.rules.RuleBook;
import io.cqlens.report.model.Phrases;
import io.cqlens.server.settings.ServerSettings;
import io.cqlens.sinks.delivery.PeriodicTask;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the configuration again when one of its files changes, or on SIGHUP. An edit that cannot be used changes nothing. */
final class Reloader {
    private static final Logger LOG = LoggerFactory.getLogger(Reloader.class);

    private final Map<String, Object> fixedAtStart;
    private final Inventories inventories;
    private final AtomicBoolean asked = new AtomicBoolean();
    private FileWatch watch;
    private volatile SettingsInForce current;
    private volatile @Nullable String problem;

    /** Throws {@link BadInputException} for a slip in the configuration, since there is no earlier one to go on with. */
    Reloader(ServerSettings settings) {
        watch = new FileWatch(settings.files());
        fixedAtStart = settings.fixedAtStart();
        current = SettingsInForce.read(settings, settings.ruleBook());
        inventories = new Inventories(current.inventories());
    }

    SettingsInForce current() {
        return current;
    }

    Inventories inventories() {
        return inventories;
    }

    /** Why the newest configuration is not in use, or null. */
    @Nullable
    String problem() {
        return problem;
    }

    /** Whether an edit of the configuration or of an inventory is not in use. */
    boolean hasRefusedAnEdit() {
        return problem != null || !inventories.problems().isEmpty();
    }

    /** The next look reads every file, whether or not it seems to have changed. */
    void ask() {
        asked.set(true);
    }

    /**
     * Looks at the files on a thread of its own, since looking up an inventory's host names must not hold up the analysis.
     *
     * @param listener hears of new settings before they are in force, and may refuse them by throwing
     */
    PeriodicTask follow(Consumer<SettingsInForce> listener) {
        return new PeriodicTask("reloads", Duration.ofSeconds(1), () -> look(listener));
    }

    void look(Consumer<SettingsInForce> listener) {
        boolean all = asked.getAndSet(false);
        if (all || watch.hasSettledChange()) {
            reload(listener);
        }
        inventories.refresh(current.inventories(), all);
    }

    /** A task that is made anew for each change of the settings, between two of its runs. */
    Runnable renewed(Function<SettingsInForce, Runnable> maker) {
        Map<SettingsInForce, Runnable> made = new HashMap<>();
        return () -> {
            SettingsInForce settings = current;
            made.keySet().retainAll(Set.of(settings));
            made.computeIfAbsent(settings, maker).run();
        };
    }

    private void reload(Consumer<SettingsInForce> listener) {
        Set<Path> files = new HashSet<>(current.source().files());
        watch = new FileWatch(files);
        try {
            ServerSettings next = current.source().reread();
            // An edit that is refused may name a file that is yet to be made.
            if (files.addAll(next.files())) {
                watch = new FileWatch(files);
            }
            apply(next, listener);
            problem = null;
            Set<String> needRestart = changedKeys(fixedAtStart, next.fixedAtStart());
            LOG.info("Applied the configuration");
            if (!needRestart.isEmpty()) {
                LOG.warn("These changes need a restart: {}", String.join(", ", needRestart));
            }
        } catch (BadInputException e) {
            problem = Phrases.visible(String.valueOf(e.getMessage()));
            LOG.warn("{}. Going on with the last good configuration", problem);
            revokeTokens(listener);
        }
    }

    private static Set<String> changedKeys(Map<String, Object> before, Map<String, Object> now) {
        Set<String> keys = new TreeSet<>(Sets.union(before.keySet(), now.keySet()));
        keys.removeIf(key -> Objects.equals(before.get(key), now.get(key)));
        return keys;
    }

    /** The last good configuration reads its token files again, so that a bad edit cannot keep a revoked token valid. */
    private void revokeTokens(Consumer<SettingsInForce> listener) {
        try {
            apply(current.source(), listener);
        } catch (BadInputException e) {
            LOG.warn("The tokens stay as they were: {}", Phrases.visible(String.valueOf(e.getMessage())));
        }
    }

    private void apply(ServerSettings settings, Consumer<SettingsInForce> listener) {
        RuleBook rules = settings.ruleBook();
        SettingsInForce next = SettingsInForce.read(
                settings, rules.overrides().equals(current.rules().overrides()) ? current.rules() : rules);
        if (current.delivery().get().live().isProtected()
                && !next.delivery().get().live().isProtected()) {
            throw new BadInputException(
                    "Without live.token or live.sso the page would be open to everybody, which takes a restart");
        }
        listener.accept(next);
        current = next;
    }
}
