import { createHash } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { InputError } from '../contract/errors.js';
import { isOpen, partitionSchema } from '../contract/label.js';
import type { OptionsOf } from '../contract/options/declaration.js';
import type { PACK } from '../contract/options/releasing.js';
import { type ReferenceResult, UNPACKED_PARTITION } from '../contract/pack.js';
import type { Supervision } from '../contract/progress.js';
import { BUILT_INS } from '../harness/agents/built-in/index.js';
import { pilotRun } from '../harness/audit/pilot.js';
import type { MarkedRun } from '../harness/scoring/marks.js';
import { accuracyOf, casesOfOrigin } from '../harness/scoring/measure.js';
import { writeArchive } from '../release/archive.js';
import { openRelease, type Release } from '../release/copy-testbed.js';
import { refuseInside } from '../release/new-folder.js';
import { withScratch } from './audit.js';
import { openMarkedRuns } from './marked-runs.js';

export interface PackOptions extends OptionsOf<typeof PACK>, Supervision {}

export interface Packed {
  out: string;
  sha256: string;
  /** The one folder inside the archive. */
  folder: string;
  cases: number;
  withheld: number;
  reference_results: ReferenceResult[];
}

/** Anyone can run a reference agent, so its score on a few secret cases would tell which of its answers are right. */
const MIN_SECRET_CASES = 10;

function resultsOf(marked: MarkedRun): ReferenceResult[] {
  return partitionSchema.options.flatMap((partition) => {
    const { cases } = casesOfOrigin({
      ...marked,
      cases: marked.cases.filter(({ label }) => label.partition === partition),
    });
    if (partition === UNPACKED_PARTITION || cases.length < (isOpen(partition) ? 1 : MIN_SECRET_CASES)) return [];
    const { estimate, low, high } = accuracyOf(cases, marked.testbed.benchmark);
    return [{ agent: marked.run.record.agent.name, partition, cases: cases.length, accuracy: { estimate, low, high } }];
  });
}

async function givenRuns({ references = [], release, ...watch }: PackOptions): Promise<MarkedRun[]> {
  const runs = await openMarkedRuns(references, { ...watch, testbed: release });
  const unfit = runs.find(
    ({ run, cases }) =>
      run.record.partial || cases.some(({ attempts, pending }) => pending > 0 || attempts.length === 0),
  );
  if (unfit)
    throw new InputError(`${unfit.run.dir}: a reference run must have a result for every case of its partition.`);
  return runs;
}

function builtInRuns({ testbed, hidden }: Release, options: PackOptions): Promise<MarkedRun[]> {
  const cases = testbed.index.flatMap(({ case_id, partition }) =>
    partition === 'validation' || partition === 'test' ? [case_id] : [],
  );
  return withScratch(async (scratchDir) => {
    const runs: MarkedRun[] = [];
    for (const agent of cases.length > 0 ? BUILT_INS.keys() : []) {
      runs.push(await pilotRun({ testbed, labels: hidden.labels() }, { agent, cases }, { ...options, scratchDir }));
      options.onProgress?.({ done: runs.length, total: BUILT_INS.size, what: 'Running reference agents' });
    }
    return runs;
  });
}

/** Writes a release's public half as an archive, with reference results and without the holdout partition. */
export async function pack(options: PackOptions): Promise<Packed> {
  const { out } = options;
  if (existsSync(out))
    throw new InputError(`${out} already exists, and is never replaced. Give --out a new file's name.`);
  if (/\.zip$/i.test(out))
    throw new InputError(`${out}: the archive is a tar file. Give --out a name that ends in .tar.gz.`);
  const release = openRelease(options.release, { whole: true });
  refuseInside(out, release.testbed);
  const runs = options.references?.length ? await givenRuns(options) : await builtInRuns(release, options);
  const reference_results = runs.flatMap(resultsOf);
  const content = await writeArchive(release, reference_results, out);
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(out)) hash.update(chunk);
  return { out, sha256: hash.digest('hex'), ...content, reference_results };
}
