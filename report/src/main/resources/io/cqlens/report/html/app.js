// @ts-check
// Where the page starts: it draws the header and the view that the address bar names.

/** @import {Content} from './dom.js' */
/** @import {SavedViews} from './saved.js' */
import {amended, link, OPENERS, param, viewName} from './address.js';
import {callersView, clientDetail, roleDetail} from './callers.js';
import {coverageView} from './coverage.js';
import {data, load, outline, wholeRange} from './data.js';
import {empty, h} from './dom.js';
import {named, nothing, picker} from './filters.js';
import {findingDetail} from './finding.js';
import {findingsView} from './findings.js';
import {markHiddenColumns} from './grid.js';
import {distinct} from './lists.js';
import {liveStatus, showLive} from './live.js';
import {narrowed, narrowingBanner} from './narrow.js';
import {overviewView} from './overview.js';
import {banner} from './parts.js';
import {takePass} from './pass.js';
import {patch} from './patch.js';
import {rangeOf} from './period.js';
import {queriesView} from './queries.js';
import {queryDetail} from './query.js';
import {savedView} from './saved.js';
import {tableDetail, tablesView} from './tables.js';
import {followPeriod, timeBar} from './timebar.js';
import {timelineView} from './timeline.js';
import {topologyView} from './topology.js';
import {compact} from './words.js';

/** @type {{name: string, title: string, draw: () => Content, total?: 'findings' | 'tables' | 'queries' | 'callers' | 'changes'}[]} */
const VIEWS = [
  {name: '', title: 'Overview', draw: overviewView},
  {name: 'timeline', title: 'Timeline', draw: timelineView, total: 'changes'},
  {name: 'findings', title: 'Findings', draw: () => param('finding') ? findingDetail() : findingsView(),
    total: 'findings'},
  {name: 'tables', title: 'Tables', draw: () => param('table') ? tableDetail() : tablesView(), total: 'tables'},
  {name: 'queries', title: 'Queries', draw: () => param('shape') ? queryDetail() : queriesView(), total: 'queries'},
  {name: 'callers', title: 'Callers',
    draw: () => param('role') ? roleDetail() : param('client') ? clientDetail() : callersView(), total: 'callers'},
  {name: 'topology', title: 'Topology', draw: topologyView},
  {name: 'coverage', title: 'Coverage', draw: coverageView},
];
const SCOPES = {logs: 'Cassandra logs', files: 'CQL files', topology: 'Racks and replication'};

/** @type {SavedViews | null} */
const saved = JSON.parse(document.getElementById('data')?.textContent ?? 'null');
/** One cluster's data names no other, so the menu remembers those that it has seen. */
let knownClusters = saved?.views[0].outline.clusters ?? [];
let drawnScreen = '';
let hasView = false;

/** Racks and replication are the database team's. */
const offeredViews = () => VIEWS.filter(view => view.name !== 'topology' || !data.report.team);
const currentView = () => offeredViews().find(view => view.name === viewName()) ?? VIEWS[0];

function titleBar() {
  const {title, team, scope} = data.report;
  const [cluster, ...others] = outline.clusters;
  const name = title || (cluster && cluster !== 'default' && !others.length ? `Cluster ${cluster}` : SCOPES[scope]);
  return h('.bar', [
    h('a.brand', {href: link('')}, h('i'), 'cqlens'),
    h('h1', team ? `${name} for ${team}` : name),
    !saved && liveStatus(),
  ]);
}

function menuBar() {
  knownClusters = distinct([...knownClusters, ...outline.clusters]);
  const tabs = offeredViews().map(view => {
    const total = view.total && h('small', compact(outline[view.total]));
    return h('a', {href: link(view.name), 'aria-current': view === currentView() && 'page'}, view.title, total);
  });
  return h('.bar', h('nav', tabs), h('.filters', [
    (knownClusters.length > 1 || param('cluster')) && picker('cluster', 'All clusters', named(knownClusters)),
    teamPicker(),
  ]));
}

/** A visitor who may not see all teams gets the first of their own in place of all. */
function teamPicker() {
  const {teams, sees_all: seesAll} = outline;
  if (seesAll) return (teams.length > 1 || param('team')) && picker('team', 'All teams', named(teams));
  return teams.length > 1 && picker('team', teams[0], named(teams.slice(1)), 'Team', teams[0]);
}

function drawHeader() {
  const header = document.querySelector('header');
  if (header && outline) {
    patch(header, h('.page', titleBar(), menuBar(), data.report.scope === 'logs' && timeBar()));
  }
}

/** @param {Content} content */
function drawPage(content) {
  const screen = JSON.stringify(['view', 'of', ...OPENERS].map(param));
  const main = document.querySelector('main');
  drawHeader();
  if (main) patch(main, h('.page.stack', {'data-key': screen}, content));
  markHiddenColumns();
  if (screen !== drawnScreen) scrollTo(0, 0);
  drawnScreen = screen;
}

function drawView() {
  // A caveat that puts the whole result in doubt stands above every view.
  const doubts = banner('grave', data.caveats.filter(caveat => caveat.leads), outline.leading_caveats);
  drawPage([doubts, narrowingBanner(), currentView().draw()]);
  hasView = true;
}

/** @param {string} cause */
function drawFailure(cause) {
  const usual = param('period') && h('a', {href: amended({period: ''})}, 'Show the latest 24 hours');
  drawPage(h('section.card', empty('The report cannot be loaded', [cause, ' ', usual])));
}

function showAddress() {
  hasView = false;
  if (!saved) takePass();
  followPeriod();
  if (!saved) {
    showLive({view: drawView, failure: drawFailure, status: drawHeader});
    return;
  }
  const view = savedView(saved, param('cluster'), param('team'));
  if (!view) {
    drawPage(h('section.card', nothing('The report is empty')));
    return;
  }
  const range = rangeOf(param('period'), wholeRange(view.outline).to);
  load(range ? narrowed(view, range) : view);
  drawView();
}

addEventListener('hashchange', showAddress);
// The rows at hand may still be those of the view before.
addEventListener('redraw', () => hasView ? drawView() : drawHeader());
addEventListener('resize', markHiddenColumns);
addEventListener('scroll', markHiddenColumns, {capture: true, passive: true});
if (!saved) drawPage(empty('Loading…'));
showAddress();
