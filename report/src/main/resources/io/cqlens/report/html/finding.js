// @ts-check
// One finding in full: why it hurts, how to fix it, and the evidence.

/** @import {Content} from './dom.js' */
/** @import {Finding, Key, Table} from './types.js' */
import {amended, param, queryLink, tableLink} from './address.js';
import {keyBars, stepLength} from './charts.js';
import {allFindings, concerns, data, groupKey, isAbsent, isSaved, placeKey} from './data.js';
import {card, cql, empty, h} from './dom.js';
import {findingLine} from './findings.js';
import {grid, numberColumn} from './grid.js';
import {muteBanner, muteOffer} from './mute.js';
import {backLink, clientLinks, codeBlock, facts, roleLinks, severityTag, stateTag, stoppedTag,
  teamName} from './parts.js';
import {queryGrid} from './queries.js';
import {timeChart} from './timechart.js';
import {changeCard, evidenceCard} from './timeline.js';
import {boundNote, timeColumn, timeText} from './times.js';
import {seriesOf, trafficCard} from './traffic.js';
import {compact, COST_HINT, count, number, place, span, when} from './words.js';

const WHY_RESOLVED = 'The logs covered this period about as well as the one that showed it, and it did not occur.'
  + ' The figures are from that earlier period.';
const WHY_NO_DATA = 'It was not seen, but its rule could not be evaluated, or the logs that could show it covered too'
  + ' little of this period to call it resolved. The figures are from the last period that showed it.';

/** A fix is a line of prose, and then any CQL. @param {Finding} finding */
export function fixParts({fix}) {
  const [prose, ...code] = fix.split('\n');
  return {prose, code: code.join('\n')};
}

export function findingDetail() {
  const id = param('finding');
  const finding = allFindings().find(candidate => candidate.id === id);
  if (!finding) return [backLink(), missingFinding()];
  const {shapes, keys, reveal} = finding;
  const table = data.tables.find(candidate => placeKey(candidate) === placeKey(finding));
  const queries = data.queries.filter(query => concerns(query, finding, shapes));
  const changes = data.changes.filter(change => queries.some(query => concerns(query, change, [change.shape])));
  const logged = data.evidence.filter(row =>
    placeKey(row) === placeKey(finding) && (countsEvents(finding) || row.shapes.some(shape => shapes.includes(shape)))
  );
  const others = allFindings().filter(other => other.id !== id && groupKey(other) === groupKey(finding));
  const {prose, code} = fixParts(finding);
  const tags = [severityTag(finding), h('span.rule', finding.rule), stateTag(finding), stoppedTag(finding)];
  const explanation = h('.stack', [
    finding.query
    && card('Query shape', queries.length === 1 && h('a', {href: queryLink(queries[0])}, 'Open its page'),
      h('pre', cql(finding.query))),
    stopCard(finding),
    card('Why it hurts', '', h('p', data.rules.find(rule => rule.id === finding.rule)?.why)),
    card('Fix', '', h('p', prose), code && codeBlock(code, codeLines(code))),
    others.length > 0
    && card('The same rule on this table', '',
      others.map(other => findingLine(other, other.fix === finding.fix && h('span.tag.outline', 'Same fix')))),
    keys.some(key => key.count) && card('Busiest partitions', 'share of requests', keyBars(keys, table?.distinct_keys)),
    reveal
    && card('Which key is it?', '', h('p', `${reveal.instruction}:`), codeBlock(reveal.line, h('code', reveal.line))),
    data.hours.size > 1 && !isAbsent(finding) && trendCard(finding),
  ]);
  return [
    h('.title', backLink(), h('.row', tags), h('h2', place(finding)), h('p', finding.message)),
    isAbsent(finding) && h('.banner.calm', finding.state === 'resolved' ? WHY_RESOLVED : WHY_NO_DATA),
    muteBanner(finding),
    h('.detail', explanation, card('Evidence', '', evidence(finding, table))),
    keys.length > 0
    && card('Each partition', countsEvents(finding)
      ? 'as pseudonyms; a node logs no share of requests'
      : 'those that were busy last come first', keyGrid(finding)),
    queries.length > 0 && card('Queries behind it', '', queryGrid('behind', queries)),
    trafficCard({title: 'Traffic of these queries', series: seriesOf(queries), times: queries.map(query => query.time),
      changes}),
    changeCard(changes),
    evidenceCard(logged),
    !isAbsent(finding) && muteOffer(finding),
  ];
}

/** @param {Finding} finding */
const countsEvents = finding => data.rules.some(rule => rule.id === finding.rule && rule.counts_events);

/** @param {Finding} finding */
function stopCard({stopped}) {
  if (!stopped) return null;
  const rows = Object.entries({'While it held': stopped.before, 'Since': stopped.after})
    .flatMap(([name, phase]) => phase ? [{name, ...phase}] : []);
  return card('Before and after', `last seen ${when(stopped.at)}`,
    !rows.length ? h('p.faint', 'Its queries are not known.') : [
      grid('stopped', rows, [
        {title: 'Its queries', style: 'fill', cell: row => row.name},
        {title: 'Requests', numeric: true, cell: row => compact(row.requests)},
        timeColumn('Time', rows, time => time.total_ms),
        timeColumn('Mean', rows, time => time.mean_ms),
      ]),
      boundNote(rows.map(row => row.time)),
    ]);
}

function missingFinding() {
  const widest = amended({period: isSaved ? '' : '30d', cluster: '', team: ''});
  const isWidest = widest === amended({});
  return h('section.card',
    empty(`This finding has been withdrawn, or ${isWidest ? 'is older than this report' : 'lies outside this view'}`, [
      'A finding is withdrawn when later records of the same hour show that it does not hold, or when its ring is mended. ',
      !isWidest
      && h('a', {href: widest}, `Look for it in ${isSaved ? 'the whole report' : 'the last 30 days of every cluster'}`),
    ]));
}

/** @param {string} code CQL, in which a comment has a line of its own */
const codeLines = code => code.split(/^(--.*)$/m).map((part, i) => i % 2 ? h('code.faint', part) : cql(part));

/** @type {(first: string?, last: string?) => Content} */
const timesSeen = (first, last) => first && last && span(first, last, data.hours.size > 2 ? 'minute' : 'exact');

/** @param {Finding} finding */
function keyGrid({cluster, keys, callers_inferred: inferred}) {
  /** @param {Key} key */
  const callers = key => [h('div', roleLinks(cluster, key.roles, 4)), clientLinks(cluster, key.clients)];
  return grid('keys', keys, [
    {title: 'Partition', style: 'name', cell: key => h('code', {title: key.id}, key.value ?? key.id)},
    keys.some(key => key.first_seen) && {title: 'When', cell: key => timesSeen(key.first_seen, key.last_seen)},
    keys.some(key => key.replicas.length) && {title: 'Replicas', cell: key => key.replicas.join(', ')},
    keys.some(key => key.roles.length) && {title: inferred ? 'Possibly sent by' : 'Sent by', cell: callers},
    keys.some(key => key.count) && numberColumn('Peak a second', key => Math.round(key.per_second * 10) / 10),
  ]);
}

/** @param {Finding} finding */
function trendCard(finding) {
  const logs = data.logs.filter(log => log.cluster === finding.cluster);
  const logged = finding.trend.map((_, step) => logs.some(log => log.minutes[step]));
  const name = countsEvents(finding) ? 'events' : finding.count + finding.failed ? 'requests' : 'hours found';
  const chart = timeChart({name: 'Trend', axis: data.hours,
    layers: [{tone: finding.severity, name, values: finding.trend}], logged});
  return card('Trend', `in each ${stepLength(data.hours)}`, chart);
}

/** @type {(finding: Finding, table?: Table) => HTMLElement} */
function evidence(finding, table) {
  const {roles, sample, first_seen: first, last_seen: last, previous_count: before = 0} = finding;
  const fromLogs = data.report.scope === 'logs';
  const hedge = finding.callers_inferred && h('.faint', 'Seen with the same shapes, so only possibly responsible');
  const noRoles = fromLogs && finding.count > 0 && h('span.faint', 'only the probe and an audit log name them');
  const record = sample && `${sample.file}, record ${number(sample.record)}, on ${sample.node}`;
  return facts({
    'Seen': fromLogs && finding.seen,
    'Before': !isAbsent(finding) && before > 0
      && count(before, countsEvents(finding) ? 'logged event' : 'successful request'),
    'When': fromLogs && timesSeen(first, last),
    'Time': finding.time
      && [timeText(finding.time), ' in all, and ', timeText(finding.time, finding.time.p99_ms),
        ' at the 99th percentile', boundNote([finding.time])],
    'Est. cost': finding.estimated_cost > 0
      && h('span', {title: COST_HINT}, count(finding.estimated_cost, 'replica request')),
    'Confidence': finding.confidence === 'confirmed' ? 'Confirmed' : 'Suspected: implied, but not shown outright',
    'Table': table && h('a', {href: tableLink(table)}, table.name),
    'Table key': finding.table_key && cql(`PRIMARY KEY ${finding.table_key}`),
    'Keyspaces': finding.keyspaces.join(', '),
    'Cluster': finding.cluster,
    'Team': teamName(finding),
    'Roles': roles.length ? [roleLinks(finding.cluster, roles, 8), hedge] : noRoles,
    'Clients': clientLinks(finding.cluster, finding.clients),
    'Sample': finding.file ? `${finding.file}:${finding.line}` : record,
    'Id': h('code', finding.id),
    'On a node': fromLogs && sample && finding.table && !finding.reveal && h('code', `cqlens reveal ${finding.id} LOG`),
  });
}
