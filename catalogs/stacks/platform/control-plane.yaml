# The scheduler and the controller manager. Their lines are filed under what they are about.
id: control-plane
runs: [pod]

formats:
  - line: "{level}{time:klog}       1 {source}] {text}"
    levels: { info: I, warn: W, error: E }

events:
  pod.scheduled:
    level: info
    source: schedule_one.go:314
    text: '"Successfully bound pod to node" pod="{namespace}/{pod}" node="{node}"'
  pod.pending:
    level: info
    source: schedule_one.go:1055
    text: '"Unable to schedule pod; no fit; waiting" pod="{namespace}/{pod}"'
  rollout.began:
    level: info
    source: deployment_controller.go:590
    text: '"Started rolling out deployment" deployment="{namespace}/{component}" revision={revision}'
  rollout.ended:
    level: info
    source: progress.go:195
    text: '"Deployment has successfully progressed" deployment="{namespace}/{component}" revision={revision}'
  scaler.resized:
    level: info
    source: horizontal.go:886
    text: '"Successfully rescaled" HPA="{namespace}/{component}" desiredReplicas={replicas}'
  node.unready:
    level: info
    source: node_lifecycle_controller.go:906
    text: '"Node is unresponsive. Adding it to the Taint queue" node="{component}"'
