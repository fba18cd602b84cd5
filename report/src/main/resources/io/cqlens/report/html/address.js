// @ts-check
// The address bar holds the whole state of the page, so that every view can be shared as a link.

/** @import {Finding, Place} from './types.js' */

/** The parameters that open one row of a list in full. */
export const OPENERS = ['finding', 'table', 'shape', 'role', 'client'];

const parameters = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** @param {string} name */
export const param = name => new URLSearchParams(location.hash.slice(1)).get(name) ?? '';

/** The overview has no rule filter, so a link that names only a rule opens that rule's findings. */
export const viewName = () => param('view') || (param('rule') && 'findings');

/** Colons and slashes stay as they are, so that a range can be read. @param {Record<string, string>} entries */
export const address = entries =>
  `#${new URLSearchParams(Object.entries(entries).filter(([, value]) => value))}`.replace(/%3A|%2F/g,
    decodeURIComponent);

/** The part of the state that lasts from one view to the next. */
export const selection = () => ({period: param('period'), cluster: param('cluster'), team: param('team')});

/** @type {(view: string, more?: Record<string, string>) => string} */
export const link = (view, more) => address({view, ...selection(), ...more});

/** @param {Record<string, string>} changes what the link changes in the open view */
export const amended = changes => address({...parameters(), view: viewName(), ...changes});

/** The list that the reader came from, with its filters and its order. It is handed on from one row's page to the next. */
function origin() {
  if (OPENERS.some(param)) return param('back');
  return address({...parameters(), view: viewName() || 'overview', period: '', cluster: '', team: ''}).slice(1);
}

/** @type {(view: string, opened: Record<string, string>) => string} */
const rowLink = (view, opened) => link(view, {...opened, back: origin() === `view=${view}` ? '' : origin()});

/** Where the page of one row leads back to. */
export function wayBack() {
  const {view = viewName(), ...filters} = Object.fromEntries(new URLSearchParams(param('back')));
  return {view, href: link(view === 'overview' ? '' : view, filters)};
}

/** @param {Pick<Finding, 'id'>} finding */
export const findingLink = finding => rowLink('findings', {finding: finding.id});
/** @param {Place} table */
export const tableLink = table => rowLink('tables', {table: table.name, of: table.cluster});
/** Each table may have a shape `other`, for its rarest queries. @param {Place & {shape: string}} query */
export const queryLink = ({shape, cluster, name}) =>
  rowLink('queries', {shape, of: cluster, on: shape === 'other' ? name : ''});
/** @param {{cluster: string, role: string}} caller */
export const roleLink = ({cluster, role}) => rowLink('callers', {role, of: cluster});
/** @type {(cluster: string, client: string) => string} */
export const clientLink = (cluster, client) => rowLink('callers', {client, of: cluster});
