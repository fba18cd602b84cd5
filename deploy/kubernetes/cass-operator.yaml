# The agent under cass-operator. Merge `users`, `config` and `podTemplateSpec` into each CassandraDatacenter of the
# cluster; the operator then restarts its pods. docs/operations.md says where these go in a K8ssandraCluster.
# Apply config.yaml first, and make the agent's login:
#   kubectl create secret generic cqlens-cassandra --from-literal=username=cqlens --from-file=password
apiVersion: cassandra.datastax.com/v1beta1
kind: CassandraDatacenter
metadata:
  name: dc1
spec:
  clusterName: prod
  serverType: cassandra
  serverVersion: 5.0.6
  size: 3
  storageConfig:
    cassandraDataVolumeClaimSpec:
      accessModes: [ReadWriteOnce]
      resources:
        requests: {storage: 100Gi}

  users:
    - {secretName: cqlens-cassandra, superuser: false}

  config:
    cassandra-yaml:
      authenticator: PasswordAuthenticator
      # The operator turns the log on while this key is here, also after a restart, and turns it off while it is not.
      # So nodetool and the sampling timer are of no use. It does not look for the key in a configSecret.
      full_query_logging_options:
        # On the data volume, since a running datacenter's StatefulSets cannot be given another volume claim.
        log_dir: /var/lib/cassandra/fql
        block: false
        roll_cycle: MINUTELY
        # Out of reach on purpose: the cqlens-fql container deletes the old files.
        max_log_size: 1000000000000000

  # The operator owns the StatefulSet, and adds its own containers and the volumes server-data and
  # server-logs to this template.
  podTemplateSpec:
    spec:
      # Or a Service named cqlens-something would set CQLENS_* variables.
      enableServiceLinks: false
      containers:
        # The operator fills this one in. It is named here so that it stays the pod's first.
        - name: cassandra

        # Cassandra's own limit ends up keeping no files, and forgets those from before a restart.
        - name: cqlens-fql
          image: cqlens-agent:0.1.0
          command: [sh, /opt/cqlens/deploy/systemd/cqlens-fql, prune]
          env:
            - {name: FQL_DIR, value: /fql}
            - {name: FQL_MAX_BYTES, value: "4294967296"}
          resources:
            requests: {cpu: 5m, memory: 16Mi}
            limits: {memory: 64Mi}
          securityContext:
            runAsUser: 999
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: server-data, subPath: fql, mountPath: /fql}

        # Trouble with the agent must not take a database pod out of service. So it has no readiness probe,
        # and the shell restarts it, since a pod is unready while one of its containers is down.
        - name: cqlens-agent
          image: cqlens-agent:0.1.0
          command:
            - sh
            - -c
            - |
              trap 'kill $!; wait; exit 0' TERM
              while :; do
                /opt/cqlens/bin/cqlens "$@" & wait $!
                sleep 30 & wait $!
              done
            - sh
          args: [agent, --config, /etc/cqlens/agent.yaml]
          env:
            - name: CQLENS_NODE
              valueFrom:
                fieldRef: {fieldPath: metadata.name}
            - {name: CQLENS_CLUSTER, value: prod}
            # With spec.networking.nodePort, Cassandra listens on the port given as `native` there.
            - {name: CQLENS_CASSANDRA, value: "127.0.0.1:9042"}
            - name: CQLENS_CASSANDRA_USERNAME
              valueFrom:
                secretKeyRef: {name: cqlens-cassandra, key: username}
            - name: CQLENS_CASSANDRA_PASSWORD
              valueFrom:
                secretKeyRef: {name: cqlens-cassandra, key: password}
          ports:
            - {name: cqlens-metrics, containerPort: 9464}
          resources:
            requests: {cpu: 50m, memory: 256Mi}
            limits: {cpu: 500m, memory: 512Mi}
          securityContext:
            runAsUser: 10001
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: server-data, subPath: fql, mountPath: /fql, readOnly: true}
            - {name: server-logs, mountPath: /logs, readOnly: true}
            - {name: cqlens-config, mountPath: /etc/cqlens, readOnly: true}
            - {name: cqlens-secret, mountPath: /run/secrets/cqlens, readOnly: true}
            - {name: cqlens-state, mountPath: /var/lib/cqlens}
            - {name: cqlens-tmp, mountPath: /tmp}
      volumes:
        - name: cqlens-config
          configMap: {name: cqlens}
        - name: cqlens-secret
          secret: {secretName: cqlens-agent, defaultMode: 0440}
        # A lost checkpoint costs a re-read and nothing else.
        - name: cqlens-state
          emptyDir: {}
        - name: cqlens-tmp
          emptyDir: {}
