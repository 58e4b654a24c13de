# docker compose -f deploy/compose.scaled.yml up --build --scale vocaltract=3
name: vocaltract-scaled

services:
  vocaltract:
    extends:
      file: ../docker-compose.yml
      service: vocaltract
    ports: !reset []
    scale: 2
    cpus: 2

  nginx:
    image: nginxinc/nginx-unprivileged:stable-alpine
    ports:
      - "127.0.0.1:8080:8080"
    volumes:
      - ./nginx.conf:/etc/nginx/nginx.conf:ro
    depends_on:
      vocaltract:
        condition: service_healthy
        restart: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 30s
    restart: unless-stopped
