// @ts-check
// Logical racks against the physical failure domains that their nodes share.

/** @import {Column} from './grid.js' */
/** @import {Finding, Loss, RingNode} from './types.js' */
import {amended, findingLink, link, param} from './address.js';
import {meter} from './charts.js';
import {data, hasSeveralClusters, outline} from './data.js';
import {card, empty, h} from './dom.js';
import {fixParts} from './finding.js';
import {findingGrid} from './findings.js';
import {grid, numberColumn, textColumn} from './grid.js';
import {collator, distinct, groupBy, largest} from './lists.js';
import {banner} from './parts.js';
import {count, label, percent, some, subject} from './words.js';

/** @typedef {{cluster: string, nodes: RingNode[], losses: Loss[], unchecked: string[]}} Ring */

const HOW_TO_CHECK = 'Pass --ring FILE (from nodetool ring) or --cassandra HOST, and --inventory FILE for the hardware'
  + ' under each node.';

export function topologyView() {
  const rings = [...groupBy(data.nodes, node => node.cluster)].map(([cluster, nodes]) => {
    const unchecked = data.rings.find(ring => ring.cluster === cluster)?.unchecked ?? [];
    return {cluster, nodes, unchecked, losses: data.failure_domains.filter(loss => loss.cluster === cluster)};
  });
  if (!rings.length) return h('section.card', empty('The ring is not known, so racks were not checked', HOW_TO_CHECK));
  const unknown = outline.clusters.filter(cluster => !rings.some(ring => ring.cluster === cluster));
  return [
    unknown.length > 0
    && h('.banner', `No ring is known for ${some(unknown)} in this period, so racks were not checked there.`),
    banner('', data.caveats.filter(caveat => caveat.kind === 'topology')),
    rings.length === 1 ? ringDetail(rings[0]) : ringList(rings),
  ];
}

/** @param {{kind: string, name: string}} domain */
const domainName = ({kind, name}) => `${kind} ${name}`;
/** @param {Ring} ring */
const worstLoss = ring => largest(ring.losses.map(loss => loss.quorum_lost));
/** @param {RingNode} node */
const hasNoHardware = node => !Object.keys(node.domains).length;

/**
 * A share of the ring, which is an estimate where the tokens are not known.
 * @type {<Row>(title: string, by: (row: Row) => number, isEstimate: (row: Row) => boolean) => Column<Row>}
 */
const lossColumn = (title, by, isEstimate) => ({
  ...numberColumn(title, by, percent, 'The share of the ring'),
  cell: row =>
    by(row)
      ? h('span.share', isEstimate(row) && '≈ ', percent(by(row)), meter(by(row), 'critical'))
      : h('span.faint', '–'),
});

/** @param {Ring} ring */
const ringCell = ({cluster}) => h('a.strong', {href: link('topology', {cluster})}, cluster);
/** @param {Ring} ring */
const checkedCell = ring => ring.unchecked.length ? h('span.tag.unknown', 'Not fully') : 'Fully';

/** @param {Ring[]} rings */
function ringList(rings) {
  rings.sort((a, b) => worstLoss(b) - worstLoss(a));
  return card('Clusters', 'choose one to see its racks', grid('rings', rings, [
    {title: 'Cluster', by: ring => ring.cluster, style: 'wide', cell: ringCell},
    numberColumn('Nodes', ring => ring.nodes.length),
    numberColumn('Down', ring => ring.nodes.filter(node => node.status === 'down').length),
    numberColumn('No hardware known', ring => ring.nodes.filter(hasNoHardware).length),
    {title: 'Checked', by: ring => ring.unchecked.length, cell: checkedCell},
    numberColumn('Weak domains', ring => new Set(ring.losses.map(domainName)).size),
    lossColumn('Worst quorum loss', worstLoss, ring => ring.losses[0]?.estimated),
  ]));
}

/** @param {Ring} ring */
function ringDetail(ring) {
  const {cluster, losses, unchecked} = ring;
  const topologyRules = new Set(data.rules.filter(rule => rule.topology).map(rule => rule.id));
  const findings = data.findings.filter(finding => finding.cluster === cluster && topologyRules.has(finding.rule));
  const isMixed = data.caveats.some(caveat => caveat.cluster === cluster && caveat.kind === 'mixed_clusters');
  const isClear = !losses.length && !unchecked.length && !findings.length && !isMixed;
  return [
    unchecked.length > 0 && h('.banner', {id: 'unchecked'}, [
      h('strong', 'The racks were not fully checked, so they may be less safe than they look.'),
      unchecked.map(reason => h('p', `${reason[0].toUpperCase()}${reason.slice(1)}.`)),
    ]),
    findings.length > 0 && card('What to move or change', '', remedies(findings)),
    findings.length > 0 && card('Findings', '', findingGrid('of-ring', findings)),
    losses.length > 0 && card('Failures that break local quorum', 'choose one to mark its nodes', lossGrid(losses)),
    isClear && h('.banner.calm', 'No single domain of the inventory was found to break local quorum.'),
    datacenterCards(ring),
  ];
}

/** The fixes name the nodes to move. Keyspaces that are replicated alike share one. @param {Finding[]} findings */
const remedies = findings =>
  [...groupBy(findings, finding => finding.fix).values()].map(alike =>
    h('a.member.remedy', {href: findingLink(alike[0])}, [
      h('p', fixParts(alike[0]).prose.replace(/:$/, '.')),
      h('.faint',
        `For ${
          some(distinct(alike.flatMap(finding => finding.keyspaces.length ? finding.keyspaces : [subject(finding)])))
        } · ${alike[0].rule}`),
    ])
  );

/** @type {(selector: string, domain: string) => HTMLElement} */
const domainLink = (selector, domain) => h(selector, {href: amended({domain})}, domain);

/** @param {Loss[]} losses */
const lossGrid = losses =>
  grid('losses', losses, [
    {title: 'If this fails', by: domainName, style: 'name', cell: loss => domainLink('a.strong', domainName(loss))},
    textColumn('Keyspace', loss => loss.keyspace),
    textColumn('Datacenter', loss => loss.datacenter),
    textColumn('Nodes', loss => some(loss.nodes), 'wide'),
    lossColumn('Loses quorum', loss => loss.quorum_lost, loss => loss.estimated),
    lossColumn('Loses every copy', loss => loss.all_copies_lost, loss => loss.estimated),
  ], 10);

/** @param {Ring} ring */
function datacenterCards({cluster, nodes, losses}) {
  const weak = new Set(losses.map(domainName));
  const struck = new Set(losses.filter(loss => domainName(loss) === param('domain')).flatMap(loss => loss.nodes));
  /** @param {RingNode} node */
  const nodeBox = node => {
    const domains = Object.entries(node.domains).map(([kind, name]) => domainName({kind, name}))
      .map(domain => weak.has(domain) ? domainLink('a.flag.critical', domain) : h('span.flag', domain));
    return h(`.node.${struck.has(node.address) ? 'struck' : ''}`, [
      h('.row', h('code', node.address), h(`span.tag.${node.status}`, label(node.status))),
      h('.tags', domains, hasNoHardware(node) && h('span.faint', 'no hardware is known')),
    ]);
  };
  return [...groupBy(nodes, node => node.datacenter)].map(([datacenter, members]) => {
    const racks = [...groupBy(members, node => node.rack)].sort(([a], [b]) => collator.compare(a, b))
      .map(([rack, inRack]) => h('.rack', h('h3', `Rack ${rack}`), inRack.map(nodeBox)));
    const size = count(members.length, 'node') + (hasSeveralClusters() ? ` of ${cluster}` : '');
    return card(`Datacenter ${datacenter}`, size, h('.racks', racks));
  });
}
