// @ts-check
// A chart over time on which a range can be chosen, by dragging or with the keyboard.

/** @import {Axis} from './types.js' */
/** @typedef {{tone: string, name: string, values: number[]}} Layer */
/**
 * @typedef {object} TimeChart
 * @property {string} name
 * @property {Axis} axis
 * @property {Layer[]} layers stacked, from the bottom up
 * @property {(value: number) => string} [spell] for a figure of a step
 * @property {(most: number) => {top: number, spell: (value: number) => string}} [scale]
 * @property {boolean} [legend] whether to name even a single layer
 * @property {boolean[]} [logged] an empty step without logs is shaded, so that it is not taken for a healthy one
 * @property {{at: number, text: string}[]} [marks]
 */
import {amended} from './address.js';
import {plot, scaleTop, stepStart, timeTicks} from './charts.js';
import {h, redraw, svg} from './dom.js';
import {groupBy, largest, sum} from './lists.js';
import {periodOf} from './period.js';
import {label, number, short, span} from './words.js';

const DRAG_PIXELS = 4;
const HOW_TO_CHOOSE = 'Arrow keys move, Shift and arrow keys choose a range, and Enter shows it.';

/**
 * The time that is pointed at, and the one at which a range began. All charts show them. They are times and not steps,
 * because an axis may move on while the reader drags.
 * @type {{at?: number, anchor?: number}}
 */
let pointed = {};
let pressedAtPixel = 0;
addEventListener('hashchange', () => {
  pointed = {};
});

/** @param {typeof pointed} now */
function point(now) {
  if (now.at === pointed.at && now.anchor === pointed.anchor) return;
  pointed = now;
  redraw();
}

/** @type {(axis: Axis, time: number) => number} */
const stepOf = (axis, time) => Math.max(0, Math.min(axis.size - 1, Math.floor((time - axis.start) / axis.step)));

/** The first step that is pointed at, and the one after the last. @param {Axis} axis */
function pointedSteps(axis) {
  if (pointed.at === undefined) return null;
  const ends = [pointed.at, pointed.anchor ?? pointed.at].map(time => stepOf(axis, time));
  return [Math.min(...ends), Math.max(...ends) + 1];
}

/** @param {Axis} axis */
function showPointed(axis) {
  const [from, to] = pointedSteps(axis)?.map(step => stepStart(axis, step)) ?? [];
  point({});
  if (from) location.assign(amended({period: periodOf({from, to})}));
}

/** @param {Axis} axis */
function choosingHandlers(axis) {
  /** @param {PointerEvent} event */
  const timeAt = event => {
    const box = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    return stepStart(axis, stepOf(axis, axis.start + (event.clientX - box.left) / box.width * axis.size * axis.step));
  };
  return {
    /** @param {PointerEvent} event */
    onpointerdown: event => {
      if (event.button) return;
      /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
      pressedAtPixel = event.clientX;
      point({at: timeAt(event), anchor: timeAt(event)});
    },
    /** @param {PointerEvent} event */
    onpointermove: event => point({at: timeAt(event), anchor: event.buttons ? pointed.anchor : undefined}),
    /** @param {PointerEvent} event */
    onpointerup: event => {
      const dragged = pointed.anchor !== undefined && Math.abs(event.clientX - pressedAtPixel) > DRAG_PIXELS;
      if (dragged) showPointed(axis);
      else point({at: pointed.at});
    },
    /** A finger leaves as it is lifted, and the figures that it asked for should stay. @param {PointerEvent} event */
    onpointerleave: event => event.pointerType === 'mouse' && point({}),
    onpointercancel: () => point({}),
    onblur: () => pointed.anchor === undefined && point({}),
    /** @param {KeyboardEvent} event */
    onkeydown: event => {
      const at = pointed.at ?? stepStart(axis, axis.size - 1);
      const step = stepOf(axis, at);
      const target =
        {ArrowLeft: step - 1, ArrowRight: step + 1, PageUp: step - 10, PageDown: step + 10, Home: 0,
          End: axis.size}[event.key];
      if (event.key === 'Enter') showPointed(axis);
      if (event.key === 'Escape') point({});
      if (target === undefined || event.altKey || event.metaKey) return;
      event.preventDefault();
      const anchor = event.shiftKey ? pointed.anchor ?? at : undefined;
      point({at: stepStart(axis, stepOf(axis, stepStart(axis, target))), anchor});
    },
  };
}

/** @type {(from: number, width: number, top: number, height: number) => string} */
const rectangle = (from, width, top, height) => `M${from} ${top}h${width}v${height}h${-width}z`;

/** @type {(chart: TimeChart, top: number) => SVGElement[]} */
function stackedBars({axis, layers}, top) {
  const width = axis.size > 120 ? 1 : Math.min(0.8, axis.size / 4);
  const tops = new Array(axis.size).fill(100);
  return layers.map(({tone, values}) => {
    const bars = values.map((value, step) => {
      // One failure among a million requests must still be seen.
      const height = Math.max(1, 100 * value / top);
      if (value) tops[step] -= height;
      return value ? rectangle(step + (1 - width) / 2, width, tops[step], height) : '';
    });
    return svg('path', {class: `layer ${tone}`, d: bars.join('')});
  });
}

/** The figures of the steps that are pointed at. @type {(chart: TimeChart, steps: number[]) => HTMLElement} */
function readout({axis, layers, spell = number, marks = []}, [first, end]) {
  const [from, to] = [stepStart(axis, first), stepStart(axis, end)];
  const figures = layers.map(layer => ({...layer, total: sum(layer.values.slice(first, end))}))
    .filter(layer => layer.total).map(({tone, name, total}) => h(`.figure.${tone}`, h('b', spell(total)), ` ${name}`));
  const changes = marks.filter(({at}) => at >= from && at < to).slice(0, 3).map(({text}) => h('.faint', `▾ ${text}`));
  const time = span(from, to, axis.step < 60000 ? 'exact' : 'minute');
  return h(`.readout.${first + end > axis.size ? 'left' : ''}`, h('div', time), figures.length ? figures : 'None',
    changes);
}

/** @param {TimeChart} chart */
export function timeChart(chart) {
  const {name, axis, layers, logged, marks = [], scale = most => ({top: scaleTop(most), spell: short})} = chart;
  const totals = Array.from({length: axis.size}, (_, step) => sum(layers.map(layer => layer.values[step] ?? 0)));
  const blind = totals.map((total, step) => logged && !total && !logged[step] ? rectangle(step, 1, 0, 100) : '').join(
    '',
  );
  const {top, spell} = scale(largest(totals));
  /** @param {number} steps */
  const along = steps => `${100 * steps / axis.size}%`;
  const marked = groupBy(marks.filter(({at}) => at >= axis.start && at < stepStart(axis, axis.size)),
    ({at}) => String(stepOf(axis, at)));
  const steps = pointedSteps(axis);
  const area = h('.area', {tabindex: 0, role: 'group', 'aria-label': `${name}. ${HOW_TO_CHOOSE}`,
    ...choosingHandlers(axis)}, [
    plot('bars', axis.size, name, [svg('path', {class: 'blind', d: blind}), stackedBars(chart, top)]),
    [...marked.keys()].map(step => h('i.mark', {style: {left: along(Number(step) + 0.5)}})),
    steps && h('i.brush', {style: {left: along(steps[0]), width: along(steps[1] - steps[0])}}),
    h('.pointed', {'aria-live': 'polite'}, steps && readout(chart, steps)),
  ]);
  const names = (layers.length > 1 || chart.legend) && layers.map(layer => h(`span.${layer.tone}`, label(layer.name)));
  const legend = (names || blind) && h('.legend', names, blind && h('span.unlogged', 'No logs'));
  const scaleLabels = h('.scale', [top, top / 2, 0].map(value => h('span', value ? spell(value) : '0')));
  return h('.chart', scaleLabels, h('div', area, timeTicks(axis, 5), legend));
}
