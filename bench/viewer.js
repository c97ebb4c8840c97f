// Measures the viewer in Chromium, on a small made-up testbed and a large one side by side.
// Usage: npm run build && npx tsx bench/viewer.js
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { report } from '../api/report.js';
import { view } from '../api/view.js';
import { table } from '../cli/terminal.js';
import { sha256 } from '../contract/digest.js';
import { packCase } from '../contract/evidence.js';
import { PublicTestbed } from '../contract/testbed.js';
import { finishTestbed, storeCaseFiles } from '../contract/testbed-writer.js';
import { quantile } from '../harness/statistics/summaries.js';
import { launchChromium } from '../test/fixtures/browser.js';
import { writeMadeUpRun } from '../test/fixtures/made-up-run.js';
import { writeMadeUpTestbed } from '../test/fixtures/made-up-testbed.js';
import { stageCase } from '../test/viewer/staged-site.js';

const SMALL = { cases: 50, logLines: 1000 };
const LARGE = { cases: 5000, logLines: 100_000 };
const AGENTS = 7;
const PAGE_LOADS = 5;
const FRAMES = 300;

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

async function timed(work) {
  const startedMs = performance.now();
  const result = await work();
  return { result, ms: performance.now() - startedMs };
}

/** The median time from asking for an address, in a fresh browser profile, to the frame after `selector` is there. */
async function openingMs(browser, address, selector) {
  const times = [];
  for (let i = 0; i < PAGE_LOADS; i++) {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.goto(address, { waitUntil: 'commit' });
    await page.waitForFunction((wanted) => document.querySelector(wanted), selector);
    times.push(await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => done(performance.now())))));
    await page.close();
  }
  return quantile(times, 0.5);
}

/** The time between frames while the log moves on by three rows in each. */
async function scrollingFramesMs(browser, address) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(address);
  const gaps = await page.getByRole('listbox').evaluate(async (list, frames) => {
    const stamps = [];
    for (let i = 0; i <= frames; i++) {
      stamps.push(await new Promise(requestAnimationFrame));
      list.scrollTop += 78;
    }
    return stamps.slice(1).map((stamp, i) => stamp - stamps[i]);
  }, FRAMES);
  await page.close();
  return gaps;
}

async function measure(browser, dir, size) {
  const testbed = join(dir, 'testbed');
  writeTestbed(testbed, size);
  const runs = Array.from({ length: AGENTS }, (_, agent) => writeRun(join(dir, `run-${agent}`), testbed, agent));
  const written = await timed(() => report({ runs, out: join(dir, 'report'), reveal: true }));
  const served = await timed(() => view({ testbed, runs, reveal: true }));
  const site = pathToFileURL(written.result.index);
  const log = `${site}#/cases/case-0?tab=logs&t=0`;
  const frames = await scrollingFramesMs(browser, log);
  const figures = {
    'Leaderboard, from disk': await openingMs(browser, `${site}`, '.ranking'),
    'Leaderboard, served': await openingMs(browser, served.result.url, '.ranking'),
    'List of cases': await openingMs(browser, `${site}#/cases`, '.case-table'),
    'A case, on its log': await openingMs(browser, log, '.logs [role=option]'),
    'Scrolling the log, median frame': quantile(frames, 0.5),
    'Scrolling the log, 95th percentile': quantile(frames, 0.95),
    'Writing the report': written.ms,
    'Starting the server': served.ms,
  };
  await served.result.close();
  return figures;
}

const dir = mkdtempSync(join(tmpdir(), 'faultbed-bench-'));
const browser = await launchChromium();
try {
  const [small, large] = [
    await measure(browser, join(dir, 'small'), SMALL),
    await measure(browser, join(dir, 'large'), LARGE),
  ];
  const titles = [SMALL, LARGE].map(({ cases, logLines }) => `${cases} cases, ${logLines} lines`);
  const rows = Object.keys(small).map((name) => [
    name,
    `${small[name].toFixed(0)} ms`,
    `${large[name].toFixed(0)} ms`,
    `${(large[name] / small[name]).toFixed(1)}×`,
  ]);
  console.log(table([['', ...titles, 'Ratio'], ...rows]));
  console.log(
    `${AGENTS} runs; Chromium ${browser.version()}; ${cpus().length} × ${cpus()[0]?.model}; load ${loadavg()[0].toFixed(1)}`,
  );
} finally {
  await browser.close();
  rmSync(dir, { recursive: true, force: true });
}
