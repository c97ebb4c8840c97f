// What a server of episodes takes: memory with many open, the time of a reset, and memory over a long life.
//   node dist/bench/episodes.js TESTBED [EPISODES]
// It needs Linux and an idle machine, draws on the validation partition, and exits with 1 if a target is missed.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { execa } from 'execa';
import { quantile } from '../contract/averages.js';
import { packagePath } from '../contract/package.js';
import { markdownTable } from './difficulty/targets.js';

const AT_ONCE = 64;
const ROLLOUTS = 16;
const TARGETS = { mb: 4000, resetS: 1, growth: 1.1 };
/** Between them, these read every file of a case. */
const CALLS = Object.entries({
  describe_case: {},
  get_topology: {},
  query_metrics: { metric: 'errors_per_s' },
  group_logs: { level: 'error' },
  group_spans: {},
  list_changes: {},
  list_series: {},
  list_events: {},
}).map(([name, input]) => ({ name, arguments: input }));

const [testbed = '', total = '2000'] = process.argv.slice(2);
const command = [
  packagePath('bin', 'faultbed.js'),
  'serve',
  testbed,
  '--episodes',
  '--partition',
  'validation',
  '--json',
];
const server = execa(process.execPath, command, { reject: false, env: { FAULTBED_TOKEN: '' } });
const [line] = await Promise.race([
  once(server.stdout, 'data'),
  server.then(({ stderr }) => Promise.reject(new Error(stderr))),
]);
const { url, token } = JSON.parse(String(line));

const memoryMb = (field: 'VmRSS' | 'VmHWM') =>
  (1024 * Number(new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${server.pid}/status`, 'utf8'))?.[1])) /
  1e6;

async function post(path: string, body: object): Promise<{ id: string }> {
  const headers = { authorization: `Bearer ${token}` };
  const response = await fetch(`${url}${path}`, { method: 'POST', headers, body: JSON.stringify(body) });
  const reply = (await response.json()) as { id: string; is_error?: boolean };
  if (!response.ok || reply.is_error) throw new Error(`${path}: ${JSON.stringify(reply)}`);
  return reply;
}

const resetsS: number[] = [];

async function play(incident: number, calls = CALLS): Promise<void> {
  const fromMs = performance.now();
  const { id } = await post('/episodes', { incident });
  resetsS.push((performance.now() - fromMs) / 1000);
  for (const call of calls) await post(`/episodes/${id}/call`, call);
  await post(`/episodes/${id}/finish`, { answer: 'none' });
}

/** Keeps `AT_ONCE` episodes going, and gives the seconds that all took. */
async function playAll(count: number, incidentOf: (n: number) => number, after = () => {}): Promise<number> {
  const fromMs = performance.now();
  let next = 0;
  const player = async () => {
    while (next < count) await play(incidentOf(next++)).then(after);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, player));
  return (performance.now() - fromMs) / 1000;
}

try {
  for (let n = 0; n < AT_ONCE; n++) await play(n, []);
  const alone = resetsS.splice(0);
  const apartS = await playAll(AT_ONCE, (n) => n);
  const apartMb = memoryMb('VmHWM');
  resetsS.length = 0;
  const samples: number[] = [];
  const longS = await playAll(
    Number(total),
    (n) => AT_ONCE + Math.floor(n / ROLLOUTS),
    () => void samples.push(memoryMb('VmRSS')),
  );
  const quarters = [0, 1, 2, 3].map((i) =>
    quantile(samples.slice((i * samples.length) / 4, ((i + 1) * samples.length) / 4), 0.5),
  );
  const growth = (quarters[3] as number) / (quarters[0] as number);
  const seconds = (times: number[]) =>
    `${quantile(times, 0.5).toFixed(3)} s, at most ${Math.max(...times).toFixed(2)} s`;
  const anHour = (count: number, tookS: number) => Math.round((3600 * count) / tookS);
  const rows = [
    [
      `Peak memory, ${AT_ONCE} episodes of different incidents at once`,
      `${Math.round(apartMb)} MB`,
      `${TARGETS.mb} MB`,
    ],
    ['Median reset, one at a time', seconds(alone), `${TARGETS.resetS} s`],
    [`Median reset, among ${AT_ONCE} busy episodes`, seconds(resetsS), ''],
    [
      `Median memory in each quarter of ${total} episodes`,
      `${quarters.map(Math.round).join(', ')} MB`,
      'Within a tenth',
    ],
    ['Peak memory over them', `${Math.round(memoryMb('VmHWM'))} MB`, `${TARGETS.mb} MB`],
    [
      `Episodes an hour: ${ROLLOUTS} rollouts of each incident, and one`,
      `${anHour(Number(total), longS)}, and ${anHour(AT_ONCE, apartS)}`,
      '',
    ],
  ];
  console.log(markdownTable(['Figure', 'Measured', 'Target'], rows));
  if (memoryMb('VmHWM') >= TARGETS.mb || Math.max(...alone) >= TARGETS.resetS || growth > TARGETS.growth)
    process.exitCode = 1;
} finally {
  server.kill('SIGINT');
  await server;
}
