# Postgres, NATS, Qdrant and every service. docs/operations.md shows how to make the .env file that it needs.
name: vouch

x-service: &service
  image: vouch:local
  pull_policy: never
  restart: unless-stopped
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  stop_grace_period: 45s
  env_file: [{ path: .env, required: false }]
  environment:
    DATABASE_URL: postgres://vouch:${POSTGRES_PASSWORD:?set it in .env}@postgres/vouch
    NATS_URL: nats://vouch:${NATS_PASSWORD:?set it in .env}@nats:4222
    QDRANT_URL: http://qdrant:6333
    QDRANT_API_KEY: ${QDRANT_API_KEY:?set it in .env}
    VOUCH_SECRET: ${VOUCH_SECRET:?set it in .env}
    VOUCH_OWNER_EMAIL: ${VOUCH_OWNER_EMAIL:?set it in .env}
    VOUCH_OWNER_PASSWORD: ${VOUCH_OWNER_PASSWORD:?set it in .env}
  depends_on: [postgres, nats, qdrant]
  healthcheck:
    test: [CMD, node, -e, "fetch('http://127.0.0.1:7700/readyz').then((answer) => process.exit(+!answer.ok))"]
    start_period: 60s

services:
  gateway:
    <<: *service
    pull_policy: build
    build: { context: ., dockerfile: deploy/Dockerfile }
    command: [serve, gateway]
    ports: ['127.0.0.1:7700:7700', '127.0.0.1:7701:7701']
  governance:
    <<: *service
    command: [serve, governance]
  audit:
    <<: *service
    command: [serve, audit]
  guardrails:
    <<: *service
    command: [serve, guardrails]
  embedding:
    <<: *service
    command: [serve, embedding]
  extraction:
    <<: *service
    command: [serve, extraction]
  ingest:
    <<: *service
    command: [serve, ingest]
  search:
    <<: *service
    command: [serve, search]

  postgres:
    image: postgres:18
    restart: unless-stopped
    # Left at its default, Postgres would write the text of a failed statement to its log.
    command: [-c, log_min_error_statement=panic, -c, log_error_verbosity=terse]
    environment:
      POSTGRES_USER: vouch
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ['postgres:/var/lib/postgresql']
  nats:
    image: nats:2.14.5
    restart: unless-stopped
    command: [--config, /etc/nats/vouch.conf]
    environment:
      # NATS parses these as configuration, so they are quoted to stay strings.
      NATS_PASSWORD: '"${NATS_PASSWORD}"'
      NATS_AGENT_PASSWORD: '"${NATS_AGENT_PASSWORD:?set it in .env}"'
    ports: ['127.0.0.1:7702:4222']
    volumes: ['nats:/data', './deploy/nats.conf:/etc/nats/vouch.conf:ro']
  qdrant:
    image: qdrant/qdrant:v1.18.3
    restart: unless-stopped
    environment:
      QDRANT__SERVICE__API_KEY: ${QDRANT_API_KEY}
      QDRANT__TELEMETRY_DISABLED: 'true'
    volumes: ['qdrant:/qdrant/storage']

volumes:
  postgres:
  nats:
  qdrant:
