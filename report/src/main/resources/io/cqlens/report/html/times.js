// @ts-check
// Shows the time that requests took. A lower bound is marked wherever it stands.

/** @import {Column} from './grid.js' */
/** @import {Time} from './types.js' */
import {meter} from './charts.js';
import {h} from './dom.js';
import {largest} from './lists.js';
import {millis} from './words.js';

const WHY_A_BOUND = 'The full query log holds no times, so they are worked out from the order of its records, which'
  + ' misses most of the time of quick requests. Lists rank a request as 0.1 ms at the least. The probe and a text audit log measure times.';

/** @param {Time?} time */
export const isBound = time => time?.basis === 'at_least';

/** One figure of a time. @type {(time: Time, figure?: number) => string} */
export const timeText = (time, figure = time.total_ms) => `${isBound(time) ? '≥ ' : ''}${millis(figure)}`;

/** Explains the sign, if any of these times has it. @param {(Time | null)[]} times */
export const boundNote = times => times.some(isBound) && h('p.note.bound', `≥ marks a lower bound. ${WHY_A_BOUND}`);

/** @type {<Row extends {time: Time?}>(title: string, rows: Row[], figure: (time: Time, row: Row) => number | undefined, hint?: string) => Column<Row> | false} */
export const timeColumn = (title, rows, figure, hint) =>
  rows.some(row => row.time && figure(row.time, row) !== undefined) && {
    title,
    hint,
    numeric: true,
    by: row => (row.time && figure(row.time, row)) ?? -1,
    cell: row => {
      const value = row.time && figure(row.time, row);
      return row.time && typeof value === 'number' ? timeText(row.time, value) : h('span.faint', '–');
    },
  };

/** The total time, with a bar that compares the rows. @type {<Row extends {time: Time?}>(rows: Row[]) => Column<Row> | false} */
export function totalTimeColumn(rows) {
  const most = largest(rows.map(row => row.time?.total_ms ?? 0)) || 1;
  const plain = timeColumn('Time', rows, time => time.total_ms, 'The sum over all successful requests');
  return plain
    && {...plain,
      cell: row =>
        row.time ? h('span.total', h('b', timeText(row.time)), meter(row.time.total_ms / most)) : plain.cell(row)};
}
