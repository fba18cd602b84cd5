package io.cqlens.ingest.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import io.cqlens.core.topology.Node;
import io.cqlens.ingest.discovery.Logs;
import io.cqlens.ingest.log.Log;
import io.cqlens.testkit.CassandraNode;
import io.cqlens.testkit.Ports;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClusterTest {
    @TempDir
    Path state;

    @Test
    void saysOnceThatAClusterIsLeftAtTheDefaultName() {
        ClusterSettings named = at(CassandraNode.shared().hostAndPort());
        assertThat(Cluster.read(named).takeNotes()).isEmpty();

        Cluster cluster = Cluster.read(new ClusterSettings(named.schema(), null, null, named.cassandra(), true));
        assertThat(cluster.takeNotes()).singleElement().asString().startsWith("The cluster's name is test,");
        assertThat(cluster.takeNotes()).isEmpty();
    }

    @Test
    void aNodeIsUpWhileConnectedAndUnknownInWhatAnEarlierRunKept() {
        String byName = "localhost:" + CassandraNode.shared().address().getPort();
        try (Cluster connected = Cluster.follow(at(byName), state.resolve("cluster"))) {
            assertThat(statuses(connected)).containsExactly(Node.Status.UP);
        }
        try (Cluster away = Cluster.follow(at("127.0.0.1:" + Ports.free()), state.resolve("cluster"))) {
            assertThat(statuses(away)).containsExactly(Node.Status.UNKNOWN);
        }
    }

    @Test
    void aSidecarFindsItsNodeInTheRingThoughThePodHasAnotherAddress() {
        ClusterView view =
                Cluster.read(at(CassandraNode.shared().hostAndPort())).view();
        String example = System.getProperty("cqlens.root") + "/examples/fql.tar.gz";
        try (Logs logs = Logs.discover(List.of(example), "prod", "prod-dc1-sts-0", null, false)) {
            Log log = logs.all().get(0);

            assertThat(view.placement(log, List.of("192.0.2.7")).address()).isEqualTo("127.0.0.1");
            assertThat(view.placement(log).address()).as("a log from elsewhere").isEmpty();
        }
    }

    @Test
    void leavesOutTheRolesOfAClusterThatNeedsNoLoginEvenIfOneIsGiven() {
        for (String user : new String[] {null, "someone"}) {
            var cassandra = new CassandraSettings(List.of(CassandraNode.shared().hostAndPort()), user, user, null);
            ClusterView view = Cluster.read(new ClusterSettings(List.of(), null, null, cassandra))
                    .view();

            assertThat(view.snapshot("prod", 0).keyspaces())
                    .noneMatch(keyspace -> keyspace.name().equals("system_auth"));
        }
    }

    private static List<Node.Status> statuses(Cluster cluster) {
        return cluster.view().snapshot("prod", 0).ring().nodes().stream()
                .map(Node::status)
                .toList();
    }

    private static ClusterSettings at(String node) {
        return new ClusterSettings(List.of(), null, null, new CassandraSettings(List.of(node), null, null, null));
    }
}
