id: coredns
runs: [resolver]

labels: { job: coredns, namespace: kube-system }
series:
  coredns_dns_requests_total: { type: counter, help: DNS requests made., value: requests_per_s }
  coredns_dns_responses_total:
    type: counter
    help: Responses by status.
    by: rcode
    value:
      NOERROR: 0.7 * requests_per_s - 0.7 * errors_per_s
      NXDOMAIN: 0.3 * requests_per_s - 0.3 * errors_per_s
      SERVFAIL: errors_per_s
