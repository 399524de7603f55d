global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [rules.yml]

scrape_configs:
  - job_name: molva
    authorization:
      credentials_file: /run/secrets/molva-token
    static_configs:
      - targets: ["molva:8080"]
        # With cuda here, an instance that runs on its CPU raises an alert.
        labels: {expected_device: cpu}
