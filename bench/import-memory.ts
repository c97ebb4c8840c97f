// Peak memory of importing one large file of each kind, beside one a tenth of its size.
//   node dist/bench/import-memory.js [MB] [KIND…]
import { closeSync, mkdtempSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { stringify } from 'yaml';
import { importCases } from '../api/import.js';
import { table } from '../cli/terminal.js';
import { sha256 } from '../contract/digest.js';

const LIMIT_MB = 500;
const START_MS = Date.UTC(2026, 0, 1);
const HOUR_MS = 3_600_000;

/** Rows are out of order and all inside the window, so every one must be sorted. */
const timeMs = (i: number) => START_MS + ((i * 7919) % HOUR_MS);
const iso = (i: number) => new Date(timeMs(i)).toISOString();
const message = (i: number) =>
  `order ${sha256(String(i))} for ${i % 10 ? `customer ${i}` : `user${i}@example.com`} was priced, reserved and confirmed in ${i % 900} ms`;
const span = (i: number) =>
  JSON.stringify({
    traceId: sha256(String(i >> 3)).slice(0, 32),
    spanId: (i + 1).toString(16).padStart(16, '0'),
    parentSpanId: i % 8 ? i.toString(16).padStart(16, '0') : '',
    name: 'GET /orders/{id}',
    kind: 2,
    startTimeUnixNano: `${timeMs(i)}000001`,
    endTimeUnixNano: `${timeMs(i) + 12}000002`,
    attributes: [{ key: 'note', value: { stringValue: message(i) } }],
  });
const RESOURCE =
  '{"resourceSpans":[{"resource":{"attributes":[{"key":"service.name","value":{"stringValue":"api"}}]},"scopeSpans":[{"spans":[';

const KINDS: Record<string, { file: string; head?: string; row: (i: number) => string; tail?: string }> = {
  'plain-logs': { file: 'a.log', row: (i) => `${iso(i)} ${i % 50 ? 'INFO' : 'ERROR'} ${message(i)}\n` },
  'json-logs': {
    file: 'a.jsonl',
    row: (i) => `${JSON.stringify({ time: iso(i), level: 'info', msg: message(i), attempt: i % 3 })}\n`,
  },
  'otlp-document': { file: 'a.json', head: RESOURCE, row: (i) => (i ? ',' : '') + span(i), tail: ']}]}]}' },
  // A case's metrics are never sampled, so here a third of the rows are in the window.
  'metrics-csv': {
    file: 'a.csv',
    head: 'time,instance,a,b,c,d,e,f,g,h\n',
    row: (i) =>
      `${timeMs(i) + (i % 3) * 2 * HOUR_MS},pod-${i % 997},${[1, 2, 3, 4, 5, 6, 7, 8].map((n) => Math.sqrt(i + n)).join()}\n`,
  },
};

function writeInput(dir: string, kind: string, bytes: number): void {
  const { file, head = '', row, tail = '' } = KINDS[kind] ?? {};
  if (!file || !row) throw new Error(`Choose kinds from: ${Object.keys(KINDS).join(', ')}`);
  const descriptor = openSync(join(dir, file), 'w');
  writeFileSync(descriptor, head);
  for (let [first, written] = [0, 0]; written < bytes; first += 1000) {
    const text = Array.from({ length: 1000 }, (_, i) => row(first + i)).join('');
    writeFileSync(descriptor, text);
    written += text.length;
  }
  writeFileSync(descriptor, tail);
  closeSync(descriptor);
  const incident = {
    window: { start: START_MS, end: START_MS + HOUR_MS },
    cause: 'api',
    allowed_causes: ['api', 'none'],
    established: { by: 'No one', how: 'It is made up.' },
    files: [{ path: file, component: 'api' }],
  };
  writeFileSync(join(dir, 'incident.yaml'), stringify(incident));
}

async function measure(kind: string, megabytes: number): Promise<{ peakMb: number; cpuS: number; rows: number }> {
  const dir = mkdtempSync(join(tmpdir(), 'faultbed-bench-'));
  try {
    writeInput(dir, kind, megabytes * 2 ** 20);
    return JSON.parse((await execa(process.execPath, [fileURLToPath(import.meta.url), '--import', dir])).stdout);
  } finally {
    rmSync(dir, { recursive: true, force: true });
  }
}

const [first = '1024', ...rest] = process.argv.slice(2);
if (first === '--import') {
  const [dir = ''] = rest;
  const { rows } = await importCases({
    path: join(dir, 'incident.yaml'),
    format: 'incident',
    out: join(dir, 'testbed'),
  });
  if (rows.unread > 0) throw new Error(`${rows.unread} rows were not read`);
  const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
  console.log(
    JSON.stringify({
      peakMb: maxRSS / 1024,
      cpuS: (userCPUTime + systemCPUTime) / 1e6,
      rows: rows.kept + rows.outside_window,
    }),
  );
} else {
  const rows = [['Input', 'MB', 'Rows', 'CPU s', 'Peak MB', 'Peak MB at a tenth', 'Ratio']];
  for (const kind of rest.length > 0 ? rest : Object.keys(KINDS)) {
    const [small, large] = [await measure(kind, Number(first) / 10), await measure(kind, Number(first))];
    const figures = [large.rows, large.cpuS, large.peakMb, small.peakMb].map((figure) => figure.toFixed(0));
    rows.push([kind, first, ...figures, (large.peakMb / small.peakMb).toFixed(2)]);
    console.error(rows.at(-1)?.join(' '));
    if (large.peakMb >= LIMIT_MB) process.exitCode = 1;
  }
  console.log(table(rows));
}
