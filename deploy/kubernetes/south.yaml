apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: warhost-south
spec:
  serviceName: warhost-pods
  replicas: 2 # an owner and a standby
  podManagementPolicy: Parallel
  selector:
    matchLabels: {app: warhost-shard, shard: south}
  template:
    metadata:
      labels: {app: warhost-shard, shard: south}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false # or the Service named warhost would set WARHOST_PORT
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      terminationGracePeriodSeconds: 10 # a shard saves and exits within 5
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app: warhost-shard, shard: south}
      containers:
        - name: shard
          image: warhost
          args: [serve]
          env:
            - {name: WARHOST_SHARD, value: south}
            - {name: WARHOST_SEED, value: "2"}
            - name: POD
              valueFrom:
                fieldRef: {fieldPath: metadata.name}
            - name: NAMESPACE
              valueFrom:
                fieldRef: {fieldPath: metadata.namespace}
            - name: WARHOST_ADVERTISE
              value: ws://$(POD).warhost-pods.$(NAMESPACE).svc:8000/ws
            - name: REDIS_PASSWORD
              valueFrom:
                secretKeyRef: {name: warhost, key: REDIS_PASSWORD}
            - name: WARHOST_REDIS
              value: redis://:$(REDIS_PASSWORD)@warhost-redis:6379/0
            - name: WARHOST_ADMIN_TOKEN
              valueFrom:
                secretKeyRef: {name: warhost, key: WARHOST_ADMIN_TOKEN}
            - name: WARHOST_BACKEND_TOKEN
              valueFrom:
                secretKeyRef: {name: warhost, key: WARHOST_BACKEND_TOKEN}
            - name: WARHOST_READ_TOKEN
              valueFrom:
                secretKeyRef: {name: warhost, key: WARHOST_READ_TOKEN}
            - name: WARHOST_TOKEN_SECRET
              valueFrom:
                secretKeyRef: {name: warhost, key: WARHOST_TOKEN_SECRET}
          ports:
            - {name: http, containerPort: 8000}
          # Nothing answers during the first compile.
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 5
            timeoutSeconds: 3
            failureThreshold: 120
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          # A standby never passes /readyz, and a rolling update would wait for it for ever.
          readinessProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            timeoutSeconds: 2
          resources:
            requests: {cpu: "1", memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: kernels, mountPath: /cache}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: tmp, emptyDir: {}}
  volumeClaimTemplates:
    - metadata:
        name: kernels
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 1Gi}
