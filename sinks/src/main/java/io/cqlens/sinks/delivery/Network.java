package io.cqlens.sinks.delivery;

import com.google.common.base.Splitter;
import com.google.common.net.InetAddresses;
import com.google.common.primitives.Ints;
import java.math.BigInteger;
import java.net.InetAddress;
import java.util.List;
import java.util.Optional;

/** An address, or a block of them such as 10.0.0.0/8. */
public record Network(InetAddress base, int bits) {
    /** Empty if the text is neither. A name is not looked up. */
    public static Optional<Network> parse(String text) {
        List<String> parts = Splitter.on('/').limit(2).splitToList(text);
        if (!InetAddresses.isInetAddress(parts.get(0))) {
            return Optional.empty();
        }
        InetAddress base = InetAddresses.forString(parts.get(0));
        int length = base.getAddress().length * Byte.SIZE;
        return Optional.ofNullable(parts.size() == 1 ? Integer.valueOf(length) : Ints.tryParse(parts.get(1)))
                .filter(bits -> bits >= 0 && bits <= length)
                .map(bits -> new Network(base, bits));
    }

    public boolean contains(InetAddress address) {
        byte[] own = base.getAddress();
        byte[] other = address.getAddress();
        return own.length == other.length
                && new BigInteger(1, own).xor(new BigInteger(1, other)).bitLength() <= own.length * Byte.SIZE - bits;
    }
}
