package io.cqlens.report.ownership;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Lists;
import io.cqlens.core.document.FindingWindow;
import io.cqlens.core.rules.Glob;
import io.cqlens.core.rules.Library;
import io.cqlens.core.rules.topology.TopologyRules;
import io.cqlens.core.schema.TableName;
import java.time.LocalDate;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The configured teams and mutes. Reports apply them as they read, so a change covers past findings too. */
public final class Ownership {
    public static final Ownership NONE = new Ownership(List.of(), List.of());

    /** Stands for a team in the page's menu and in the dashboards, where no team owns something. */
    public static final String UNOWNED = "(unowned)";

    /** Stands for the database team, which owns racks and replication. */
    public static final String DATABASE = "(database)";

    private record Owner(String name, List<Glob> tables, List<Glob> roles, List<Glob> clusters) {
        boolean worksIn(String cluster) {
            return clusters.isEmpty() || clusters.stream().anyMatch(glob -> glob.matches(cluster));
        }

        boolean hasRole(String cluster, String role) {
            return worksIn(cluster) && roles.stream().anyMatch(glob -> glob.matches(role));
        }
    }

    private record Silencer(Mute mute, Predicate<FindingWindow> covers) {}

    private final List<Team> teams;
    private final List<Owner> owners;
    private final List<Silencer> silencers;
    private final boolean muteBookkeeping;

    public Ownership(List<Team> teams, List<Mute> mutes) {
        this(teams, mutes, true);
    }

    /** @param muteBookkeeping whether findings on the bookkeeping tables of libraries are muted without being listed */
    public Ownership(List<Team> teams, List<Mute> mutes, boolean muteBookkeeping) {
        this.muteBookkeeping = muteBookkeeping;
        this.teams = List.copyOf(teams);
        owners = teams.stream()
                .map(team -> new Owner(team.name(), globs(team.owns()), globs(team.roles()), globs(team.clusters())))
                .toList();
        silencers = mutes.stream()
                .map(mute -> new Silencer(mute, covers(mute.target())))
                .toList();
    }

    public List<Team> teams() {
        return teams;
    }

    public List<Mute> mutes() {
        return Lists.transform(silencers, Silencer::mute);
    }

    public boolean mutesBookkeeping() {
        return muteBookkeeping;
    }

    /** The first team that owns the table, or else the first that owns one of the roles. Null means unowned. */
    public @Nullable String team(String cluster, TableName table, Collection<String> roles) {
        for (Owner owner : owners) {
            if (owner.worksIn(cluster) && owner.tables().stream().anyMatch(glob -> glob.matches(table))) {
                return owner.name();
            }
        }
        for (Owner owner : owners) {
            if (roles.stream().anyMatch(role -> owner.hasRole(cluster, role))) {
                return owner.name();
            }
        }
        return null;
    }

    /** The same for a finding. One about racks or replication is the database team's, whoever owns the keyspace. */
    public @Nullable String team(FindingWindow finding, Collection<String> roles) {
        return TopologyRules.includes(finding.rule()) && !teams.isEmpty()
                ? DATABASE
                : team(finding.window().cluster(), finding.table(), roles);
    }

    /** Whether the cluster is among those that the team is limited to, if it is limited. */
    public boolean worksIn(String team, String cluster) {
        return owners.stream().noneMatch(owner -> owner.name().equals(team) && !owner.worksIn(cluster));
    }

    /** Whether some team lists the role, and this team does not. */
    public boolean isRoleOfAnother(String team, String cluster, String role) {
        List<String> listing = owners.stream()
                .filter(owner -> owner.hasRole(cluster, role))
                .map(Owner::name)
                .toList();
        return !listing.isEmpty() && !listing.contains(team);
    }

    /** A configured mute that holds today, else the default for a bookkeeping table, else one that has expired. */
    public @Nullable Mute mute(FindingWindow finding, String library, LocalDate today) {
        Mute configured = silencers.stream()
                .filter(silencer -> silencer.covers().test(finding))
                .map(Silencer::mute)
                .max(Comparator.comparing(mute -> requireNonNullElse(mute.until(), LocalDate.MAX)))
                .orElse(null);
        boolean byDefault = muteBookkeeping
                && (configured == null || !configured.holdsOn(today))
                && Library.named(library).filter(Library::bookkeeping).isPresent();
        return byDefault
                ? new Mute(
                        new Mute.OneFinding(finding.finding()),
                        "Bookkeeping table of " + library + ", muted by default",
                        null,
                        null)
                : configured;
    }

    private static Predicate<FindingWindow> covers(Mute.Target target) {
        if (target instanceof Mute.RuleOnTables scope) {
            Glob table = new Glob(scope.table());
            Glob cluster = new Glob(scope.cluster());
            return finding -> finding.rule().equals(scope.rule())
                    && cluster.matches(finding.window().cluster())
                    && table.matches(finding.table());
        }
        return finding -> target.equals(new Mute.OneFinding(Faults.id(finding)));
    }

    private static List<Glob> globs(List<String> patterns) {
        return patterns.stream().map(Glob::new).toList();
    }
}
