import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { expect, vi } from 'vitest';
import { run, score } from '../../api/index.js';
import { readAttempt } from '../../contract/attempt.js';
import { storedFiles } from '../../contract/evidence.js';
import { needs, TOOLS_PATH, testWith } from '../fixtures/needs.js';
import { scriptedModel } from '../fixtures/scripted-model.js';
import { hosted, useCache, writePlatformTestbed } from '../fixtures/served-case.js';
import { workspace } from '../fixtures/workspace.js';

const at = workspace();
useCache(at).stubEnv('PATH', TOOLS_PATH);
const [label] = await writePlatformTestbed(at('bed'), ['lost-node']);
const example = (path) => fileURLToPath(new URL(`../../examples/agents/${path}`, import.meta.url));

/** Runs an example on the case, with a mapper that reads the node's name off the report. */
async function scored(context, name, options) {
  const mapper = await scriptedModel(context, ({ messages }) => {
    const [entity] = /node-\d+/.exec(messages.at(-1).content) ?? [];
    return { text: JSON.stringify({ outcome: 'cause', entity, fault: 'lost-node', quote: 'has stopped reporting' }) };
  });
  const prose = { prose: true, mapper: 'scripted', mapperBaseUrl: mapper.baseUrl };
  const summary = await run({ testbed: at('bed'), out: at(name), serve: true, ...prose, ...options });
  const attempt = readAttempt(at(name), label.case_id, 0);
  expect(attempt.result.error).toBeUndefined();
  expect(summary.unsupported_queries).toEqual({});
  expect((await score({ run: at(name) })).accuracy.estimate).toBe(1);
  return attempt;
}

testWith(needs.prometheus(), needs.tools('kubectl'))('a runbook in kubectl is scored', async (context) => {
  const { transcript } = await scored(context, 'kubectl', { command: `sh ${example('kubectl-triage.sh')}` });
  expect(transcript.flatMap(({ name }) => name ?? [])).toEqual(['kubernetes', 'kubernetes']);
});

/** Each call, and what its reply must hold. */
const HOLMES_CALLS = [
  ['get_metric_names', { match: '{__name__=~"kube_node.*"}' }, 'kube_node_status_condition'],
  ['get_all_labels', {}, 'namespace'],
  ['get_label_values', { label: 'job' }, 'gateway'],
  ['get_series', { match: 'up' }, 'gateway'],
  ['get_metric_metadata', { metric: 'up' }, 'gauge'],
  ['list_prometheus_rules', {}, 'firing'],
  [
    'execute_prometheus_instant_query',
    { query: 'sum by (journey) (rate(journey_requests_total[1m]))', description: 'a' },
    '"journey"',
  ],
  ['execute_prometheus_range_query', { query: 'sum by (job) (up)', description: 'a', output_type: 'Plain' }, 'gateway'],
  ['grafana_loki_query', { query: '{container="gateway"}' }, 'gateway-'],
  ['tempo_search_tag_names', {}, 'k8s.pod.name'],
  ['tempo_search_tag_values', { tag: 'resource.service.name' }, 'gateway'],
  ['tempo_search_traces_by_query', { q: '{ status = error }' }, 'traceID'],
  ['tempo_search_traces_by_tags', { tags: 'service.name="gateway"' }, 'traceID'],
  ['tempo_fetch_traces_comparative_sample', { service_name: 'gateway' }, 'SPAN_KIND_SERVER'],
  ['tempo_query_metrics_range', { q: '{} | rate() by (resource.service.name)' }, 'timestampMs'],
  ['kubernetes_count', { kind: 'pods', jq_expr: '.items[] | .metadata.name' }, 'gateway-'],
  ['kubernetes_tabular_query', { kind: 'pods', columns: 'NAME:.metadata.name,NODE:.spec.nodeName' }, 'node-'],
  ['kubectl_top_nodes', {}, 'Mi'],
  [
    'bash',
    { command: 'kubectl describe deployment gateway', suggested_prefixes: ['kubectl describe'] },
    'NewReplicaSet',
  ],
  [
    'kubernetes_jq_query',
    { kind: 'nodes', jq_expr: '.items[] | select(.status.conditions[-1].status != "True") | "down:" + .metadata.name' },
    'down:node-',
  ],
];

testWith(needs.prometheus(), needs.tools('holmes', 'kubectl', 'jq'))(
  'HolmesGPT goes from the alert to a scored paragraph with its own toolsets',
  async (context) => {
    const replies = (body) =>
      body.messages
        .filter(({ role }) => role === 'tool')
        .map(({ content }) => (typeof content === 'string' ? content : content[0].text));
    const model = await scriptedModel(context, (body, n) => {
      if (n < HOLMES_CALLS.length) return { calls: [HOLMES_CALLS[n].slice(0, 2)] };
      if (n === HOLMES_CALLS.length) {
        const [pod] = /gateway-\w+-\w+/.exec(replies(body)[16]);
        return {
          calls: [['fetch_pod_logs', { pod_name: pod, namespace: /"namespace": ?"(\w+)"/.exec(replies(body)[3])[1] }]],
        };
      }
      return {
        text: `Requests fail because ${/down:(node-\d+)/.exec(replies(body).at(-2))?.[1]} has stopped reporting.`,
      };
    });
    vi.stubEnv('OPENAI_API_BASE', model.baseUrl).stubEnv('OPENAI_API_KEY', 'not-a-real-key');
    const command = `python3 ${example('holmes/ask.py')} --model openai/gpt-4.1`;
    const { result, transcript } = await scored(context, 'holmes', {
      command,
      agentDir: example('holmes'),
      env: ['OPENAI_API_BASE', 'OPENAI_API_KEY'],
    });
    const last = model.requests.at(-1).body;
    for (const [i, [name, , expected]] of HOLMES_CALLS.entries()) expect(replies(last)[i], name).toContain(expected);
    expect(transcript.findLast(({ type }) => type === 'tool')).toMatchObject({
      input: { path: expect.stringMatching(/\/log$/) },
    });
    expect(JSON.stringify(model.requests[0].body)).toContain('This alert fired');
    expect(JSON.stringify(last)).not.toContain('lost-node');
    expect(result.usage.input_tokens).toBeGreaterThan(0);
  },
);

const GRAFANA_CALLS = [
  ['list_datasources', {}, '"loki"'],
  ['get_annotations', {}, '"tags"'],
  ['list_prometheus_metric_names', { regex: 'journey' }, 'journey_requests_total'],
  ['list_prometheus_metric_metadata', {}, '"help"'],
  ['list_prometheus_label_names', {}, 'namespace'],
  ['list_prometheus_label_values', { labelName: 'job' }, 'gateway'],
  ['query_prometheus', { expr: 'sum by (job) (up)', queryType: 'instant', endTime: 'now' }, 'gateway'],
  ['query_prometheus', { expr: 'sum by (job) (up)', startTime: 'now-2m', endTime: 'now', stepSeconds: 30 }, 'gateway'],
  ['list_loki_label_names', {}, 'service_name'],
  ['list_loki_label_values', { labelName: 'container' }, 'gateway'],
  ['query_loki_stats', { logql: '{container="gateway"}' }, /"entries":[1-9]/],
  ['query_loki_logs', { logql: '{container="gateway"}' }, 'gateway-'],
  [
    'query_loki_logs',
    { logql: 'sum by (pod) (count_over_time({container="gateway"}[5m]))', queryType: 'instant' },
    'gateway-',
  ],
  ['query_loki_patterns', { logql: '{container="gateway"}' }, 'totalCount'],
  ['list_tempo_attribute_names', {}, 'k8s.pod.name'],
  ['list_tempo_attribute_values', { name: 'resource.service.name' }, 'gateway'],
  ['query_tempo_metrics', { query: '{} | rate() by (resource.service.name)' }, 'gateway'],
  ['search_tempo_traces', { query: '{ status = error }' }, 'traceID'],
];

testWith(needs.prometheus(), needs.tools('mcp-grafana'))(
  "mcp-grafana's tools find data with their defaults",
  async (context) => {
    const { endpoints, asked } = await hosted(context, storedFiles(at('bed', 'public', 'cases', label.case_id)));
    const { command, args } = JSON.parse(readFileSync(example('mcp-grafana.json'), 'utf8')).mcpServers.grafana;
    const server = execa(command, args, { env: { GRAFANA_URL: endpoints.grafana }, reject: false });
    context.onTestFinished(() => server.kill() && server);
    const lines = createInterface(server.stdout)[Symbol.asyncIterator]();
    let id = 0;
    async function request(method, params) {
      server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: ++id, method, params })}\n`);
      for (;;) {
        const message = JSON.parse((await lines.next()).value);
        if (message.id === id) return message.result ?? message.error;
      }
    }
    async function call(name, input) {
      const datasourceUid = /prometheus|loki|tempo/.exec(name)?.[0];
      const reply = await request('tools/call', { name, arguments: { datasourceUid, ...input } });
      expect(reply.isError, JSON.stringify(reply)).toBeFalsy();
      return reply.content[0].text;
    }
    await request('initialize', {
      protocolVersion: '2025-03-26',
      capabilities: {},
      clientInfo: { name: 'test', version: '1' },
    });
    let text;
    for (const [name, input, expected] of GRAFANA_CALLS) {
      text = await call(name, input);
      expect(text, name).toMatch(expected);
    }
    expect(await call('get_tempo_trace', { trace_id: /[\da-f]{32}/.exec(text)[0] })).toContain('gateway');
    expect(asked.flatMap(({ unsupported }) => unsupported ?? [])).toEqual([]);
  },
);
