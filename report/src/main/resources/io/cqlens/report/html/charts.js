// @ts-check
// Charts over an axis of time. Their shapes stretch with the page. Their labels are HTML, so that those do not.

/** @import {Content} from './dom.js' */
/** @import {Axis, Key} from './types.js' */
import {h, svg} from './dom.js';
import {largest, sum} from './lists.js';
import {compact, count, HOUR, percent, span, when} from './words.js';
import {wallClock} from './zone.js';

/** The distances between ticks that read well. */
const ROUND_GAPS = [
  ...[1, 2, 5, 10, 15, 30].flatMap(n => [n * 1000, n * 60000]),
  ...[1, 2, 3, 6, 12, 24, 48, 168].map(n => n * HOUR),
];

/** @type {(axis: Axis, step: number) => number} */
export const stepStart = (axis, step) => axis.start + step * axis.step;
/** @type {(axis: Axis, step: number) => string} */
const stepName = (axis, step) =>
  span(stepStart(axis, step), stepStart(axis, step + 1), axis.step < 60000 ? 'exact' : 'minute');
/** @param {Axis} axis */
export const stepLength = axis =>
  count(axis.step / (axis.step % HOUR ? 60000 : HOUR), axis.step % HOUR ? 'minute' : 'hour').replace(/^1 /, '');

/** @type {(kind: string, size: number, name: string, shapes: Content) => SVGElement} */
export const plot = (kind, size, name, shapes) =>
  svg('svg', {class: kind, viewBox: `0 0 ${size} 100`, preserveAspectRatio: 'none', role: 'img', 'aria-label': name},
    shapes);

/** @param {Axis} axis */
export function timeTicks(axis, wanted = 7) {
  const length = axis.size * axis.step;
  const gaps = ROUND_GAPS.filter(gap => gap % axis.step === 0 && gap * wanted >= length && gap <= length);
  const every = gaps.length ? Math.min(...gaps) / axis.step : Math.ceil(axis.size / wanted);
  const withinDay = axis.step < 60000 ? 'second' : 'time';
  const style = every * axis.step >= 24 * HOUR ? 'day' : length > 24 * HOUR ? 'minute' : withinDay;
  // Ticks stand at round times of the day, such as 14:10 and 14:20, wherever the axis starts.
  const round = Math.min(24 * HOUR, every * axis.step);
  const first = gaps.length ? Math.ceil((round - wallClock(axis.start).getTime() % round) % round / axis.step) : 0;
  const steps = Array.from({length: Math.ceil((axis.size - first) / every)}, (_, tick) => first + tick * every)
    .filter(step => step === first || axis.size - step >= every / 2);
  return h('.ticks',
    steps.map(step => h('span', {style: {left: `${100 * step / axis.size}%`}}, when(stepStart(axis, step), style))));
}

/** A round and even figure at which to end a scale. @param {number} most the largest value on it */
export function scaleTop(most) {
  const unit = 10 ** Math.floor(Math.log10(Math.max(most, 10)) - 1);
  return unit * ([2, 4, 6, 8, 10, 20, 30, 40, 50, 60, 80].find(n => n * unit >= most) ?? 100);
}

/** @type {(series: number[], tone: string) => SVGElement} */
export function sparkline(series, tone) {
  const merged = Math.ceil(series.length / 28) || 1;
  const length = Math.ceil(series.length / merged);
  const values = Array.from({length}, (_, bar) => sum(series.slice(bar * merged, (bar + 1) * merged)));
  const most = largest(values) || 1;
  const path = values.map((value, step) => value ? `M${step} 100V${90 - 90 * value / most}h.6V100z` : '').join('');
  return plot(`spark ${tone}`, length || 1, 'Trend', svg('path', {d: path}));
}

/**
 * One row of a heat map. `shade` gives a value's CSS class, or null for a step with no data.
 * @type {(axis: Axis, values: number[], shade: (value: number) => string | null, describe: (value: number) => string) => HTMLElement}
 */
export function heatStrip(axis, values, shade, describe) {
  const width = axis.size > 48 ? 1 : 0.94;
  const cells = values.map(shade).map((tone, x) => tone && svg('rect', {class: tone, x, y: 0, width, height: 100}));
  const strip = plot('strip', axis.size, 'Heat map over time', cells);
  // One tooltip that follows the pointer costs far less than one for each of thousands of cells.
  /** @param {PointerEvent} event */
  const onpointermove = event => {
    const holder = /** @type {HTMLElement} */ (event.currentTarget);
    const box = holder.getBoundingClientRect();
    const step = Math.max(0, Math.min(axis.size - 1, Math.floor((event.clientX - box.left) / box.width * axis.size)));
    holder.title = `${stepName(axis, step)}\n${shade(values[step]) ? describe(values[step]) : 'no data'}`;
  };
  return h('div', {onpointermove}, strip);
}

/** @param {number} share */
export const meter = (share, tone = 'accent') =>
  h(`span.meter.${tone}`, h('i', {style: {width: `${Math.min(100, 100 * share)}%`}}));

/** The busiest keys' shares, with a line at the share of an even spread over all keys. @param {Key[]} keys */
export function keyBars(keys, distinctKeys = 0) {
  const even = distinctKeys ? 1 / distinctKeys : 0;
  const top = Math.min(1, Math.max(0.1, largest(keys.map(key => key.share)) * 1.1, even * 1.1));
  const evenLine = () => even > 0 && h('u', {style: {left: `${100 * even / top}%`}});
  const spread = `${distinctKeys > 128 ? 'about ' : ''}${count(distinctKeys, 'partition')}`;
  return [
    h('.keys', keys.map(key => [
      h('code', {title: key.id}, key.value ?? key.id),
      h('.track', meter(key.share / top, key.share >= 0.1 ? 'high' : 'accent'), evenLine()),
      h('b', percent(key.share)),
      h('span.faint', `≥ ${compact(key.count)}`),
    ])),
    even > 0 && h('p.note', h('u.even'), `An even spread over ${spread} gives each ${percent(even)}.`),
  ];
}
