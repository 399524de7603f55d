# The dashboard. Every pod reads all of the output topics, so any of them gives the whole picture.
apiVersion: v1
kind: Service
metadata:
  name: molva
spec:
  selector:
    app.kubernetes.io/name: molva
  ports:
    - name: http
      port: 8080
      targetPort: http
---
# Each pod's own name, by which Prometheus finds it, ready or not.
apiVersion: v1
kind: Service
metadata:
  name: molva-pods
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/name: molva
  ports:
    - name: http
      port: 8080
      targetPort: http
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: molva
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: molva
