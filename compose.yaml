# Three NATS servers and three dowse nodes, one of them with a browser. See docs/deployment.md.
#   DOWSE_API_TOKEN=... DOWSE_ENCRYPTION_KEY=... docker compose up --build

x-nats: &nats
  image: nats:2
  restart: unless-stopped
  # NATS has no password here, so only the dowse nodes share its network.
  networks: [queue]

x-node: &node
  build: .
  restart: unless-stopped
  depends_on: [nats1, nats2, nats3]
  networks: [default, queue]
  environment:
    DOWSE_API_TOKEN: ${DOWSE_API_TOKEN:?set it to a long random text}
    DOWSE_ENCRYPTION_KEY: ${DOWSE_ENCRYPTION_KEY:?set it to what dowse key prints}
    DOWSE_NATS: nats://nats1:4222,nats://nats2:4222,nats://nats3:4222

services:
  nats1:
    <<: *nats
    command: >-
      --server_name nats1 --jetstream --store_dir /data --cluster_name dowse --cluster nats://0.0.0.0:6222
      --routes nats://nats1:6222,nats://nats2:6222,nats://nats3:6222
    volumes: ["nats1:/data"]
  nats2:
    <<: *nats
    command: >-
      --server_name nats2 --jetstream --store_dir /data --cluster_name dowse --cluster nats://0.0.0.0:6222
      --routes nats://nats1:6222,nats://nats2:6222,nats://nats3:6222
    volumes: ["nats2:/data"]
  nats3:
    <<: *nats
    command: >-
      --server_name nats3 --jetstream --store_dir /data --cluster_name dowse --cluster nats://0.0.0.0:6222
      --routes nats://nats1:6222,nats://nats2:6222,nats://nats3:6222
    volumes: ["nats3:/data"]
  dowse:
    <<: *node
    ports: ["127.0.0.1:8080:8080"]
  worker:
    <<: *node
  browser:
    <<: *node
    build: {context: ., target: browser}
    shm_size: 1gb
    # Chromium's own sandbox needs user namespaces, which Docker's default profile refuses.
    security_opt: ["seccomp=unconfined"]

networks:
  queue: {internal: true}

volumes:
  nats1:
  nats2:
  nats3:
