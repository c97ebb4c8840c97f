# Its lines are filed under the pod or node that they are about. Its series are cAdvisor's.
id: kubelet
runs: [pod]

formats:
  - line: "{level}{time:klog}    1874 {source}] {text}"
    levels: { info: I, warn: W, error: E }

events:
  pod.stopping:
    level: info
    source: kuberuntime_container.go:808
    text: '"Killing container with a grace period" {of_pod} containerName="{component}" gracePeriod={grace_s}'
  pod.killed:
    level: info
    source: kuberuntime_manager.go:1027
    text: '"Message for Container of pod" containerName="{component}" {of_pod} containerMessage="Container {component} failed liveness probe, will be restarted"'
  pod.exited:
    - when: { oom: true }
      level: warn
      source: oom_watcher_linux.go:83
      text: '"Got sys oom event" {of_pod} containerName="{component}" reason="OOMKilled" backoff={backoff_s}s'
    - when: { oom: false, backoff_s: 0 }
      level: info
      source: generic.go:334
      text: '"Generic (PLEG): container finished" {of_pod} containerID="{hex}"'
    - when: { oom: false }
      level: error
      source: pod_workers.go:1301
      text: '"Error syncing pod, skipping" err="failed to \"StartContainer\" for \"{component}\" with CrashLoopBackOff: \"back-off {backoff_s}s restarting failed container={component} pod={pod}_{namespace}\"" {of_pod}'
  pod.evicted:
    { level: info, source: eviction_manager.go:627, text: '"Eviction manager: pod is evicted successfully" {of_pod}' }
  probe.failed:
    level: info
    source: prober.go:107
    text: '"Probe failed" probeType="Liveness" {of_pod} containerName="{component}" probeResult="failure" output="timeout: health check did not complete within {timeout_ms}ms"'
  node.pressed:
    {
      level: info,
      source: eviction_manager.go:369,
      text: '"Eviction manager: attempting to reclaim" resourceName="memory"',
    }

phrases:
  of_pod: 'pod="{namespace}/{pod}"'

scraped_if: memory_mb
labels:
  { job: cadvisor, namespace: "{namespace}", pod: "{pod}", container: "{component}", node: "{node}", image: "{image}" }
series:
  container_cpu_usage_seconds_total:
    { type: counter, help: Cumulative cpu time consumed., value: cpu_cores, fraction: true }
  container_cpu_cfs_periods_total: { type: counter, help: Number of elapsed enforcement periods., value: "10" }
  container_cpu_cfs_throttled_periods_total:
    { type: counter, help: Number of throttled periods., value: 10 * cpu_throttled_ratio }
  container_pressure_cpu_waiting_seconds_total:
    { type: counter, help: Time that tasks have waited for a CPU., value: cpu_waiting_ratio, fraction: true }
  container_memory_working_set_bytes: { type: gauge, help: Current working set., value: 1048576 * memory_mb }
  container_memory_rss: { type: gauge, help: Size of RSS in bytes., value: 991232 * memory_mb }
  container_fs_writes_bytes_total:
    { type: counter, help: Cumulative count of bytes written., value: 1024 * log_kb_per_s }
  container_network_receive_packets_dropped_total:
    { type: counter, help: Cumulative count of packets dropped while receiving., value: retransmits_per_s }
