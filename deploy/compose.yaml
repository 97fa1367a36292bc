# docs/operating.md says what goes in .env and in certificates/. In .env, put a value that has
# a $ in single quotes, or Compose takes the rest of it for the name of a variable.
name: scala40

x-portal: &portal
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  env_file: .env
  environment:
    DATABASE_URL: postgresql://portal:${POSTGRES_PASSWORD:?set it in .env}@postgres/portal
    REDIS_URL: redis://redis/0
  restart: unless-stopped
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_started

services:
  migrate:
    <<: *portal
    command: scala40 migrate
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy
  # Port 9140 is not published, so only a Prometheus on this network can read the metrics.
  web1: &web
    <<: *portal
    command: scala40 serve --web-only --host 0.0.0.0 --metrics-host 0.0.0.0 --metrics-port 9140
  web2: *web
  worker:
    <<: *portal
    command: celery -A portal worker -P threads -c 4 -Q celery
  bots:
    <<: *portal
    command: celery -A portal worker -P threads -c 4 -Q bots
  beat:
    <<: *portal
    command: celery -A portal beat

  nginx:
    image: nginx:stable
    restart: unless-stopped
    depends_on: [web1, web2]
    ports: ["443:443", "80:443"]
    environment:
      LISTEN: 443 ssl http2
      WEB_1: web1:8000
      WEB_2: web2:8000
      CERTIFICATES: /certificates
    volumes:
      - ./nginx.conf:/etc/nginx/nginx.conf:ro
      - ./nginx.conf.template:/etc/nginx/templates/default.conf.template:ro
      - ./certificates:/certificates:ro

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: portal
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    command: postgres -N 200
    healthcheck:
      test: pg_isready -U portal -h 127.0.0.1
      interval: 2s
      retries: 30
    volumes: ["database:/var/lib/postgresql/data"]

  # Nothing in Redis needs to outlive it.
  redis:
    image: redis:7
    restart: unless-stopped
    command: redis-server --save ""

volumes:
  database:
