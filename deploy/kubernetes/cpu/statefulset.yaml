apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: molva
spec:
  replicas: 2
  serviceName: molva-pods
  # Pods that start together share one rebalance.
  podManagementPolicy: Parallel
  selector:
    matchLabels:
      app.kubernetes.io/name: molva
  template:
    metadata:
      labels:
        app.kubernetes.io/name: molva
    spec:
      automountServiceAccountToken: false
      # A Service named molva-anything would set variables that read as unknown settings.
      enableServiceLinks: false
      # Kafka Streams gets 30 seconds to commit and close.
      terminationGracePeriodSeconds: 60
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: molva
      containers:
        - name: molva
          image: molva:cpu
          envFrom:
            - configMapRef:
                name: molva
            - secretRef:
                name: molva
          env:
            # A pod that was killed takes its own place in the group, with no wait for a time-out.
            - name: MOLVA_GROUP_INSTANCE_ID
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
          ports:
            - name: http
              containerPort: 8080
          # The port opens before the model loads, and a restore of any length counts as alive.
          startupProbe:
            httpGet: {path: /health/live, port: http}
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /health/live, port: http}
            timeoutSeconds: 5
            failureThreshold: 6
          # A rebalance makes all pods unready at once. A short one must not close the dashboard.
          readinessProbe:
            httpGet: {path: /health/ready, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
            failureThreshold: 12
          # The CPU limit sets the number of threads. The memory fits the launcher's larger heap.
          resources:
            requests: {cpu: "2", memory: 4Gi}
            limits: {cpu: "4", memory: 4Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - {name: data, mountPath: /var/lib/molva}
            - {name: tmp, mountPath: /tmp}
      volumes:
        # A killed process leaves its native libraries here. At the limit the pod is replaced.
        - name: tmp
          emptyDir:
            sizeLimit: 4Gi
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests:
            storage: 20Gi
