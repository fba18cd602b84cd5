// @ts-check
// Small elements that several views show: tags, large figures and banners.

/** @import {Content} from './dom.js' */
/** @import {Caveat, Finding, Owned, Time} from './types.js' */
import {clientLink, findingLink, link, roleLink, viewName, wayBack} from './address.js';
import {hasSeveralClusters, isNarrowed, outline} from './data.js';
import {cql, h} from './dom.js';
import {groupBy} from './lists.js';
import {timeText} from './times.js';
import {compact, label, number} from './words.js';

export const CAVEATS_IN_A_BANNER = 3;

/** @param {Finding} finding */
export const severityTag = ({severity}) => h(`span.severity.${severity}`, label(severity));
/** @param {Finding} finding */
export const stateTag = ({muted, fixed, state}) =>
  muted
    ? h('span.tag', 'Muted')
    : fixed
    ? h('span.tag.resolved', 'Fixed')
    : state && h(`span.tag.${state}`, label(state));
/** @param {Finding} finding */
export const stoppedTag = ({stopped, fixed, state}) =>
  stopped && !fixed && state !== 'resolved' && h('span.tag.resolved', 'Stopped');
/** What a finding's mute says, if it has one. @param {Finding} finding */
export const muteText = ({muted, mute}) =>
  mute && (mute.until ? `${muted ? 'Muted until' : 'Its mute expired after'} ${mute.until}: ` : '') + mute.reason;

/** @param {Owned} item */
export const teamName = item => item.team ?? h('span.faint', 'unowned');

/** @param {Finding[]} findings of which the worst of each rule is linked */
export function findingTags(findings) {
  const worst = [...groupBy(findings, finding => finding.rule).values()].map(([finding]) => finding);
  return worst.length > 0
    && h('.tags',
      worst.map(finding =>
        h(`a.flag.${finding.muted ? '' : finding.severity}`, {href: findingLink(finding)}, finding.rule)
      ));
}

/** @type {(value: number, name: string, href?: string | null, tone?: string) => HTMLElement} */
export const stat = (value, name, href, tone = '') =>
  h(`${href ? 'a' : 'div'}.stat.${value ? tone : 'zero'}`, {href}, h('b', compact(value)), h('span', name));

/** The large figures of a query, a table or a role. @type {(requests: number, load: {failed: number, time: Time?}) => HTMLElement} */
export function loadStats(requests, {failed, time}) {
  /** @type {(name: string, figure?: number) => Content} */
  const timeStat = (name, figure) =>
    time && figure !== undefined && h('.stat', h('b', timeText(time, figure)), h('span', name));
  return h('.stats.load', [
    timeStat('Time in all', time?.total_ms),
    timeStat('Mean', time && requests > failed ? time.total_ms / (requests - failed) : undefined),
    !isNarrowed() && timeStat('99th percentile', time?.p99_ms),
    stat(requests, 'Requests'),
    (outline.audited || failed > 0) && stat(failed, 'Failed', null, 'critical'),
  ]);
}

/** The note on a card whose figures a saved page cannot narrow. */
export const wholePeriod = () => isNarrowed() && 'for the whole period';

/** Leaves out those that have no value. @param {Record<string, Content>} values */
export const facts = values =>
  h('dl',
    Object.entries(values).map(([name, value]) =>
      value ? [h('dt', {'data-key': name}, name), h('dd', {'data-key': name}, value)] : null
    ));

/** @type {(cluster: string, roles: string[], shown?: number) => Content} */
export const roleLinks = (cluster, roles, shown = 2) => [
  roles.slice(0, shown).map((role, i) => [i > 0 && ', ', h('a', {href: roleLink({cluster, role})}, role)]),
  roles.length > shown && ` and ${number(roles.length - shown)} more`,
];

/** A line for each address, with its requests. @type {(cluster: string, clients: Record<string, number>, shown?: number) => Content} */
export function clientLinks(cluster, clients, shown = 5) {
  const all = Object.entries(clients);
  return all.length > 0 && [
    all.slice(0, shown).map(([client, requests]) =>
      h('div', h('a.plain', {href: clientLink(cluster, client)}, client), h('span.faint', ` · ${compact(requests)}`))
    ),
    all.length > shown && h('.faint', `and ${number(all.length - shown)} more`),
  ];
}

/** Leads from the page of one row back to the list that it was opened from, as that was left. */
export function backLink() {
  const {view, href} = wayBack();
  return h('a.back', {href}, `← ${label(view)}`);
}

/**
 * Makes the handler of a button that copies. Browsers offer the clipboard only to files, loopback and HTTPS.
 * @param {string} content
 */
export const copyOnClick = content => async (/** @type {Event} */ event) => {
  if (!navigator.clipboard) return;
  event.preventDefault();
  const button = /** @type {Element} */ (event.currentTarget);
  button.textContent = await navigator.clipboard.writeText(content).then(() => 'Copied', () => 'Not allowed');
};

/** CQL in full, to be copied. @type {(text: string, shown?: Content) => HTMLElement} */
export const codeBlock = (text, shown = cql(text)) =>
  h('pre', shown, navigator.clipboard && h('button.button.copy', {onclick: copyOnClick(text)}, 'Copy'));

/** @param {Caveat} caveat */
export const caveatText = ({cluster, text}) => cluster && hasSeveralClusters() ? `${cluster}: ${text}` : text;

/** @type {(tone: string, caveats: Caveat[], total?: number) => HTMLElement | false} */
export function banner(tone, caveats, total = caveats.length) {
  const more = total - CAVEATS_IN_A_BANNER;
  const rest = h('a', {href: link('coverage')}, more > 0 ? `${number(more)} more under Coverage` : 'See Coverage');
  const lines = caveats.slice(0, CAVEATS_IN_A_BANNER).map(caveat => h('p', caveatText(caveat)));
  return total > 0 && h(`.banner.${tone}`, lines, viewName() !== 'coverage' && rest);
}
