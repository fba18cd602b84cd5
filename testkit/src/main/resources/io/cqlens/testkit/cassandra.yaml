cluster_name: test
num_tokens: 4
partitioner: org.apache.cassandra.dht.Murmur3Partitioner
endpoint_snitch: SimpleSnitch
commitlog_sync: periodic
commitlog_sync_period_in_ms: 1000
auto_snapshot: false
listen_address: %4$s
rpc_address: %4$s
native_transport_port: %1$d
storage_port: %2$d
seed_provider:
  - class_name: org.apache.cassandra.locator.SimpleSeedProvider
    parameters: [{seeds: "127.0.0.1:%2$d"}]
audit_logging_options: {audit_logs_dir: '%3$s'}
