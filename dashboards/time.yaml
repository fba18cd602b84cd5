title: Time spent
description: The queries, tables, teams and findings that took the most time. The basis at_least marks a lower bound.
view: queries
controls:
  - {label: Cluster, field: service.name}
  - {label: Team, field: cqlens.team}
  - {label: Table, field: cqlens.table}
rows:
  - height: 18
    panels:
      - title: Queries by time spent
        description: An audit log measures time. The order of a full query log gives a lower bound, whose basis is at_least.
        chart: table
        where: 'cqlens.time.basis: *'
        by:
          - {label: Query, field: cqlens.query.text, top: 200}
          - {label: Basis, field: cqlens.time.basis, top: 2}
        values:
          - {label: Time spent, op: sum, field: cqlens.time.total_ms, format: milliseconds}
          - {label: Executions, op: sum, field: cqlens.query.executions}
          - {label: Failed, op: sum, field: cqlens.query.failed}
          - {label: Worst hour's median, op: max, field: cqlens.time.p50_ms, format: milliseconds}
          - {label: Worst hour's p99, op: max, field: cqlens.time.p99_ms, format: milliseconds}
          - {label: Longest, op: max, field: cqlens.time.max_ms, format: milliseconds}
          - {label: Query id, op: last_value, field: cqlens.query.id}
  - height: 14
    panels:
      - title: Tables by time spent
        chart: table
        where: 'cqlens.time.basis: *'
        by:
          - {label: Table, field: cqlens.table, top: 100}
          - {label: Basis, field: cqlens.time.basis, top: 2}
        values: [{label: Time spent, op: sum, field: cqlens.time.total_ms, format: milliseconds}]
      - title: Teams by time spent
        chart: table
        where: 'cqlens.time.basis: *'
        by:
          - {label: Team, field: cqlens.team, top: 100}
          - {label: Basis, field: cqlens.time.basis, top: 2}
        values: [{label: Time spent, op: sum, field: cqlens.time.total_ms, format: milliseconds}]
      - title: Time spent by hour
        chart: time
        by: [{label: Basis, field: cqlens.time.basis, top: 2}]
        values: [{label: Time spent, op: sum, field: cqlens.time.total_ms, format: milliseconds}]
  - height: 14
    panels:
      - title: Findings by time spent
        description: The time of the queries behind each finding. A query that breaks two rules counts under each.
        chart: table
        view: findings
        where: 'cqlens.time.basis: *'
        by:
          - {label: Finding, field: cqlens.finding.id, top: 100}
          - {label: Basis, field: cqlens.time.basis, top: 2}
        values:
          - {label: Time spent, op: sum, field: cqlens.time.total_ms, format: milliseconds}
          - {label: Rule, op: last_value, field: rule.name}
          - {label: Table, op: last_value, field: cqlens.table}
          - {label: Query, op: last_value, field: cqlens.query.text}
