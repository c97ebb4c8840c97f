// What a built package's commands print and serve, found by running each on small inputs.
import { once } from 'node:events';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { scriptedModel } from '../../fixtures/scripted-model.js';

const project = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
const CASE = '468bbb6402d0e1b7';
const DATA = ['overview', 'cases', 'testbed', 'revision'];
const CASE_DATA = ['evidence', 'logs', 'traces', 'truth', 'attempts'];
const ROUTES = [
  ...['', 'index.html', 'app.js', 'app.css', 'licences.txt'],
  ...[...DATA, ...CASE_DATA.map((kind) => `${kind}/${CASE}`)].map((name) => `data/${name}.js`),
];

/** An agent that writes down its settings, and gives an answer with every part. */
const AGENT = `const names = Object.keys(process.env).filter((name) => name.startsWith('FAULTBED_'));
const { allowed_causes, window } = JSON.parse(require('node:fs').readFileSync('task.json', 'utf8'));
const citations = [{ kind: 'metric', component: 'pricing', metric: 'latency_p95_ms', from: window.start, to: window.end }];
const usage = { input_tokens: 10, output_tokens: 1, cost_usd: 0.01 };
console.error(names.join(' '));
console.log(JSON.stringify({ cause_id: 'pricing/hang', ranked: allowed_causes.slice(0, 3), confidence: 0.5, explanation: 'It hangs.', citations, usage }));
`;

/** Each command's name, and its words. Later ones use what earlier ones wrote. */
const steps = (model) => [
  ['doctor'],
  ['init', 'catalog'],
  ['faults list'],
  ['faults new', 'slow-broker --catalog catalog'],
  ['faults check', 'hang --targets 1 --seeds 1 --workers 1'],
  ['systems check', 'library --catalog catalog'],
  ['generate', '--spec pilot.yaml --seed surface --workers 1 --out made'],
  ['run', 'made --partition validation --agent n-sigma --out pilot'],
  ['systems infer', `release/public/cases/${CASE}/traces.jsonl.gz --out inferred.yaml`],
  ['run', 'release --partition validation --repeats 2 --sandbox none --out mine', '--command', 'node agent.cjs'],
  ['score', 'mine'],
  ['plan', 'pilot --width 20'],
  ['experiment', 'release --partition validation --agent none --changed-agent investigator --out pair'],
  ['compare', 'pair/reference pair/changed'],
  ['compare', 'mine pair/changed'],
  ['leaderboard', 'pair/reference pair/changed'],
  ['judge calibrate', `${model} --out calibration.json`],
  ['judge grade', `mine ${model} --calibration calibration.json`],
  ['report', 'mine --out site'],
  ['export', 'release --format rcaeval --out exported'],
  ['import', 'incident/incident.yaml --format incident --seed surface --out collected'],
  ['review', 'collected --sheet verdicts.csv'],
  ['audit', 'release --training-cases 0 --workers 1'],
  ['verify', 'release'],
  ['revise', 'release --changes changes.yaml --out next'],
  ['freeze', 'next --release 9.0.0 --training-cases 0 --workers 1 --out next-release'],
  ['diff', 'release next-release'],
  ['rescore', 'pair/changed --testbed next-release --out carried'],
  ['suite', 'release pair/changed --out regression'],
  ['bridge', 'release next-release --partition validation --agent none'],
  ['pack', 'release --references pair/changed --out release.tar'],
  ['probe', `release ${model} --lines 2`],
  ['exposure', 'release'],
  ['demo', '--cases 2 --out demo'],
];

/** The path of every key, however deep. */
function keysOf(value, path = '') {
  if (Array.isArray(value)) return value.flatMap((item) => keysOf(item, `${path}[]`));
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => [`${path}.${key}`, ...keysOf(inner, `${path}.${key}`)]);
}

function layOut(dir) {
  cpSync(project('test/fixtures/formats/v1'), dir, { recursive: true });
  cpSync(project('examples/incident'), join(dir, 'incident'), { recursive: true });
  writeFileSync(join(dir, 'agent.cjs'), AGENT);
  writeFileSync(
    join(dir, 'pilot.yaml'),
    '{ extends: smoke, categories: { process: 1 }, faults: [hang], split: { validation: 1 } }',
  );
  writeFileSync(join(dir, 'changes.yaml'), 'retire: [{case: "af7f0b7f5e6c2109", reason: To try a revision.}]\n');
  writeFileSync(join(dir, 'verdicts.csv'), 'case_id,reviewer,cause_id\nslow-checkout,first,unsure\n');
}

async function viewerFacts(faultbed) {
  const server = faultbed(['view', 'release', 'mine', '--json']);
  try {
    const printed = JSON.parse(String((await once(server.stdout, 'data'))[0]));
    const served = [];
    for (const route of ROUTES) if ((await fetch(printed.url + route)).ok) served.push(`/${route}`);
    return [
      ['--json of view', keysOf(printed)],
      ['routes of view', served],
    ];
  } finally {
    server.kill();
    await server;
  }
}

async function toolFacts(faultbed) {
  const server = faultbed(['mcp', 'release', '--case', CASE]);
  const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '1' } };
  send({ id: 1, method: 'initialize', params });
  send({ method: 'notifications/initialized' });
  send({ id: 2, method: 'tools/list' });
  let tools = [];
  for await (const line of createInterface(server.stdout)) {
    const { id, result } = JSON.parse(line);
    if (id !== 2) continue;
    tools = result.tools;
    server.stdin.end();
  }
  await server;
  return tools.map(({ name, inputSchema: { properties = {}, required = [] } }) => [
    `MCP tool ${name}`,
    Object.entries(properties).flatMap(([key, schema]) => [
      `takes ${key}`,
      ...(schema.enum ?? []).map((choice) => `${key} may be ${choice}`),
      ...(required.includes(key) ? [`${key} is required`] : []),
    ]),
  ]);
}

/** `dir` is a folder to work in. */
export async function outputFacts(root, dir) {
  layOut(dir);
  const faultbed = (args) =>
    execa(process.execPath, [join(root, 'bin', 'faultbed.js'), ...args], { cwd: dir, reject: false });
  let stopModel;
  const grades = ['mechanism', 'grounded', 'impact', 'decisive'].map((name) => [
    name,
    { reason: 'Scripted.', met: true },
  ]);
  const text = JSON.stringify(Object.fromEntries(grades));
  const { baseUrl } = await scriptedModel({ onTestFinished: (stop) => (stopModel = stop) }, [{ text }]);
  const rows = [];
  try {
    for (const [name, words, ...rest] of steps(`--model scripted --base-url ${baseUrl}`)) {
      const args = [...name.split(' '), ...(words?.split(' ') ?? []), ...rest, '--json'];
      const { stdout, stderr } = await faultbed(args);
      if (!stdout) throw new Error(`The promise to the first release is broken: faultbed ${args.join(' ')}\n${stderr}`);
      // The demo's seed is random, and deeper keys name its cases' categories. Other commands print the same parts.
      const held = (key) => name !== 'demo' || key.split('.').length <= 3;
      rows.push([`--json of ${name}`, keysOf(JSON.parse(stdout)).filter(held)]);
    }
  } finally {
    stopModel();
  }
  const { stderr } = JSON.parse(readFileSync(join(dir, 'mine', 'attempts', `${CASE}.0.json`), 'utf8'));
  const settings = ['environment that an agent is given', stderr.trim().split(' ')];
  return [...rows, settings, ...(await viewerFacts(faultbed)), ...(await toolFacts(faultbed))];
}
