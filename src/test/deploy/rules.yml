# For promtool test rules. Each case lists every alert that fires, so a needless one fails it too.
rule_files: [../../../deploy/prometheus/rules.yml]
evaluation_interval: 1m

tests:
  - name: two instances at work raise nothing, through a restart, a burst and a few rejects
    interval: 1m
    input_series:
      - {series: 'up{job="molva", instance="a"}', values: 1x60}
      - {series: 'up{job="molva", instance="b"}', values: 1x20 0x2 1x36}
      - {series: 'up{job="other", instance="c"}', values: 0x60}
      - {series: 'process_cpu_time_ns_total{job="molva", instance="b"}', values: 0+9x20 _x3 0+9x36}
      - {series: 'molva_records_scored_total{job="molva", instance="a"}', values: 0+100x60}
      - {series: 'molva_records_scored_total{job="molva", instance="b"}', values: 0x60}
      - {series: 'molva_records_rejected_total{job="molva", instance="a", code="invalid"}', values: 0+5x60}
      - {series: 'molva_intake_paused{job="molva", instance="a"}', values: 0x10 1x2 0 1 0x44}
      - {series: 'molva_model_loaded{job="molva", instance="a", model="m", device="cpu"}', values: 1x60}
      - series: 'molva_model_loaded{job="molva", instance="b", model="m", device="cuda", expected_device="cuda"}'
        values: 1x60
      - series: 'kafka_consumer_fetch_manager_records_lag_max{job="molva", client_id="1-consumer"}'
        values: 0x10 50000x7 NaN 0x40
      - series: 'kafka_consumer_fetch_manager_records_lag_max{job="molva", client_id="1-restore-consumer"}'
        values: 50000x60
      - {series: 'molva_alerts_webhook_total{job="molva", outcome="failed"}', values: 0x10 3x49}
      - {series: 'molva_alerts_webhook_total{job="molva", outcome="sent"}', values: 0+1x60}
    promql_expr_test:
      - expr: count_over_time(ALERTS{alertstate="firing"}[1h])
        eval_time: 1h

  - name: the last instance goes down, and then its pod goes away
    interval: 1m
    input_series:
      - {series: 'up{job="molva", instance="a"}', values: 1x4 0x9 stale}
    promql_expr_test:
      - {expr: &firing 'count by (alertname) (ALERTS{alertstate="firing"})', eval_time: 6m}
      - {expr: *firing, eval_time: 12m, exp_samples: [{labels: '{alertname="MolvaDown"}', value: 1}]}
      - {expr: *firing, eval_time: 20m, exp_samples: [{labels: '{alertname="MolvaDown"}', value: 1}]}

  - name: one instance of two goes down
    interval: 1m
    input_series:
      - &up {series: 'up{job="molva", instance="a"}', values: 1x60}
      - {series: 'up{job="molva", instance="b"}', values: 0x60}
    alert_rule_test:
      - alertname: MolvaInstanceDown
        eval_time: 5m
        exp_alerts:
          - exp_labels: {job: molva, instance: b, severity: warning}
            exp_annotations: {summary: b does not answer. The other instances take its partitions.}
    promql_expr_test:
      - {expr: *firing, eval_time: 5m, exp_samples: [{labels: '{alertname="MolvaInstanceDown"}', value: 1}]}

  - name: an instance keeps failing between scrapes
    interval: 1m
    input_series:
      - *up
      - {series: 'process_cpu_time_ns_total{job="molva", instance="a"}', values: 1 5 1 5 1 5 1 5}
    promql_expr_test:
      - {expr: *firing, eval_time: 5m}
      - {expr: *firing, eval_time: 6m, exp_samples: [{labels: '{alertname="MolvaRestarting"}', value: 1}]}

  - name: one partition lags, beside an idle one
    interval: 1m
    input_series:
      - *up
      - series: 'kafka_consumer_fetch_manager_records_lag_max{job="molva", client_id="1-consumer", partition="0"}'
        values: NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN NaN
      - series: 'kafka_consumer_fetch_manager_records_lag_max{job="molva", client_id="1-consumer", partition="1"}'
        values: 25000x10 0
    alert_rule_test:
      - alertname: MolvaLagging
        eval_time: 10m
        exp_alerts:
          - exp_labels: {job: molva, severity: warning}
            exp_annotations: {summary: "A partition is 25k records behind, so results are late."}
    promql_expr_test:
      - {expr: *firing, eval_time: 9m}
      - {expr: *firing, eval_time: 11m}

  - name: the feed goes silent, and comes back
    interval: 1m
    input_series:
      - *up
      - {series: 'molva_records_scored_total{job="molva", instance="a"}', values: 0+10x10 100x39 110x9}
      - &noRejects {series: 'molva_records_rejected_total{job="molva", instance="a", code="invalid"}', values: 0x60}
    promql_expr_test:
      - {expr: *firing, eval_time: 35m}
      - {expr: *firing, eval_time: 40m, exp_samples: [{labels: '{alertname="MolvaFeedSilent"}', value: 1}]}
      - {expr: *firing, eval_time: 51m}

  - name: paused intake is not blamed on the feed
    interval: 1m
    input_series:
      - *up
      - *noRejects
      - &noneScored {series: 'molva_records_scored_total{job="molva", instance="a"}', values: 0x60}
      - {series: 'molva_intake_paused{job="molva", instance="a"}', values: 0x9 1x50}
    promql_expr_test:
      - {expr: *firing, eval_time: 15m}
      - {expr: *firing, eval_time: 20m, exp_samples: [{labels: '{alertname="MolvaIntakePaused"}', value: 1}]}
      - {expr: *firing, eval_time: 1h, exp_samples: [{labels: '{alertname="MolvaIntakePaused"}', value: 1}]}

  - name: a feed that is all rejected is not silent
    interval: 1m
    input_series:
      - *up
      - *noneScored
      - {series: 'molva_records_rejected_total{job="molva", instance="a", code="malformed"}', values: 0+2x60}
    promql_expr_test:
      - {expr: *firing, eval_time: 1h, exp_samples: [{labels: '{alertname="MolvaRejecting"}', value: 1}]}

  - name: rejects of two kinds add up to just over a twentieth
    interval: 1m
    input_series:
      - *up
      - {series: 'molva_records_scored_total{job="molva", instance="a"}', values: 0+100x60}
      - {series: 'molva_records_rejected_total{job="molva", instance="a", code="invalid"}', values: 0+3x60}
      - {series: 'molva_records_rejected_total{job="molva", instance="a", code="malformed"}', values: 0+3x60}
    promql_expr_test:
      - {expr: *firing, eval_time: 20m, exp_samples: [{labels: '{alertname="MolvaRejecting"}', value: 1}]}

  - name: a few rejects in a quiet hour raise nothing
    interval: 1m
    input_series:
      - *up
      - {series: 'molva_records_scored_total{job="molva", instance="a"}', values: 0+1x60}
      - {series: 'molva_records_rejected_total{job="molva", instance="a", code="invalid"}', values: 0x9 4x50}
    promql_expr_test:
      - {expr: *firing, eval_time: 17m}

  - name: a pod with a GPU runs on its CPU
    interval: 1m
    input_series:
      - *up
      - series: 'molva_model_loaded{job="molva", instance="a", model="m", device="cpu", expected_device="cuda"}'
        values: 1x60
    promql_expr_test:
      - {expr: *firing, eval_time: 1m, exp_samples: [{labels: '{alertname="MolvaWrongDevice"}', value: 1}]}

  - name: a change of model stops halfway
    interval: 1m
    input_series:
      - *up
      - {series: 'molva_model_loaded{job="molva", instance="a", model="old", device="cpu"}', values: 1x60}
      - {series: 'molva_model_loaded{job="molva", instance="b", model="new", device="cpu"}', values: 1x60}
    promql_expr_test:
      - {expr: *firing, eval_time: 29m}
      - {expr: *firing, eval_time: 30m, exp_samples: [{labels: '{alertname="MolvaModelsDiffer"}', value: 1}]}

  - name: the webhook fails for a quarter of an hour
    interval: 1m
    input_series:
      - *up
      - {series: 'molva_alerts_webhook_total{job="molva", outcome="failed"}', values: 0+2x15 30x44}
    promql_expr_test:
      - {expr: *firing, eval_time: 5m}
      - {expr: *firing, eval_time: 6m, exp_samples: [{labels: '{alertname="MolvaWebhookFailing"}', value: 1}]}
      - {expr: *firing, eval_time: 20m}

  - name: the webhook refuses one alert for good
    interval: 1m
    input_series:
      - *up
      - {series: 'molva_alerts_webhook_total{job="molva", outcome="dropped"}', values: 0x9 1x50}
    promql_expr_test:
      - {expr: *firing, eval_time: 10m, exp_samples: [{labels: '{alertname="MolvaWebhookDropped"}', value: 1}]}
      - {expr: *firing, eval_time: 45m}
