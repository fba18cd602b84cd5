// @ts-check
// Tables that sort, and their common columns.

/** @import {Content} from './dom.js' */
/** @import {Owned} from './types.js' */
import {amended, param} from './address.js';
import {data, hasSeveralClusters, outline} from './data.js';
import {h} from './dom.js';
import {collator} from './lists.js';
import {teamName} from './parts.js';
import {compact, number} from './words.js';

/**
 * A column that has `by` can be sorted. A `numeric` one is aligned to the right, and sorts the largest first.
 * @template Row
 * @typedef {{title: string | HTMLElement, cell: (row: Row) => Content, by?: (row: Row) => string | number,
 *   numeric?: boolean, style?: string, hint?: string}} Column
 */

const PAGE_ROWS = 50;

/** @type {(a: string | number, b: string | number) => number} */
const ascending = (a, b) => typeof a === 'number' ? a - Number(b) : collator.compare(a, String(b));

/** The fields that tell the rows of a list apart, so that a row keeps its element when it changes places. */
const NAMING_FIELDS = ['cluster', 'name', 'id', 'rule', 'shape', 'kind', 'node', 'keyspace', 'role'];
/** @param {unknown} row */
const rowKey = row => JSON.stringify(row, NAMING_FIELDS);

/** Marks each table that has more columns to its right, which a phone shows no scroll bar for. */
export function markHiddenColumns() {
  for (const box of document.querySelectorAll('.scroll')) {
    const more = box.scrollWidth - box.clientWidth - box.scrollLeft > 1;
    if (box.scrollWidth > box.clientWidth + 1) box.parentElement?.setAttribute('data-more', more ? 'right' : 'left');
    else box.parentElement?.removeAttribute('data-more');
  }
}

/**
 * Rows are drawn a page at a time, so that a fleet's thousands cost nothing until they are asked for.
 * @type {<Row>(name: string, rows: Row[], columns: (Column<NoInfer<Row>> | false)[], pageRows?: number) => Content}
 */
export function grid(name, rows, offered, pageRows = PAGE_ROWS) {
  const columns = offered.filter(column => column !== false);
  const [sortKey, rowsKey] = [`${name}-sort`, `${name}-rows`];
  const reversed = param(sortKey).startsWith('-');
  const sorted = columns.find(column => column.by && column.title === param(sortKey).replace(/^-/, ''));
  const direction = reversed === Boolean(sorted?.numeric) ? 1 : -1;
  const by = sorted?.by;
  const ordered = !by
    ? rows
    : rows.map(row => ({row, key: by(row)})).sort((a, b) => direction * ascending(a.key, b.key)).map(({row}) => row);
  const classes = columns.map(column => `.${column.numeric ? 'numeric' : ''}.${column.style ?? ''}`);
  const keys = columns.map(column => typeof column.title === 'string' && column.title);
  const headings = columns.map((column, i) => {
    const order = column === sorted && (direction > 0 ? 'ascending' : 'descending');
    const href = amended({[sortKey]: `${order && !reversed ? '-' : ''}${column.title}`});
    const title = column.by ? h('a', {href}, column.title) : column.title;
    return h(`th${classes[i]}`, {'data-key': keys[i], title: column.hint, 'aria-sort': order}, title);
  });
  const limit = Number(param(rowsKey)) || pageRows;
  const lines = ordered.slice(0, limit)
    .map(row =>
      h('tr', {'data-key': rowKey(row)},
        columns.map((column, i) => h(`td${classes[i]}`, {'data-key': keys[i]}, column.cell(row))))
    );
  const more = h('a.button', {href: amended({[rowsKey]: String(limit + 4 * PAGE_ROWS)})}, 'Show more');
  return [
    h('.grid', h('.scroll', h('table', {id: name}, h('thead', h('tr', headings)), h('tbody', lines)))),
    rows.length > limit && h('.more', `${number(limit)} of ${number(rows.length)}`, more),
  ];
}

/** @type {<Row>(title: string, by: (row: Row) => number, format?: (value: number) => Content, hint?: string) => Column<Row>} */
export const numberColumn = (title, by, format = compact, hint) => ({title, by, hint, numeric: true,
  cell: row => by(row) ? format(by(row)) : h('span.faint', '–')});

/** @type {<Row>(title: string, by: (row: Row) => string, style?: string) => Column<Row>} */
export const textColumn = (title, by, style = 'name') => ({title, by, cell: by, style});

/** @type {() => Column<Owned> | false} */
export const teamColumn = () =>
  !param('team') && !data.report.team && outline.teams.some(team => team !== '(unowned)')
  && {title: 'Team', by: row => row.team ?? '', cell: teamName, style: 'name'};

/** @type {() => Column<{cluster: string}> | false} */
export const clusterColumn = () => hasSeveralClusters() && textColumn('Cluster', row => row.cluster);
