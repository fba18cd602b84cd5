// @ts-check
// Reads and spells the `period` of the address bar. LiveReports.java reads the same forms.

import {fromWallClock, wallClock} from './zone.js';

/** @typedef {{from: number, to: number}} Range from a minute, up to but not including another */

export const MINUTE = 60000;
const DAY_MILLIS = 1440 * MINUTE;
const UNIT_MILLIS = new Map([['m', MINUTE], ['h', 60 * MINUTE], ['d', DAY_MILLIS]]);
const AROUND_A_MOMENT = 15 * MINUTE;
const TYPED_TIME = /^(\d{4}-\d\d-\d\d)?[ t]*(?:(\d\d?):(\d\d)(?::\d\d(?:[.,]\d+)?)? ?(z|\+\d\d:\d\d|-\d\d:\d\d)?)?$/;
/** A hyphen parts two times only if the first has no date, or else it could begin an offset from UTC. */
const BETWEEN_TIMES = / to | - | ?[–—/] ?|(?<=^\d\d?:\d\d)-|(?<= \d\d?:\d\d)-/;

/** @param {number} time */
const utcMinute = time => `${new Date(time).toISOString().slice(0, 16)}Z`;

/** As the address bar has it, widened to whole minutes. @param {Range} range */
export const periodOf = ({from, to}) => `${utcMinute(from)}/${utcMinute(Math.ceil(to / MINUTE) * MINUTE)}`;

/** The range that a period such as 15m or FROM/TO stands for. @type {(period: string, end: number) => Range?} */
export function rangeOf(period, end) {
  const [, amount, unit] = period.match(/^([1-9]\d{0,5})([mhd])$/) ?? [];
  if (unit) return {from: end - Number(amount) * (UNIT_MILLIS.get(unit) ?? 0), to: end};
  const [from, to] = period.split('/').map(Date.parse);
  return from < to ? {from, to} : null;
}

/** The half hour around a moment. @param {number} time */
export const around = time => ({from: time - AROUND_A_MOMENT, to: time + AROUND_A_MOMENT});

/** As one would type it, in the report's zone. @param {Range} range */
export function typedForm(range) {
  const [from, to] = [range.from, range.to].map(time => wallClock(time).toISOString().slice(0, 16).split('T'));
  return `${from.join(' ')} to ${from[0] === to[0] ? to[1] : to.join(' ')}`;
}

/**
 * The times that a typed one may mean: itself if it has a date, or else that time of day on the days around `near`.
 * @type {(text: string, near: number) => number[]}
 */
function meanings(text, near) {
  const [typed, date, hour = '0', minute = '00', offset] = text.match(TYPED_TIME) ?? [];
  if (!typed || Number(hour) > 24) return [];
  const days = date ? [date] : [-1, 0, 1].map(n => wallClock(near + n * DAY_MILLIS).toISOString().slice(0, 10));
  // Date.parse takes 30 February for a day in March.
  return days.filter(day => new Date(day).toJSON()?.startsWith(day))
    .map(day => Date.parse(`${day}T${hour.padStart(2, '0')}:${minute}${offset?.toUpperCase() ?? 'Z'}`))
    .filter(Number.isFinite).map(time => offset ? time : fromWallClock(time));
}

/**
 * The period that the reader typed, or null. A time without a date is the one nearest to what is `shown`.
 * @type {(typed: string, shown: Range, now: number) => string?}
 */
export function typedPeriod(typed, shown, now) {
  const text = typed.trim().toLowerCase().replace(/\s+/g, ' ');
  const [, amount, unit] = text.match(/^(?:last )?([1-9]\d{0,5}) ?(m|h|d)(?:ins?|inutes?|ours?|ays?)?$/) ?? [];
  // The period 1h is the present hour of the clock.
  if (unit) return amount + unit === '1h' ? '60m' : amount + unit;

  const [first, second, ...rest] = text.split(BETWEEN_TIMES);
  /** @param {number} time */
  const distance = time => time > now ? Number.MAX_VALUE : Math.max(0, shown.from - time, time - shown.to);
  const from = meanings(first, shown.to).reverse().sort((a, b) => distance(a) - distance(b)).at(0);
  if (from === undefined || rest.length) return null;
  if (second === undefined) {
    return periodOf(first.includes(':')
      ? around(from)
      : {from, to: fromWallClock(wallClock(from).getTime() + DAY_MILLIS)});
  }
  const to = (second === 'now' ? [now] : meanings(second, from)).find(time => time > from);
  return to ? periodOf({from, to}) : null;
}
