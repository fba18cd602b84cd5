// @ts-check
// Sums, groups and orders lists.

export const collator = new Intl.Collator('en', {numeric: true});

/** @type {<T>(items: T[], keyOf: (item: T) => string) => Map<string, T[]>} */
export function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.has(key)) groups.get(key).push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** @param {number[]} values */
export const sum = values => values.reduce((total, value) => total + value, 0);
/** @param {number[]} values */
export const largest = values => values.reduce((most, value) => Math.max(most, value), 0);
/** @param {string[]} names */
export const distinct = names => [...new Set(names)].sort(collator.compare);
/** Adds series step by step. One that holds only zeros may be empty. @param {number[][]} series */
export const addUp = series =>
  Array.from({length: largest(series.map(values => values.length))},
    (_, step) => sum(series.map(values => values[step] ?? 0)));
