package io.cqlens.sinks.weekly;

import io.cqlens.report.model.RevealCommands;
import io.cqlens.report.ownership.Recipients;
import java.time.DayOfWeek;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;

/**
 * When weekly reports are due.
 *
 * @param zone the zone in which weeks start and reports show times
 * @param day the day on which the week before is sent
 * @param overview the database team, which gets the overview of all teams
 * @param reveal the pattern of the command that reveals a key on a node
 */
public record WeeklySettings(ZoneId zone, DayOfWeek day, LocalTime time, Recipients overview, String reveal) {
    public static final WeeklySettings DEFAULT = new WeeklySettings(
            ZoneOffset.UTC, DayOfWeek.MONDAY, LocalTime.of(8, 0), Recipients.NONE, RevealCommands.ON_NODES);
}
