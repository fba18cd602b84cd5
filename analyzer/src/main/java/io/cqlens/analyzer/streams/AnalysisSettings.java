package io.cqlens.analyzer.streams;

import io.cqlens.core.rules.RuleBook;
import io.cqlens.core.topology.Inventory;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What decides the results, apart from the events. Servers that share topics must agree on it.
 *
 * @param rules gives another instance whenever the rules have changed
 * @param inventories by cluster
 * @param retention how long results are stored, and so how long a resent event must be recognised
 */
public record AnalysisSettings(
        Supplier<RuleBook> rules, Function<String, @Nullable Inventory> inventories, Duration retention) {}
