package io.cqlens.sinks.live;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import com.sun.net.httpserver.Headers;
import io.cqlens.core.error.BadInputException;
import java.net.InetAddress;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decides who may see the live page, and which teams' data. */
final class AccessControl {
    private static final int SHORTEST_TOKEN = 16;

    private static final Splitter GROUPS = Splitter.on(',').trimResults().omitEmptyStrings();

    private final boolean loopback;
    private final LiveSettings settings;

    AccessControl(InetAddress address, LiveSettings settings) {
        check(address, settings);
        loopback = address.isLoopbackAddress();
        this.settings = settings;
    }

    static void check(InetAddress address, LiveSettings settings) {
        if (!settings.isProtected() && !address.isLoopbackAddress()) {
            throw new BadInputException("The live page on " + settings.address() + " would be open to the network:"
                    + " set live.token_file or CQLENS_LIVE_TOKEN, or bind it to 127.0.0.1");
        }
        Map<String, String> holders = new HashMap<>();
        checkToken(settings.token(), "the live page", holders);
        for (LiveSettings.TeamAccess team : settings.teams()) {
            if (team.token() != null && !settings.isProtected()) {
                throw new BadInputException("Team " + team + " has a token, but the live page shows every team's data"
                        + " to a visitor without one: set live.token_file");
            }
            if (!team.groups().isEmpty() && settings.signOn() == null) {
                throw new BadInputException(
                        "Team " + team + " has groups, but no proxy is trusted to give them: set live.sso.proxies");
            }
            checkToken(Strings.emptyToNull(team.token()), "team " + team, holders);
        }
    }

    private static void checkToken(@Nullable String token, String holder, Map<String, String> holders) {
        if (token == null) {
            return;
        }
        String remedy = ": make one with `openssl rand -hex 16`";
        if (token.length() < SHORTEST_TOKEN) {
            throw new BadInputException(
                    "The token of " + holder + " must have at least " + SHORTEST_TOKEN + " characters" + remedy);
        }
        String other = holders.put(token, holder);
        if (other != null) {
            throw new BadInputException("The token of " + holder + " is also that of " + other + remedy);
        }
    }

    /**
     * Guards against DNS rebinding: another site could point its own name at 127.0.0.1, and then read this page from a
     * visitor's browser. On any other address the token prevents that.
     */
    boolean admitsHost(@Nullable String header) {
        if (!loopback) {
            return true;
        }
        try {
            String host = HostAndPort.fromString(header == null ? "" : header).getHost();
            return host.equalsIgnoreCase("localhost")
                    || host.equalsIgnoreCase(settings.address())
                    || (settings.url() != null
                            && host.equalsIgnoreCase(settings.url().getHost()))
                    || (InetAddresses.isInetAddress(host)
                            && InetAddresses.forString(host).isLoopbackAddress());
        } catch (IllegalArgumentException malformed) {
            return false;
        }
    }

    /** Null if the request does not say who sends it. A token or a pass goes before the proxy's groups. */
    @Nullable
    Visitor identify(InetAddress peer, Headers request, Instant now) {
        if (!settings.isProtected()) {
            return Visitor.DATABASE_TEAM;
        }
        String presented = credential(request.getFirst("Authorization"));
        if (matches(presented, settings.token())) {
            return Visitor.DATABASE_TEAM;
        }
        for (LiveSettings.TeamAccess team : settings.teams()) {
            String secret = settings.linkSecret(team);
            if (matches(presented, team.token())
                    || (secret != null && LinkPass.isValid(presented, secret, team.team(), now))) {
                return new Visitor(false, List.of(team.team()));
            }
        }
        return signedOn(peer, request);
    }

    /** The peer is the other end of the connection. X-Forwarded-For is not read, since any client can send it. */
    private @Nullable Visitor signedOn(InetAddress peer, Headers request) {
        LiveSettings.SignOn signOn = settings.signOn();
        List<String> lines = signOn == null ? null : request.get(signOn.header());
        if (signOn == null || lines == null || signOn.proxies().stream().noneMatch(proxy -> proxy.contains(peer))) {
            return null;
        }
        // The server reads a header's bytes as Latin-1, and proxies write UTF-8.
        List<String> groups =
                GROUPS.splitToList(new String(String.join(",", lines).getBytes(ISO_8859_1), UTF_8));
        if (!Collections.disjoint(groups, signOn.databaseGroups())) {
            return Visitor.DATABASE_TEAM;
        }
        return new Visitor(
                false,
                settings.teams().stream()
                        .filter(team -> !Collections.disjoint(groups, team.groups()))
                        .map(LiveSettings.TeamAccess::team)
                        .toList());
    }

    private static boolean matches(String presented, @Nullable String token) {
        return token != null
                && !token.isEmpty()
                && MessageDigest.isEqual(presented.getBytes(UTF_8), token.getBytes(UTF_8));
    }

    /** A token comes as a bearer token, or as the password that a browser asks for, so it is never in a URL. */
    private static String credential(@Nullable String header) {
        String[] parts = header == null ? new String[0] : header.split(" +", 2);
        return parts.length < 2 ? "" : parts[0].equalsIgnoreCase("Basic") ? password(parts[1]) : parts[1];
    }

    private static String password(String basic) {
        try {
            String pair = new String(Base64.getDecoder().decode(basic), UTF_8);
            return pair.substring(pair.indexOf(':') + 1);
        } catch (IllegalArgumentException malformed) {
            return "";
        }
    }
}
