title: Tombstones and node evidence
description: What the nodes themselves logged in system.log and debug.log, and the tables' statistics.
view: evidence
controls:
  - {label: Cluster, field: service.name}
  - {label: Team, field: cqlens.team}
rows:
  - height: 14
    panels:
      - title: Reads over many tombstones
        description: The nodes, roles and query ids are those of the latest hour. The Time spent dashboard has each id's text.
        chart: table
        where: 'cqlens.evidence.kind: (tombstone_warning or tombstone_abort)'
        by:
          - {label: Table, field: cqlens.table, top: 100}
          - {label: Kind, field: cqlens.evidence.kind, top: 2}
        values:
          - {label: Most tombstones, op: max, field: cqlens.evidence.largest}
          - {label: Reads logged, op: sum, field: cqlens.evidence.count}
          - {label: Nodes, op: last_value, field: service.node.name}
          - {label: Roles, op: last_value, field: user.roles}
          - {label: Query ids, op: last_value, field: cqlens.query.id}
      - title: Most tombstones in one read, by hour
        chart: heatmap
        where: 'cqlens.evidence.kind: (tombstone_warning or tombstone_abort)'
        by: [{label: Table, field: cqlens.table, top: 20}]
        values: [{label: Most tombstones, op: max, field: cqlens.evidence.largest}]
  - height: 14
    panels:
      - title: Events by hour
        chart: time
        by: [{label: Kind, field: cqlens.evidence.kind, top: 15}]
        values: [{label: Events, op: sum, field: cqlens.evidence.count}]
      - title: All evidence
        description: This includes what concerns a whole node, such as GC pauses and dropped messages.
        chart: table
        by:
          - {label: Cluster, field: service.name, top: 50}
          - {label: Kind, field: cqlens.evidence.kind, top: 15}
        values:
          - {label: Events, op: sum, field: cqlens.evidence.count}
          - {label: Largest, op: max, field: cqlens.evidence.largest}
          - {label: Unit, op: last_value, field: cqlens.evidence.unit}
          - {label: Tables, op: unique_count, field: cqlens.table}
  - height: 14
    panels:
      - title: Table statistics
        description: The largest figure that any node gave, in nodetool tablestats or its virtual tables.
        chart: table
        view: tables
        where: 'cqlens.stats.bytes: *'
        by:
          - {label: Cluster, field: service.name, top: 20}
          - {label: Table, field: cqlens.table, top: 25}
        values:
          - {label: Size on a node, op: max, field: cqlens.stats.bytes, format: bytes}
          - {label: Partitions (estimate), op: max, field: cqlens.stats.partitions}
          - {label: Largest partition, op: max, field: cqlens.stats.largest_partition_bytes, format: bytes}
          - {label: Most tombstones in a read, op: max, field: cqlens.stats.most_tombstones}
