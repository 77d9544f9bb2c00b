# docs/deployment.md says how to set the two passwords, start this and create the first key.
name: coppice

x-coppice: &coppice
  build:
    context: ..
    dockerfile: docker/Dockerfile
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://coppice:${POSTGRES_PASSWORD:?set it in docker/.env}@postgres/coppice
    REDIS_URL: redis://:${VALKEY_PASSWORD:?set it in docker/.env}@valkey
  depends_on:
    postgres:
      condition: service_healthy
    valkey:
      condition: service_healthy

services:
  api:
    <<: *coppice
    command: [api]
    ports:
      - ${COPPICE_PUBLISH:-127.0.0.1:3000}:3000
    healthcheck:
      test:
        [CMD, node, -e, "fetch('http://127.0.0.1:3000/health/ready').then((r) => process.exit(r.ok ? 0 : 1))"]
      interval: 10s
      start_period: 30s

  worker:
    <<: *coppice
    command: [worker]

  postgres:
    image: postgres:17
    restart: unless-stopped
    # The last two keep the values of a failed statement out of the log.
    command: >-
      postgres -c max_connections=300 -c max_wal_size=2GB
      -c log_error_verbosity=terse -c log_min_error_statement=panic
    environment:
      POSTGRES_USER: coppice
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in docker/.env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, coppice]
      interval: 2s
      retries: 30

  # It holds only ids of open work, which Coppice queues again from Postgres, so it needs no volume.
  valkey:
    image: valkey/valkey:8
    restart: unless-stopped
    command:
      [
        valkey-server,
        --save,
        '',
        --maxmemory-policy,
        noeviction,
        --requirepass,
        '${VALKEY_PASSWORD:?set it in docker/.env}',
      ]
    environment:
      REDISCLI_AUTH: ${VALKEY_PASSWORD:?set it in docker/.env}
    healthcheck:
      test: [CMD, valkey-cli, ping]
      interval: 2s
      retries: 30

volumes:
  postgres:
