# promtool test rules alerts.test.yaml
rule_files: [alerts.yaml]
evaluation_interval: 1m
tests:
  - name: a silent agent alerts across a server restart, and one that moved to another server does not
    interval: 1m
    input_series:
      - series: cqlens_source_last_seen_seconds{instance="a", cluster="prod", node="silent", kind="fql"}
        values: 0+60x5 300x3 stale
      - series: cqlens_source_last_seen_seconds{instance="a", cluster="prod", node="moved", kind="fql"}
        values: 0+60x5 300x25
      - series: cqlens_source_last_seen_seconds{instance="b", cluster="prod", node="moved", kind="fql"}
        values: _x5 300+60x25
    alert_rule_test:
      - {eval_time: 15m, alertname: CqlensAgentSilent}
      - eval_time: 25m
        alertname: CqlensAgentSilent
        exp_alerts:
          - exp_labels: {severity: warning, cluster: prod, node: silent}
            exp_annotations:
              summary: No word from the agent on silent in prod
              description: Its traffic is missing from the findings. Check that it runs and reaches Kafka.

  - name: one server of two is enough
    interval: 1m
    input_series:
      - {series: 'up{job="cqlens-server", instance="a"}', values: 0x30}
      - {series: 'up{job="cqlens-server", instance="b"}', values: 1x10 0x20}
    alert_rule_test:
      - {eval_time: 10m, alertname: CqlensNoServer}
      - eval_time: 20m
        alertname: CqlensNoServer
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: No cqlens server is running
              description: Events wait in Kafka for its retention, 7 days by default. No finding is alerted meanwhile.

  - name: skipped records alert by their share, whatever their reasons
    interval: 1m
    input_series:
      - {series: 'cqlens_agent_records_total{instance="a", node="a", kind="audit"}', values: 0+1000x40}
      - {series: 'cqlens_agent_skipped_total{instance="a", node="a", kind="audit", reason="x"}', values: 0+10x40}
      - {series: 'cqlens_agent_skipped_total{instance="a", node="a", kind="audit", reason="y"}', values: 0+10x40}
      - {series: 'cqlens_agent_records_total{instance="b", node="b", kind="audit"}', values: 0+1000x40}
      - {series: 'cqlens_agent_skipped_total{instance="b", node="b", kind="audit", reason="x"}', values: 0+1x40}
    alert_rule_test:
      - eval_time: 35m
        alertname: CqlensRecordsSkipped
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, node: a, kind: audit}
            exp_annotations:
              summary: 2% of the audit log of a is unreadable
              description: The metric's `reason` label says why. The log's layout may have changed.

  - name: a node that deletes files as they roll is named
    interval: 1m
    input_series:
      - {series: 'cqlens_agent_files_deleted_at_roll{node="a", kind="fql"}', values: 0x10 1x20}
      - {series: 'cqlens_agent_files_deleted_at_roll{node="b", kind="fql"}', values: 0x30}
    alert_rule_test:
      - {eval_time: 10m, alertname: CqlensLogKeepsNoFiles}
      - eval_time: 20m
        alertname: CqlensLogKeepsNoFiles
        exp_alerts:
          - exp_labels: {severity: warning, node: a, kind: fql}
            exp_annotations:
              summary: a deletes each file of its fql log as it rolls
              description: Any pause of the agent now loses records. Run `cqlens doctor` on the node for the fix.

  - name: only the node whose log stopped is named, until it logs again
    interval: 1m
    input_series:
      - {series: 'cqlens_agent_cluster{instance="restarted", cluster="prod"}', values: 1x200}
      - series: cqlens_agent_records_total{instance="restarted", node="restarted", kind="fql"}
        values: 0+600x30 18000x119 18600+600x49
      - {series: 'cqlens_agent_cluster{instance="busy", cluster="prod"}', values: 1x200}
      - series: cqlens_agent_records_total{instance="busy", node="busy", kind="fql"}
        values: 0+600x200
      # One node's warnings have stopped, and another's go on.
      - series: cqlens_agent_records_total{instance="busy", node="busy", kind="system"}
        values: 0+600x200
      - series: cqlens_agent_records_total{instance="standby", node="standby", kind="system"}
        values: 0+600x30 18000x169
      # A datacenter that no client uses.
      - {series: 'cqlens_agent_cluster{instance="standby", cluster="prod"}', values: 1x200}
      - series: cqlens_agent_records_total{instance="standby", node="standby", kind="fql"}
        values: 3x200
      - {series: 'cqlens_agent_cluster{instance="down", cluster="prod"}', values: 1x200}
      - series: cqlens_agent_records_total{instance="down", node="down", kind="fql"}
        values: 0+600x30 18000x169
      - {series: 'cqlens_agent_cassandra_connected{instance="down"}', values: 1x30 0x169}
      - {series: 'cqlens_agent_cluster{instance="stuck", cluster="prod"}', values: 1x200}
      - series: cqlens_agent_records_total{instance="stuck", node="stuck", kind="fql"}
        values: 0+600x30 18000x169
      - {series: 'cqlens_agent_lag_seconds{instance="stuck", node="stuck", kind="fql"}', values: 0x30 60+60x169}
      # Another cluster, whose clients have all gone home.
      - {series: 'cqlens_agent_cluster{instance="idle", cluster="office"}', values: 1x200}
      - series: cqlens_agent_records_total{instance="idle", node="idle", kind="fql"}
        values: 0+600x30 18000x169
    alert_rule_test:
      - {eval_time: 35m, alertname: CqlensNodeNotLogging}
      - eval_time: 45m
        alertname: CqlensNodeNotLogging
        exp_alerts: &restarted
          - exp_labels: {severity: warning, cluster: prod, node: restarted, kind: fql}
            exp_annotations:
              summary: restarted in prod has stopped writing its fql log
              description: Its peers go on, so counts are too low. FQL is off after a restart. Run `cqlens doctor` there.
      - {eval_time: 145m, alertname: CqlensNodeNotLogging, exp_alerts: *restarted}
      - {eval_time: 155m, alertname: CqlensNodeNotLogging}

  - name: nodes that sample by timer raise no alarm, even at different minutes, and nor do quiet ones
    interval: 1m
    input_series:
      - {series: 'cqlens_agent_cluster{instance="a", cluster="sampled"}', values: 1x200}
      - series: cqlens_agent_records_total{instance="a", node="a", kind="fql"}
        values: 0x6 9000+9000x4 45000x54 54000+9000x4 90000x70
      - {series: 'cqlens_agent_cluster{instance="b", cluster="sampled"}', values: 1x200}
      - series: cqlens_agent_records_total{instance="b", node="b", kind="fql"}
        values: 0x6 9000+9000x4 45000x54 54000+9000x4 90000x70
      - {series: 'cqlens_agent_cluster{instance="late", cluster="sampled"}', values: 1x200}
      - series: cqlens_agent_records_total{instance="late", node="late", kind="fql"}
        values: 0x36 9000+9000x4 45000x54 54000+9000x4 90000x40
      - {series: 'cqlens_agent_cluster{instance="c", cluster="quiet"}', values: 1x200}
      - series: cqlens_agent_records_total{instance="c", node="c", kind="fql"}
        values: 0+600x10 6002+2x189
      - {series: 'cqlens_agent_cluster{instance="d", cluster="quiet"}', values: 1x200}
      - series: cqlens_agent_records_total{instance="d", node="d", kind="fql"}
        values: 0+600x10 6000x189
    promql_expr_test:
      - expr: count_over_time(ALERTS{alertname="CqlensNodeNotLogging", alertstate="firing"}[135m])
        eval_time: 135m
