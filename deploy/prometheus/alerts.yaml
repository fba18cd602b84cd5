# Alerts on cqlens itself. Findings are alerted by the server: see `alerts` in docs/configuration.md.
# Scrape agents (port 9464) as the job cqlens-agent, and servers (port 9465) as the job cqlens-server.
groups:
  - name: cqlens-agent
    rules:
      - alert: CqlensAgentSilent
        # Agents send a heartbeat each minute, even while the log is off. The range outlasts a restart of the
        # server, which forgets an agent that is already silent.
        expr: time() - max by (cluster, node) (max_over_time(cqlens_source_last_seen_seconds[1d])) > 600
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "No word from the agent on {{ $labels.node }} in {{ $labels.cluster }}"
          description: Its traffic is missing from the findings. Check that it runs and reaches Kafka.

      - alert: CqlensAgentDown
        expr: up{job="cqlens-agent"} == 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "The agent at {{ $labels.instance }} does not answer"
          description: Read its log, and run `cqlens doctor` on the node.

      - alert: CqlensAgentLagging
        expr: cqlens_agent_lag_seconds > 600
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "The agent on {{ $labels.node }} is {{ $value | humanizeDuration }} behind"
          description: Old log files are deleted whether or not they were read. Check Kafka and the agent's CPU limit.

      - alert: CqlensLogGap
        expr: increase(cqlens_agent_gaps_total[1h]) > 0
        labels: {severity: warning}
        annotations:
          summary: "Part of the {{ $labels.kind }} log of {{ $labels.node }} was lost unread"
          description: Counts for that time are too low. Keep more of the log or enlarge the probe's ring, or find why the agent lagged.

      - alert: CqlensLogKeepsNoFiles
        expr: cqlens_agent_files_deleted_at_roll == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.node }} deletes each file of its {{ $labels.kind }} log as it rolls"
          description: Any pause of the agent now loses records. Run `cqlens doctor` on the node for the fix.

      - record: cqlens:log_records:increase5m
        # A node that is down misses no traffic, and an agent that is behind has its own alert, so both are left out.
        # So are system.log and debug.log, which are quiet when all is well.
        expr: >-
          sum by (cluster, node, kind) (
            increase(cqlens_agent_records_total{kind=~"probe|fql|audit"}[5m])
            * on (job, instance) group_left (cluster) cqlens_agent_cluster
            unless on (job, instance) (cqlens_agent_cassandra_connected == 0 or cqlens_agent_lag_seconds > 60)
          )

      - alert: CqlensNodeNotLogging
        # A log that was busy in the past week stands still, while a peer's is busy for 20 minutes on end. Nodes that
        # sample by timer are never busy for so long, and quiet ones never reach 100 records in 5 minutes.
        expr: >-
          cqlens:log_records:increase5m == 0
          and max_over_time(cqlens:log_records:increase5m[7d]) >= 100
          and on (cluster, kind) max by (cluster, kind) (min_over_time(cqlens:log_records:increase5m[15m])) >= 100
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.node }} in {{ $labels.cluster }} has stopped writing its {{ $labels.kind }} log"
          description: Its peers go on, so counts are too low. FQL is off after a restart. Run `cqlens doctor` there.

      - alert: CqlensRecordsSkipped
        expr: >-
          sum by (instance, node, kind) (rate(cqlens_agent_skipped_total[15m]))
          / sum by (instance, node, kind) (rate(cqlens_agent_records_total[15m])) > 0.01
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of the {{ $labels.kind }} log of {{ $labels.node }} is unreadable"
          description: The metric's `reason` label says why. The log's layout may have changed.

      - alert: CqlensSchemaNotFollowed
        expr: cqlens_agent_cassandra_connected == 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "The agent at {{ $labels.instance }} cannot reach Cassandra"
          description: It goes on with the last schema, so new tables are not fully analysed. Run `cqlens doctor`.

      - alert: CqlensCheckpointFailing
        expr: increase(cqlens_agent_checkpoint_errors_total[10m]) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "The agent at {{ $labels.instance }} cannot save its position"
          description: Nothing is lost, but a restart will read the log again. Check the disk of its data directory.

  - name: cqlens-server
    rules:
      - alert: CqlensNoServer
        expr: absent(up{job="cqlens-server"} == 1)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No cqlens server is running
          description: Events wait in Kafka for its retention, 7 days by default. No finding is alerted meanwhile.

      - alert: CqlensNotReady
        expr: cqlens_ready == 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} fails its {{ $labels.check }} check"
          description: Its log names the cause, and `cqlens doctor` checks its connections.

      - alert: CqlensAnalyzerLagging
        expr: sum by (job) (cqlens_analyzer_lag) > 10000 and sum by (job) (deriv(cqlens_analyzer_lag[30m])) >= 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: The servers are behind the agents, and not catching up
          description: Start another server, or give those that run more cores.

      - alert: CqlensSinkBlocked
        expr: cqlens_sink_blocked == 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} cannot write to Elasticsearch"
          description: Documents wait in Kafka and are retried. The server's log has Elasticsearch's answer.

      - alert: CqlensConfigurationRefused
        expr: cqlens_config_refused == 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} cannot use its edited configuration or inventory"
          description: It goes on with the last good one, and would not start again. Its log names the line.

      - alert: CqlensDeadLetters
        expr: increase(cqlens_sink_dead_letters_total[1h]) > 0 or increase(cqlens_analyzer_dead_letters_total[1h]) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} set records aside"
          description: They are in the dead-letter topic, and missing from the reports.
