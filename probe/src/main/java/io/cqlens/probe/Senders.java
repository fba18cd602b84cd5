package io.cqlens.probe;

import io.cqlens.probe.ring.RecordBuffer;
import java.lang.ref.WeakReference;
import java.lang.reflect.Method;
import java.net.InetSocketAddress;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import org.apache.cassandra.auth.AuthenticatedUser;
import org.apache.cassandra.service.ClientState;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the encoded address, role and software of recent connections, since encoding them for every request would
 * be a third of the probe's work. Threads share it without a lock: a lost update only has a sender encoded again.
 */
final class Senders {
    private static final int SLOTS = 4096;

    /** Cassandra 4.0 does not keep what a client said of itself. */
    private static final @Nullable Method CLIENT_OPTIONS = findClientOptions();

    /** Weak, so that a closed connection is not kept alive. */
    private static final class Known extends WeakReference<ClientState> {
        final @Nullable AuthenticatedUser user;
        final byte[] encoded;

        Known(ClientState client, @Nullable AuthenticatedUser user, byte[] encoded) {
            super(client);
            this.user = user;
            this.encoded = encoded;
        }
    }

    private final @Nullable Known[] byPort = new Known[SLOTS];

    @SuppressWarnings("ReferenceEquality") // A connection gets another user object whenever it logs in.
    void write(ClientState client, @Nullable String keyspace, RecordBuffer record) throws ReflectiveOperationException {
        InetSocketAddress remote = client.getRemoteAddress();
        int port = remote == null ? 0 : remote.getPort();
        AuthenticatedUser user = client.getUser();
        Known known = byPort[port % SLOTS];
        if (known == null || known.get() != client || known.user != user) {
            known = new Known(client, user, encode(client, remote, user));
            byPort[port % SLOTS] = known;
        }
        record.caller(keyspace, port, known.encoded);
    }

    private static byte[] encode(
            ClientState client, @Nullable InetSocketAddress remote, @Nullable AuthenticatedUser user)
            throws ReflectiveOperationException {
        Object options = CLIENT_OPTIONS == null ? null : ((Optional<?>) CLIENT_OPTIONS.invoke(client)).orElse(null);
        Map<?, ?> said = options == null ? Collections.emptyMap() : (Map<?, ?>) options;
        return RecordBuffer.sender(
                remote == null || remote.isUnresolved()
                        ? new byte[0]
                        : remote.getAddress().getAddress(),
                user == null ? null : user.getName(),
                client.getDriverName().orElse(null),
                client.getDriverVersion().orElse(null),
                (String) said.get("APPLICATION_NAME"),
                (String) said.get("APPLICATION_VERSION"));
    }

    private static @Nullable Method findClientOptions() {
        try {
            return ClientState.class.getMethod("getClientOptions");
        } catch (NoSuchMethodException absent) {
            return null;
        }
    }
}
