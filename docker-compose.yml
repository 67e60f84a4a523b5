# Two shards on one Redis. docs/deploying.md lists the variables.
name: warhost

x-confined: &confined
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-shard: &shard
  <<: *confined
  build: .
  command: [serve]
  init: true
  restart: unless-stopped
  stop_grace_period: 10s # a shard saves and exits within 5
  volumes: ["kernels:/cache"]

x-shard-environment: &shard-environment
  WARHOST_REDIS: redis://:${REDIS_PASSWORD:?see docs/deploying.md}@redis:6379/0
  WARHOST_ADMIN_TOKEN: ${WARHOST_ADMIN_TOKEN:?see docs/deploying.md}
  WARHOST_BACKEND_TOKEN: ${WARHOST_BACKEND_TOKEN:?see docs/deploying.md}
  WARHOST_READ_TOKEN: ${WARHOST_READ_TOKEN:?see docs/deploying.md}
  WARHOST_TOKEN_SECRET: ${WARHOST_TOKEN_SECRET:?see docs/deploying.md}
  WARHOST_WORLD: ${WARHOST_WORLD:-greenvale}
  WARHOST_ALLOW_HOST: ${WARHOST_ALLOW_HOST:-}

services:
  redis:
    <<: *confined
    image: redis:7.4
    user: redis
    command:
      - redis-server
      - --port
      - "6379"
      - --dir
      - /data
      - --appendonly
      - "yes"
      - --appendfsync
      - always
      - --maxmemory-policy
      - noeviction
      - --save
      - ""
      - --requirepass
      - ${REDIS_PASSWORD:?see docs/deploying.md}
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?see docs/deploying.md}
    healthcheck:
      test: [CMD, redis-cli, -e, -p, "6379", ping]
      interval: 5s
      timeout: 3s
      start_period: 2m
    restart: unless-stopped
    stop_grace_period: 30s
    volumes: ["data:/data"]

  north:
    <<: *shard
    environment:
      <<: *shard-environment
      WARHOST_SHARD: north
      WARHOST_SEED: "1"
      WARHOST_ADVERTISE: ${NORTH_URL:-ws://127.0.0.1:8001/ws}
    ports: ["${PUBLISH_ON:-127.0.0.1}:8001:8000"]
    depends_on:
      redis: {condition: service_healthy}

  south:
    <<: *shard
    environment:
      <<: *shard-environment
      WARHOST_SHARD: south
      WARHOST_SEED: "2"
      WARHOST_ADVERTISE: ${SOUTH_URL:-ws://127.0.0.1:8002/ws}
    ports: ["${PUBLISH_ON:-127.0.0.1}:8002:8000"]
    depends_on:
      redis: {condition: service_healthy}
      north: {condition: service_healthy} # so that the kernels are compiled once

  crowd:
    <<: *confined
    profiles: [crowd]
    build: .
    # Bots are sent to the advertised URLs. On Compose's network, 127.0.0.1 would be the crowd itself.
    network_mode: host
    command:
      - crowd
      - ${CROWD_URL:-ws://127.0.0.1:8001/any}
      - --users
      - ${CROWD_USERS:-100}
      - --run-time
      - ${CROWD_TIME:-1m}
    environment:
      WARHOST_TOKEN_SECRET: ${WARHOST_TOKEN_SECRET:?see docs/deploying.md}
    init: true
    healthcheck: {disable: true}
    depends_on:
      north: {condition: service_healthy}
      south: {condition: service_healthy}

volumes:
  data:
  kernels:
