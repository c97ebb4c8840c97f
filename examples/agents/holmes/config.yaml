# HolmesGPT's own toolsets, pointed at the addresses that `faultbed run --serve` gives each attempt.
# Its Kubernetes toolsets are on by default, and follow KUBECONFIG.
toolsets:
  prometheus/metrics:
    enabled: true
    config: { prometheus_url: "{{ env.PROMETHEUS_URL }}" }
  grafana/loki:
    enabled: true
    config: { api_url: "{{ env.LOKI_URL }}" }
  grafana/tempo:
    enabled: true
    config: { api_url: "{{ env.TEMPO_URL }}" }
  kubernetes/live-metrics:
    enabled: true
  # A case has nothing to do with the web or with this machine's network.
  internet:
    enabled: false
  connectivity_check:
    enabled: false
