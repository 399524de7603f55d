# Molva with Kafka, a schema registry, Prometheus and Grafana, on one host: see docs/deploy.md.
# Kafka, the registry and Prometheus ask for no password, so every port is published on loopback.
name: molva

x-service: &service
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local

services:
  molva:
    <<: *service
    image: molva:cpu
    # Never a registry's image of the same name.
    pull_policy: build
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    environment:
      MOLVA_BOOTSTRAP_SERVERS: kafka:19092
      MOLVA_SCHEMA_REGISTRY_URL: http://registry:8081
      MOLVA_GROUP_INSTANCE_ID: molva
      MOLVA_HTTP_TOKEN: ${MOLVA_HTTP_TOKEN:?put one in deploy/.env, as docs/deploy.md shows}
      # Passed on if they are set.
      MOLVA_ALERTS_WEBHOOK:
      MOLVA_MODEL:
      MOLVA_ZONE:
    ports: ["127.0.0.1:8080:8080"]
    read_only: true
    # Native libraries are unpacked there and loaded, which the default of noexec would refuse.
    tmpfs: ["/tmp:exec,mode=1777"]
    volumes: ["molva:/var/lib/molva"]
    stop_grace_period: 60s
    depends_on:
      kafka: {condition: service_healthy}
      registry: {condition: service_healthy}

  kafka:
    <<: *service
    image: apache/kafka:4.3.1
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: INSIDE://:19092,HOST://:9092,CONTROLLER://127.0.0.1:9093
      KAFKA_ADVERTISED_LISTENERS: INSIDE://kafka:19092,HOST://127.0.0.1:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INSIDE:PLAINTEXT,HOST:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@127.0.0.1:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      # With no other replica, an acknowledged record must be on disk, and nothing may expire.
      KAFKA_LOG_FLUSH_INTERVAL_MESSAGES: 1
      KAFKA_LOG_RETENTION_MS: -1
      KAFKA_OFFSETS_RETENTION_MINUTES: 2147483647
    ports: ["127.0.0.1:9092:9092"]
    volumes: ["kafka:/var/lib/kafka/data"]
    stop_grace_period: 60s
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-cluster.sh, cluster-id, --bootstrap-server, "kafka:19092"]
      interval: 20s
      start_period: 5m

  registry:
    <<: *service
    image: confluentinc/cp-schema-registry:8.3.1
    environment:
      SCHEMA_REGISTRY_HOST_NAME: registry
      SCHEMA_REGISTRY_LISTENERS: http://0.0.0.0:8081
      SCHEMA_REGISTRY_KAFKASTORE_BOOTSTRAP_SERVERS: PLAINTEXT://kafka:19092
      SCHEMA_REGISTRY_KAFKASTORE_TOPIC_REPLICATION_FACTOR: 1
    ports: ["127.0.0.1:8081:8081"]
    healthcheck:
      test: [CMD, bash, -c, ": </dev/tcp/127.0.0.1/8081"]
      interval: 5s
      start_period: 5m
    depends_on:
      kafka: {condition: service_healthy}

  prometheus:
    <<: *service
    image: prom/prometheus:v3.5.0
    ports: ["127.0.0.1:9090:9090"]
    secrets: [molva-token]
    volumes:
      - ./prometheus/compose.yml:/etc/prometheus/prometheus.yml:ro
      - ./prometheus/rules.yml:/etc/prometheus/rules.yml:ro
      - prometheus:/prometheus

  grafana:
    <<: *service
    image: grafana/grafana:12.3.3
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?put one in deploy/.env, as docs/deploy.md shows}
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/molva.json
      # Each of these would reach the internet.
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_ANALYTICS_CHECK_FOR_UPDATES: "false"
      GF_ANALYTICS_CHECK_FOR_PLUGIN_UPDATES: "false"
      GF_NEWS_NEWS_FEED_ENABLED: "false"
      GF_PLUGINS_PREINSTALL_DISABLED: "true"
      GF_PLUGINS_PUBLIC_KEY_RETRIEVAL_DISABLED: "true"
      GF_SECURITY_DISABLE_GRAVATAR: "true"
    ports: ["127.0.0.1:3000:3000"]
    volumes:
      - ./grafana/provisioning/dashboards:/etc/grafana/provisioning/dashboards:ro
      - ./grafana/provisioning/datasources:/etc/grafana/provisioning/datasources:ro
      - ./grafana/dashboards:/etc/grafana/dashboards:ro
      - grafana:/var/lib/grafana

secrets:
  molva-token:
    environment: MOLVA_HTTP_TOKEN

volumes:
  grafana:
  kafka:
  molva:
  prometheus:
