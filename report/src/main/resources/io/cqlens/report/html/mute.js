// @ts-check
// A finding's mute, and the lines of configuration that would make one.

/** @import {Finding} from './types.js' */
import {data} from './data.js';
import {h} from './dom.js';
import {codeBlock, muteText} from './parts.js';
import {subject} from './words.js';

const SUGGESTED_MILLIS = 90 * 86400000;

/** The server has checked that a ticket is an http or https address. @param {Finding} finding */
export function muteBanner(finding) {
  const ticket = finding.mute?.ticket;
  return finding.mute
    && h(`.banner.${finding.muted ? 'calm' : ''}`, muteText(finding),
      ticket && [' ', h('a', {href: ticket, rel: 'noreferrer'}, 'Open the ticket')]);
}

/** The reason is left empty, so the lines are refused until somebody gives one. @param {Finding} finding */
export function muteOffer(finding) {
  if (finding.muted || data.report.scope === 'files') return null;
  const until = new Date(Date.parse(data.report.generated) + SUGGESTED_MILLIS).toISOString().slice(0, 10);
  const about = `${finding.rule} on ${subject(finding)}`.replace(/[^\w .-]/g, '?');
  const lines = [`  - id: "${finding.id}"  # ${about}`, '    reason:', `    until: ${until}`, '    ticket:'].join('\n');
  const where = data.report.team ? 'send them to the database team, who add them' : 'add them';
  return h('section.card', {id: 'mute'}, h('h2', 'Accept it for now'),
    h('p', `To mute this finding, give these lines a reason and any ticket's link, and ${where} under `,
      h('code', 'mutes:'), ' in cqlens.yaml.'), codeBlock(lines, h('code', lines)));
}
