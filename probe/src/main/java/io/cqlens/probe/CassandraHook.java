package io.cqlens.probe;

import io.cqlens.probe.ring.RingWriter;
import java.net.InetAddress;
import java.util.function.Consumer;
import org.apache.cassandra.config.DatabaseDescriptor;
import org.apache.cassandra.cql3.QueryEvents;
import org.jspecify.annotations.Nullable;

/** Registers the probe's listener with the running node. */
final class CassandraHook implements ProbeSwitch.Hook {
    private @Nullable RequestListener listener;

    @Override
    public String host() {
        InetAddress broadcast = DatabaseDescriptor.getBroadcastAddress();
        InetAddress address = broadcast != null ? broadcast : DatabaseDescriptor.getListenAddress();
        return address == null ? "" : address.getHostAddress();
    }

    @Override
    public void attach(RingWriter ring, Consumer<Throwable> onFault) {
        listener = new RequestListener(ring, onFault);
        QueryEvents.instance.registerListener(listener);
    }

    @Override
    public void detach() {
        if (listener != null) {
            QueryEvents.instance.unregisterListener(listener);
            listener = null;
        }
    }

    @Override
    public void log(boolean trouble, String line) {
        Probe.log(trouble, line);
    }
}
