# Put POLITIGRAPH_NEO4J_PASSWORD in .env, then: docker compose up --build. See docs/deployment.md.
name: politigraph

x-politigraph: &politigraph
  build: .
  init: true
  restart: unless-stopped
  environment:
    POLITIGRAPH_NEO4J_URI: bolt://neo4j:7687
    POLITIGRAPH_NEO4J_USER: neo4j
    POLITIGRAPH_NEO4J_PASSWORD: ${POLITIGRAPH_NEO4J_PASSWORD:?choose a password of 8 or more characters, without a slash}
  volumes:
    - home:/data
    - cache:/cache
  depends_on:
    neo4j:
      condition: service_healthy

x-worker: &worker
  <<: *politigraph
  command: [worker]
  healthcheck:
    test: [CMD, politigraph, worker, --check]
    interval: 30s
    timeout: 10s
    start_period: 30s

services:
  neo4j:
    image: neo4j:5.26-community
    restart: unless-stopped
    environment:
      NEO4J_AUTH: neo4j/${POLITIGRAPH_NEO4J_PASSWORD:?choose a password of 8 or more characters, without a slash}
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - neo4j:/data
    healthcheck:
      test: [CMD, wget, --quiet, --spider, "http://localhost:7474"]
      interval: 5s
      timeout: 5s
      start_period: 120s

  api:
    <<: *politigraph
    command: [serve, --host, 0.0.0.0, --port, "8000", --no-worker]
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/health')"]
      interval: 10s
      timeout: 10s
      start_period: 120s

  worker: *worker

  # docker compose --profile gpu up --build --scale worker=0
  gpu-worker:
    <<: *worker
    profiles: [gpu]
    deploy:
      resources:
        reservations:
          devices:
            - driver: nvidia
              count: 1
              capabilities: [gpu]

volumes:
  neo4j:
  home:
  cache:
