FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -buildvcs=false -ldflags='-s -w' -o /dowse ./cmd/dowse

FROM debian:trixie-slim AS runtime
# tini reaps the processes that Chromium leaves behind.
RUN apt-get update \
 && apt-get install -y --no-install-recommends ca-certificates tini \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --uid 10001 --create-home dowse \
 && install -d -o dowse -m 700 /data
ENV DOWSE_HOME=/data
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["tini", "--", "dowse"]
CMD ["serve", "--listen", "0.0.0.0:8080"]

# docker build --target browser . adds Chromium, for rendered pages and browse goals.
FROM runtime AS browser
RUN apt-get update \
 && apt-get install -y --no-install-recommends chromium fonts-liberation \
 && rm -rf /var/lib/apt/lists/*
COPY --from=build /dowse /usr/local/bin/dowse
USER dowse

FROM runtime
COPY --from=build /dowse /usr/local/bin/dowse
USER dowse
