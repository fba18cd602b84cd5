// @ts-check
// What changed and who did it, and what the nodes logged.

/** @import {Content} from './dom.js' */
/** @import {Change, Evidence} from './types.js' */
import {amended, link, param, queryLink, tableLink} from './address.js';
import {sparkline} from './charts.js';
import {data, isNarrowed, outline, overview} from './data.js';
import {card, empty, h} from './dom.js';
import {nothing, picker, rowFilter, searchable} from './filters.js';
import {clusterColumn, grid, numberColumn} from './grid.js';
import {clientLinks, roleLinks} from './parts.js';
import {around, periodOf} from './period.js';
import {briefCql} from './shorten.js';
import {trafficCard} from './traffic.js';
import {CHANGE_NAMES, label, number, some, span, when} from './words.js';

const ON_THE_FIRST_SCREEN = {changes: 8, evidence: 5};
const CHANGE_TONES = {'new-query': 'accent', 'rate': 'medium', 'latency': 'high', 'failures': 'critical',
  'hot-key': 'high', 'schema': 'violet'};
/** These are more often the cause of other changes than their effect. ViewRequest.java has the same two. */
const CAUSES = ['new-query', 'schema'];

/** The traffic of the whole view. */
export const allTraffic = () =>
  trafficCard({series: data.series, times: [overview.time], changes: data.changes, events: overview.events});

export function timelineView() {
  const [kind, passes] = [param('kind'), rowFilter()];
  const changes = data.changes.filter(change =>
    (!kind || change.kind === kind)
    && passes([], change.name, change.query, change.message, change.roles, Object.keys(change.clients))
  );
  const kinds = picker('kind', 'All changes', Object.entries(CHANGE_NAMES));
  const list = changes.length
    ? changeGrid(changes.reverse())
    : (data.changes.length ? nothing : empty)('No change was noticed in this period');
  return [allTraffic(), searchable('Search tables, queries, roles and clients', kinds, list),
    evidenceCard(data.evidence)];
}

/** @type {(shown: number, all: number) => Content} */
const restLink = (shown, all) => all > shown && h('a', {href: link('timeline')}, `${shown} of ${number(all)}: see all`);

/** The latest changes, of which half may be causes, so that a flood of effects cannot hide what set it off. */
export function latestChanges() {
  const most = ON_THE_FIRST_SCREEN.changes;
  const causes = data.changes.filter(change => CAUSES.includes(change.kind)).slice(-most / 2);
  const chosen = [...new Set([...causes, ...data.changes.slice(-most).reverse()])].slice(0, most);
  return changeCard(data.changes.filter(change => chosen.includes(change)), restLink(chosen.length, outline.changes));
}

export function worstEvidence() {
  const worst = data.evidence.slice(0, ON_THE_FIRST_SCREEN.evidence);
  return evidenceCard(worst, restLink(worst.length, outline.evidence));
}

/** @type {(changes: Change[], note?: Content) => Content} */
export const changeCard = (changes, note) => changes.length > 0 && card('What changed', note, changeGrid(changes));

/** @param {Change} change */
function changeLine(change) {
  const {cluster, kind, at, shape, query, key} = change;
  const text = query && briefCql(query);
  const minute = {href: amended({period: periodOf(around(Date.parse(at)))}), title: 'Show the half hour around it'};
  return h('.event', {'data-key': JSON.stringify([cluster, change.name, kind, at, shape, key])}, [
    h('a.minute', minute, h('b', when(at, 'time')), h('span.faint', when(at, 'day'))),
    h('.what', [
      h('.row', h(`span.tag.${CHANGE_TONES[kind]}`, CHANGE_NAMES[kind]), tableName(change),
        outline.clusters.length > 1 && h('span.faint', cluster), h('span.message', label(change.message)),
        key && h('code', key)),
      text
      && (shape && kind !== 'schema' ? h('a.shape', {href: queryLink({...change, shape})}, text) : h('.shape', text)),
    ]),
    h('.who', h('div', roleLinks(cluster, change.roles)), clientLinks(cluster, change.clients, 2)),
  ]);
}

/** @param {Change[]} changes */
function changeGrid(changes) {
  const limit = Number(param('changes-rows')) || 50;
  const more = h('a.button', {href: amended({'changes-rows': String(limit + 200)})}, 'Show more');
  return [
    h('div', {id: 'changes'}, changes.slice(0, limit).map(changeLine)),
    changes.length > limit && h('.more', `${number(limit)} of ${number(changes.length)}`, more),
  ];
}

/** @param {Change | Evidence} row */
const tableName = row => row.table ? h('a.strong', {href: tableLink(row)}, row.name) : h('b', row.name);

/** @param {Evidence} row */
function evidenceCell(row) {
  const fitting = row.shapes.slice(0, 3).map((shape, i, all) =>
    h('a', {href: queryLink({...row, shape})}, all.length > 1 ? `Query ${i + 1}` : 'The query that fits')
  );
  return [
    h('.row', h('span.tag', label(row.kind.replace('gc', 'GC'))), tableName(row), !param('shape') && fitting),
    h('.message', row.message, isNarrowed() && h('span.faint', ' in the whole period')),
  ];
}

/** @type {(rows: Evidence[], note?: Content) => Content} */
export const evidenceCard = (rows, note) =>
  rows.length > 0 && card('What the nodes logged', note, grid('evidence', rows, [
    {title: 'Event', by: row => row.kind, style: 'wide', cell: evidenceCell},
    clusterColumn(),
    numberColumn('Events', row => row.count),
    data.steps.size > 2 && {title: 'Trend', cell: row => sparkline(row.events, 'high')},
    {title: 'When', by: row => row.last_seen, style: 'small',
      cell: row => span(row.first_seen, row.last_seen, 'minute')},
    {title: 'Nodes', style: 'small', cell: row => some(Object.keys(row.nodes), 2)},
    rows.some(row => row.roles.length)
    && {title: 'Roles', style: 'small', cell: row => roleLinks(row.cluster, row.roles)},
  ], 20));
