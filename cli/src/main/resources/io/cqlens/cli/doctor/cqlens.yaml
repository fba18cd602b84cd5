# cqlens configuration. Remove the "#" from the lines that you need; docs/configuration.md lists every key.
# Flags beat CQLENS_* variables, which beat this file. Paths start from this file's directory.

# Keys leave a node only as hashes made with this secret. Every node of a cluster needs the same one.
secret_file: cqlens.secret

## On a Cassandra node: `cqlens agent`, or `cqlens run` for everything in one process.

# Clusters that share a name are judged as one, and the default is `default`.
#cluster: prod-osaka

# Left on, Cassandra's binary logs end up deleting each file as it rolls. To prevent that, start the node with
# -Dchronicle.queue.disableFileShrinking=true, or run cqlens-fql-on.service: see docs/operations.md.
# The second folder holds system.log, debug.log and any audit log. It is worth reading even while FQL is off.
# The probe costs a node far less than FQL. With it, name its directory in place of the first: /run/cqlens-probe.
# docs/probe.md gives the line that Cassandra needs.
#logs: [/var/lib/cassandra/fql, /var/log/cassandra]

# Schema and ring come from the cluster, or else from `schema`, `ring` and `status` files.
#cassandra:
#  hosts: 127.0.0.1:9042
#  username: cqlens
#  password_file: cassandra.password
#  ca_file: cassandra-ca.pem

## For `agent` and `server`. Without it, `run` starts a broker of its own.

#kafka:
#  servers: [kafka-1:9092, kafka-2:9092]
#  properties_file: kafka.properties    # the client's own properties, for TLS and SASL

#metrics:
#  address: 127.0.0.1                   # /metrics, /health/live and /health/ready

## For `server` and `report`. Without it, `run` starts a search node of its own.

#elasticsearch:
#  url: https://elasticsearch:9200
#  ca_file: elasticsearch-ca.pem
#  api_key_file: elasticsearch.key      # or username and password_file
#  retention: 90d

# Which machines fail together: a CSV file with a `node` column and one for each kind of domain.
#clusters:
#  prod-osaka: {inventory: osaka.csv}

# Who owns what. The first match wins.
#teams:
#  - name: school
#    owns: ["school.*", "shop.orders"]
#    roles: [school_app]
#    email: [school-dev@example.org]
#    token_file: school.token           # opens this team's part of the live page

# Findings that you accept for now. They stay listed, but neither alert nor fail a run.
#mutes:
#  - {rule: full-table-scan, table: shop.countries, reason: 200 rows, until: 2027-06-30}
#  - {id: 71a4b464d6a24d1c, reason: fixed in 4.2, until: 2027-03-31, ticket: "https://tickets.example.org/DB-7"}

# Findings on the history and lock tables of migration tools are muted, unless this is false.
#mute_bookkeeping: true

# Changes to rules. `cqlens explain RULE` shows a rule's thresholds.
#rules:
#  - {rule: large-in, keyspace: shop, thresholds: {max_partitions: 50}}
#  - {rule: consistency-cross-dc, cluster: "dev-*", enabled: false}

#mail:
#  host: smtp.example.org
#  from: cqlens@example.org
#  username: cqlens
#  password_file: smtp.password

# Each team gets its own weekly report; these addresses get the overview.
#reports:
#  zone: Asia/Tokyo
#  day: monday
#  time: "08:00"
#  email: [dba@example.org]

# The database team's token opens all of the live page. Each team's mail links to that team's part of it.
#live:
#  url: https://cqlens.example.org
#  token_file: live.token

#alerts:
#  - {severity: critical, team: true, email: [dba-on-call@example.org]}
