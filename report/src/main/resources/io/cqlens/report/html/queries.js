// @ts-check
// The query digest, which lists every shape, with or without a finding.

/** @import {Content} from './dom.js' */
/** @import {Column} from './grid.js' */
/** @import {Query} from './types.js' */
import {amended, param, queryLink} from './address.js';
import {data, findingsOfQuery, isNarrowed} from './data.js';
import {h} from './dom.js';
import {named, nothing, picker, rowFilter, rulePicker, searchable} from './filters.js';
import {clusterColumn, grid, numberColumn} from './grid.js';
import {distinct} from './lists.js';
import {findingTags, roleLinks} from './parts.js';
import {briefCql, isShortened} from './shorten.js';
import {boundNote, timeColumn, totalTimeColumn} from './times.js';
import {trendColumn} from './traffic.js';
import {compact, COST_HINT, label, number, percent} from './words.js';

export function queriesView() {
  const [kind, table, passes] = [param('kind'), param('on'), rowFilter()];
  const matching = data.queries.filter(query =>
    (!kind || query.kind === kind) && (!table || query.name === table)
    && passes(findingsOfQuery(query), query.shape, query.query, query.name, query.roles, levelsOf(query))
  );
  const rows = withoutSystem(matching);
  const controls = [
    picker('on', 'All tables', named(distinct(data.queries.map(query => query.name).filter(Boolean))), 'Table'),
    rulePicker(),
    picker('kind', 'All kinds', named(distinct(data.queries.map(query => query.kind)), label)),
    systemSwitch(matching),
  ];
  return searchable('Search queries, roles and consistency levels', controls,
    rows.length ? queryGrid('queries', rows) : nothing('No queries were read'));
}

/** @param {Query} query */
const levelsOf = query => Object.keys(query.consistency);
/** @param {Query} query */
export const levelsCell = query =>
  Object.entries(query.consistency).map(([level, executions], _, all) =>
    h('div', level, all.length > 1 && h('span.faint', ` ${percent(executions / (query.executions || 1))}`))
  );

/** Drivers poll the system keyspaces all day, which says nothing of an application. @type {<Row extends Query>(rows: Row[]) => Row[]} */
export const withoutSystem = rows => param('system') ? rows : rows.filter(query => !query.system);

/** @param {Query[]} rows with the system queries among them */
export function systemSwitch(rows) {
  const hidden = rows.filter(query => query.system).length;
  const href = amended({system: param('system') ? '' : 'shown'});
  return hidden > 0
    && h('a.switch', {id: 'system', href, role: 'switch', 'aria-checked': String(Boolean(param('system')))},
      `System queries (${number(hidden)})`);
}

/** The id tells apart two queries whose shortened texts are alike. @type {() => Column<Query>} */
export const queryColumn = () => ({title: 'Query', by: query => query.query, style: 'wide', cell: query => [
  h('a.shape', {href: queryLink(query)}, briefCql(query.query)),
  h('.row.under', isShortened(query.query) && h('code.faint', query.shape), findingTags(findingsOfQuery(query))),
]});

/** @type {(name: string, rows: Query[]) => Content} */
export function queryGrid(name, rows) {
  // A saved page that shows a part of its period has only the figures of the series for that part.
  const whole = !isNarrowed();
  const timed = rows.some(query => query.time);
  return [grid(name, rows, [
    queryColumn(),
    clusterColumn(),
    totalTimeColumn(rows),
    trendColumn(rows),
    whole
      ? numberColumn('Executions', query => query.executions)
      : numberColumn('Requests', query => query.pages + query.failed),
    whole
    && numberColumn('Share', query => query.share, share => h('span.share', percent(share)),
      `Of all executions ${data.report.team ? 'of this team ' : ''}in its cluster`),
    timeColumn('Mean', rows, (time, query) => time.total_ms / (query.pages || 1)),
    whole && timeColumn('p99', rows, time => time.p99_ms, 'The 99th percentile'),
    rows.some(query => query.failed)
    && numberColumn('Failed', query => query.failed, failed => h('b.count.critical', compact(failed))),
    whole && numberColumn('Est. cost', query => query.estimated_cost, compact, COST_HINT),
    !timed && {title: 'Consistency', by: query => levelsOf(query).join(), style: 'small', cell: levelsCell},
    rows.some(query => query.roles.length)
    && {title: 'Roles', by: query => query.roles.join(), style: 'small',
      cell: query => roleLinks(query.cluster, query.roles, 1)},
  ]), boundNote(rows.map(query => query.time))];
}
