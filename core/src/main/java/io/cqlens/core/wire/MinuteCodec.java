package io.cqlens.core.wire;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.google.common.collect.Maps;
import io.cqlens.core.document.Ids;
import io.cqlens.core.document.RoleLoad;
import io.cqlens.core.document.Timing;
import io.cqlens.core.stored.Stored;
import io.cqlens.core.summary.BusyKeys;
import io.cqlens.core.summary.KeyMinute;
import io.cqlens.core.summary.MinuteLoad;
import io.cqlens.core.summary.ShapeMinute;
import io.cqlens.core.summary.Tiers;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;

/** Packs the counts of a minute's queries, since a fleet's state holds hundreds of millions of them. */
final class MinuteCodec {
    /** Bits for the parts that a shape's minute has. */
    private static final int FAILURES = 1;

    private static final int MEASURED = 2;
    private static final int BOUNDED = 4;

    /** A scope's id follows from the scope. */
    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    @Stored("start busy callers load")
    record PackedMinute(long start, List<BusyKeys> busy, Map<String, Long> callers, MinuteLoad load) {
        static PackedMinute of(KeyMinute minute) {
            return new PackedMinute(
                    minute.start(), List.copyOf(minute.scopes().values()), minute.callers(), minute.load());
        }

        KeyMinute unpack() {
            return new KeyMinute(
                    start,
                    new TreeMap<>(Maps.uniqueIndex(busy, keys -> keys.scope().id())),
                    callers,
                    load);
        }
    }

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
            int parts = (shape.failed() + shape.failedOnReplicas() > 0 ? FAILURES : 0)
                    | (shape.measured().all().isKnown() ? MEASURED : 0)
                    | (shape.bounded().all().isKnown() ? BOUNDED : 0);
            LongStream.of(parts, shape.executions(), shape.pages() - shape.executions())
                    .forEach(out::unsigned);
            if ((parts & FAILURES) != 0) {
                LongStream.of(shape.failed(), shape.failedOnReplicas(), shape.failedAlone())
                        .forEach(out::unsigned);
            }
            out.unsigned(shape.cost());
            write(shape.measured(), shape.pages(), out);
            write(shape.bounded(), shape.pages(), out);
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
            long parts = in.unsigned();
            boolean failures = (parts & FAILURES) != 0;
            long executions = in.unsigned();
            long pages = executions + in.unsigned();
            shapes.put(
                    key,
                    new ShapeMinute(
                            executions,
                            pages,
                            failures ? in.unsigned() : 0,
                            failures ? in.unsigned() : 0,
                            failures ? in.unsigned() : 0,
                            in.unsigned(),
                            (parts & MEASURED) == 0 ? ShapeMinute.Times.NONE : times(in, pages, true),
                            (parts & BOUNDED) == 0 ? ShapeMinute.Times.NONE : times(in, pages, false),
                            roles(in)));
        }
        return new MinuteLoad.Queries(shapes);
    }

    private static void write(ShapeMinute.Times times, long pages, Output out) {
        Timing all = times.all();
        if (all.isKnown()) {
            out.signed(pages - all.timed());
            LongStream.of(all.totalMillis(), all.maxMillis()).forEach(out::unsigned);
            out.blob(Base64.getDecoder().decode(all.sketch()));
            out.unsigned(times.victims());
        }
    }

    private static ShapeMinute.Times times(Input in, long pages, boolean measured) {
        long timed = pages - in.signed();
        var all = new Timing(
                0,
                timed,
                measured ? timed : 0,
                in.unsigned(),
                in.unsigned(),
                Base64.getEncoder().encodeToString(in.blob()));
        return new ShapeMinute.Times(all, in.unsigned());
    }

    private static Map<String, RoleLoad> roles(Input in) {
        Map<String, RoleLoad> roles = new TreeMap<>();
        for (int left = in.count(); left > 0; left--) {
            roles.put(in.text(), new RoleLoad(in.unsigned(), in.unsigned(), in.unsigned()));
        }
        return roles;
    }
}
