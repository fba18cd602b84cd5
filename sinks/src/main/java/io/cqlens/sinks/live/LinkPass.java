package io.cqlens.sinks.live;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import com.google.common.primitives.Longs;
import java.security.MessageDigest;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import org.apache.commons.lang3.StringUtils;

/**
 * What a team's link holds in place of a token: the day on which it expires, and a signature of that day and the team.
 * Mail and chat thus never carry a token, and changing the token ends every pass that was signed with it.
 */
final class LinkPass {
    /** A weekly report can still be opened after a month's leave. */
    private static final int DAYS = 35;

    private LinkPass() {}

    static String issue(String secret, String team, Instant now) {
        return signed(secret, team, day(now) + DAYS);
    }

    static boolean isValid(String pass, String secret, String team, Instant now) {
        Long lastDay = Longs.tryParse(StringUtils.substringBefore(pass, '.'));
        return lastDay != null
                && day(now) <= lastDay
                && MessageDigest.isEqual(
                        pass.getBytes(UTF_8), signed(secret, team, lastDay).getBytes(UTF_8));
    }

    private static String signed(String secret, String team, long lastDay) {
        HashCode signature =
                Hashing.hmacSha256(secret.getBytes(UTF_8)).hashString("link/" + lastDay + "/" + team, UTF_8);
        return lastDay + "." + signature.toString().substring(0, 32);
    }

    private static long day(Instant time) {
        return LocalDate.ofInstant(time, ZoneOffset.UTC).toEpochDay();
    }
}
