apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: molva
  namespace: molva
spec:
  replicas: 1
  template:
    spec:
      tolerations:
        - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
      containers:
        - name: molva
          image: molva:cuda
          # Decoding, lemmas and tokenising stay on the CPU, and have to keep the card fed.
          resources:
            requests: {cpu: "8", memory: 8Gi, nvidia.com/gpu: "1"}
            limits: {cpu: "16", memory: 8Gi, nvidia.com/gpu: "1"}
