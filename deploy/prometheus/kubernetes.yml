# For a Prometheus in the cluster. It finds the pods by DNS, and needs only the token in a file.
rule_files: [rules.yml]

scrape_configs:
  - job_name: molva
    scrape_interval: 15s
    authorization:
      credentials_file: /run/secrets/molva-token
    dns_sd_configs:
      - names: [_http._tcp.molva-pods.molva.svc.cluster.local]
    relabel_configs:
      - {source_labels: [__address__], regex: '([^.]+)\..*', target_label: instance}
      # With cuda here, an instance that runs on its CPU raises an alert.
      - {target_label: expected_device, replacement: cpu}
