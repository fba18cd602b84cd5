// @ts-check
// How figures and times are spelt. Where the text reports show the same figure, it is spelt as they spell it.

/** @import {Place} from './types.js' */
import {hasSeveralClusters} from './data.js';
import {wallClock} from './zone.js';

export const SEVERITIES = ['critical', 'high', 'medium', 'low'];
export const STATES = ['new', 'regressed', 'worse', 'ongoing', 'resolved', 'no_data'];
export const CHANGE_NAMES = {'new-query': 'New query', 'rate': 'Rate', 'latency': 'Slower', 'failures': 'Failures',
  'hot-key': 'Hot key', 'schema': 'Schema'};
export const HOUR = 3600000;
export const COST_HINT = 'An estimate: executions times replicas touched';

export const number = new Intl.NumberFormat('en').format;
export const short = new Intl.NumberFormat('en', {notation: 'compact', maximumSignificantDigits: 3}).format;
/** @param {number} value */
export const compact = value => value < 100000 ? number(value) : short(value);
/** @type {(value: number, noun: string) => string} */
export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? '' : 's'}`;
/** @param {string} name */
export const label = name => name[0].toUpperCase() + name.slice(1).replaceAll('_', ' ');

/** @param {number} share spelt as Numbers.percent spells it, so a part is never none or all */
export function percent(share) {
  if (share > 0 && share < 0.001) return 'under 0.1%';
  if (share >= 0.995 && share < 1) return 'over 99%';
  return share < 0.0995 ? `${(Math.round(share * 1000) / 10).toFixed(1)}%` : `${Math.round(share * 100)}%`;
}

/** @param {string[]} names */
export const some = (names, shown = 4) =>
  names.slice(0, shown).join(', ') + (names.length > shown ? ` and ${number(names.length - shown)} more` : '');

/** @param {number} size */
export function bytes(size) {
  const power = Math.min(4, Math.floor(Math.log2(size || 1) / 10));
  return `${(size / 1024 ** power).toFixed(power ? 1 : 0)} ${['B', 'KiB', 'MiB', 'GiB', 'TiB'][power]}`;
}

/** @param {number} millis */
export function duration(millis) {
  const [days, hours, minutes] = [millis / HOUR / 24, millis / HOUR % 24, millis / 60000 % 60].map(Math.floor);
  return days ? `${days} d ${hours} h` : `${hours ? `${hours} h ` : ''}${minutes} min`;
}

/** The time that requests took. @param {number} time in milliseconds */
export function millis(time) {
  const [unit, name] = time >= 2 * HOUR
    ? [HOUR, 'h']
    : time >= 120000
    ? [60000, 'min']
    : time >= 1000
    ? [1000, 's']
    : [1, 'ms'];
  const figure = time / unit;
  return `${number(figure < 100 ? Math.round(figure * 10) / 10 : Math.round(figure))} ${name}`;
}

const DAY = /** @type {const} */ ({day: 'numeric', month: 'short'});
const TIME = /** @type {const} */ ({hour: '2-digit', minute: '2-digit', hourCycle: 'h23'});
const TIME_STYLES = /** @type {const} */ ({
  time: TIME,
  second: {...TIME, second: '2-digit'},
  day: {weekday: 'short', ...DAY},
  minute: {...DAY, ...TIME},
  full: {...DAY, year: 'numeric', ...TIME},
  exact: {...DAY, year: 'numeric', ...TIME, second: '2-digit'},
});
/** @typedef {keyof typeof TIME_STYLES} TimeStyle */
/** @type {Record<string, Intl.DateTimeFormat>} */
const timeFormats = {};

/** Times are in the report's zone, so that everyone who opens a link sees the same. @param {TimeStyle} style */
function timeFormat(style) {
  timeFormats[style] ??= new Intl.DateTimeFormat('en-GB', {...TIME_STYLES[style], timeZone: 'UTC'});
  return timeFormats[style];
}

/** @type {(time: string | number, style?: TimeStyle) => string} */
export const when = (time, style = 'minute') => timeFormat(style).format(wallClock(time));
/** @type {(from: string | number, to: string | number, style: TimeStyle) => string} */
export const span = (from, to, style) => timeFormat(style).formatRange(wallClock(from), wallClock(to));

/** @param {Place} item */
export const subject = item => item.name || `cluster ${item.cluster}`;
/** @param {Place} item */
export const place = item => subject(item) + (hasSeveralClusters() && item.name ? ` in ${item.cluster}` : '');
