apiVersion: 1
providers:
  - name: molva
    type: file
    options:
      path: /etc/grafana/dashboards
