// @ts-check
// What was read, what was lost and what could not be judged.

/** @import {Log, Outage, Source} from './types.js' */
import {heatStrip, timeTicks} from './charts.js';
import {data, outline} from './data.js';
import {card, empty, h} from './dom.js';
import {clusterColumn, grid, numberColumn, textColumn} from './grid.js';
import {distinct, groupBy, sum} from './lists.js';
import {CAVEATS_IN_A_BANNER, caveatText, stat} from './parts.js';
import {count, duration, label, number, some, when} from './words.js';

/** @type {Record<string, string>} */
const LOG_NAMES = {probe: 'Probe', fql: 'Full query', audit: 'Audit', system: 'system.log', debug: 'debug.log',
  stats: 'Table statistics'};
const MEANWHILE = {
  peers: 'Other nodes were logging',
  other_log: 'Only the other kind of log went on',
  nothing: 'No node was logging',
};

/** @param {Source} source */
const logName = source => LOG_NAMES[source.kind];
/** @param {Source} source */
const sourceKey = source => JSON.stringify([source.cluster, source.node, source.kind]);
/** @param {Source[]} sources */
const nodeCount = sources => new Set(sources.map(source => JSON.stringify([source.cluster, source.node]))).size;
const ongoingOutages = () => data.outages.filter(outage => outage.ongoing);

export function coverageView() {
  const {logs, outages, unlogged} = data;
  const caveats = data.caveats.filter((caveat, rank) => !caveat.leads || rank >= CAVEATS_IN_A_BANNER);
  const caveatGrid = grid('caveats', caveats, [{title: '', style: 'wide', cell: row => h('.caveat', caveatText(row))}],
    5);
  const shading = logs.length > 0 && data.hours.size > 2 && 'stronger where more minutes have a record';
  return [
    card('What was read', '', coverageStats()),
    caveats.length > 0 && card('Read with care', '', caveatGrid),
    outages.length > 0 && card('When nodes were not logging', '', outageGrid()),
    unlogged.length > 0 && card('Nodes without a log', '', unloggedGrid()),
    card('Logs', shading, logs.length ? logGrid() : empty('No log was read in this period')),
    card('Rules not evaluated', '', notEvaluatedGrid()),
    logs.some(log => log.problems.length)
    && card('Records that no rule saw', 'the first few of each log', problemGrid()),
  ];
}

const coverageStats = () => h('.stats', [
  stat(nodeCount(data.logs.filter(log => log.hours)), 'Nodes'),
  !data.report.team && stat(sum(data.logs.map(log => log.records ?? 0)), 'Records'),
  stat(outline.statements, 'Statements'),
  stat(outline.failed, 'Failed'),
  stat(sum(data.logs.map(log => log.unparsed)), 'Unparsed', null, 'high'),
  stat(sum(data.logs.map(log => log.skipped)), 'Skipped', null, 'high'),
  stat(sum(data.logs.map(log => log.gaps)), 'Gaps', null, 'high'),
  stat(nodeCount(data.logs.filter(log => log.silent)), 'Silent agents', null, 'critical'),
  stat(nodeCount(ongoingOutages()), 'Stopped logging', null, 'critical'),
  stat(sum(data.unlogged.map(nodes => nodes.count)), 'Without a log', null, 'high'),
]);

/** @param {Outage} outage */
const untilCell = outage => outage.ongoing ? h('span.tag.down', 'Not resumed') : when(outage.to);

const outageGrid = () =>
  grid('outages', data.outages, [
    textColumn('Node', outage => outage.node),
    clusterColumn(),
    textColumn('Log', logName),
    {title: 'From', by: outage => outage.from, style: 'name', cell: outage => when(outage.from)},
    {title: 'Until', by: outage => outage.to, style: 'name', cell: untilCell},
    numberColumn('Length', outage => Date.parse(outage.to) - Date.parse(outage.from), duration),
    textColumn('Meanwhile', outage => MEANWHILE[outage.meanwhile], 'wide'),
  ], 10);

const unloggedGrid = () =>
  grid('unlogged', data.unlogged, [
    clusterColumn(),
    {title: 'Nodes', style: 'wide',
      cell: row => [row.unmatched_logs.length > 0 && `At least ${number(row.count)} of `, row.nodes.join(', ')]},
  ], 10);

function problemGrid() {
  const problems = data.logs.flatMap(({cluster, node, problems}) =>
    problems.map(problem => ({...problem, cluster, node}))
  );
  return grid('problems', problems, [
    {title: 'Reason', by: row => row.reason, style: 'wide', cell: row => [row.reason, h('.faint', row.meaning)]},
    clusterColumn(),
    textColumn('Node', problem => problem.node),
    textColumn('File', problem => problem.file),
    numberColumn('Record', problem => problem.record, number),
  ], 10);
}

/** @param {number} minutes those of one step that have a record */
const coverShade = minutes => minutes ? `cover${Math.min(3, Math.ceil(3 * minutes * 60000 / data.hours.step))}` : null;
/** @param {Log} log */
const coverStrip = log =>
  heatStrip(data.hours, log.minutes, coverShade, minutes => `${count(minutes, 'minute')} with a record`);
/** @param {Log} log */
const lastRecordCell = log => log.last_seen ? when(log.last_seen) : h('span.faint', '–');

function logGrid() {
  const stopped = new Set(ongoingOutages().map(sourceKey));
  const logs = data.logs.map(log => ({...log, stopped: stopped.has(sourceKey(log))}));
  /** @param {typeof logs[0]} log */
  const trouble = log => 2 * Number(log.silent || log.stopped) + Number(log.gaps > 0);
  /** @param {typeof logs[0]} log */
  const nodeCell = log =>
    h('.row', h('b', log.node), log.silent && h('span.tag.down', 'Silent'),
      log.stopped && h('span.tag.down', 'Stopped'));
  return grid('logs', logs.sort((a, b) => trouble(b) - trouble(a)), [
    {title: 'Node', by: log => log.node, style: 'name', cell: nodeCell},
    clusterColumn(),
    textColumn('Log', logName),
    !data.report.team && numberColumn('Records', log => log.records ?? 0),
    numberColumn('Gaps', log => log.gaps),
    numberColumn('Hours', log => log.hours, number, 'Hours that have a record'),
    numberColumn('Minutes', log => sum(log.minutes), number, 'Minutes that have a record'),
    {title: 'Last record', by: log => log.last_seen ?? '', style: 'numeric', cell: lastRecordCell},
    data.hours.size > 2 && {title: timeTicks(data.hours, 4), style: 'strips', cell: coverStrip},
  ]);
}

function notEvaluatedGrid() {
  const reasons = [...groupBy(data.not_evaluated, entry => entry.reason)].map(([reason, entries]) => {
    const tables = distinct(entries.flatMap(entry => entry.tables));
    const clusters = distinct(entries.flatMap(entry => entry.clusters));
    const where = tables.length ? some(tables, 3) : clusters.length ? `cluster ${some(clusters, 3)}` : 'everywhere';
    return {reason, where, rules: entries.map(entry => entry.rule)};
  });
  if (!reasons.length) {
    return empty(outline.blank ? 'No rule was evaluated, as nothing was read' : 'No rule lacked what it needs');
  }
  return grid('blind', reasons, [
    {title: 'Why', style: 'third', cell: row => label(row.reason)},
    {title: 'Rules', cell: row => h('.tags', row.rules.map(rule => h('span.flag', rule)))},
    {title: 'Where', style: 'quarter', cell: row => row.where},
  ]);
}
