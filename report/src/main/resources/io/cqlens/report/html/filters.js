// @ts-check
// The controls that narrow a list. They work on the rows that the view already has.

/** @import {Content} from './dom.js' */
/** @import {Finding} from './types.js' */
import {address, amended, param, viewName} from './address.js';
import {data} from './data.js';
import {empty, h, redraw} from './dom.js';
import {distinct} from './lists.js';
import {label} from './words.js';

/** @param {Event} event */
const entered = event => /** @type {HTMLInputElement} */ (event.target).value;

/**
 * A menu that sets one parameter. `all` is the choice that lets everything through, and options are [value, text].
 * `same` is a value that means the same as that choice.
 * @type {(name: string, all: string, options: string[][], title?: string, same?: string) => HTMLElement}
 */
export function picker(name, all, options, title = label(name), same = '') {
  const chosen = param(name) === same ? '' : param(name);
  const choices = [['', all], ...options];
  if (!choices.some(([value]) => value === chosen)) choices.push([chosen, chosen]);
  /** @param {Event} event */
  const onchange = event => location.assign(amended({[name]: entered(event)}));
  return h(`select.${chosen && 'set'}`, {id: `pick-${name}`, 'aria-label': title, onchange},
    choices.map(([value, text]) => h('option', {'data-key': value, value, selected: value === chosen}, text)));
}

/** @type {(values: string[], text?: (value: string) => string) => string[][]} */
export const named = (values, text = String) => values.map(value => [value, text(value)]);

export const rulePicker = () => picker('rule', 'All rules', named(distinct(data.rules.map(rule => rule.id))));

/** Makes a test of whether a row passes the search box and the rule menu, given its findings and its texts. */
export function rowFilter() {
  const [rule, words] = [param('rule'), param('q').toLowerCase().split(/\s+/)];
  /** @type {(findings: Finding[], ...texts: (string | string[] | null)[]) => boolean} */
  return (findings, ...texts) => {
    const haystack = texts.flat().join(' ').toLowerCase();
    return (!rule || findings.some(finding => finding.rule === rule)) && words.every(word => haystack.includes(word));
  };
}

/**
 * A search box and other controls above `results`. Typing adds nothing to the browser's history.
 * @type {(placeholder: string, controls: Content, results: Content) => HTMLElement}
 */
export function searchable(placeholder, controls, results) {
  /** @param {Event} event */
  const oninput = event => {
    history.replaceState(null, '', amended({q: entered(event)}));
    redraw();
  };
  const box = h('input', {id: 'search', type: 'search', placeholder, 'aria-label': placeholder, value: param('q'),
    oninput});
  return h('section.card', {id: 'list'}, h('.controls', box, controls), results);
}

/** Says why a list is empty, unless a filter may be the cause. @type {typeof empty} */
export function nothing(title, text) {
  if (!['cluster', 'team', 'rule', 'q', 'severity', 'state', 'kind', 'on'].some(param)) return empty(title, text);
  const unfiltered = address({view: viewName(), period: param('period')});
  return empty('Nothing matches these filters', h('a', {href: unfiltered}, 'Clear the filters'));
}
