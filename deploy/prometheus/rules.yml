# Alerts about the service itself. They expect its scrape job to be named molva.
groups:
  - name: molva
    rules:
      - alert: MolvaDown
        expr: absent(up{job="molva"} == 1)
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No instance of Molva answers. Check its log, and the token that Prometheus sends.

      - alert: MolvaInstanceDown
        expr: up{job="molva"} == 0 and on (job) up{job="molva"} == 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} does not answer. The other instances take its partitions."

      # A process that keeps failing may still be up at most scrapes.
      - alert: MolvaRestarting
        expr: resets(process_cpu_time_ns_total{job="molva"}[30m]) >= 3
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} has restarted {{ $value }} times in 30 minutes."

      # Not a sum: Kafka reports a topic with a dot in its name twice.
      - alert: MolvaLagging
        expr: >
          max by (job) (
            kafka_consumer_fetch_manager_records_lag_max{job="molva", client_id!~".*restore-consumer"}
          ) > 10000
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: A partition is {{ $value | humanize }} records behind, so results are late.

      # A paused instance reads nothing, so it reports no lag.
      - alert: MolvaIntakePaused
        expr: avg_over_time(molva_intake_paused{job="molva"}[5m]) > 0.8
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} is waiting for its model or the schema registry."

      - alert: MolvaFeedSilent
        expr: >
          sum by (job) (rate(molva_records_scored_total{job="molva"}[5m]))
            + sum by (job) (rate(molva_records_rejected_total{job="molva"}[5m])) == 0
          unless on (job) molva_intake_paused{job="molva"} == 1
        for: 25m
        labels: {severity: warning}
        annotations:
          summary: No post has arrived for half an hour. Check the collectors and Kafka.

      - alert: MolvaRejecting
        expr: >
          sum by (job) (increase(molva_records_rejected_total{job="molva"}[10m]))
            > sum by (job) (increase(molva_records_scored_total{job="molva"}[10m])) / 19
          and sum by (job) (increase(molva_records_rejected_total{job="molva"}[10m])) >= 10
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Over 5% of records are rejected. For the reasons, run: molva tail rejected"

      # expected_device is a label of the scrape target.
      - alert: MolvaWrongDevice
        expr: molva_model_loaded{job="molva", expected_device="cuda", device!="cuda"}
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} should use a GPU, but runs on {{ $labels.device }}."

      - alert: MolvaModelsDiffer
        expr: count by (job) (count by (job, model) (molva_model_loaded{job="molva"})) > 1
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: Instances run different models, so a post's label depends on its partition.

      # A failed delivery is tried again at least once a minute.
      - alert: MolvaWebhookFailing
        expr: sum by (job) (increase(molva_alerts_webhook_total{job="molva", outcome="failed"}[3m])) > 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Spike alerts are not reaching the webhook.

      - alert: MolvaWebhookDropped
        expr: sum by (job) (increase(molva_alerts_webhook_total{job="molva", outcome="dropped"}[30m])) > 0
        labels: {severity: critical}
        annotations:
          summary: "A spike alert was not delivered, and will not be. To see it, run: molva tail alerts --from-beginning"
