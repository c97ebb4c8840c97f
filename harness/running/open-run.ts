import { randomUUID } from 'node:crypto';
import { basename, dirname, resolve } from 'node:path';
import { type Protocol, protocolSchema } from '../../contract/benchmark.js';
import { InputError } from '../../contract/errors.js';
import { cacheDir } from '../../contract/folders.js';
import { FORMAT_VERSION } from '../../contract/format.js';
import { refuseAltered } from '../../contract/integrity.js';
import type { OptionsOf } from '../../contract/options/declaration.js';
import type { RUN } from '../../contract/options/running.js';
import { PACKAGE_VERSION } from '../../contract/package.js';
import type { Supervision } from '../../contract/progress.js';
import type { RunRecord } from '../../contract/run.js';
import { PublicTestbed } from '../../contract/testbed.js';
import { chooseAgent } from '../agents/choose-agent.js';
import { liveKeys } from '../live/choose-live.js';
import { chooseMapper } from '../prose/choose-mapper.js';
import { tryMapper } from '../prose/map-report.js';
import { remap } from '../prose/remap.js';
import type { Setup } from './attempt-job.js';
import { chooseCases, shuffled } from './choose-cases.js';
import { type PlannedAttempt, plannedAttempts, RunFolder } from './run-folder.js';

export interface RunSettings extends OptionsOf<typeof RUN>, Supervision {}

export interface OpenRun {
  testbed: PublicTestbed;
  /** Call its `close` when done. */
  folder: RunFolder;
  setup: Setup;
  /** The attempts still to make, in the seed's order. */
  pending: PlannedAttempt[];
}

/** Checks the settings, and only then makes or resumes the run's folder. `secrets` are more folders to hide. */
export async function openRun(
  settings: RunSettings,
  secrets: string[] = [],
  more: Pick<RunRecord, 'experiment'> = {},
): Promise<OpenRun> {
  const testbed = new PublicTestbed(settings.testbed);
  refuseAltered(testbed, { hidden: false });
  const { publicDir } = testbed;
  const path = basename(publicDir) === 'public' ? dirname(publicDir) : publicDir;
  const out = resolve(settings.out);
  const order_seed = settings.seed ?? 'faultbed';
  const cases = chooseCases(testbed, settings, order_seed);
  const live = liveKeys(settings, testbed, cases.case_ids);
  if (live.live) refuseAltered(testbed, { hidden: true });
  const protocol = protocolOf(testbed, { prose: settings.prose, ...settings.protocol, ...live });
  const mapper = chooseMapper(settings, protocol.prose);
  const hidden = [
    publicDir,
    resolve(publicDir, '..', 'hidden'),
    cacheDir('live'),
    out,
    ...secrets,
    settings.failedIn ?? [],
  ].flat();
  const { spec, ...described } = await chooseAgent(settings, { testbed, protocol, caseIds: cases.case_ids, hidden });
  const record: RunRecord = {
    format_version: FORMAT_VERSION,
    id: randomUUID(),
    started_at: new Date().toISOString(),
    ...described,
    testbed: { path, name: testbed.benchmark.name, fingerprint: testbed.fingerprint },
    ...cases,
    protocol,
    ...(mapper && { mapper }),
    order_seed,
    ...more,
    versions: { faultbed: PACKAGE_VERSION, node: process.versions.node, prompt: `${testbed.benchmark.prompt.version}` },
  };
  if (mapper) {
    await tryMapper(mapper, settings.signal);
    // Opening the folder checks the settings, and lists the reports that a stop left unmapped.
    new RunFolder(out, record).close();
    await remap(out, testbed, { ...settings, mapper });
  }
  const folder = new RunFolder(out, record, settings.retryGaps);
  const left = plannedAttempts(record).filter((planned) => !folder.tally.has(planned));
  const pending = shuffled(left, order_seed, ({ caseId, repeat }) => `${caseId}.${repeat}`);
  return {
    testbed,
    folder,
    setup: { agent: spec, protocol, mapper, liveIn: live.live ? publicDir : undefined },
    pending,
  };
}

function protocolOf({ benchmark }: PublicTestbed, overrides: Partial<Protocol> = {}): Protocol {
  // A run that is not in prose, or not live, has no such key, as in the first release.
  const given = Object.entries(overrides).filter(([name, value]) =>
    ['prose', 'live', 'act_once'].includes(name) ? value : value !== undefined,
  );
  const parsed = protocolSchema.safeParse({ ...benchmark.limits, ...Object.fromEntries(given) }, { reportInput: true });
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(
    ({ path, message, input }) => `${path.join('.')}: ${message} (found ${JSON.stringify(input)})`,
  );
  throw new InputError(problems.join('\n'));
}
