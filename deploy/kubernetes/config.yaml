# Make the secrets first:
#   cqlens init
#   kubectl create secret generic cqlens-agent --from-file=secret=cqlens.secret
#   kubectl create secret generic cqlens-server --from-file=elasticsearch-api-key --from-file=live-token
apiVersion: v1
kind: ConfigMap
metadata:
  name: cqlens
data:
  agent.yaml: |
    cluster: prod
    logs: [/fql, /logs]
    cassandra: 127.0.0.1:9042
    secret_file: /run/secrets/cqlens/secret
    kafka:
      servers: kafka:9092
    metrics:
      address: 0.0.0.0
  server.yaml: |
    kafka:
      servers: kafka:9092
    elasticsearch:
      url: https://elasticsearch:9200
      api_key_file: /run/secrets/cqlens/elasticsearch-api-key
    live:
      address: 0.0.0.0
      token_file: /run/secrets/cqlens/live-token
    reports:
      # To be run in the agent's container of the node that a report names.
      reveal: /opt/cqlens/bin/cqlens reveal {id} --config /etc/cqlens/agent.yaml
    metrics:
      address: 0.0.0.0
