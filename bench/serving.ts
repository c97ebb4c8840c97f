// How soon a case is served, and in how much memory. It needs Prometheus, Linux and an idle machine.
//   node dist/bench/serving.js TESTBED
// It exits with 1 if a target is missed.
import { once } from 'node:events';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { run } from '../api/run.js';
import { packagePath } from '../contract/package.js';
import { PublicTestbed } from '../contract/testbed.js';
import { ProcessTree } from '../harness/sandbox/process-tree.js';
import { newScratch, removeScratch } from '../jobs/scratch.js';
import { markdownTable } from './difficulty/targets.js';

const TARGETS = { firstS: 15, againS: 3, mb: 500 };
const SHARES = { 'A tenth of the way up': 0.1, Median: 0.5, 'Nine tenths': 0.9, Largest: 1 };
const ASK = `node -e "fetch(process.env.PROMETHEUS_URL + '/api/v1/query?query=up').then((r) => r.json()).then((r) => console.log(r.data.result[0] && 'none'))"`;

const [folder = ''] = process.argv.slice(2);
const testbed = new PublicTestbed(folder);
const scratch = newScratch('faultbed-bench');
process.env.XDG_CACHE_HOME = scratch;

/** From the command's start to its line, and the peak of all its processes' memory together. */
async function served(caseId: string): Promise<{ seconds: number; mb: number }> {
  const fromMs = performance.now();
  const child = execa(
    process.execPath,
    [packagePath('bin', 'faultbed.js'), 'serve', folder, '--case', caseId, '--json'],
    { reject: false },
  );
  const tree = new ProcessTree(child.pid as number);
  let mb = 0;
  const look = () => {
    mb = Math.max(mb, tree.memoryMb([]));
  };
  const looking = setInterval(look, 200);
  await Promise.race([once(child.stdout, 'data'), child.then(({ stderr }) => Promise.reject(new Error(stderr)))]);
  const seconds = (performance.now() - fromMs) / 1000;
  clearInterval(looking);
  look();
  child.kill('SIGINT');
  await child;
  return { seconds, mb };
}

const sizeOf = (caseId: string) =>
  ['series.om.gz', 'logs.jsonl.gz', 'traces.jsonl.gz'].reduce(
    (sum, file) => sum + statSync(join(testbed.caseDir(caseId), file)).size,
    0,
  );
const bySize = testbed.index.map(({ case_id }) => case_id).sort((a, b) => sizeOf(a) - sizeOf(b));
const cases = Object.values(SHARES).map((share) => bySize[Math.floor(share * (bySize.length - 1))] as string);
const rows = [];
for (const [i, caseId] of cases.entries()) {
  const [first, again] = [await served(caseId), await served(caseId)];
  const mb = Math.max(first.mb, again.mb);
  if (first.seconds >= TARGETS.firstS || again.seconds >= TARGETS.againS || mb >= TARGETS.mb) process.exitCode = 1;
  const figures = [sizeOf(caseId) / 1e6, first.seconds, again.seconds, first.seconds / again.seconds].map((figure) =>
    figure.toFixed(1),
  );
  rows.push([`${Object.keys(SHARES)[i]}`, ...figures, mb.toFixed(0)]);
}
console.log(markdownTable(['Case, by size', 'MB stored', 'First, s', 'Again, s', 'Ratio', 'Peak MB'], rows));

const fromMs = performance.now();
const { statuses } = await run({
  testbed: folder,
  out: join(scratch, 'run'),
  command: ASK,
  serve: true,
  cases,
  partition: 'all',
  workers: 4,
});
console.log(
  `\nThose four at once, in a run: ${statuses.answered ?? 0} answered in ${((performance.now() - fromMs) / 1000).toFixed(1)} s.`,
);
if (statuses.answered !== cases.length) process.exitCode = 1;
removeScratch(scratch);
