// @ts-check
// One query in full: its text, trend and percentiles, who sends it, and what is known against it.

/** @import {Query} from './types.js' */
import {param, tableLink} from './address.js';
import {meter} from './charts.js';
import {concerns, data, findingsOfQuery, isNarrowed} from './data.js';
import {card, empty, h} from './dom.js';
import {findingGrid} from './findings.js';
import {grid, numberColumn} from './grid.js';
import {backLink, clientLinks, codeBlock, facts, loadStats, roleLinks, teamName, wholePeriod} from './parts.js';
import {levelsCell} from './queries.js';
import {changeCard, evidenceCard} from './timeline.js';
import {boundNote, timeText, totalTimeColumn} from './times.js';
import {trafficCard} from './traffic.js';
import {bytes, COST_HINT, count, label, number, percent, place, span} from './words.js';

export function queryDetail() {
  const query = data.queries.find(({cluster, shape, name}) =>
    shape === param('shape') && [cluster, ''].includes(param('of')) && [name, ''].includes(param('on'))
  );
  if (!query) {
    const why = 'No log of these minutes holds it. It may also belong to another cluster or team.';
    return [backLink(), h('section.card', empty('This query did not run in this period', why))];
  }
  const changes = data.changes.filter(change => concerns(query, change, [change.shape]));
  const findings = findingsOfQuery(query);
  return [
    h('.title', backLink(),
      h('.row', h('h2', `${label(query.kind)}${query.name && ` on ${place(query)}`}`), h('code.faint', query.shape),
        query.system && h('span.tag', 'System'))),
    h('section.card', codeBlock(query.query), loadStats(query.pages + query.failed, query)),
    query.series && trafficCard({series: query.series, times: [query.time], changes}),
    findings.length > 0 && card('Findings', wholePeriod(), findingGrid('of-query', findings)),
    changeCard(changes),
    h('.detail', h('.stack', percentiles(query), senders(query)), card('Details', wholePeriod(), details(query))),
    evidenceCard(data.evidence.filter(row => concerns(query, row, row.shapes))),
  ];
}

/** @param {Query} query */
function percentiles({time}) {
  if (!time) return card('Percentiles', '', h('p.faint', 'No log tells how long this query took.'));
  const figures = {'Median': time.p50_ms, '95th': time.p95_ms, '99th': time.p99_ms, 'Longest': time.max_ms};
  const bars = Object.entries(figures).map(([name, figure = 0]) => [
    h('span', name),
    h('.track', meter(figure / (time.max_ms || 1), 'teal')),
    h('b', timeText(time, figure)),
  ]);
  return card('Percentiles', wholePeriod() || 'of successful requests', h('.keys.percentiles', bars),
    boundNote([time]));
}

/** @param {Query} query */
function senders(query) {
  const rows = data.callers.filter(caller => caller.cluster === query.cluster).flatMap(({role, queries}) =>
    queries.filter(sent => sent.shape === query.shape).map(sent => ({...sent, name: role,
      time: query.time && {basis: query.time.basis, total_ms: sent.total_ms ?? 0}})
    )
  ).sort((a, b) => (b.total_ms ?? 0) - (a.total_ms ?? 0) || b.requests - a.requests);
  if (!rows.length) return card('Callers', '', h('p.faint', 'Only the probe and an audit log name roles and clients.'));
  return card('Callers', wholePeriod(), grid('senders', rows, [
    {title: 'Role', by: row => row.name, style: 'fill', cell: row => roleLinks(query.cluster, [row.name])},
    totalTimeColumn(rows),
    numberColumn('Requests', row => row.requests),
    numberColumn('Failed', row => row.failed),
  ], 10));
}

/** @param {Query} query */
function details(query) {
  const {cluster, first_seen: first, last_seen: last, probe} = query;
  /** @param {number} part */
  const ofProbed = part => probe && part > 0 && `${number(part)} of ${count(probe.requests, 'request')}`;
  return facts({
    'Table': query.table && h('a', {href: tableLink(query)}, query.name),
    'Cluster': cluster,
    'Team': teamName(query),
    'Seen': first && last && span(first, last, 'exact'),
    'Executions': `${number(query.executions)}, ${percent(query.share)} of its ${
      data.report.team ? 'team' : 'cluster'
    }'s`,
    'Pages': !isNarrowed() && query.pages > query.executions && number(query.pages),
    'Prepared': query.prepares > 0 && count(query.prepares, 'time'),
    'Rows returned': probe && query.kind === 'select' && probe.requests > 0
      && `${number(probe.rows)} by ${count(probe.requests, 'request')}`,
    'Sent unprepared': ofProbed(probe?.unprepared ?? 0),
    'Did not apply': ofProbed(probe?.not_applied ?? 0),
    'Written': query.bytes > 0 && bytes(query.bytes),
    'Est. cost': query.estimated_cost > 0
      && h('span', {title: COST_HINT}, count(query.estimated_cost, 'replica request')),
    'Consistency': Object.keys(query.consistency).length > 0 && levelsCell(query),
    'Clients': clientLinks(cluster, query.clients, 10),
  });
}
