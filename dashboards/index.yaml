# The data views, each over the alias PREFIX-NAME, and the dashboards in the order of their links.
# docs/dashboards.md describes the format.
views:
  findings: findings by hour
  queries: query shapes by hour
  tables: table traffic and skew by hour
  sources: logs read by hour
  evidence: what the nodes logged by hour
  changes: changes by minute
  minutes: table traffic by minute
dashboards: [fleet, team, incident, time, evidence, skew, queries, health]
