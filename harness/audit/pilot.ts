import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy } from '../../contract/group-by.js';
import type { Supervision } from '../../contract/progress.js';
import { readRun } from '../../contract/run.js';
import type { PublicTestbed } from '../../contract/testbed.js';
import { shuffled } from '../running/choose-cases.js';
import { driveRuns } from '../running/drive-runs.js';
import { openRun, type RunSettings } from '../running/open-run.js';
import { AnswerKey } from '../scoring/answer-key.js';
import { type MarkedRun, markRun } from '../scoring/marks.js';
import type { CaseProfile } from './profile/profile-case.js';
import type { Subject } from './subject.js';

export interface Pilot extends Pick<Supervision, 'signal'> {
  /** A folder that the caller removes. */
  scratchDir: string;
  workers?: number | undefined;
}

/** Runs an agent through the real harness, and marks it with the labels that `score` would use. */
export async function pilotRun(
  { testbed, labels }: { testbed: PublicTestbed; labels: Subject['labels'] },
  settings: Omit<RunSettings, 'testbed' | 'out'>,
  { scratchDir, signal, workers }: Pilot,
): Promise<MarkedRun> {
  const out = mkdtempSync(join(scratchDir, 'run-'));
  const run = await openRun({ ...settings, testbed: testbed.publicDir, out });
  try {
    await driveRuns(
      run.pending.map((planned) => ({ run, ...planned })),
      { signal, workers, keepGoing: true },
    );
  } finally {
    run.folder.close();
  }
  return markRun(readRun(out), new AnswerKey(testbed, [...labels, ...testbed.validationLabels()]));
}

/** The validation cases, taken from each category in turn so that the first few stand for them all. */
export function validationCases({ cases }: Subject): CaseProfile[] {
  const usable = cases.filter(({ label }) => label.partition === 'validation' && !label.unresolved);
  return [
    ...groupBy(
      shuffled(usable, 'audit', ({ label }) => label.case_id),
      ({ label }) => label.category,
    ).values(),
  ]
    .flatMap((members) => members.map((profile, turn) => ({ profile, turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ profile }) => profile);
}

/** Cases for a script, which learns nothing from them. So a testbed with no validation partition can lend its own. */
export function scriptedCases(subject: Subject): CaseProfile[] {
  const validation = validationCases(subject);
  return validation.length > 0 ? validation : subject.cases.filter(({ label }) => !label.unresolved);
}
