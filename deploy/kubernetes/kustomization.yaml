apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - redis.yaml
  - services.yaml
  - north.yaml
  - south.yaml
  # - crowd.yaml
images:
  - name: warhost
    newName: warhost # where you have pushed it
    newTag: 0.1.0
