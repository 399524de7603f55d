apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: molva
resources:
  - statefulset.yaml
  - services.yaml
configMapGenerator:
  # Its name ends in a hash of these, so a change restarts the pods. Secrets go in the Secret molva.
  - name: molva
    literals:
      - MOLVA_BOOTSTRAP_SERVERS=kafka:9092
      - MOLVA_SCHEMA_REGISTRY_URL=http://schema-registry:8081
