// @ts-check
// Narrows a saved page to a range of time, as far as its series allow. The live page asks its server instead.

/** @import {Range} from './period.js' */
/** @import {Series, Time, ViewData} from './types.js' */
import {param} from './address.js';
import {stepLength} from './charts.js';
import {data, isNarrowed, isSaved, shownRange} from './data.js';
import {h} from './dom.js';
import {sum} from './lists.js';
import {periodOf} from './period.js';
import {span} from './words.js';

/** As in TimeRank.java, a request whose time was not measured counts as no less than this. */
const LEAST_MILLIS = 0.1;

/** @type {(view: ViewData, range: Range) => ViewData} */
export function narrowed({rows, outline, overview}, range) {
  const {start, step, size} = rows.steps;
  const [first, end] = [Math.floor((range.from - start) / step), Math.ceil((range.to - start) / step)]
    .map(index => Math.max(0, Math.min(size, index)));
  const {from, to} = first < end ? {from: start + first * step, to: start + end * step} : range;
  /** @param {number[]} values */
  const cut = values => values.slice(first, end);
  /** @param {Series} series */
  const cutSeries = series => ({requests: cut(series.requests), failed: cut(series.failed),
    total_ms: cut(series.total_ms)});

  /** @type {<Row extends {series?: Series, time: Time?}>(all: Row[]) => (Row & {requests: number, failed: number})[]} */
  const loads = all => {
    const active = all.map(row => {
      const series = cutSeries(row.series ?? {requests: [], failed: [], total_ms: []});
      const time = row.time && {...row.time, total_ms: sum(series.total_ms)};
      return {...row, series, time, requests: sum(series.requests), failed: sum(series.failed)};
    }).filter(row => row.requests);
    /** @param {typeof active[0]} row */
    const weight = ({time, requests}) =>
      Math.max(time?.total_ms ?? 0, time?.basis === 'measured' ? 0 : requests * LEAST_MILLIS);
    return active.sort((a, b) => weight(b) - weight(a));
  };

  const queries = loads(rows.queries).map(query => ({...query, pages: query.requests - query.failed}));
  const [tables, callers] = [loads(rows.tables), loads(rows.callers)];
  const changes = rows.changes.filter(change => Date.parse(change.at) >= from && Date.parse(change.at) < to);
  const evidence = rows.evidence.map(row => ({...row, events: cut(row.events), count: sum(cut(row.events))}))
    .filter(row => row.count);
  return {
    rows: {...rows, steps: {start: from, step, size: end - first}, series: cutSeries(rows.series), queries, tables,
      callers, changes, evidence},
    outline: {...outline, range: {from, to}, queries: queries.filter(query => !query.system).length,
      tables: tables.length, callers: callers.length, changes: changes.length, evidence: evidence.length},
    overview: {...overview,
      events: Object.fromEntries(Object.entries(overview.events).map(([name, values]) => [name, cut(values)]))},
  };
}

/** Says which figures follow the range, and which do not. */
export function narrowingBanner() {
  if (!isNarrowed()) {
    return isSaved && param('period')
      && h('.banner', {id: 'narrowed'},
        `This file cannot show the period "${param('period')}", so it shows all that it holds.`);
  }
  const range = shownRange();
  const [since, until] = periodOf(range).split('/');
  if (!data.steps.size) {
    return h('.banner', {id: 'narrowed'},
      'This file holds no traffic in that range. Its findings are those of its whole period.');
  }
  return h('.banner.calm', {id: 'narrowed'}, [
    h('b', `${span(range.from, range.to, 'minute')}, to the ${stepLength(data.steps)}: `),
    'traffic charts, changes, counts of logged events, and the requests, time and failures of queries, tables and roles. ',
    h('b', 'Still for the whole period: '),
    'findings, percentiles, partitions, clients, teams and coverage. To narrow those too, make a report with ',
    h('code', `--since ${since} --until ${until}`),
    '.',
  ]);
}
