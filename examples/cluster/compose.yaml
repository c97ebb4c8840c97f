# A queue and workers, run from this clone once it is installed and built (npm ci). See docs/runtimes.md.
#
#   export REDIS_PASSWORD=$(openssl rand -hex 16)
#   docker compose -f examples/cluster/compose.yaml up --detach
#   faultbed generate --spec standard --redis redis://:$REDIS_PASSWORD@127.0.0.1:6379 --out testbed
name: faultbed

services:
  redis:
    image: ${REDIS_IMAGE:-valkey/valkey:8}
    # Nothing is saved to disk: a coordinator sends again whatever a restart loses, and jobs hold the secret seed.
    command:
      - ${REDIS_SERVER:-valkey-server}
      - --requirepass
      - ${REDIS_PASSWORD:?Set REDIS_PASSWORD to a long string of letters and digits}
      - --maxmemory-policy
      - noeviction
      - --save
      - ""
    ports:
      # Set REDIS_BIND to an address on a private network to let other machines' workers in.
      - ${REDIS_BIND:-127.0.0.1}:${REDIS_PORT:-6379}:6379
    restart: unless-stopped

  worker:
    image: ${NODE_IMAGE:-node:22-slim}
    entrypoint: [node, /faultbed/bin/faultbed.js, worker]
    user: "1000:1000"
    environment:
      FAULTBED_REDIS: redis://:${REDIS_PASSWORD}@${REDIS_HOST:-redis:6379}
      # Passed on only if they are set.
      ANTHROPIC_API_KEY:
      OPENAI_API_KEY:
    # The clone's own code, so that workers match the coordinator. Testbeds inside the clone stay out of sight.
    volumes:
      - ../../package.json:/faultbed/package.json:ro
      - ../../bin:/faultbed/bin:ro
      - ../../dist:/faultbed/dist:ro
      - ../../catalogs:/faultbed/catalogs:ro
      - ../../node_modules:/faultbed/node_modules:ro
    depends_on: [redis]
    restart: unless-stopped
