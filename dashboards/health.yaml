title: Pipeline health and coverage
description: What was read, what was lost, and where cqlens is blind.
view: sources
controls:
  - {label: Cluster, field: service.name}
rows:
  - height: 6
    panels:
      - title: Records read
        chart: metric
        values: [{label: Records read, op: sum, field: cqlens.source.records}]
      - title: Statements not understood
        chart: metric
        values: [{label: Statements not understood, op: sum, field: cqlens.source.unparsed}]
      - title: Records skipped
        chart: metric
        values: [{label: Records skipped, op: sum, field: cqlens.source.skipped}]
      - title: Gaps
        chart: metric
        values: [{label: Gaps, op: sum, field: cqlens.source.gaps}]
  - height: 12
    panels:
      - title: Records over time
        chart: time
        by: [{label: Log, field: cqlens.source.kind, top: 5}]
        values: [{label: Records, op: sum, field: cqlens.source.records}]
      - title: Nodes reporting
        chart: heatmap
        by: [{label: Cluster, field: service.name, top: 30}]
        values: [{label: Nodes, op: unique_count, field: service.node.name}]
  - height: 16
    panels:
      - title: Nodes, longest silent first
        description: Up to 100 nodes in each of 25 clusters. A node that was silent for the whole period is not listed.
        chart: table
        by:
          - {label: Cluster, field: service.name, top: 25, order: Last sign of life, ascending: true}
          - {label: Node, field: service.node.name, top: 100, order: Last sign of life, ascending: true}
        values:
          - {label: Last sign of life, op: max, field: cqlens.source.last_active, format: date}
          - {label: Longest lag, op: max, field: cqlens.source.lag_ms, format: milliseconds}
          - {label: Records, op: sum, field: cqlens.source.records}
          - {label: Not understood, op: sum, field: cqlens.source.unparsed}
          - {label: Skipped, op: sum, field: cqlens.source.skipped}
          - {label: Gaps, op: sum, field: cqlens.source.gaps}
  - height: 12
    panels:
      - title: Why records were lost
        chart: bar
        by: [{label: Reason, field: cqlens.source.reasons, top: 15}]
        values: [{label: Nodes, op: unique_count, field: service.node.name}]
      - title: Rules that could not be evaluated
        chart: bar
        view: tables
        by: [{label: Rule, field: cqlens.not_evaluated, top: 40}]
        values: [{label: Tables, op: unique_count, field: cqlens.table}]
