// @ts-check
// The controls that choose the range of time, and the link that keeps it.

/** @import {Content} from './dom.js' */
import {amended, param} from './address.js';
import {data, isSaved, outline, shownRange, wholeRange} from './data.js';
import {h, redraw} from './dom.js';
import {picker} from './filters.js';
import {copyOnClick} from './parts.js';
import {periodOf, rangeOf, typedForm, typedPeriod} from './period.js';
import {span} from './words.js';

const LENGTHS = [['15m', 'Last 15 minutes'], ['60m', 'Last 60 minutes'], ['6h', 'Last 6 hours']];
const STORED_PERIODS = [['1h', 'This hour'], ['7d', 'Last 7 days'], ['30d', 'Last 30 days'], ['week', 'This week'], [
  'last-week',
  'Last week',
]];
const WEEK_NAME = /^\d{4}-W\d\d?$/;
const HOW_TO_TYPE = 'Type 15m, 14:05, 14:00 to 14:30, or 2027-01-31 14:00 to 2027-02-01 09:00.';

/** The periods that led to the open one, which is the last. */
const trail = [param('period')];
let mistyped = false;

/** Notes the period in the address bar, so that there is a way back from it. */
export function followPeriod() {
  if (param('period') === trail.at(-1)) return;
  mistyped = false;
  if (param('period') === trail.at(-2)) trail.pop();
  else trail.push(param('period'));
}

/** @param {SubmitEvent} event */
function chooseTyped(event) {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  const typed = String(new FormData(form).get('range')).trim();
  const isWeek = !isSaved && WEEK_NAME.test(typed);
  const now = isSaved ? wholeRange(outline).to : Date.parse(data.report.generated);
  const period = isWeek || !typed ? typed : typedPeriod(typed, shownRange(), now);
  mistyped = period === null;
  if (period !== null) {
    form.reset();
    location.assign(amended({period}));
  }
  redraw();
}

function presets() {
  const period = param('period');
  // A saved page offers the lengths that are shorter than its period, and no shorter than a step of its charts.
  const fitting = [...LENGTHS, ['24h', 'Last 24 hours']].filter(([name]) => {
    const length = -(rangeOf(name, 0)?.from ?? 0);
    return length >= data.steps.step && length < outline.to - outline.from;
  });
  const offered = isSaved ? fitting : [...LENGTHS, ...STORED_PERIODS];
  const chosen = period.includes('/') ? [[period, 'Chosen range']] : [];
  return picker('period', isSaved ? 'Whole period' : 'Latest 24 hours', [...offered, ...chosen]);
}

function zoomOutLink() {
  const {from, to} = shownRange();
  const period = periodOf({from: from - (to - from) / 2, to: to + (to - from) / 2});
  return h('a.button', {id: 'zoom-out', href: amended({period})}, 'Zoom out');
}

/** "The latest 24 hours" will be others tomorrow, so a link to share names the times. */
function shareLink() {
  const week = WEEK_NAME.test(data.report.title) && data.report.title;
  const period = isSaved ? param('period') : week || periodOf(shownRange());
  const href = amended({period, back: ''});
  return h('a.button.copy', {id: 'share', href, onclick: copyOnClick(new URL(href, location.href).href)},
    navigator.clipboard ? 'Copy link' : 'Link to this period');
}

/** @returns {Content} */
export function timeBar() {
  const range = shownRange();
  // The times of such a period change every minute, which would move the caret.
  const moves = !isSaved && /^(?!1h)\d+[mh]$/.test(param('period'));
  const box = h('input', {id: 'range', name: 'range', value: moves ? param('period') : typedForm(range),
    title: HOW_TO_TYPE, autocomplete: 'off', 'aria-label': `Range of time in ${data.report.zone}`,
    'aria-invalid': mistyped, enterkeyhint: 'go'});
  const hasLeft = trail.length > 1 || param('period');
  return h('.bar.timebar', [
    presets(),
    h('form', {onsubmit: chooseTyped}, box,
      h('span.faint', {title: span(range.from, range.to, 'full')}, data.report.zone), h('button.button', 'Show')),
    param('period').includes('/') && zoomOutLink(),
    hasLeft && h('a.button', {id: 'range-back', href: amended({period: trail.at(-2) ?? ''})}, '↩ Previous range'),
    shareLink(),
    mistyped && h('p.mistyped', {role: 'alert'}, `That is no range of time. ${HOW_TO_TYPE}`),
  ]);
}
