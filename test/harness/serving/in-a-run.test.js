import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { execa, execaSync } from 'execa';
import { expect, test, vi } from 'vitest';
import { readAttempt } from '../../../contract/attempt.js';
import { storedFiles } from '../../../contract/evidence.js';
import { hostCase } from '../../../harness/serving/hosted-case.js';
import { findPrometheus } from '../../../harness/serving/prometheus/installation.js';
import { importImage } from '../../fixtures/host-image.js';
import { needs, testWith } from '../../fixtures/needs.js';
import { useCache } from '../../fixtures/served-case.js';
import { trialRuns } from '../../fixtures/trial-runs.js';
import { faultbed } from '../../fixtures/workspace.js';

const { at, testbed, labels, runWith, attemptWith, write } = trialRuns();
useCache(at);
const withPrometheus = (...more) => testWith(needs.prometheus(), ...more);

/** Names the component whose metric is high, from Prometheus alone, and cites a change by the time that it saw. */
const AGENT = `
import { readFileSync } from 'node:fs';
const get = async (api, path) => (await fetch(process.env[api + '_URL'] + path)).json();
const task = JSON.parse(readFileSync('task.json', 'utf8'));
const { data } = await get('PROMETHEUS', '/api/v1/query?query={__name__=~".%2B"}>50');
const { traces } = await get('TEMPO', '/api/search');
const [change] = await get('GRAFANA', '/api/annotations');
await fetch(process.env.LOKI_URL + '/loki/api/v1/tail');
await get('GRAFANA', '/api/datasources');
const inFile = JSON.parse(readFileSync('traces.jsonl', 'utf8').split('\\n')[0]);
const agree = traces[0].traceID === inFile.trace_id && traces[0].startTimeUnixNano / 1e6 === Date.parse(inFile.start);
const { job, __name__ } = data.result[0]?.metric ?? {};
console.log(JSON.stringify({
  cause_id: job ? job + '/' + task.faults[Number(__name__ === 'memory_mb')].id : 'none',
  explanation: JSON.stringify({ agree, end: task.window.end, url: process.env.LOKI_URL }),
  citations: [{ kind: 'change', component: 'api', time: new Date(change.time).toISOString() }],
}));`;
const command = `node ${write('agent/agent.mjs', AGENT)}`;

function expectServed({ dir, results, summary }) {
  const started = Date.parse(JSON.parse(readFileSync(`${dir}/run.json`, 'utf8')).started_at);
  for (const { case_id, cause_id, error, explanation, usage, citations } of results) {
    expect(error).toBeUndefined();
    expect(cause_id).toBe(labels.find((label) => label.case_id === case_id).cause_id);
    expect(JSON.parse(explanation).agree).toBe(true);
    expect(Date.parse(JSON.parse(explanation).end)).toBeGreaterThan(started - 1000);
    expect(citations[0].time).toBe(
      JSON.parse(readFileSync(`${testbed}/public/cases/${case_id}/changes.jsonl`, 'utf8')).time,
    );
    expect(usage.tool_calls).toBe(4);
    expect(readAttempt(dir, case_id, 0).transcript.flatMap(({ name }) => name ?? [])).toEqual([
      'prometheus',
      'tempo',
      'grafana',
      'loki',
    ]);
  }
  expect(summary.unsupported_queries).toEqual({ 'loki: GET /loki/api/v1/tail': results.length });
}

const refuses = (url) =>
  fetch(url).then(
    () => false,
    () => true,
  );

withPrometheus()('four attempts at once each have their own case, until they end', async () => {
  const made = await runWith({ command, serve: true, sandbox: 'none', limit: 4, workers: 4 });
  expectServed(made);
  for (const { explanation } of made.results) expect(await refuses(JSON.parse(explanation).url)).toBe(true);
});

withPrometheus(needs.bubblewrap())('bubblewrap reaches the APIs, with a network or none', async () => {
  for (const network of [true, false])
    expectServed(await runWith({ command, serve: true, sandbox: 'bubblewrap', limit: 1, protocol: { network } }));
});

withPrometheus(needs.docker())(
  'so does a container, and one with nothing to relay them is told so',
  async ({ onTestFinished }) => {
    const [image, bare] = [`faultbed-test-${randomUUID()}`, `faultbed-test-${randomUUID()}`];
    importImage(image, at('image'), { sh: '/bin/sh', node: process.execPath });
    importImage(bare, at('bare'), { sh: '/bin/sh' });
    onTestFinished(() => execaSync('docker', ['rmi', image, bare]));
    for (const network of [true, false])
      expectServed(await runWith({ command, serve: true, image, limit: 1, protocol: { network } }));
    await expect(runWith({ command: 'echo none', serve: true, image: bare, limit: 1 })).rejects.toThrow(
      'needs node or python3',
    );
  },
);

withPrometheus(needs.bubblewrap(), needs.python('json'))('the relay in Python passes a query out', async () => {
  mkdirSync(at('relay'));
  const attempt = {
    folder: at('relay'),
    caseDir: at('relay'),
    toolLog: at('relay', 'log'),
    sockets: true,
    maxQueries: 9,
  };
  const served = await hostCase({
    files: storedFiles(`${testbed}/public/cases/${labels[0].case_id}`),
    installation: findPrometheus(),
    attempt,
  });
  const relay = new URL('../../../harness/serving/relay.py', import.meta.url).pathname;
  const ask = `fetch("${served.endpoints.jaeger}/api/services").then((reply) => reply.text()).then(console.log)`;
  const script = `{ python3 ${relay} ${at('relay')} ${served.ports.join(' ')} & } | read -r _; node -e '${ask}'`;
  const { stdout } = await execa('bwrap', [
    '--dev-bind',
    '/',
    '/',
    '--unshare-net',
    '--unshare-pid',
    '--die-with-parent',
    'sh',
    '-c',
    script,
  ]).finally(served.close);
  expect(JSON.parse(stdout).data).toEqual(['api', 'store', 'web']);
});

withPrometheus()('queries past the limit are refused, and the agent can still answer', async () => {
  const script = `for (let i = 0; i < 4; i++) console.log((await fetch(process.env.JAEGER_URL + '/api/services')).status);\nconsole.log('none');`;
  const attempt = await attemptWith({
    command: `node ${write('eager/agent.mjs', script)}`,
    serve: true,
    sandbox: 'none',
    protocol: { max_tool_calls: 2 },
  });
  expect(attempt.output).toBe('200\n200\n429\n429\nnone\n');
  expect(attempt.result).toMatchObject({ status: 'answered', usage: { tool_calls: 2 } });
});

withPrometheus()('queries and tool calls share one limit', async () => {
  const module = `const ask = async () => (await fetch(process.env.JAEGER_URL + '/api/services')).status;
    export default { async diagnose({ callTool }) {
      const said = [await ask(), callTool('get_topology').split('\\n').at(-1), await ask(), await ask()];
      return { cause_id: 'none', explanation: said.join() };
    } };`;
  const { result } = await attemptWith({
    agent: write('both/agent.mjs', module),
    serve: true,
    sandbox: 'none',
    protocol: { max_tool_calls: 3 },
  });
  expect(result.explanation).toBe('200,[Tool calls left before you must submit: 1.],200,429');
});

test('only a program can be served', async () => {
  await expect(runWith({ agent: 'n-sigma', serve: true })).rejects.toThrow('--serve applies only to --command');
});

/** The processes whose command line or environment names a folder. */
const processesIn = (dir) =>
  execaSync('ps', ['axeww'], { reject: false })
    .stdout.split('\n')
    .filter((line) => line.includes(`TMPDIR=${dir}`));

withPrometheus()('nothing outlives a run that is killed', async () => {
  mkdirSync(at('tmp'));
  const args = ['run', testbed, '--serve', '--sandbox', 'none', '--limit', '1', '--out', at('killed')];
  const child = faultbed([...args, '--command', `echo $LOKI_URL > ${at('url')}; sleep 600`], {
    env: { TMPDIR: at('tmp') },
  });
  await vi.waitUntil(() => existsSync(at('url')), { timeout: 90_000 });
  expect(processesIn(at('tmp')).join()).toContain('--storage.tsdb.path');
  child.kill('SIGKILL');
  await child;
  await vi.waitUntil(() => processesIn(at('tmp')).length === 0, { timeout: 60_000 });
  expect(readdirSync(at('tmp')).filter((name) => name.startsWith('faultbed-serve'))).toEqual([]);
});

withPrometheus()('serve prints one line, and serves until it is stopped', async () => {
  const child = faultbed(['serve', testbed, '--case', labels[0].case_id, '--json']);
  const { value } = await createInterface(child.stdout)[Symbol.asyncIterator]().next();
  const endpoints = JSON.parse(value);
  expect(Object.keys(endpoints)).toEqual(['prometheus', 'loki', 'tempo', 'jaeger', 'grafana', 'kubeconfig']);
  const { server } = JSON.parse(readFileSync(endpoints.kubeconfig, 'utf8')).clusters[0].cluster;
  expect((await (await fetch(`${server}/api/v1/pods`)).json()).message).toContain('this case has none');
  child.kill('SIGINT');
  expect((await child).exitCode).toBe(130);
  await vi.waitUntil(async () => (await refuses(endpoints.prometheus)) && !existsSync(endpoints.kubeconfig), {
    timeout: 60_000,
  });
  expect((await faultbed(['serve', testbed, '--case', 'nothing'])).stderr).toContain('unknown case "nothing"');
});
