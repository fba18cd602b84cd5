// @ts-check
// The list of findings.

/** @import {Content} from './dom.js' */
/** @import {Finding} from './types.js' */
import {findingLink, link, param} from './address.js';
import {sparkline} from './charts.js';
import {allFindings, data, groupKey, isAbsent, outline} from './data.js';
import {h} from './dom.js';
import {named, nothing, picker, rowFilter, rulePicker, searchable} from './filters.js';
import {clusterColumn, grid, numberColumn, teamColumn} from './grid.js';
import {groupBy, sum} from './lists.js';
import {muteText, severityTag, stateTag, stoppedTag, teamName} from './parts.js';
import {briefCql} from './shorten.js';
import {boundNote, timeColumn} from './times.js';
import {compact, COST_HINT, count, label, SEVERITIES, STATES, subject} from './words.js';

export function findingsView() {
  const [severity, state] = [param('severity'), param('state')];
  const chosen = allFindings()
    .filter(finding => !severity || finding.severity === severity)
    .filter(finding => state ? state === stateOf(finding) : !isAbsent(finding))
    .sort((a, b) => Number(a.muted) - Number(b.muted));
  const controls = [
    rulePicker(),
    picker('severity', 'All severities', named(SEVERITIES, label)),
    picker('state', 'Seen in this period',
      named([...data.report.compared ? STATES : [], ...data.report.title ? ['fixed'] : [], 'muted'], label)),
  ];
  const passes = rowFilter();
  const rows = chosen.filter(row => passes([row], row.id, row.rule, row.name, row.message, row.query, row.roles));
  return searchable('Search tables, queries and roles', controls,
    rows.length
      ? findingGrid('findings', rows)
      : nothing(noFindings(), h('a', {href: link('coverage')}, 'See what was read and evaluated')));
}

/** @param {Finding} finding */
const stateOf = finding => finding.muted ? 'muted' : finding.fixed ? 'fixed' : finding.state ?? '';

export function noFindings() {
  if (outline.blank) return 'No data for this period';
  if (outline.unfinished) return 'No findings so far';
  if (outline.fixed) return 'No open findings';
  if (data.report.scope !== 'topology') return 'No findings in the traffic that was read';
  return outline.rules_not_evaluated ? 'No findings, but the racks were not fully checked' : 'No findings';
}

/** @param {Finding} finding */
const doubtTag =
  finding => [finding.confidence === 'suspected' && h('span.tag.outline', 'Suspected'), stoppedTag(finding)];

/** @param {Finding} finding */
const findingText = finding => [
  h('span.message', finding.muted ? muteText(finding) : finding.message),
  finding.query && h('.shape.brief', briefCql(finding.query)),
];

/** One of several findings under a heading. @type {(finding: Finding, tag?: Content) => HTMLElement} */
export const findingLine = (finding, tag) =>
  h('a.member', {'data-key': finding.id, href: findingLink(finding)}, [
    h('.row', severityTag(finding), doubtTag(finding), tag, h('span.faint', whereSeen(finding))),
    findingText(finding),
  ]);

/** @param {Finding} finding */
const whereSeen = finding => finding.file ? `${finding.file}:${finding.line}` : finding.seen;

/** @param {Finding[]} group */
function groupCell(group) {
  const [worst] = group;
  const alone = group.length === 1;
  const note = alone ? doubtTag(worst) : h('span.faint', count(group.length, 'finding'));
  const heading = h('.row', h('b', subject(worst)), h('span.rule', worst.rule), note);
  return [
    h('a.finding', {href: findingLink(worst)}, heading, alone && findingText(worst)),
    !alone && group.map(finding => findingLine(finding)),
  ];
}

/** Draws a cell once for each value in a group. @type {(group: Finding[], by: (finding: Finding) => string, cell: (finding: Finding) => Content) => Content} */
const eachDistinct = (group, by, cell) => [...groupBy(group, by).values()].map(([finding]) => h('div', cell(finding)));

/** @param {Finding[]} group */
const groupTrend = group =>
  sparkline(group[0].trend.map((_, step) => sum(group.map(finding => finding.trend[step]))), group[0].severity);

/** Has a row for each group, which stands where its worst member does. @type {(name: string, findings: Finding[]) => Content} */
export function findingGrid(name, findings) {
  const rows = [...groupBy(findings, groupKey).values()].map(group => ({...group[0], group}));
  const teams = teamColumn();
  return [grid(name, rows, [
    {title: 'Severity', by: row => SEVERITIES.indexOf(row.severity), cell: severityTag},
    {title: 'Finding', by: subject, style: 'wide', cell: row => groupCell(row.group)},
    findings.some(stateOf) && {
      title: 'State',
      by: row => STATES.indexOf(row.state ?? ''),
      cell: row => eachDistinct(row.group, stateOf, stateTag),
    },
    clusterColumn(),
    teams && {...teams, cell: row => eachDistinct(row.group, finding => finding.team ?? '', teamName)},
    data.hours.size > 2 && {title: 'Trend', cell: row => !isAbsent(row) && groupTrend(row.group)},
    timeColumn('Time', rows, time => time.total_ms, "That of its queries; in a group, of the first finding's"),
    numberColumn('Count', row => sum(row.group.map(finding => finding.count + finding.failed))),
    numberColumn('Est. cost', row => sum(row.group.map(finding => finding.estimated_cost)), compact, COST_HINT),
  ]), boundNote(rows.map(row => row.time))];
}
