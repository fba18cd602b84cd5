// @ts-check
// The first screen: what changed, and what to fix first. Overview.java chooses the rows and adds up the figures.

/** @import {Content} from './dom.js' */
/** @import {Finding, Subtotal, Time} from './types.js' */
import {findingLink, link, queryLink, roleLink} from './address.js';
import {meter, stepLength} from './charts.js';
import {allFindings, data, outline, overview} from './data.js';
import {card, empty, h} from './dom.js';
import {nothing} from './filters.js';
import {fixParts} from './finding.js';
import {noFindings} from './findings.js';
import {grid, numberColumn} from './grid.js';
import {largest, sum} from './lists.js';
import {banner, severityTag, stat, stateTag, stoppedTag, wholePeriod} from './parts.js';
import {briefCql} from './shorten.js';
import {timeChart} from './timechart.js';
import {allTraffic, latestChanges, worstEvidence} from './timeline.js';
import {boundNote, isBound, timeText, totalTimeColumn} from './times.js';
import {compact, COST_HINT, count, label, millis, number, place, SEVERITIES, some, STATES} from './words.js';

/** ViewRequest.java sends the live page this many. */
const TOP_ROWS = 5;

/** @param {string} id */
const findingsWithId = id => allFindings().filter(finding => finding.id === id);
const changedCount = () => sum(STATES.map(state => state === 'ongoing' ? 0 : overview.states[state]));

export function overviewView() {
  if (outline.blank && !changedCount() && data.report.scope !== 'topology') return noData();
  const {compared} = data.report;
  return [
    h('.columns', severityStats(), compared ? changeStats() : readStats()),
    banner('', data.caveats.filter(caveat => !caveat.leads), outline.other_caveats),
    data.report.scope === 'logs' && allTraffic(),
    latestChanges(),
    firstFixes(),
    worstEvidence(),
    h('.columns', heaviestQueries(), heaviestCallers(), findingsOverTime(), compared && whatChanged()),
    breakdown('team', 'Teams', teamRows()),
    breakdown('cluster', 'Clusters', overview.clusters.map(group => ({...group, time: null}))),
  ];
}

const noData = () =>
  h('section.card', h('.empty', [
    h('strong', 'No data for this period'),
    h('p',
      `No statement${
        data.report.team ? ' of this team' : ''
      } was read, so nothing here says that the queries are healthy.`),
    h('p', h('a', {href: link('coverage')}, 'See which logs were read')),
  ]));

/** @type {(filter: string, names: string[], counts: Record<string, number>) => HTMLElement} */
const findingStats = (filter, names, counts) =>
  h('.stats', names.map(name => stat(counts[name], label(name), link('findings', {[filter]: name}), name)));
const severityStats = () =>
  card('Open findings', [number(outline.findings), ' ',
    outline.fixed > 0 && h('a', {href: link('findings', {state: 'fixed'})}, `and ${number(outline.fixed)} fixed`),
    wholePeriod()], findingStats('severity', SEVERITIES, overview.severities));
const changeStats = () => card('Since the period before', '', findingStats('state', STATES, overview.states));

const readStats = () =>
  card('What was read', '', h('.stats', [
    stat(outline.statements, 'Statements', link('coverage')),
    stat(outline.queries, 'Query shapes', link('queries')),
    stat(outline.tables, 'Tables', link('tables')),
    stat(outline.rules_not_evaluated, 'Rules not evaluated', link('coverage')),
  ]));

function firstFixes() {
  if (!outline.findings) {
    const blind = outline.rules_not_evaluated;
    const hint = blind > 0
      && h('a', {href: link('coverage')}, `${count(blind, 'rule')} could not be evaluated everywhere`);
    return h('section.card', nothing(noFindings(), hint));
  }
  const fixes = overview.fixes.map(({id, alike}) => findingsWithId(id).map(finding => fixCard(finding, alike)));
  return h('section',
    h('h2.heading', 'Fix these first', h('small', `by severity, then ${overview.time ? 'time' : 'estimated cost'}`)),
    h('.fixes', fixes));
}

/** @type {(finding: Finding, alike: number) => HTMLElement} */
function fixCard(finding, alike) {
  const seen = data.report.scope === 'logs' && finding.seen;
  const notes = [seen,
    finding.time && finding.time.total_ms > 0
    && `took ${isBound(finding.time) ? 'at least ' : ''}${millis(finding.time.total_ms)}`,
    finding.roles.length > 0 && some(finding.roles, 1), finding.team && `team ${finding.team}`,
    alike > 0 && `${number(alike)} more like it`];
  return h('a.card.fix', {'data-key': finding.id, href: findingLink(finding)}, [
    h('.row', severityTag(finding), h('span.rule', finding.rule)),
    h('.row', h('h3', place(finding)), stateTag(finding), stoppedTag(finding)),
    h('p.message', finding.message),
    h('p.remedy', h('b', 'Fix '), fixParts(finding).prose.replace(/:$/, '.')),
    h('.foot', notes.filter(Boolean).join(' · ')),
  ]);
}

function findingsOverTime() {
  if (!outline.findings) return card('Findings over time', '', empty('None in this period'));
  const {axis, sightings, severities, logged} = overview.chart;
  const layers = SEVERITIES.map(severity => ({tone: severity, name: severity, values: severities[severity]}));
  const note = sightings ? 'each from its first sighting to its last' : `seen in each ${stepLength(axis)}`;
  return card('Findings over time', note, timeChart({name: 'Findings over time', axis, layers, logged}));
}

function whatChanged() {
  const rows = overview.changes.flatMap(findingsWithId).map(finding =>
    h('a.change', {'data-key': finding.id, href: findingLink(finding)}, [
      h('span', stateTag(finding)),
      h('span.clip', h('b', place(finding)), ' ', h('span.rule', finding.rule)),
      severityTag(finding),
    ])
  );
  const note = changedCount() > rows.length && `${rows.length} of ${number(changedCount())}`;
  return card('Findings that changed', note, rows.length ? h('.list', rows) : empty('Nothing changed'));
}

/** @type {(title: string, rows: {href: string, name: Content, requests: number, time: Time?}[]) => Content} */
function ranking(title, rows) {
  // Lower bounds would draw a quick query that runs all day as nothing, so a ranking by them names the requests too.
  const timed = rows.some(row => row.time?.total_ms);
  const figures = rows.map(row => timed ? row.time?.total_ms ?? 0 : row.requests);
  const lines = rows.map(({href, name, requests, time}, i) =>
    h('a.busy', {'data-key': href, href}, [
      h('span.shape', name),
      h('span.total', h('b', timed ? time && timeText(time) : compact(requests)),
        meter(figures[i] / (largest(figures) || 1)), timed && h('small.faint', `${compact(requests)} requests`)),
    ])
  );
  return card(title, timed ? 'by time' : 'by requests', h('.list', lines),
    timed && boundNote(rows.map(row => row.time)));
}

function heaviestQueries() {
  const rows = data.queries.filter(query => !query.system).slice(0, TOP_ROWS).map(query => ({href: queryLink(query),
    name: briefCql(query.query), requests: query.pages + query.failed, time: query.time})
  );
  return rows.length > 0 && ranking('Top queries', rows);
}

function heaviestCallers() {
  const rows = data.callers.slice(0, TOP_ROWS).map(caller => ({...caller, href: roleLink(caller),
    name: place({...caller, name: caller.role})})
  );
  return rows.length > 0 && ranking('Top roles', rows);
}

/** @typedef {Partial<Subtotal> & {name: string, time: Time?}} Group */

/** In the report's order, which is by time. A team may have traffic and no finding. @returns {Group[]} */
const teamRows = () =>
  data.teams.map(({team, time}) => {
    const name = team ?? '(unowned)';
    return {...overview.teams.find(group => group.name === name), name, time};
  });

/** @param {Group} group */
const worstCell = ({worst_id: id, worst_subject: name, worst_rule: rule}) =>
  id ? h('a.plain', {href: findingLink({id})}, name, ' ', h('span.rule', rule)) : h('span.faint', 'None');

/** @type {(filter: string, title: string, groups: Group[]) => Content} */
function breakdown(filter, title, groups) {
  const severities = SEVERITIES.map(severity =>
    numberColumn(label(severity), (/** @type {Group} */ group) => group.severities?.[severity] ?? 0,
      value => h(`b.count.${severity}`, number(value)))
  );
  /** @param {Group} group */
  const nameCell = ({name}) => h('a', {href: link('', {[filter]: name})}, name);
  const order = groups.some(group => group.time) ? 'most time first' : 'worst first';
  return groups.length > 1 && card(title, wholePeriod() || order, grid(`by-${filter}`, groups, [
    {title: label(filter), by: group => group.name, style: 'name', cell: nameCell},
    totalTimeColumn(groups),
    {title: 'Worst finding', style: 'wide', cell: worstCell},
    ...severities,
    numberColumn('Est. cost', group => group.cost ?? 0, compact, COST_HINT),
  ], 10), boundNote(groups.map(group => group.time)));
}
