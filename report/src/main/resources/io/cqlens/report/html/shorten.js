// @ts-check
// Shortens a long query in its lists of columns and values, so that its table and its WHERE clause still show.

import {data} from './data.js';
import {cql} from './dom.js';
import {groupBy} from './lists.js';

/** @import {Report} from './types.js' */

const LONG_QUERY = 110;
const SHOWN_ITEMS = 3;
const QUOTED = /"(?:[^"]|"")*"|'(?:[^']|'')*'/g;
/** The lists after SELECT, DELETE and SET, and the two of an INSERT. */
const COLUMN_LISTS =
  /(?<=\b(?:SELECT|DELETE) )(?!FROM ).+?(?= FROM )|(?<= SET ).+?(?= WHERE )|(?<=\bINTO \S+ \()[^)]+|(?<= VALUES \().+?(?=\)(?:$|;| [A-Z]))/g;

/** Splits a query into the text that always shows, and the items of the lists between it. @param {string} query */
function dissect(query) {
  // A quoted name may hold a comma or a keyword, so positions are found in a copy without such names.
  const masked = query.replace(QUOTED, name => '_'.repeat(name.length));
  const [fixed, lists] = [/** @type {string[]} */ ([]), /** @type {string[][]} */ ([])];
  let done = 0;
  for (const {0: list, index} of masked.matchAll(COLUMN_LISTS)) {
    fixed.push(query.slice(done, index));
    const items = [];
    let depth = 0;
    done = index;
    for (const {0: mark, index: at} of list.matchAll(/[([{]|[)\]}]|, /g)) {
      if (mark !== ', ') depth += '([{'.includes(mark) ? 1 : -1;
      else if (!depth) {
        items.push(query.slice(done, index + at));
        done = index + at + mark.length;
      }
    }
    lists.push([...items, query.slice(done, index + list.length)]);
    done = index + list.length;
  }
  return {fixed: [...fixed, query.slice(done)], lists};
}

/** @type {WeakMap<Report, Map<string, ReturnType<typeof dissect>[]>>} */
const lookalikesOf = new WeakMap();

/** The long queries of the view that differ from this one only in their lists. @param {string[]} fixed */
function lookalikes(fixed) {
  if (!lookalikesOf.has(data)) {
    const texts = new Set(data.queries.map(({query}) => query).filter(query => query.length > LONG_QUERY));
    lookalikesOf.set(data, groupBy([...texts].map(dissect), parts => parts.fixed.join()));
  }
  return lookalikesOf.get(data)?.get(fixed.join()) ?? [];
}

/** Each list keeps the items that the fewest lookalikes have, since those tell it from them. @param {string} query */
function shortened(query) {
  if (query.length <= LONG_QUERY) return query;
  const {fixed, lists} = dissect(query);
  const others = lookalikes(fixed);
  const brief = lists.map((items, list) => {
    if (items.length <= SHOWN_ITEMS + 1) return items.join(', ');
    const shown = items.map((item, at) => ({at,
      uses: others.filter(other => other.lists[list]?.includes(item)).length})
    )
      .sort((a, b) => a.uses - b.uses).slice(0, SHOWN_ITEMS).map(({at}) => at);
    return `${items.filter((_, at) => shown.includes(at)).join(', ')}, … ${items.length - SHOWN_ITEMS} more`;
  });
  return fixed.map((text, i) => text + (brief[i] ?? '')).join('');
}

/** @param {string} query */
export const isShortened = query => shortened(query) !== query;

/** A query for a list, with its whole text as a tooltip. @param {string} query */
export function briefCql(query) {
  const code = cql(shortened(query));
  code.title = query;
  return code;
}
