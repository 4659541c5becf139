# PostgreSQL, two API nodes, a worker and a proxy:
#   grep -qs ^POSTGRES_PASSWORD= .env || (umask 077; echo "POSTGRES_PASSWORD=$(openssl rand -hex 16)" >> .env)
#   docker compose up --build
# Keep .env: the database's volume remembers the first password.
name: qiyuan

x-database: &database
  QIYUAN_DATABASE: postgres://qiyuan:${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}@postgres/qiyuan

x-node: &node
  build: .
  restart: unless-stopped
  depends_on:
    postgres:
      condition: service_healthy

x-api: &api
  <<: *node
  environment:
    <<: *database
    QIYUAN_AI_WORKERS: "0"
    QIYUAN_TRUSTED_PROXY: 172.30.88.200

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: qiyuan
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, qiyuan]
      interval: 2s
      retries: 30

  api-1: *api
  api-2: *api

  worker:
    <<: *node
    command: [worker]
    environment: *database
    # A worker has no port to ask.
    healthcheck:
      disable: true

  proxy:
    image: caddy:2
    restart: unless-stopped
    depends_on: [api-1, api-2]
    ports: ["8080:8080"]
    configs:
      - source: caddyfile
        target: /etc/caddy/Caddyfile
    networks:
      default:
        ipv4_address: 172.30.88.200

configs:
  caddyfile:
    content: |
      :8080 {
          respond /metrics 404
          reverse_proxy api-1:8080 api-2:8080 {
              lb_try_duration 5s
              health_uri /readyz
              health_interval 1s
              health_timeout 2s
          }
      }

networks:
  default:
    ipam:
      config:
        - subnet: 172.30.88.0/24

volumes:
  database:
