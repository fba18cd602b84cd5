package io.cqlens.core.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.cqlens.core.event.BatchType;
import io.cqlens.core.event.Client;
import io.cqlens.core.event.Consistency;
import io.cqlens.core.event.Outcome;
import io.cqlens.core.redact.Request;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The requests that the paragraphs of a doc's example stand for. */
final class DocTraffic {
    private static final Pattern SETTING = Pattern.compile("(\\w+): ([^;\n]+)");
    private static final Pattern STATEMENT = Pattern.compile(
            "((?:--[^\n]*\n)*)\\s*(BEGIN .*?APPLY BATCH|(?:SELECT|INSERT|UPDATE|DELETE|CREATE|ALTER) .*?);\\s*",
            Pattern.DOTALL);
    private static final Set<String> SETTINGS = Set.of(
            "consistency",
            "paging",
            "repeat",
            "every",
            "wait",
            "batch",
            "log",
            "prepare",
            "route",
            "client",
            "values",
            "took",
            "fails");
    private static final Map<String, Long> UNITS =
            Map.of("ms", 1L, "s", 1000L, "min", 60_000L, "h", 3_600_000L, "B", 1L, "KiB", 1024L, "MiB", 1024L * 1024);

    private final List<Sent> requests = new ArrayList<>();
    private long time = Sent.NOW;
    private boolean tokenAware;

    /** The messages of a node's system.log. */
    final List<Request> messages = new ArrayList<>();

    void log(String message) {
        messages.add(Request.ofMessage(Sent.noRequest(messages.size() + 1, time), message));
    }

    List<Sent> requests() {
        return requests;
    }

    boolean tokenAware() {
        return tokenAware;
    }

    void send(String paragraph) {
        var statements = STATEMENT.matcher(paragraph).results().toList();
        assertThat(statements).as("statements in %s", paragraph).isNotEmpty();
        Map<String, String> settings = settings(statements.get(0).group(1));
        time += amount(settings.getOrDefault("wait", "0 s"));
        tokenAware |= "replica".equals(settings.get("route"));
        List<Sent> sent = new ArrayList<>();
        for (int n = 0; n < Integer.parseInt(settings.getOrDefault("repeat", "1")); n++) {
            for (var statement : statements) {
                time += amount(settings.getOrDefault("every", "1 ms"));
                String cql = statement.group(2).replace("{n}", String.valueOf(n));
                Map<String, String> own = settings(statement.group(1));
                Sent request = Sent.fql(cql, values(own.get("values"), n)).time(time);
                if (own.containsKey("took")) {
                    request.took((int) amount(own.get("took")));
                }
                sent.add(own.containsKey("fails") ? request.failed(own.get("fails")) : request);
            }
        }
        if (settings.containsKey("batch")) {
            BatchType type = BatchType.valueOf(settings.get("batch").toUpperCase(Locale.ROOT));
            sent = List.of(Sent.batch(type, sent).time(time));
        }
        for (Sent request : sent) {
            request.at(Consistency.valueOf(settings.getOrDefault("consistency", "LOCAL_QUORUM")))
                    .pageSize(Integer.parseInt(
                            settings.getOrDefault("paging", "5000").replace("off", "0")));
            if (settings.containsKey("prepare")) {
                request.outcome(Outcome.PREPARED);
            }
            if (settings.containsKey("client")) {
                request.from(new Client("app", settings.get("client"), 50_000));
            }
            requests.add("audit".equals(settings.get("log")) ? request.audited() : request);
        }
    }

    private static Map<String, String> settings(String comments) {
        Map<String, String> settings = new HashMap<>();
        SETTING.matcher(comments).results().forEach(setting -> settings.put(setting.group(1), setting.group(2)));
        assertThat(settings.keySet()).isSubsetOf(SETTINGS);
        return settings;
    }

    private Object[] values(String list, int n) {
        return list == null
                ? new Object[0]
                : Stream.of(list.split(", ")).map(text -> value(text, n)).toArray();
    }

    private Object value(String text, int n) {
        String[] words = text.split(" |\\.\\.");
        if (text.startsWith("'")) {
            return text.substring(1, text.length() - 1);
        } else if (text.contains("..")) {
            return IntStream.rangeClosed(Integer.parseInt(words[0]), Integer.parseInt(words[1]))
                    .boxed()
                    .toList();
        } else if (text.startsWith("n % ")) {
            return n % Integer.parseInt(words[2]);
        } else if (text.startsWith("n / ")) {
            return n / Integer.parseInt(words[2]);
        } else if (text.endsWith("B")) {
            return new byte[(int) amount(text)];
        }
        return switch (text) {
            case "n" -> n;
            case "null" -> null;
            case "unset" -> new byte[0];
            case "true", "false" -> Boolean.valueOf(text);
            case "now in ms" -> time;
            case "now in us" -> time * 1000;
            default -> Integer.valueOf(text);
        };
    }

    private static long amount(String text) {
        String[] words = text.split(" ");
        return Long.parseLong(words[0]) * UNITS.get(words[1]);
    }
}
