// @ts-check
// The JSON that the page draws. docs/json.md explains a Report, and Overview.java explains the rest.
// Only the fields that the page reads are named.

/**
 * @typedef {{cluster: string, name: string}} Place
 * @typedef {Place & {table: string, team: string?}} Owned
 * @typedef {{start: number, step: number, size: number}} Axis
 * @typedef {{basis: 'measured' | 'at_least', total_ms: number, mean_ms?: number, p50_ms?: number, p95_ms?: number,
 *   p99_ms?: number, max_ms?: number}} Time
 * @typedef {{requests: number[], failed: number[], total_ms: number[]}} Series
 * @typedef {{failed: number, time: Time?, series?: Series}} Load The live page is sent only the series that it draws.
 * @typedef {{requests: number, time: Time?}} Phase
 * @typedef {{id: string, count: number, share: number, per_second: number, replicas: string[], value?: string,
 *   first_seen: string?, last_seen: string?, roles: string[], clients: Record<string, number>}} Key
 * @typedef {Owned & {id: string, rule: string, severity: string, confidence: string, table_key: string, query: string?,
 *   shapes: string[], count: number, failed: number, estimated_cost: number, roles: string[],
 *   clients: Record<string, number>, callers_inferred: boolean, first_seen: string?, last_seen: string?,
 *   sample: {node: string, file: string, record: number}?, message: string, fix: string, keys: Key[], muted: boolean,
 *   fixed: boolean, keyspaces: string[], reveal: {instruction: string, line: string}?,
 *   mute: {reason: string, until: string?, ticket: string?}?, file?: string, line?: number, state?: string, previous_count?: number,
 *   seen: string, trend: number[], time: Time?, stopped: {at: string, before: Phase?, after: Phase?}?}} Finding
 * @typedef {Owned & Load & {shape: string, query: string, kind: string, executions: number, share: number,
 *   pages: number, prepares: number, system: boolean, first_seen: string?, last_seen: string?,
 *   clients: Record<string, number>, probe: {requests: number, rows: number, unprepared: number, not_applied: number}?,
 *   bytes: number, estimated_cost: number, consistency: Record<string, number>, roles: string[]}} Query
 * @typedef {Owned & Load & {table_key: string, reads: number, writes: number, distinct_keys: number, top_reads: Key[],
 *   top_writes: Key[], heat: number[], bytes: number?, largest_partition_bytes: number?,
 *   tombstone_reads: number}} Table
 * @typedef {Owned & {kind: 'new-query' | 'rate' | 'latency' | 'failures' | 'hot-key' | 'schema', at: string,
 *   shape: string?, query: string?, key: string?, message: string, roles: string[],
 *   clients: Record<string, number>}} Change
 * @typedef {Owned & {id: string, kind: string, message: string, count: number, first_seen: string, last_seen: string,
 *   nodes: Record<string, number>, shapes: string[], roles: string[], events: number[]}} Evidence
 * @typedef {{address: string, driver: string, application: string}} App
 * @typedef {Load & {cluster: string, role: string, requests: number, estimated: boolean, teams: string[], apps: App[],
 *   queries: {shape: string, requests: number, failed: number, total_ms: number?}[],
 *   clients: Record<string, number>}} Caller
 * @typedef {{cluster: string, address: string, datacenter: string, rack: string, status: string,
 *   domains: Record<string, string>}} RingNode
 * @typedef {{cluster: string, keyspace: string, datacenter: string, kind: string, name: string, quorum_lost: number,
 *   all_copies_lost: number, estimated: boolean, nodes: string[]}} Loss
 * @typedef {{cluster: string, node: string, kind: string}} Source
 * @typedef {Source & {records: number?, unparsed: number, skipped: number,
 *   gaps: number, hours: number, last_seen: string?, silent: boolean, minutes: number[],
 *   problems: {reason: string, meaning: string, file: string, record: number}[]}} Log
 * @typedef {Source & {from: string, to: string, ongoing: boolean, meanwhile: 'peers' | 'other_log' | 'nothing'}} Outage
 * @typedef {{cluster: string, kind: string, text: string, leads: boolean}} Caveat
 * @typedef {{scope: 'logs' | 'files' | 'topology', title: string, team: string?, from: string, to: string,
 *   compared: boolean, zone: string, generated: string}} Heading
 * @typedef {{report: Heading, caveats: Caveat[], findings: Finding[], absent_findings: Finding[], queries: Query[],
 *   tables: Table[], nodes: RingNode[], failure_domains: Loss[], rings: {cluster: string, unchecked: string[]}[],
 *   logs: Log[], outages: Outage[],
 *   unlogged: {cluster: string, count: number, nodes: string[], unmatched_logs: string[]}[],
 *   not_evaluated: {rule: string, reason: string, clusters: string[], tables: string[]}[],
 *   changes: Change[], evidence: Evidence[], callers: Caller[], teams: {team: string?, time: Time?}[], series: Series,
 *   steps: Axis, hours: Axis, moments: Axis,
 *   rules: {id: string, why: string, topology: boolean, counts_events: boolean}[]}} Report
 *
 * @typedef {{clusters: string[], teams: string[], from: number, to: number, blank: boolean, unfinished: boolean,
 *   sees_all: boolean, failed: number, fixed: number,
 *   statements: number, findings: number, tables: number, queries: number, rules_not_evaluated: number,
 *   leading_caveats: number, other_caveats: number, offsets: {from: number, millis: number}[],
 *   audited: boolean, callers: number, changes: number, evidence: number, range?: {from: number, to: number}}} Outline
 * @typedef {{name: string, worst_id: string, worst_subject: string, worst_rule: string,
 *   severities: Record<string, number>, cost: number}} Subtotal
 * @typedef {{severities: Record<string, number>, states: Record<string, number>, fixes: {id: string, alike: number}[],
 *   changes: string[], teams: Subtotal[], clusters: Subtotal[], time: Time?, events: Record<string, number[]>,
 *   chart: {axis: Axis, sightings: boolean, severities: Record<string, number[]>, logged: boolean[]}}} Overview
 * @typedef {{outline: Outline, overview: Overview, rows: Report}} ViewData
 */
export {};
