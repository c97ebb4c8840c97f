# The image that every container of a run starts from. Faultbed builds it when it is first needed.
# The build context is dist/docker/bundle, which holds the service code and its libraries as one file.
ARG NODE_IMAGE=node:22-bookworm-slim
FROM ${NODE_IMAGE}

COPY service.cjs /faultbed/service.cjs
USER 65534:65534

# With no optimising compiler and no background threads, a call costs as much CPU at the end of a run as at its start.
# The heap's sizes make full collections rare, and keep the process within a component's idle memory.
ENTRYPOINT ["/usr/local/bin/node", \
  "--no-opt", "--always-sparkplug", "--no-flush-bytecode", "--single-threaded", \
  "--max-semi-space-size=2", "--initial-old-space-size=32", \
  "/faultbed/service.cjs"]
