// @ts-check
// The data of the open view. It arrives already narrowed to the chosen cluster and team.

/** @import {Finding, Outline, Overview, Place, Query, Report, ViewData} from './types.js' */
import {groupBy} from './lists.js';

/** A saved page holds its data, and the live page asks its server. */
export const isSaved = document.getElementById('data') !== null;

/** @type {Report} On the live page, it holds only the rows that the open view draws. Count with `outline`. */
export let data;
/** @type {Outline} */
export let outline;
/** @type {Overview} */
export let overview;
/** @type {Map<string, Finding[]>} */
let byPlace;
/** @type {Map<string, {finding: Finding}[]>} */
let byShape;

/** @param {Place} place */
export const placeKey = place => JSON.stringify([place.cluster, place.name]);
/** @param {{cluster: string, shape: string}} query */
const shapeKey = query => JSON.stringify([query.cluster, query.shape]);

/** @param {ViewData} view */
export function load(view) {
  ({rows: data, outline, overview} = view);
  byPlace = groupBy(data.findings, placeKey);
  byShape = groupBy(
    data.findings.flatMap(finding => finding.shapes.map(shape => ({finding, cluster: finding.cluster, shape}))),
    shapeKey,
  );
}

/** The range that the report covers, in whole minutes. @param {Outline} report */
export const wholeRange = ({from, to}) => ({from: Math.floor(from / 60000) * 60000, to: Math.ceil(to / 60000) * 60000});
export const shownRange = () => outline.range ?? wholeRange(outline);
/** Whether a saved page shows a part of its period, in which case some figures are still those of the whole. */
export const isNarrowed = () => Boolean(outline.range);

/** Whether a row that names these shapes is about a query. @type {(query: Query, row: Place, shapes: (string | null)[]) => boolean} */
export const concerns = (query, row, shapes) =>
  row.cluster === query.cluster && shapes.includes(query.shape) && (query.shape !== 'other' || row.name === query.name);

export const allFindings = () => [...data.findings, ...data.absent_findings];
/** @param {Place} table */
export const findingsOfTable = table => byPlace.get(placeKey(table)) ?? [];
/** @param {Query} query */
export const findingsOfQuery = query =>
  (byShape.get(shapeKey(query)) ?? []).map(entry => entry.finding).filter(finding =>
    concerns(query, finding, finding.shapes)
  );
/** One rule's findings on one table are shown together. @param {Finding} finding */
export const groupKey = finding =>
  JSON.stringify([finding.rule, placeKey(finding), finding.muted, finding.fixed, isAbsent(finding)]);

/** @param {Finding} finding */
export const isAbsent = finding => finding.state === 'resolved' || finding.state === 'no_data';
export const hasSeveralClusters = () => outline.clusters.length > 1;
