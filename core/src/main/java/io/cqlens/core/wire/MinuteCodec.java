package io.cqlens.core.wire;

import io.cqlens.core.document.Ids;
import io.cqlens.core.document.RoleLoad;
import io.cqlens.core.document.Timing;
import io.cqlens.core.summary.MinuteLoad;
import io.cqlens.core.summary.ShapeMinute;
import io.cqlens.core.summary.Tiers;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;

/** Packs the counts of a minute's queries, since a fleet's state holds hundreds of millions of them. */
final class MinuteCodec {
    private MinuteCodec() {}

    static byte[] pack(MinuteLoad.Queries queries) {
        Output out = new Output();
        out.list(queries.ranked().entrySet(), entry -> {
            String name = entry.getKey().substring(1);
            out.octet(entry.getKey().charAt(0));
            if (!name.equals(Tiers.OTHER)) {
                out.fixed(HexFormat.fromHexDigitsToLong(name));
            }
            ShapeMinute shape = entry.getValue();
            LongStream.of(
                            shape.executions(),
                            shape.pages() - shape.executions(),
                            shape.failed(),
                            shape.failedOnReplicas(),
                            shape.failedAlone(),
                            shape.cost())
                    .forEach(out::unsigned);
            write(shape.measured(), out);
            write(shape.bounded(), out);
            out.list(shape.roles().entrySet(), role -> {
                out.text(role.getKey());
                LongStream.of(
                                role.getValue().requests(),
                                role.getValue().failed(),
                                role.getValue().millis())
                        .forEach(out::unsigned);
            });
        });
        return out.toBytes();
    }

    static MinuteLoad.Queries unpack(byte[] bytes) {
        Input in = new Input(bytes, 0);
        Map<String, ShapeMinute> shapes = new TreeMap<>();
        String other = Tiers.key(Tiers.OTHER, 0);
        for (int left = in.count(); left > 0; left--) {
            char tier = (char) in.octet();
            String key = tier == other.charAt(0) ? other : tier + Ids.hex(in.fixed());
            long executions = in.unsigned();
            shapes.put(
                    key,
                    new ShapeMinute(
                            executions,
                            executions + in.unsigned(),
                            in.unsigned(),
                            in.unsigned(),
                            in.unsigned(),
                            in.unsigned(),
                            times(in, true),
                            times(in, false),
                            roles(in)));
        }
        return new MinuteLoad.Queries(shapes);
    }

    private static void write(ShapeMinute.Times times, Output out) {
        Timing all = times.all();
        out.unsigned(all.timed());
        if (all.isKnown()) {
            LongStream.of(all.totalMillis(), all.maxMillis()).forEach(out::unsigned);
            out.blob(Base64.getDecoder().decode(all.sketch()));
            out.unsigned(times.victims());
        }
    }

    private static ShapeMinute.Times times(Input in, boolean measured) {
        long timed = in.unsigned();
        return timed == 0
                ? ShapeMinute.Times.NONE
                : new ShapeMinute.Times(
                        new Timing(
                                0,
                                timed,
                                measured ? timed : 0,
                                in.unsigned(),
                                in.unsigned(),
                                Base64.getEncoder().encodeToString(in.blob())),
                        in.unsigned());
    }

    private static Map<String, RoleLoad> roles(Input in) {
        Map<String, RoleLoad> roles = new TreeMap<>();
        for (int left = in.count(); left > 0; left--) {
            roles.put(in.text(), new RoleLoad(in.unsigned(), in.unsigned(), in.unsigned()));
        }
        return roles;
    }
}
