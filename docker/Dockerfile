# The image that every container of a run starts from. Faultbed builds it when it is first needed.
# The build context is dist/docker/bundle, which holds the service code and its libraries as one file.
ARG NODE_IMAGE=node:22-bookworm-slim
FROM ${NODE_IMAGE}

COPY service.cjs /faultbed/service.cjs
USER 65534:65534

# No optimising compiler and no background threads: a call then costs as much CPU at the end of a run as at its
# start. A small young generation keeps the heap's own growth out of the memory metric.
ENTRYPOINT ["/usr/local/bin/node", "--no-opt", "--always-sparkplug", "--single-threaded", "--max-semi-space-size=1", "/faultbed/service.cjs"]
