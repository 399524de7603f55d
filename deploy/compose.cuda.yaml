# Puts Molva on a GPU: docker compose -f compose.yaml -f compose.cuda.yaml up -d
services:
  molva:
    image: molva:cuda
    build:
      args:
        DEVICE: cuda
    deploy:
      resources:
        reservations:
          devices:
            - {driver: nvidia, count: 1, capabilities: [gpu]}
