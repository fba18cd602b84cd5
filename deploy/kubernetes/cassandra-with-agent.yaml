# The agent as a sidecar. Copy the two cqlens containers and their volumes into your own StatefulSet.
# If cass-operator or K8ssandra runs your cluster, see cass-operator.yaml instead.
apiVersion: v1
kind: Service
metadata:
  name: cassandra
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {app.kubernetes.io/name: cassandra}
  ports:
    - {name: cql, port: 9042}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: cassandra
spec:
  serviceName: cassandra
  replicas: 3
  selector:
    matchLabels: {app.kubernetes.io/name: cassandra}
  template:
    metadata:
      labels: {app.kubernetes.io/name: cassandra}
    spec:
      automountServiceAccountToken: false
      # Or a Service named cqlens-something would set CQLENS_* variables.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 300
      securityContext:
        runAsNonRoot: true
        fsGroup: 999
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: cassandra
          image: cassandra:5.0
          command:
            - bash
            - -c
            # The size limit is out of reach on purpose: the cqlens-fql container deletes the old files.
            - |
              (until nodetool enablefullquerylog --path /fql --roll-cycle MINUTELY \
                --blocking false --max-log-size 1000000000000000; do sleep 10; done) &
              exec docker-entrypoint.sh cassandra -f
          env:
            - {name: CASSANDRA_SEEDS, value: cassandra-0.cassandra}
          ports:
            - {name: cql, containerPort: 9042}
          readinessProbe:
            tcpSocket: {port: cql}
          securityContext:
            runAsUser: 999
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /var/lib/cassandra}
            - {name: logs, mountPath: /var/log/cassandra}
            - {name: fql, subPath: log, mountPath: /fql}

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
            - {name: fql, subPath: log, mountPath: /fql}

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
            - {name: fql, subPath: log, mountPath: /fql, readOnly: true}
            - {name: logs, mountPath: /logs, readOnly: true}
            - {name: cqlens-config, mountPath: /etc/cqlens, readOnly: true}
            - {name: cqlens-secret, mountPath: /run/secrets/cqlens, readOnly: true}
            - {name: cqlens-state, mountPath: /var/lib/cqlens}
            - {name: cqlens-tmp, mountPath: /tmp}
      volumes:
        # system.log and debug.log.
        - name: logs
          emptyDir: {}
        - name: cqlens-config
          configMap: {name: cqlens}
        - name: cqlens-secret
          secret: {secretName: cqlens-agent, defaultMode: 0440}
        # A lost checkpoint costs a re-read and nothing else.
        - name: cqlens-state
          emptyDir: {}
        - name: cqlens-tmp
          emptyDir: {}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 100Gi}
    # A volume of its own, so that a full log can neither fill the data disk nor get the pod evicted.
    - metadata: {name: fql}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 10Gi}
