// @ts-check
// Who sends the queries: roles, and the addresses of their clients.

/** @import {Content} from './dom.js' */
/** @import {App, Caller, Finding, Query} from './types.js' */
import {clientLink, param, roleLink} from './address.js';
import {data, hasSeveralClusters, isNarrowed} from './data.js';
import {card, empty, h} from './dom.js';
import {nothing, rowFilter, searchable} from './filters.js';
import {findingGrid} from './findings.js';
import {clusterColumn, grid, numberColumn, textColumn} from './grid.js';
import {distinct, groupBy, sum} from './lists.js';
import {backLink, loadStats, roleLinks, wholePeriod} from './parts.js';
import {queryColumn, systemSwitch, withoutSystem} from './queries.js';
import {changeCard} from './timeline.js';
import {boundNote, timeColumn, totalTimeColumn} from './times.js';
import {seriesOf, trafficCard, trendColumn} from './traffic.js';
import {compact, some} from './words.js';

const WHO_IS_KNOWN =
  'Roles and clients come from the probe or an audit log, and drivers from the probe or --cassandra.';
const WHY_AT_LEAST = '≥ marks a lower bound, since each query names only its busiest clients.';
const WHY_ESTIMATED = 'Where other roles sent the same query, its time and failures were divided by their requests.';

/** @type {(apps: App[], field: 'driver' | 'application') => string} */
const software = (apps, field) => some(distinct(apps.map(app => app[field]).filter(Boolean)), 2);

export function callersView() {
  const passes = rowFilter();
  /** @param {App[]} apps */
  const names = apps => apps.flatMap(app => [app.driver, app.application]);
  const roles = data.callers.filter(row => passes([], row.role, Object.keys(row.clients), row.teams, names(row.apps)));
  const clients = clientsOf(data.callers).filter(row => passes([], row.name, row.roles, names(row.apps)));
  const list = !roles.length ? nothing('No caller is known', WHO_IS_KNOWN) : grid('roles', roles, [
    {title: 'Role', by: row => row.role, style: 'fill', cell: row => h('a.strong', {href: roleLink(row)}, row.role)},
    clusterColumn(),
    totalTimeColumn(roles),
    trendColumn(roles),
    numberColumn('Requests', row => row.requests),
    numberColumn('Failed', row => row.failed),
    numberColumn('Queries', row => row.queries.length),
    roles.some(row => row.teams.length) && textColumn('Teams', row => some(row.teams, 2), 'small'),
    roles.some(row => software(row.apps, 'application'))
    && textColumn('Applications', row => software(row.apps, 'application'), 'small'),
  ]);
  return [
    searchable('Search roles, clients and applications', null, [list, boundNote(roles.map(row => row.time))]),
    clientCard(clients),
  ];
}

/** The addresses that these roles used, busiest first. @param {Caller[]} callers */
function clientsOf(callers) {
  const uses = callers.flatMap(({cluster, role, clients, apps}) => {
    const appsAt = groupBy(apps, app => app.address);
    return distinct([...Object.keys(clients), ...appsAt.keys()])
      .map(name => ({cluster, name, role, requests: clients[name] ?? 0, apps: appsAt.get(name) ?? []}));
  });
  return [...groupBy(uses, use => JSON.stringify([use.cluster, use.name])).values()].map(same => ({
    cluster: same[0].cluster,
    name: same[0].name,
    roles: same.map(use => use.role),
    requests: sum(same.map(use => use.requests)),
    apps: same.flatMap(use => use.apps),
  })).sort((a, b) => b.requests - a.requests);
}

/** @param {number} requests */
const atLeast = requests => `≥ ${compact(requests)}`;

/** @param {ReturnType<typeof clientsOf>} rows */
const clientCard = rows =>
  rows.length > 0 && card('Clients', wholePeriod(), grid('clients', rows, [
    {title: 'Address', by: row => row.name, style: 'fill',
      cell: row => h('a', {href: clientLink(row.cluster, row.name)}, row.name)},
    !param('of') && clusterColumn(),
    !param('role') && {title: 'Roles', style: 'name', cell: row => roleLinks(row.cluster, row.roles)},
    numberColumn('Requests', row => row.requests, atLeast),
    rows.some(row => row.apps.length) && textColumn('Driver', row => software(row.apps, 'driver')),
    rows.some(row => row.apps.length) && textColumn('Application', row => software(row.apps, 'application')),
  ], 20), h('p.note', WHY_AT_LEAST));

/** @type {<Row extends {cluster: string}>(rows: Row[]) => Row[]} */
const inOpenCluster = rows => rows.filter(row => row.cluster === param('of'));

/** @type {(kind: string, name: string) => HTMLElement} */
const callerTitle = (kind, name) =>
  h('.title', backLink(), h('h2', `${kind} ${name}${hasSeveralClusters() ? ` in ${param('of')}` : ''}`));

/** @type {(kind: string, name: string) => Content} */
const unknownCaller = (kind,
  name) => [callerTitle(kind, name), h('section.card', empty('It sent nothing in this period', WHO_IS_KNOWN))];

/** @param {(finding: Finding) => boolean} isTheirs */
function findingCard(isTheirs) {
  const findings = inOpenCluster(data.findings).filter(isTheirs);
  return findings.length > 0 && card('Findings', wholePeriod(), findingGrid('of-caller', findings));
}

/** @type {(all: Query[], list: Content) => Content} */
const queryCard = (all, list) =>
  all.length > 0 && card('Queries', wholePeriod(), h('.controls', systemSwitch(all)), list);

export function roleDetail() {
  const role = param('role');
  const caller = inOpenCluster(data.callers).find(candidate => candidate.role === role);
  if (!caller) return unknownCaller('Role', role);
  const byShape = groupBy(inOpenCluster(data.queries), query => query.shape);
  const all = caller.queries.flatMap(({shape, requests, failed, total_ms}) =>
    (byShape.get(shape) ?? []).slice(0, 1).map(query => ({...query, requests, failed,
      time: query.time && {basis: query.time.basis, total_ms: total_ms ?? 0}})
    )
  );
  const rows = withoutSystem(all);
  const changes = inOpenCluster(data.changes).filter(change => change.roles.includes(role));
  return [
    callerTitle('Role', role),
    h('section.card', loadStats(caller.requests, caller), caller.estimated && h('p.note', WHY_ESTIMATED)),
    caller.series && trafficCard({series: caller.series, times: [caller.time], changes}),
    changeCard(changes),
    queryCard(all, [grid('of-role', rows, [
      queryColumn(),
      totalTimeColumn(rows),
      timeColumn('Mean', rows, (time, row) => time.total_ms / (row.requests - row.failed || 1)),
      numberColumn('Requests', row => row.requests),
      numberColumn('Failed', row => row.failed),
    ]), boundNote(rows.map(row => row.time))]),
    findingCard(finding => finding.roles.includes(role)),
    clientCard(clientsOf([caller])),
  ];
}

export function clientDetail() {
  const address = param('client');
  /** @param {{clients: Record<string, number>}} row */
  const isIts = row => Object.hasOwn(row.clients, address);
  const all = inOpenCluster(data.queries).filter(isIts);
  const known = clientsOf(inOpenCluster(data.callers)).filter(client => client.name === address);
  const changes = inOpenCluster(data.changes).filter(isIts);
  if (!all.length && !known.length && !changes.length) return unknownCaller('Client', address);
  const rows = withoutSystem(all);
  return [
    callerTitle('Client', address),
    clientCard(known),
    // The minutes of a query are kept for each role, but not for each address.
    trafficCard({title: 'Its queries, from all their clients', series: seriesOf(all), times: all.map(row => row.time),
      changes}),
    changeCard(changes),
    queryCard(all, [grid('of-client', rows, [
      queryColumn(),
      numberColumn('Its requests', row => row.clients[address], atLeast, WHY_AT_LEAST),
      !isNarrowed() && numberColumn('From all clients', row => row.pages + row.failed),
      !isNarrowed() && timeColumn('Time of all', rows, time => time.total_ms),
    ]), boundNote(rows.map(row => row.time))]),
    findingCard(isIts),
  ];
}
