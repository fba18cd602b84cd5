# A stack for trying cqlens on one machine. Its services have no passwords, so every port is on loopback.
#
#   cd deploy
#   (umask 077; printf 'CQLENS_SECRET=%s\nCQLENS_LIVE_TOKEN=%s\n' $(openssl rand -hex 32) $(openssl rand -hex 16) >.env)
#   docker compose up --build
#
# Cassandra is on port 9042, Kibana on 5601, and the live report on 8642, with the token from .env.

services:
  cassandra:
    image: cassandra:5.0
    entrypoint: [bash, -c, "sh /cqlens-fql on & exec docker-entrypoint.sh cassandra -f"]
    environment:
      FQL_MAX_BYTES: "1073741824"
      MAX_HEAP_SIZE: 1G
      HEAP_NEWSIZE: 256M
    ports: ["127.0.0.1:9042:9042"]
    volumes:
      - cassandra:/var/lib/cassandra
      - fql:/var/lib/cassandra/fql
      - logs:/var/log/cassandra
      - ./systemd/cqlens-fql:/cqlens-fql:ro
    healthcheck:
      test: [CMD-SHELL, "nodetool statusbinary | grep -qx running && nodetool getfullquerylog | grep -q '^enabled *true'"]
      interval: 10s
      timeout: 20s
      retries: 30

  kafka:
    image: apache/kafka:4.1.0
    environment:
      KAFKA_NODE_ID: "1"
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: "1"
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: "1"
      KAFKA_LOG_DIRS: /var/lib/kafka/data
    volumes: ["kafka:/var/lib/kafka/data"]
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-topics.sh, --bootstrap-server, "localhost:9092", --list]
      interval: 10s
      timeout: 20s
      retries: 30

  elasticsearch:
    image: elasticsearch:8.19.21
    environment:
      ES_JAVA_OPTS: -Xms512m -Xmx512m
      discovery.type: single-node
      xpack.security.enabled: "false"
      ingest.geoip.downloader.enabled: "false"
      telemetry.metrics.enabled: "false"
      telemetry.tracing.enabled: "false"
    ports: ["127.0.0.1:9200:9200"]
    volumes: ["elasticsearch:/usr/share/elasticsearch/data"]
    healthcheck:
      test: [CMD, curl, -fsS, "http://localhost:9200/_cluster/health?wait_for_status=yellow&timeout=5s"]
      interval: 10s
      timeout: 10s
      retries: 30

  kibana:
    image: kibana:8.19.21
    environment:
      ELASTICSEARCH_HOSTS: http://elasticsearch:9200
      TELEMETRY_OPTIN: "false"
      TELEMETRY_ALLOWCHANGINGOPTINSTATUS: "false"
      NEWSFEED_ENABLED: "false"
      MAP_INCLUDEELASTICMAPSSERVICE: "false"
      XPACK_FLEET_ISAIRGAPPED: "true"
    ports: ["127.0.0.1:5601:5601"]
    depends_on:
      elasticsearch: {condition: service_healthy}
    healthcheck:
      test: [CMD, curl, -fsS, "http://localhost:5601/api/status"]
      interval: 10s
      timeout: 10s
      retries: 30

  agent:
    build: {context: .., dockerfile: deploy/Dockerfile, target: agent}
    command: [agent, /fql, /logs]
    environment:
      CQLENS_CLUSTER: demo
      CQLENS_CASSANDRA: cassandra:9042
      CQLENS_KAFKA_SERVERS: kafka:9092
      CQLENS_SECRET: ${CQLENS_SECRET:?see the top of compose.yaml}
    volumes:
      - fql:/fql:ro
      - logs:/logs:ro
      - agent:/var/lib/cqlens
    restart: unless-stopped
    depends_on:
      cassandra: {condition: service_healthy}
      kafka: {condition: service_healthy}

  server:
    build: {context: .., dockerfile: deploy/Dockerfile}
    command: [server]
    environment:
      CQLENS_JAVA_OPTS: -Xmx1g
      CQLENS_KAFKA_SERVERS: kafka:9092
      CQLENS_ELASTICSEARCH_URL: http://elasticsearch:9200
      CQLENS_LIVE_ADDRESS: 0.0.0.0
      CQLENS_LIVE_TOKEN: ${CQLENS_LIVE_TOKEN:?see the top of compose.yaml}
    ports: ["127.0.0.1:8642:8642"]
    volumes: ["server:/var/lib/cqlens"]
    restart: unless-stopped
    depends_on:
      kafka: {condition: service_healthy}
      elasticsearch: {condition: service_healthy}

  dashboards:
    build: {context: .., dockerfile: deploy/Dockerfile}
    command: [dashboards, install, --overwrite, --kibana, "http://kibana:5601"]
    depends_on:
      kibana: {condition: service_healthy}

volumes:
  agent:
  cassandra:
  elasticsearch:
  fql:
  kafka:
  logs:
  server:
