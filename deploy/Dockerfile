# From the root of a checkout:
#   docker build -f deploy/Dockerfile -t molva:cpu .
#   docker build -f deploy/Dockerfile -t molva:cuda --build-arg DEVICE=cuda .
ARG DEVICE=cpu

FROM maven:3.9-eclipse-temurin-17 AS build
ARG DEVICE
WORKDIR /source
COPY . .
# The modes let any user read the files, whatever the checkout's umask was.
RUN --mount=type=cache,target=/root/.m2 \
    if [ "$DEVICE" = cuda ]; then set -- -Pcuda; fi \
    && mvn -B -q -Dquick -Dmaven.test.skip -Parchive "$@" package \
    && mkdir unpacked \
    && tar -xzf target/molva-*.tar.gz -C unpacked --strip-components=1 --no-same-owner \
    && chmod -R a+rX unpacked

FROM ubuntu:24.04 AS cpu

# This base has libcudart. The runtime one adds several libraries that Molva never loads.
FROM nvidia/cuda:12.8.1-base-ubuntu24.04 AS cuda
# A distribution drops the versions that its security updates replace, so none is pinned.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install -y --no-install-recommends libcublas-12-8 libcurand-12-8 \
    && rm -rf /var/lib/apt/lists/*

# DEVICE names one of the two stages above.
# hadolint ignore=DL3006
FROM ${DEVICE}
ARG DEVICE
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install -y --no-install-recommends curl openjdk-17-jre-headless \
    && rm -rf /var/lib/apt/lists/* \
    && groupadd --gid 10001 molva \
    && useradd --uid 10001 --gid 10001 --home-dir /var/lib/molva --no-log-init molva \
    && install -d -o molva -g molva /var/lib/molva
COPY --from=build /source/unpacked /opt/molva

# The device is named so that a CUDA container with no card stops, and does not run on its CPU.
ENV PATH=/opt/molva/bin:$PATH \
    LANG=C.UTF-8 \
    XDG_CACHE_HOME=/var/lib/molva/cache \
    MOLVA_DATA_DIR=/var/lib/molva/data \
    MOLVA_DEVICE=$DEVICE \
    MOLVA_HTTP_HOST=0.0.0.0
USER 10001:10001
WORKDIR /var/lib/molva
VOLUME /var/lib/molva
EXPOSE 8080
HEALTHCHECK --interval=10s --start-period=10m --retries=6 \
    CMD ["curl", "-fsS", "--noproxy", "*", "http://127.0.0.1:8080/health/ready"]
ENTRYPOINT ["molva"]
CMD ["run"]
