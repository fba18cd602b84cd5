// @ts-check
// The report's time zone. Browsers do not know every zone that Java does, such as UTC+9, so the report lists its offsets.

import {outline} from './data.js';

/** @param {number} time */
const offsetAt = time => (outline.offsets.findLast(offset => offset.from <= time) ?? outline.offsets[0]).millis;

/** A date whose fields in UTC are what a clock in the zone shows at that time. @param {string | number} time */
export function wallClock(time) {
  const millis = new Date(time).getTime();
  return new Date(millis + offsetAt(millis));
}

/** The time at which a clock in the zone shows this. @param {number} shown in milliseconds, as if the zone were UTC */
export const fromWallClock = shown => shown - offsetAt(shown - offsetAt(shown));
