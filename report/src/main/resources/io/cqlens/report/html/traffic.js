// @ts-check
// Requests, time and failures over the period, with the changes marked on them.

/** @import {Content} from './dom.js' */
/** @import {Column} from './grid.js' */
/** @import {Change, Series, Time} from './types.js' */
import {scaleTop, sparkline, stepLength} from './charts.js';
import {data, hasSeveralClusters, isSaved, outline} from './data.js';
import {card, h} from './dom.js';
import {addUp, sum} from './lists.js';
import {MINUTE} from './period.js';
import {timeChart} from './timechart.js';
import {boundNote, isBound, timeText} from './times.js';
import {CHANGE_NAMES, compact, HOUR, millis, subject, when} from './words.js';

/** @type {Record<string, string>} */
const EVENT_TONES = {'tombstone warnings': 'high', 'slow reads': 'medium', 'large partitions': 'violet',
  'pauses': 'low', 'other': 'plain'};

/** The series of several rows as one. @type {(rows: {series?: Series}[]) => Series} */
export const seriesOf = rows => ({
  requests: addUp(rows.map(row => row.series?.requests ?? [])),
  failed: addUp(rows.map(row => row.series?.failed ?? [])),
  total_ms: addUp(rows.map(row => row.series?.total_ms ?? [])),
});

/** A scale that ends at a round number of seconds, minutes or hours. @param {number} most */
function timeScale(most) {
  const unit = [HOUR, MINUTE].find(length => most >= 2 * length) ?? 1;
  return {top: unit * scaleTop(most / unit), spell: millis};
}

/**
 * @param {{series: Series, times: (Time | null)[], changes: Change[], events?: Record<string, number[]>, title?: string}} shown
 *   `times` are those of the rows that the series adds up, and `events` what the nodes logged, by kind
 * @returns {Content}
 */
export function trafficCard({series, times, changes, events = {}, title = 'Traffic'}) {
  const axis = data.steps;
  const marks = changes.map(change => ({at: Date.parse(change.at),
    text: `${when(change.at, 'time')} ${CHANGE_NAMES[change.kind]}, ${subject(change)}`})
  );
  const time = times.find(isBound) ?? times.find(Boolean);
  const logged = Object.entries(events).filter(([, values]) => sum(values))
    .map(([name, values]) => ({name, values, tone: EVENT_TONES[name]}));
  /** @type {(name: string, layers: import('./timechart.js').Layer[], more?: Partial<import('./timechart.js').TimeChart>) => HTMLElement} */
  const panel = (name, layers, more) =>
    h('.panel', {'data-key': name}, [
      h('h3', name, h('small', (more?.spell ?? compact)(sum(layers.flatMap(layer => layer.values))))),
      timeChart({name, axis, layers, marks, ...more}),
    ]);
  const hasRequests = sum(series.requests) > 0;
  const panels = [
    hasRequests && panel('Requests', [{tone: 'accent', name: 'requests', values: series.requests}]),
    hasRequests && time
    && panel('Time', [{tone: 'teal', name: 'spent', values: series.total_ms}], {spell: figure => timeText(time, figure),
      scale: timeScale}),
    hasRequests && (outline.audited || sum(series.failed) > 0)
    && panel('Failures', [{tone: 'critical', name: 'failed', values: series.failed}]),
    logged.length > 0 && panel('Logged by nodes', logged, {legend: true}),
  ].filter(Boolean);
  const finer = !isSaved && axis.step > MINUTE
    ? ` Up to six hours${hasSeveralClusters() ? ' of a cluster' : ''} are shown by the minute.`
    : '';
  const note = `in each ${stepLength(axis)}. ${
    marks.length ? '▾ marks a change. ' : ''
  }Drag to choose a range.${finer}`;
  return panels.length > 0
    && card(hasRequests ? title : 'Events', note, h(`.panels.of${panels.length}`, panels), boundNote(times));
}

/** A row's time where that is measured, and else its requests. @type {<Row extends {series?: Series, time: Time?}>(rows: Row[]) => Column<Row> | false} */
export function trendColumn(rows) {
  const ofTime = rows.every(row => row.time?.basis !== 'at_least') && rows.some(row => row.time);
  return data.steps.size > 2 && rows.some(row => row.series?.requests.length) && {
    title: ofTime ? 'Time trend' : 'Request trend',
    cell: ({series}) =>
      series
        ? sparkline(ofTime ? series.total_ms : series.requests, ofTime ? 'teal' : 'accent')
        : h('span.faint', 'on its page'),
  };
}
