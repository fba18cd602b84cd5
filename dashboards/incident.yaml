title: Minute by minute
description: What changed, when, and who did it. Time may be a lower bound, so it is labelled as one.
view: minutes
from: now-3h
interval: 1m
controls:
  - {label: Cluster, field: service.name}
  - {label: Team, field: cqlens.team}
  - {label: Table, field: cqlens.table}
rows:
  - height: 12
    panels:
      - title: Requests by table
        description: Each page of a read counts, and so does each request that failed.
        chart: time
        by: [{label: Table, field: cqlens.table, top: 10}]
        values: [{label: Requests, op: sum, field: cqlens.traffic.requests}]
      - title: Failures by table
        chart: time
        where: 'cqlens.traffic.failed >= 1'
        by: [{label: Table, field: cqlens.table, top: 10}]
        values: [{label: Failed, op: sum, field: cqlens.traffic.failed}]
      - title: Time by table
        chart: time
        by: [{label: Table, field: cqlens.table, top: 10}]
        values: [{label: Time spent (at least), op: sum, field: cqlens.time.total_ms, format: milliseconds}]
  - height: 12
    panels:
      - title: Time of each table's costliest query
        description: A query counts in the minutes in which it led its table. The Time spent dashboard has each id's text.
        chart: time
        by: [{label: Query id, field: cqlens.top_query.id, top: 10}]
        values: [{label: Time spent (at least), op: sum, field: cqlens.top_query.time_ms, format: milliseconds}]
      - title: Time of each table's costliest role
        description: A role counts in the minutes in which it led a table. This needs an audit log that gives times.
        chart: time
        by: [{label: Role, field: cqlens.top_role.id, top: 10}]
        values: [{label: Time spent (at least), op: sum, field: cqlens.top_role.time_ms, format: milliseconds}]
      - title: Requests of each table's costliest role
        description: The role with the most time in a table and minute, or with the most requests where time is not known.
        chart: time
        by: [{label: Role, field: cqlens.top_role.id, top: 10}]
        values: [{label: Requests (at least), op: sum, field: cqlens.top_role.requests}]
  - height: 18
    panels:
      - title: What changed
        chart: table
        view: changes
        by: [{label: Change, field: event.id, top: 200}]
        values:
          - {label: Minute, op: max, field: '@timestamp', format: date}
          - {label: Kind, op: last_value, field: cqlens.change.kind}
          - {label: Cluster, op: last_value, field: service.name}
          - {label: Table, op: last_value, field: cqlens.table}
          - {label: What, op: last_value, field: cqlens.change.message}
          - {label: Query, op: last_value, field: cqlens.query.text}
          - {label: Roles, op: last_value, field: user.roles}
          - {label: Clients, op: last_value, field: client.address}
