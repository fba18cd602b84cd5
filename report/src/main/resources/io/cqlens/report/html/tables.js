// @ts-check
// Each table's traffic and key skew.

/** @import {Key, Table} from './types.js' */
import {param, tableLink} from './address.js';
import {heatStrip, keyBars, timeTicks} from './charts.js';
import {data, findingsOfTable, isNarrowed, placeKey} from './data.js';
import {card, cql, empty, h} from './dom.js';
import {nothing, rowFilter, rulePicker, searchable} from './filters.js';
import {findingGrid} from './findings.js';
import {clusterColumn, grid, numberColumn, teamColumn} from './grid.js';
import {sum} from './lists.js';
import {backLink, findingTags, loadStats, wholePeriod} from './parts.js';
import {queryGrid} from './queries.js';
import {changeCard, evidenceCard} from './timeline.js';
import {boundNote, totalTimeColumn} from './times.js';
import {trafficCard} from './traffic.js';
import {bytes, count, number, percent, place, short} from './words.js';

const HEAT_STEPS = [0.01, 0.05, 0.1, 0.25, 0.5];
const WHY_NO_KEYS = 'Scans name no key. Other requests need the schema, and a full query log or literal values.';

/** @param {number} thousandths */
const heatShade = thousandths =>
  thousandths < 0 ? null : `heat${HEAT_STEPS.filter(step => thousandths / 1000 >= step).length}`;
/** @param {Table} table */
const skewStrip = table =>
  heatStrip(data.moments, table.heat, heatShade, value => `the busiest key took ${percent(value / 1000)}`);

function heatLegend(title = '') {
  const steps = HEAT_STEPS.map((step, i) => h(`span.heat${i + 1}`, `${step * 100}%+`));
  return h('.legend', title, h('span.heat0', 'Under 1%'), steps, h('span.unlogged', 'Too few keys'));
}

/** The key with the most requests. One of three writes is a large share, but no hot spot. @param {Table} table */
const busiestKey = table => [...table.top_reads, ...table.top_writes].sort((a, b) => b.count - a.count).at(0);
/** @param {Table} table */
const tableCell = table => [h('a.strong', {href: tableLink(table)}, table.name), findingTags(findingsOfTable(table))];
/** @param {number} keys */
const partitions = keys => keys > 128 ? `≈ ${short(keys)}` : number(keys);

/** @param {Table} table */
const requestsOf = table => sum(table.series?.requests ?? []);

export function tablesView() {
  const tables = data.tables.some(table => table.time)
    ? data.tables
    : [...data.tables].sort((a, b) => (busiestKey(b)?.count ?? 0) - (busiestKey(a)?.count ?? 0));
  const passes = rowFilter();
  const rows = tables.filter(table => passes(findingsOfTable(table), table.name));
  const list = !rows.length ? nothing('No table had traffic') : grid('tables', rows, [
    {title: 'Table', by: table => table.name, style: 'subject', cell: tableCell},
    clusterColumn(),
    teamColumn(),
    totalTimeColumn(rows),
    isNarrowed() && numberColumn('Requests', requestsOf),
    !isNarrowed() && numberColumn('Reads', table => table.reads),
    !isNarrowed() && numberColumn('Writes', table => table.writes),
    rows.some(table => table.failed) && numberColumn('Failed', table => table.failed),
    !isNarrowed() && rows.some(table => table.tombstone_reads)
    && numberColumn('Tombstone reads', table => table.tombstone_reads, number,
      'Reads that a node warned of or aborted'),
    rows.some(table => table.bytes)
    && numberColumn('Size', table => table.bytes ?? 0, bytes, 'On the node that has most of it'),
    numberColumn('Partitions', table => table.distinct_keys, partitions,
      'The most touched in one hour; an estimate above 128'),
    numberColumn('Top key', table => busiestKey(table)?.share ?? 0, percent,
      "The busiest key's share of reads or of writes"),
    {title: timeTicks(data.moments, 4), style: 'strips', hint: "The busiest key's share over time", cell: skewStrip},
  ]);
  return searchable('Search tables', [rulePicker(), heatLegend("Top key's share")], [list,
    boundNote(rows.map(table => table.time))]);
}

export function tableDetail() {
  const key = placeKey({cluster: param('of'), name: param('table')});
  const table = data.tables.find(candidate => placeKey(candidate) === key);
  const back = backLink();
  if (!table) return [back, h('section.card', empty('This table had no traffic in this period'))];
  /** @param {Key[]} keys */
  const bars = keys =>
    keys.length ? keyBars(keys, table.distinct_keys) : empty('No key stands out or is known', WHY_NO_KEYS);
  const primaryKey = table.table_key ? cql(`PRIMARY KEY ${table.table_key}`) : 'The schema lacks this table.';
  const [findings, queries] = [findingsOfTable(table), data.queries.filter(query => placeKey(query) === key)];
  const changes = data.changes.filter(change => placeKey(change) === key);
  const sizes = [table.bytes !== null && `${bytes(table.bytes)} on the node that has most of it.`,
    table.largest_partition_bytes !== null && ` Its largest partition has ${bytes(table.largest_partition_bytes)}.`];
  return [
    h('.title', back, h('h2', place(table)), h('p', primaryKey), sizes.some(Boolean) && h('p', sizes)),
    requestsOf(table) > 0 && h('section.card', loadStats(requestsOf(table), table)),
    table.series && trafficCard({series: table.series, times: [table.time], changes}),
    changeCard(changes),
    evidenceCard(data.evidence.filter(row => placeKey(row) === key)),
    h(table.reads && table.writes ? '.columns' : '.stack', [
      table.reads > 0 && card('Most read partitions', count(table.reads, 'read'), bars(table.top_reads)),
      table.writes > 0 && card('Most written partitions', count(table.writes, 'write'), bars(table.top_writes)),
    ]),
    card('Skew over time', "the busiest key's share", h('.tall', skewStrip(table)), timeTicks(data.moments),
      heatLegend()),
    findings.length > 0 && card('Findings', wholePeriod(), findingGrid('of-table', findings)),
    queries.length > 0 && card('Queries', '', queryGrid('on-table', queries)),
  ];
}
