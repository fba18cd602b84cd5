package io.cqlens.sinks.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import io.cqlens.sinks.delivery.Network;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Where the live page listens, and who may see what.
 *
 * @param port 0 picks a free one
 * @param token opens every team's data
 * @param url the address at which people reach the page, for links in mail and alerts
 * @param teams every team, whether or not it has a token or groups
 */
public record LiveSettings(
        String address,
        int port,
        @Nullable String token,
        @Nullable URI url,
        List<TeamAccess> teams,
        @Nullable SignOn signOn) {
    public static final LiveSettings DEFAULT = new LiveSettings("127.0.0.1", 8642, null, null);

    /** The path of the page that a team's link opens, which asks for no password. */
    static final String LINKED_PAGE = "team";

    /**
     * @param token null if none is configured, and empty if it has been revoked
     * @param groups those of the sign-on proxy whose members are in the team
     */
    public record TeamAccess(String team, @Nullable String token, List<String> groups) {
        @Override
        public String toString() {
            return team;
        }
    }

    /**
     * A single sign-on proxy in front of the page.
     *
     * @param proxies the addresses from which the header is trusted
     * @param header holds the visitor's groups
     * @param databaseGroups those whose members see every team's data
     */
    public record SignOn(List<Network> proxies, String header, List<String> databaseGroups) {}

    public LiveSettings(String address, int port, @Nullable String token, @Nullable URI url) {
        this(address, port, token, url, List.of(), null);
    }

    /** The teams whose token has been revoked. */
    public List<String> revoked() {
        return teams.stream()
                .filter(team -> "".equals(team.token()))
                .map(TeamAccess::team)
                .toList();
    }

    /** Whether a visitor has to say who they are. */
    public boolean isProtected() {
        return token != null || signOn != null;
    }

    /**
     * A link to a view of the page, given as names and values in turn. A team's link opens that team's data alone.
     *
     * @param team null for the database team
     * @return null if nobody said how the page is reached, or if it could not keep the team to its own data
     */
    public @Nullable URI link(@Nullable String team, Instant now, String... view) {
        if (url == null) {
            return null;
        }
        List<String> entries = new ArrayList<>(List.of(view));
        String path = "";
        if (team != null) {
            TeamAccess access = teams.stream()
                    .filter(one -> one.team().equals(team))
                    .findFirst()
                    .orElse(null);
            String secret = access == null ? null : linkSecret(access);
            if (secret == null && (access == null || !signsOn(access))) {
                return null;
            }
            entries.addAll(List.of("team", team));
            if (secret != null) {
                path = LINKED_PAGE;
                entries.addAll(List.of("pass", LinkPass.issue(secret, team, now)));
            }
        }
        var fragment = new StringJoiner("&", "#", "");
        for (int i = 0; i < entries.size(); i += 2) {
            fragment.add(entries.get(i) + "=" + URLEncoder.encode(entries.get(i + 1), UTF_8));
        }
        return URI.create(url.toString().replaceFirst("/?(#.*)?$", "/") + path + fragment);
    }

    /** What a team's links are signed with. Null if its members sign on, or if it has no way in. */
    @Nullable
    String linkSecret(TeamAccess team) {
        return signsOn(team) ? null : Strings.emptyToNull(team.token() == null ? token : team.token());
    }

    private boolean signsOn(TeamAccess team) {
        return signOn != null && !team.groups().isEmpty();
    }

    @Override
    public String toString() {
        return address + ":" + port;
    }
}
