package io.cqlens.sinks.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses a webhook's proxy by HTTPS_PROXY, HTTP_PROXY and NO_PROXY, which Java does not read by itself. */
final class WebProxies extends ProxySelector {
    private static final int USUAL_PORT = 80;

    private final Map<String, String> environment;

    WebProxies(Map<String, String> environment) {
        this.environment = environment;
    }

    @Override
    public List<Proxy> select(URI url) {
        URI proxy = proxyFor(url);
        if (proxy == null) {
            // That one goes by Java's own settings, such as -Dhttps.proxyHost.
            return isExempt(url)
                    ? List.of(Proxy.NO_PROXY)
                    : ProxySelector.getDefault().select(url);
        }
        // By hand, because URI finds no host in a name with an underscore, such as a container's.
        String authority = proxy.getRawAuthority();
        var address = HostAndPort.fromString(authority.substring(authority.lastIndexOf('@') + 1));
        return List.of(new Proxy(
                Proxy.Type.HTTP,
                InetSocketAddress.createUnresolved(address.getHost(), address.getPortOrDefault(USUAL_PORT))));
    }

    /**
     * The value of the Proxy-Authorization header, if the proxy's URL holds a login.
     *
     * @throws IllegalArgumentException if the variable is wrong, with a message that does not quote it
     */
    Optional<String> authorization(URI url) {
        URI proxy = proxyFor(url);
        String authority = proxy == null ? "" : proxy.getAuthority();
        int end = authority.lastIndexOf('@');
        return end < 0
                ? Optional.empty()
                : Optional.of("Basic "
                        + Base64.getEncoder()
                                .encodeToString(authority.substring(0, end).getBytes(UTF_8)));
    }

    private @Nullable URI proxyFor(URI url) {
        String name = url.getScheme().toUpperCase(Locale.ROOT) + "_PROXY";
        String value = variable(name);
        if (value.isEmpty() || isExempt(url)) {
            return null;
        }
        String wrong = name + " must look like http://host:port, or http://user:password@host:port";
        if (!value.matches("(?i)(http://)?([^/]*@)?([\\w.-]+|\\[[\\p{XDigit}:.]+])(:\\d{1,5})?/?")) {
            throw new IllegalArgumentException(wrong);
        }
        try {
            return new URI(value.contains("://") ? value : "http://" + value);
        } catch (URISyntaxException quotesThePassword) {
            throw new IllegalArgumentException(wrong);
        }
    }

    /** An entry of NO_PROXY is *, an address, or a domain with its subdomains, and may have a port. */
    private boolean isExempt(URI url) {
        String host = String.valueOf(url.getHost()).toLowerCase(Locale.ROOT).replaceAll("[\\[\\]]", "");
        if (host.equals("localhost")
                || (InetAddresses.isInetAddress(host)
                        && InetAddresses.forString(host).isLoopbackAddress())) {
            return true;
        }
        int port = url.getPort() >= 0 ? url.getPort() : url.getScheme().equalsIgnoreCase("https") ? 443 : USUAL_PORT;
        return Splitter.onPattern("[,\\s]")
                .omitEmptyStrings()
                .splitToStream(variable("NO_PROXY").toLowerCase(Locale.ROOT))
                .map(entry -> entry.replaceAll("^\\*?\\.|[\\[\\]]", ""))
                .anyMatch(entry -> entry.equals("*")
                        || isInNetwork(host, entry)
                        || Stream.of(host, host + ":" + port).anyMatch(name -> ("." + name).endsWith("." + entry)));
    }

    private static boolean isInNetwork(String host, String entry) {
        return InetAddresses.isInetAddress(host)
                && Network.parse(entry)
                        .filter(network -> network.contains(InetAddresses.forString(host)))
                        .isPresent();
    }

    /** The lower-case name wins, as it does for curl. */
    private String variable(String name) {
        return environment
                .getOrDefault(name.toLowerCase(Locale.ROOT), environment.getOrDefault(name, ""))
                .strip();
    }

    @Override
    public void connectFailed(URI url, SocketAddress proxy, IOException failure) {
        // There is no other proxy to choose, and the sender reports the failure.
    }
}
