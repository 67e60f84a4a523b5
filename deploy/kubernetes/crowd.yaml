apiVersion: batch/v1
kind: Job
metadata:
  name: warhost-crowd
spec:
  backoffLimit: 0
  ttlSecondsAfterFinished: 3600
  template:
    metadata:
      labels: {app: warhost-crowd}
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      enableServiceLinks: false # or the Service named warhost would set WARHOST_PORT
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: crowd
          image: warhost
          args: [crowd, "ws://warhost:8000/any", --users, "100", --run-time, 1m]
          env:
            - name: WARHOST_TOKEN_SECRET
              valueFrom:
                secretKeyRef: {name: warhost, key: WARHOST_TOKEN_SECRET}
          resources:
            requests: {cpu: "1", memory: 512Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: tmp, emptyDir: {}}
