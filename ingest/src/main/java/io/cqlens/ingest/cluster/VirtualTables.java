package io.cqlens.ingest.cluster;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.DriverException;
import com.datastax.oss.driver.api.core.Version;
import com.datastax.oss.driver.api.core.cql.Row;
import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.datastax.oss.driver.api.core.servererrors.InvalidQueryException;
import com.datastax.oss.driver.api.core.servererrors.UnauthorizedException;
import com.datastax.oss.driver.internal.core.channel.DriverChannel;
import com.datastax.oss.driver.internal.core.context.InternalDriverContext;
import com.datastax.oss.driver.internal.core.metadata.DefaultNode;
import com.datastax.oss.driver.internal.core.session.DefaultSession;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.cqlens.core.event.ClientApp;
import io.cqlens.core.event.Observation;
import io.cqlens.core.event.TableStats;
import io.cqlens.core.schema.TableName;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Asks one node for its tables' statistics and its clients' software. A node's virtual tables describe only itself. */
final class VirtualTables {
    private static final int MOST_APPS = 10_000;

    private final CqlSession session;
    private final DefaultNode node;
    private final Map<TableName, TableStats> tables = new LinkedHashMap<>();
    private final Set<ClientApp> apps = new HashSet<>();
    private final List<String> refused = new ArrayList<>();

    private VirtualTables(CqlSession session, DefaultNode node) {
        this.session = session;
        this.node = node;
    }

    /** Gives what could be read, and never throws for what could not. */
    static NodeReading read(CqlSession session, DefaultNode node, String address) {
        var reader = new VirtualTables(session, node);
        String problem = "";
        try {
            reader.readTables();
            reader.readClients();
            if (!reader.refused.isEmpty()) {
                problem = "The Cassandra role may not read " + String.join(", ", reader.refused)
                        + " in system_views, so cqlens goes on without them. GRANT SELECT on those tables gives it the"
                        + " tables' sizes and the clients' drivers";
            }
        } catch (InvalidQueryException e) {
            problem = "Node " + address + " lacks the virtual tables of Cassandra 4.0, so cqlens goes on without them";
        } catch (DriverException | IllegalStateException e) {
            // The driver throws the second if the session is closed meanwhile.
            problem = "Node " + address + " did not answer for its virtual tables, so cqlens goes on without them";
        }
        List<Observation> observations = new ArrayList<>(ClientApp.union(reader.apps, List.of()));
        reader.tables.forEach((table, stats) -> observations.add(new Observation.OfTable(table, stats)));
        return new NodeReading(address, observations, problem);
    }

    private void readTables() {
        for (Row row : rows("disk_usage")) {
            add(row, new TableStats(bytes(row), -1, -1, -1, -1, -1));
        }
        for (Row row : rows("max_partition_size")) {
            add(row, new TableStats(-1, -1, bytes(row), -1, -1, -1));
        }
        for (Row row : rows("tombstones_per_read")) {
            // The node's histogram shows no tombstone as one.
            long most = Math.round(row.getDouble("max"));
            add(row, new TableStats(-1, -1, -1, row.getLong("count") == 0 ? -1 : most > 1 ? most : 0, -1, -1));
        }
        List<Row> reads = Lists.newArrayList(rows("local_read_latency"));
        List<Row> writes = Lists.newArrayList(rows("local_write_latency"));
        long unit = microsPerUnit(Iterables.concat(reads, writes));
        reads.forEach(row -> add(row, new TableStats(-1, -1, -1, -1, micros(row, unit), -1)));
        writes.forEach(row -> add(row, new TableStats(-1, -1, -1, -1, -1, micros(row, unit))));
    }

    /** Nothing on disk says nothing of the memtable, so it is not known. */
    private static long bytes(Row row) {
        long mebibytes = row.getLong("mebibytes");
        return mebibytes > 0 ? mebibytes << 20 : -1;
    }

    /**
     * From 4.1 on a node divides by a thousand too much, so its columns of milliseconds hold seconds. A release may put
     * that right, so seconds are believed only where a median was rounded to nothing. Else the unit is 0, for unknown.
     */
    private long microsPerUnit(Iterable<Row> latencies) {
        Version version = node.getCassandraVersion();
        if (version != null && version.getMajor() == 4 && version.getMinor() == 0) {
            return 1_000;
        }
        return Iterables.any(latencies, row -> row.getDouble("p50th_ms") == 0 && row.getDouble("max_ms") > 0)
                ? 1_000_000
                : 0;
    }

    private static long micros(Row row, long unit) {
        long micros = Math.round(row.getDouble("p50th_ms") * unit);
        return micros > 0 ? micros : -1;
    }

    private void add(Row row, TableStats figure) {
        var table = new TableName(text(row, "keyspace_name"), text(row, "table_name"));
        if (table.holdsUserData() && figure.isKnown()) {
            tables.merge(table, figure, TableStats::max);
        }
    }

    private void readClients() {
        Set<SocketAddress> own = ownSockets();
        for (Row row : rows("clients")) {
            Map<String, String> options = row.getColumnDefinitions().contains("client_options")
                    ? requireNonNull(row.getMap("client_options", String.class, String.class))
                    : Map.of();
            String name = options.getOrDefault("APPLICATION_NAME", "");
            String driver = ClientApp.software(text(row, "driver_name"), text(row, "driver_version"));
            String application = ClientApp.software(name, options.getOrDefault("APPLICATION_VERSION", ""));
            InetAddress address = requireNonNull(row.getInetAddress("address"));
            boolean ours =
                    name.equals(ClientApp.OWN_NAME) || own.contains(new InetSocketAddress(address, row.getInt("port")));
            if (!ours
                    && text(row, "connection_stage").equals("ready")
                    && !(driver + application).isEmpty()
                    && apps.size() < MOST_APPS) {
                apps.add(new ClientApp(text(row, "username"), address.getHostAddress(), driver, application));
            }
        }
    }

    /** Cassandra 4.0 shows no application's name, so there the session's own connections are known by their ports. */
    private Set<SocketAddress> ownSockets() {
        DriverChannel control = ((InternalDriverContext) session.getContext())
                .getControlConnection()
                .channel();
        return Stream.of(control, ((DefaultSession) session).getChannel(node, "cqlens"))
                .filter(Objects::nonNull)
                .map(DriverChannel::localAddress)
                .collect(Collectors.toSet());
    }

    private static String text(Row row, String column) {
        return Objects.requireNonNullElse(row.getString(column), "");
    }

    private Iterable<Row> rows(String table) {
        try {
            return session.execute(SimpleStatement.newInstance("SELECT * FROM system_views." + table)
                    .setNode(node));
        } catch (UnauthorizedException e) {
            refused.add(table);
            return List.of();
        }
    }
}
