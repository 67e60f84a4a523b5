# Where players first knock. Any pod can send them on to the right one.
apiVersion: v1
kind: Service
metadata:
  name: warhost
spec:
  selector: {app: warhost-shard}
  ports:
    - {name: http, port: 8000}
---
# Gives each pod the name that it advertises.
apiVersion: v1
kind: Service
metadata:
  name: warhost-pods
spec:
  clusterIP: None
  publishNotReadyAddresses: true # a pod advertises itself before its first probe passes
  selector: {app: warhost-shard}
  ports:
    - {name: http, port: 8000}
