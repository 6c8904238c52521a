# Two app processes behind one proxy: docker compose up --build
x-replica: &replica
  build: .
  restart: unless-stopped
  volumes:
    - ${GBVIZ_COURSE:-./examples/course}:/course:ro
  environment:
    GBVIZ_WORKERS: 0 # the replicas share the cores already
    STREAMLIT_SERVER_BASE_URL_PATH: ${GBVIZ_PREFIX:-}
    GBVIZ_COURSE: ${GBVIZ_COURSE:+/course}

services:
  app1: *replica
  app2: *replica
  proxy:
    image: caddy:2.10.2-alpine
    restart: unless-stopped
    depends_on: [app1, app2]
    ports:
      - ${GBVIZ_PORT:-8501}:8501
    environment:
      GBVIZ_REPLICAS: app1:8501 app2:8501
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
