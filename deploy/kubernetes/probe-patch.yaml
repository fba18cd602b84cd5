# Has the StatefulSet of cassandra-with-agent.yaml use the probe in place of FQL. It restarts the nodes one by one:
#   kubectl patch statefulset cassandra --patch-file probe-patch.yaml
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: cassandra
spec:
  template:
    spec:
      initContainers:
        - name: cqlens-probe
          image: cqlens-agent:0.1.0
          command: [cp, /opt/cqlens/probe/cqlens-probe.jar, /cqlens/]
          securityContext:
            runAsUser: 999
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: cqlens-probe-jar, mountPath: /cqlens}
      containers:
        - name: cassandra
          command: [docker-entrypoint.sh, cassandra, -f]
          env:
            - {name: JVM_EXTRA_OPTS, value: "-javaagent:/cqlens/cqlens-probe.jar=/probe"}
          volumeMounts:
            - {name: cqlens-probe-jar, mountPath: /cqlens, readOnly: true}
            - {name: cqlens-probe, mountPath: /probe}
        - name: cqlens-agent
          args: [agent, --config, /etc/cqlens/agent.yaml, /probe, /logs]
          volumeMounts:
            - {name: cqlens-probe, mountPath: /probe, readOnly: true}
      volumes:
        - name: cqlens-probe-jar
          emptyDir: {}
        # The ring's 128 MiB count towards the memory of the cassandra container. The pod's fsGroup can read it.
        - name: cqlens-probe
          emptyDir: {medium: Memory, sizeLimit: 512Mi}
