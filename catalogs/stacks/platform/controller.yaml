id: controller

events:
  pod.scheduled: { level: info, text: "pod assigned to {node}" }
  pod.pending: { level: warn, text: "pod is pending: no node can take it" }
  pod.stopping: { level: info, text: "stopping pod, with a grace period of {grace_s} s" }
  pod.killed: { level: warn, text: "container failed its liveness probe, and will be restarted" }
  pod.exited:
    - { when: { oom: false }, level: warn, text: "container exited; restarting after a back-off of {backoff_s} s" }
    - {
        when: { oom: true },
        level: warn,
        text: "container was OOMKilled; restarting after a back-off of {backoff_s} s",
      }
  pod.evicted: { level: warn, text: "pod evicted: {node} was low on memory" }
  probe.failed: { level: warn, text: "probe failed: no answer in {timeout_ms} ms" }
  rollout.began: { level: info, text: "rolling out revision {revision}" }
  rollout.ended: { level: info, text: "revision {revision} is fully rolled out" }
  scaler.resized: { level: info, text: "autoscaler set the replicas to {replicas}" }
  scaler.capped: { level: warn, text: "autoscaler is held at its maximum of {ceiling} replicas" }
  node.unready: { level: error, text: "node is NotReady: it stopped posting its status" }
  node.pressed: { level: warn, text: "node has memory pressure" }
  table.full: { level: warn, text: "nf_conntrack: table full, dropping packet" }
  database.promoted: { level: warn, text: "promoted to primary" }
  record.unreadable: { level: error, text: "could not read the stored state for {operation}: unknown field tag" }

phrases:
  failure:
    unimplemented: unknown method
    readonly: cannot write in a read-only transaction
    connections: too many clients already
    deadlock: transaction aborted
