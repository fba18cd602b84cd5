// @ts-check
// Builds elements. A string only ever becomes a text node or an attribute, never markup.

/** @typedef {Node | string | number | false | null | undefined | Content[]} Content */
/** @typedef {{[name: string]: string | number | boolean | null | undefined | ((event: never) => unknown) | Record<string, string>}} Attributes */

/** @type {(content: Content) => (Node | string)[]} */
function flatten(content) {
  if (Array.isArray(content)) return content.flatMap(flatten);
  if (typeof content === 'number') return [String(content)];
  return content ? [content] : [];
}

/** @type {<E extends HTMLElement | SVGElement>(element: E, attributes: Attributes, children: Content) => E} */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') Object.assign(element, {[name]: value});
    else if (name === 'style') Object.assign(element.style, value);
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  element.append(...flatten(children));
  return element;
}

/** @param {Attributes | Content} value @returns {value is Attributes} */
const isAttributes = value => value?.constructor === Object;

/**
 * Makes an HTML element, as in h('a.chip.high', {href}, ...children). The attributes may be left out.
 * A handler must be one that patch.js lists, and must find its element through the event: the page may keep an older one.
 * @type {(selector: string, first?: Attributes | Content, ...children: Content[]) => HTMLElement}
 */
export function h(selector, first, ...children) {
  const [tag, ...classes] = selector.split('.');
  const element = document.createElement(tag || 'div');
  element.classList.add(...classes.filter(Boolean));
  return isAttributes(first) ? fill(element, first, children) : fill(element, {}, [first, children]);
}

/** @type {(tag: string, attributes: Attributes, ...children: Content[]) => SVGElement} */
export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

/** @type {(title: string, note: Content, ...body: Content[]) => HTMLElement} */
export const card = (title, note, ...body) =>
  h('section.card', {'data-key': title}, h('h2', title, note && h('small', note)), body);

/** @type {(title: string, text?: Content) => HTMLElement} */
export const empty = (title, text) => h('.empty', h('strong', title), text && h('p', text));

/** Asks for the open view to be drawn again, after a change that the address bar does not hold. */
export const redraw = () => dispatchEvent(new Event('redraw'));

const CQL_WORDS = new RegExp('\\b(SELECT|FROM|WHERE|AND|IN|INSERT|INTO|VALUES|UPDATE|SET|DELETE|USING|TTL|TIMESTAMP'
  + '|LIMIT|ALLOW FILTERING|BEGIN|UNLOGGED|COUNTER|BATCH|APPLY|IF|NOT|EXISTS|CREATE|ALTER|DROP|TABLE|KEYSPACE|INDEX|ON'
  + '|USE|WITH|PRIMARY KEY|CLUSTERING|ORDER BY|GROUP BY|ASC|DESC|JSON|CONTAINS|DISTINCT)\\b');

/** @param {string} text CQL, whose keywords are set in bold */
export const cql = text => h('code', text.split(CQL_WORDS).map((part, i) => i % 2 ? h('b', part) : part));
