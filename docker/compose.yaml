# Replicas behind nginx and its cache, on localhost:8080:
#     docker compose -f docker/compose.yaml up --build --scale wireframe=4
name: wireframe

services:
  wireframe:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    environment:
      - WIREFRAME_TOKEN # passed on if it is set
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
    stop_grace_period: 45s # longer than WIREFRAME_TIMEOUT, so that running jobs finish
    deploy:
      replicas: 2
      resources:
        limits:
          memory: 2g

  nginx:
    image: nginx:1.28-alpine
    command: [nginx, -p, /tmp, -c, /etc/nginx/nginx.conf, -e, stderr, -g, "daemon off;"]
    user: nginx
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
    ports: ["127.0.0.1:8080:8080"]
    configs:
      - {source: nginx, target: /etc/nginx/nginx.conf}
      - {source: replicas, target: /etc/nginx/replicas.conf}
    tmpfs: ["/tmp/cache:size=256m,mode=1777"]
    labels:
      # Setting a token changes this, which replaces the container and so empties the cache of
      # what was public until then.
      wireframe.access: ${WIREFRAME_TOKEN:+private}
    depends_on:
      wireframe:
        condition: service_healthy

configs:
  nginx:
    file: nginx.conf
  replicas:
    # The engine's DNS gives the address of every running replica.
    content: |
      resolver 127.0.0.11 valid=2s;
      server wireframe:8080 resolve max_fails=0;
