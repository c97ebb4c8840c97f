// Measures the viewer in Chromium, on a small made-up testbed and a large one side by side.
// Given a testbed on a platform, such as `expert`, it measures opening its heaviest open case instead.
// Usage: npm run build && npx tsx bench/viewer.js [TESTBED]

import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { cpus, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { report } from '../api/report.js';
import { view } from '../api/view.js';
import { table } from '../cli/terminal.js';
import { quantile } from '../contract/averages.js';
import { sha256 } from '../contract/digest.js';
import { packCase, STORED_NAMES } from '../contract/evidence.js';
import { PublicTestbed } from '../contract/testbed.js';
import { finishTestbed, storeCaseFiles } from '../contract/testbed-writer.js';
import { launchChromium } from '../test/fixtures/browser.js';
import { writeMadeUpRun } from '../test/fixtures/made-up-run.js';
import { writeMadeUpTestbed } from '../test/fixtures/made-up-testbed.js';
import { stageCase } from '../test/viewer/staged-site.js';

const SMALL = { cases: 50, logLines: 1000 };
const LARGE = { cases: 5000, logLines: 100_000 };
const AGENTS = 3;
const PAGE_LOADS = 3;
/** Chromium goes on making a new window for a while, which a reader's browser has long done. */
const SETTLE_MS = 3000;
const FRAMES = 200;
const LOG_ROW = '.logs [role=option]';
const OPENINGS = [
  ['The graph and the charts', 'metrics.csv', '', '.chart canvas'],
  ['The same, revealed', 'metrics.csv', 'reveal=1', '.key-control'],
  ['On its logs', 'logs.jsonl', 'tab=logs', LOG_ROW],
  ['On its traces', 'traces.jsonl', 'tab=traces', '.waterfall [role=option]'],
  ['On its nodes', 'objects.jsonl', 'tab=nodes', '.pod'],
];

/** The cases share their evidence, which the first screens never load. The first case has the long log. */
function writeTestbed(dir, { cases, logLines }) {
  const kinds = writeMadeUpTestbed(dir);
  const testbed = new PublicTestbed(dir);
  const packed = packCase(testbed.evidence(kinds[0].case_id));
  const labels = Array.from({ length: cases }, (_, i) => ({
    ...kinds[i % kinds.length],
    case_id: `case-${i}`,
    family: `family-${i}`,
  }));
  for (const { case_id } of labels) storeCaseFiles(dir, 'public', case_id, packed.files);
  stageCase(dir, labels[0], { logLines });
  finishTestbed(dir, {
    benchmark: testbed.benchmark,
    cases: labels.map((label) => ({ label, sha256: packed.sha256 })),
    rejections: [],
  });
}

function writeRun(dir, testbedDir, agent) {
  const knows = ({ case_id }) => Number.parseInt(sha256(case_id + agent).slice(0, 4), 16) % 10 <= agent;
  const answer = (label) => ({
    cause_id: knows(label) ? label.cause_id : 'none',
    latency_ms: 100,
    usage: { cost_usd: agent / 100 },
  });
  return writeMadeUpRun(dir, testbedDir, answer, { partition: 'all', agent: { name: `agent-${agent}` } });
}

/** Each figure is a wall time and a CPU time. The latter holds up on a busy machine. */
async function timed(work) {
  const [startedMs, before] = [performance.now(), process.cpuUsage()];
  const result = await work();
  const { user, system } = process.cpuUsage(before);
  return { result, wallMs: performance.now() - startedMs, cpuMs: (user + system) / 1000 };
}

/** Opens an address in a fresh profile. `cpuMs` gives what the page's main thread has used so far. */
async function open(browser, address, selector, settleMs = 0) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(0);
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable');
  await setTimeout(settleMs);
  await page.goto(address, { waitUntil: 'commit' });
  await page.waitForFunction((wanted) => document.querySelector(wanted) !== null, selector);
  const wallMs = await page.evaluate(() => new Promise(requestAnimationFrame).then(() => performance.now()));
  const cpuMs = async () =>
    1000 * (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ThreadTime').value;
  return { page, wallMs, cpuMs };
}

/** The median time from asking for an address to the frame after `selector` is there. */
async function opening(browser, address, selector, settleMs) {
  const [walls, used] = [[], []];
  for (let i = 0; i < PAGE_LOADS; i++) {
    const { page, wallMs, cpuMs } = await open(browser, address, selector, settleMs);
    walls.push(wallMs);
    used.push(await cpuMs());
    await page.close();
  }
  return { wallMs: quantile(walls, 0.5), cpuMs: quantile(used, 0.5) };
}

/** The mean frame while the log moves on by three rows in each. */
async function scrolling(browser, address) {
  const { page, cpuMs } = await open(browser, address, LOG_ROW);
  const beforeMs = await cpuMs();
  const wallMs = await page.evaluate(async (frames) => {
    const startedMs = await new Promise(requestAnimationFrame);
    for (let i = 0; i < frames; i++) {
      document.querySelector('.logs').scrollTop += 78;
      await new Promise(requestAnimationFrame);
    }
    return performance.now() - startedMs;
  }, FRAMES);
  const frame = { wallMs: wallMs / FRAMES, cpuMs: ((await cpuMs()) - beforeMs) / FRAMES };
  await page.close();
  return frame;
}

async function measure(browser, dir, size) {
  const testbed = join(dir, 'testbed');
  writeTestbed(testbed, size);
  const runs = Array.from({ length: AGENTS }, (_, agent) => writeRun(join(dir, `run-${agent}`), testbed, agent));
  const written = await timed(() => report({ runs, out: join(dir, 'report'), reveal: true }));
  const served = await timed(() => view({ testbed, runs, reveal: true }));
  const site = pathToFileURL(written.result.index);
  const log = `${site}#/cases/case-0?tab=logs&t=0`;
  const figures = {
    'Leaderboard, from disk': await opening(browser, `${site}`, '.ranking'),
    'Leaderboard, served': await opening(browser, served.result.url, '.ranking'),
    'List of cases': await opening(browser, `${site}#/cases`, '.case-table'),
    'A case, on its log': await opening(browser, log, LOG_ROW),
    'One frame of scrolling the log': await scrolling(browser, log),
    'Writing the report': written,
    'Starting the server': served,
  };
  await served.result.close();
  return figures;
}

/** For each tab, the case whose file for it is the largest. Each opening loads the page anew. */
async function measureOpening(browser, dir) {
  const testbed = new PublicTestbed(dir);
  const ids = testbed.validationLabels().map(({ case_id }) => case_id);
  const { url, close } = await view({ testbed: dir });
  const rows = [];
  for (const [title, file, query, selector] of OPENINGS) {
    const bytes = (id) => statSync(join(testbed.caseDir(id), STORED_NAMES[file])).size;
    const [id] = ids.toSorted((a, b) => bytes(b) - bytes(a));
    const { wallMs, cpuMs } = await opening(browser, `${url}#/cases/${id}?${query}`, selector, SETTLE_MS);
    const { components } = testbed.evidence(id).topology;
    rows.push([title, id, `${components.length}`, `${wallMs.toFixed(0)} ms`, `${cpuMs.toFixed(0)} ms`]);
  }
  await close();
  console.log(`${table([['Opening', 'Case', 'Components', 'Wall time', 'CPU time'], ...rows])}\n`);
}

async function measureSizes(browser, dir) {
  const [small, large] = [
    await measure(browser, join(dir, 'small'), SMALL),
    await measure(browser, join(dir, 'large'), LARGE),
  ];
  for (const clock of ['wallMs', 'cpuMs']) {
    const titles = [SMALL, LARGE].map(({ cases, logLines }) => `${cases} cases, ${logLines} lines, ${AGENTS} runs`);
    const rows = Object.keys(small).map((name) => {
      const [a, b] = [small[name][clock], large[name][clock]];
      return [name, `${a.toFixed(1)} ms`, `${b.toFixed(1)} ms`, `${(b / a).toFixed(1)}×`];
    });
    console.log(`${table([[clock === 'wallMs' ? 'Wall time' : 'CPU time', ...titles, 'Ratio'], ...rows])}\n`);
  }
}

const [given] = process.argv.slice(2);
const dir = mkdtempSync(join(tmpdir(), 'faultbed-bench-'));
const browser = await launchChromium();
try {
  await (given ? measureOpening(browser, given) : measureSizes(browser, dir));
  console.log(`Chromium ${browser.version()}; ${cpus().length} × ${cpus()[0]?.model}; load ${loadavg()[0].toFixed(1)}`);
} finally {
  await browser.close();
  rmSync(dir, { recursive: true, force: true });
}
