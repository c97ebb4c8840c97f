import { expect, test } from 'vitest';
import { platformCase } from '../../../bench/platform-case.js';
import { formatOpenMetrics, parseOpenMetrics } from '../../../contract/series.js';
import { needs, testWith } from '../../fixtures/needs.js';
import { startPrometheus } from '../../fixtures/telemetry-servers.js';
import { workspace } from '../../fixtures/workspace.js';

const at = workspace();
const { evidence } = await platformCase('blocked-scale-up');
const text = formatOpenMetrics(evidence.series).toString();

test('the file is read back as it was written', () => {
  const odd = { name: 'odd', labels: { route: 'a "b" \\ c\n} 1' }, timesMs: [1000], values: [0.5] };
  const families = [...evidence.series, { name: 'odd', type: 'gauge', help: 'One\nline.', series: [odd] }];
  expect(parseOpenMetrics(formatOpenMetrics(families).toString(), 'series.om')).toEqual(families);
  expect(() => parseOpenMetrics(text.slice(0, 5000), 'series.om')).toThrow('does not end with');
  expect(() => parseOpenMetrics('# HELP a b\na{} x 1\n# EOF\n', 'series.om')).toThrow('series.om:2');
});

test("cases of one system's stacks have the same metrics, whatever the fault", async () => {
  const names = async (fault) => (await platformCase(fault, { key: 'alike' })).evidence.series.map(({ name }) => name);
  expect(await names('oversized-file')).toEqual(await names('replica-lag'));
});

testWith(needs.prometheus())("Prometheus takes the file, and answers the mixin's usual queries", async () => {
  const url = await startPrometheus(at('prometheus'), text.replace('\n# EOF\n', ''));
  const ask = async (query) => {
    const reply = await fetch(`${url}/api/v1/query?${new URLSearchParams({ query, time: evidence.task.reported_at })}`);
    return (await reply.json()).data.result.map(({ metric, value }) => ({ ...metric, value: Number(value[1]) }));
  };
  const last = evidence.metrics.rows.filter(({ time }) => time === evidence.task.reported_at);
  const cell = (instance, column) =>
    last.find((row) => row.instance === instance)?.values[evidence.metrics.columns.indexOf(column)];
  const state = 'job="kube-state-metrics"';

  const cpu = await ask(
    `sum by (namespace, pod, container) (irate(container_cpu_usage_seconds_total{job="cadvisor", image!=""}[5m]))
     * on (namespace, pod) group_left(node) topk by (namespace, pod) (1, max by (namespace, pod, node) (kube_pod_info{node!=""}))`,
  );
  const running = cpu.filter(({ pod }) => cell(pod, 'cpu_cores'));
  expect(running.length).toBeGreaterThan(8);
  for (const { pod, value } of running) expect(value).toBeCloseTo(cell(pod, 'cpu_cores'), 3);

  const maxedOut = await ask(
    `kube_horizontalpodautoscaler_status_current_replicas{${state}} == kube_horizontalpodautoscaler_spec_max_replicas{${state}}`,
  );
  expect(maxedOut).toMatchObject([{ horizontalpodautoscaler: 'gateway', value: 1 }]);
  const [node] = await ask('1 - node_memory_MemAvailable_bytes{job="node-exporter"} / node_memory_MemTotal_bytes');
  expect(node.value).toBeCloseTo(cell(node.instance, 'memory_used_ratio'), 2);

  for (const query of [
    'sum by (pod) (increase(container_cpu_cfs_throttled_periods_total{container!=""}[5m])) / sum by (pod) (increase(container_cpu_cfs_periods_total[5m])) > 0',
    'sum by (pod) (container_memory_working_set_bytes{image!=""}) / sum by (pod) (kube_pod_container_resource_limits{resource="memory"})',
    `max_over_time(kube_pod_container_status_waiting_reason{reason="CrashLoopBackOff", ${state}}[5m])`,
    'kube_pod_status_phase{phase=~"Pending|Unknown|Failed"} * on (namespace, pod) group_left(owner_kind) max by (namespace, pod, owner_kind) (kube_pod_owner{owner_kind!="Job"})',
    'label_replace(kube_pod_owner{owner_kind="ReplicaSet"}, "replicaset", "$1", "owner_name", "(.*)") * on (replicaset, namespace) group_left(owner_name) kube_replicaset_owner',
    'kube_deployment_spec_replicas - kube_deployment_status_replicas_available',
    'kube_statefulset_status_replicas_ready - kube_statefulset_replicas',
    'kube_node_status_condition{condition="Ready", status="true"} == 1',
    'sum(kube_pod_container_resource_requests{resource="cpu"}) / sum(kube_node_status_allocatable{resource="cpu"})',
    'sum by (instance) (rate(node_cpu_seconds_total{mode!="idle"}[5m]))',
    'histogram_quantile(0.95, sum by (le, http_route) (rate(http_server_request_duration_seconds_bucket{job="gateway"}[1m]))) > 0',
  ])
    expect((await ask(query)).length, query).toBeGreaterThan(0);
});
