// @ts-check
// Fetches the open view's data from the server, and keeps it fresh.

import {OPENERS, param, selection, viewName} from './address.js';
import {load, outline} from './data.js';
import {h} from './dom.js';
import {passHeaders} from './pass.js';
import {duration, when} from './words.js';

const REFRESH_MILLIS = 5000;
/** An answer that takes longer than this is overdue, and the page no longer says that it is live. */
const OVERDUE_MILLIS = 5000;
/** A request is then given up and sent anew. The first one for a view may have to wait for a long build. */
const GIVE_UP_MILLIS = {refresh: 30000, first: 300000};
/** Data that is older than this is shown with its time, and not as live. */
const LIVE_MILLIS = 120000;
const NOT_LOADED = {query: '', content: '', tag: '', built: 0};
const NO_ANSWER = 'cqlens does not answer.';

/** @type {{query: string, sent: number, pending: boolean, abort?: AbortController}} */
let request = {query: '', sent: 0, pending: false};
let loaded = NOT_LOADED;
let refreshTimer = 0;
/** Why the last request failed, if it did. */
let failure = '';

function viewQuery() {
  const opened = [...OPENERS, 'of'].map(name => [name, param(name)]);
  return String(new URLSearchParams({...selection(), view: viewName(), ...Object.fromEntries(opened)}));
}

/** @returns {[tone: string, text: string]} */
function freshness() {
  const overdue = request.pending && Date.now() - request.sent > OVERDUE_MILLIS;
  const age = Date.now() - loaded.built;
  const old = loaded.built
    ? ` This data is ${age < 60000 ? `${Math.floor(age / 1000)} s` : duration(age)} old, from ${
      when(loaded.built, 'second')
    }.`
    : '';
  if (failure) return ['stale', `Not updating: ${failure}${old}`];
  if (request.query !== loaded.query) return ['partial', overdue ? `Still waiting for cqlens.${old}` : 'Loading…'];
  if (overdue) return ['stale', `Not updating: ${NO_ANSWER}${old}`];
  if (outline.unfinished) return ['partial', `Partial results, ${when(loaded.built, 'second')}`];
  return age > LIVE_MILLIS ? ['partial', `As of ${when(loaded.built)}`] : ['', `Live, ${when(loaded.built, 'second')}`];
}

export function liveStatus() {
  const [tone, text] = freshness();
  return h(`span.status.${tone}`, text);
}

/** @typedef {{view: () => void, failure: (cause: string) => void, status: () => void}} Painter */

/** @param {Painter} draw */
async function refresh(draw) {
  clearTimeout(refreshTimer);
  request.abort?.abort();
  const [query, abort] = [viewQuery(), new AbortController()];
  const mine = {query, sent: Date.now(), pending: true, abort};
  const isLoaded = query === loaded.query;
  if (query !== request.query) failure = '';
  request = mine;
  draw.status();
  const timers = [setTimeout(() => abort.abort(), GIVE_UP_MILLIS[isLoaded ? 'refresh' : 'first']),
    setInterval(draw.status, 1000)];
  try {
    const headers = passHeaders();
    if (isLoaded) headers.set('If-None-Match', loaded.tag);
    const response = await fetch(`view.json?${query}`, {headers, signal: abort.signal});
    const text = await response.text();
    if (request !== mine) return;
    // What a reader may no longer see does not stay on the screen.
    if ([401, 403].includes(response.status)) loaded = NOT_LOADED;
    if (response.status >= 400) throw new RangeError(refusal(response, text));
    const content = response.ok ? text.replace(/"generated":"[^"]*"/, '') : loaded.content;
    const changed = !isLoaded || content !== loaded.content;
    if (changed) load(JSON.parse(text));
    const built = Date.now() - 1000 * Number(response.headers.get('Age'));
    loaded = {query, content, built, tag: response.headers.get('ETag') ?? ''};
    failure = '';
    if (changed) draw.view();
  } catch (error) {
    if (request !== mine) return;
    failure = error instanceof RangeError ? error.message : NO_ANSWER;
    if (query !== loaded.query) {
      loaded = NOT_LOADED;
      draw.failure(failure);
    }
  } finally {
    timers.forEach(clearTimeout);
    mine.pending = false;
  }
  draw.status();
  refreshTimer = setTimeout(refresh, REFRESH_MILLIS, draw);
}

/** cqlens gives its reason as plain text. A proxy in front of it sends a page. @type {(response: Response, text: string) => string} */
const refusal = (response, text) =>
  response.headers.get('Content-Type')?.startsWith('text/plain') ? text.trim() : `${NO_ANSWER} (${response.status})`;

/**
 * Draws the view in the address bar: at once if its data is here, as after sorting a list, or else when that arrives.
 * @param {Painter} draw
 */
export function showLive(draw) {
  if (viewQuery() === loaded.query) draw.view();
  if (viewQuery() !== request.query) refresh(draw);
}
