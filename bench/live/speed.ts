// The time and memory of a live attempt's simulation, on cases from small to largest. It needs Linux and an idle machine.
//   node dist/bench/live/speed.js TESTBED
// It exits with 1 if a target is missed.
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { table } from '../../cli/terminal.js';
import { HORIZON_S } from '../../contract/live/clock.js';
import { PublicTestbed } from '../../contract/testbed.js';
import { HostedIncident } from '../../harness/live/hosted-incident.js';
import { secondsLeft } from '../../harness/live/live-tools.js';
import { newScratch, removeScratch } from '../../jobs/scratch.js';

const TARGETS = { minuteS: 1, mb: 1024 };
const SHARES = { 'A tenth of the way up': 0.1, Median: 0.5, 'Nine tenths': 0.9, Largest: 1 };
/** Between them they read every kind of evidence. */
const READERS = ['list_metrics', 'group_logs', 'group_spans', 'list_series', 'list_events', 'list_changes'];

const testbed = new PublicTestbed(process.argv[2] ?? '');
const scratch = newScratch('faultbed-bench');
process.env.XDG_CACHE_HOME = scratch;

async function timed(work: () => Promise<unknown>): Promise<number> {
  const fromMs = performance.now();
  await work();
  return (performance.now() - fromMs) / 1000;
}

/** The first half of the incident is waited out, and the second is spent reading. Nothing is mended, which is the most work. */
async function measure(caseId: string) {
  const protocol = { ...testbed.benchmark.limits, live: true };
  const incident = new HostedIncident({ publicDir: testbed.publicDir, caseId, protocol });
  const startS = await timed(() => incident.begin());
  const minuteS = (await timed(() => incident.ask('call', 'wait', { seconds: HORIZON_S / 2 }))) / (HORIZON_S / 120);
  let calls = 0;
  const readingS = await timed(async () => {
    for (let left = 1; left > 0; ) {
      const { output } = await incident.ask('call', READERS[calls++ % READERS.length] ?? '', {});
      left = secondsLeft(output) ?? 0;
    }
  });
  const finishS = await timed(() => incident.ask('finish'));
  const mb = Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${incident.pid}/status`, 'utf8'))?.[1]) / 1024;
  await incident.close();
  if (minuteS > TARGETS.minuteS || mb > TARGETS.mb) process.exitCode = 1;
  return [
    ...[startS, minuteS, readingS / calls, finishS].map((seconds) => `${seconds.toFixed(2)} s`),
    `${mb.toFixed(0)} MB`,
  ];
}

const sizeOf = (caseId: string) =>
  statSync(join(testbed.caseDir(caseId), 'traces.jsonl.gz')).size +
  statSync(join(testbed.caseDir(caseId), 'series.om.gz')).size;
const bySize = testbed.index.map(({ case_id }) => case_id).sort((a, b) => sizeOf(a) - sizeOf(b));
const rows = [['Case', 'Start', 'A minute', 'A reading call', 'First scoring', 'Peak memory']];
for (const [name, share] of Object.entries(SHARES))
  rows.push([name, ...(await measure(bySize[Math.round(share * (bySize.length - 1))] ?? ''))]);
console.log(table(rows));
removeScratch(scratch);
