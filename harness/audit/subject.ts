import { join } from 'node:path';
import { type Fields, fieldsSchema } from '../../contract/fields.js';
import { FORMAT_VERSION } from '../../contract/format.js';
import { groupBy } from '../../contract/group-by.js';
import { readJson } from '../../contract/json-files.js';
import { isOpen, type Label } from '../../contract/label.js';
import type { Supervision } from '../../contract/progress.js';
import { HiddenTestbed, type PublicTestbed } from '../../contract/testbed.js';
import { runJobs } from '../../jobs/run-jobs.js';
import { shuffled } from '../running/choose-cases.js';
import type { Example } from './findings.js';
import type { CaseProfile, ProfileSettings } from './profile/profile-case.js';
import { faultIn } from './profile/rows.js';

/** Starting threads takes longer than reading this many cases. */
const FEW_CASES = 24;
/** Of the cases with public labels, and of the others. It bounds the learner's time and memory on a large testbed. */
const MOST_FOR_LEARNER = 500;

/** A testbed, read once for all the checks. */
export interface Subject {
  testbed: PublicTestbed;
  hidden: HiddenTestbed;
  fields: Fields;
  seeds: string[];
  labels: Label[];
  /** The cases that could be read, in the index's order. */
  cases: CaseProfile[];
  unreadable: Example[];
}

export interface Reading extends Supervision {
  seeds?: string[] | undefined;
  mechanisms?: string[] | undefined;
  workers?: number | undefined;
}

function forLearnerAmong(labels: readonly Label[]): string[] {
  const simulated = labels.filter(({ origin }) => origin === 'simulated');
  const mixed = shuffled(simulated, 'learner', ({ case_id }) => case_id);
  const sides = groupBy(mixed, ({ partition }) => isOpen(partition));
  return [...sides.values()].flatMap((side) => side.slice(0, MOST_FOR_LEARNER).map(({ case_id }) => case_id));
}

export async function readSubject(testbed: PublicTestbed, reading: Reading = {}): Promise<Subject> {
  const { seeds = [], mechanisms = [], workers, signal, onProgress } = reading;
  const hidden = new HiddenTestbed(testbed);
  let fields: Fields = { format_version: FORMAT_VERSION, files: {} };
  let labels: Label[] = [];
  const unreadable: Example[] = [
    faultIn(() => {
      fields = readJson(join(testbed.publicDir, 'fields.json'), fieldsSchema);
    }),
    faultIn(() => {
      labels = hidden.labels();
    }),
    faultIn(() => hidden.rejections()),
  ].flatMap((detail) => (detail ? [{ detail }] : []));
  const profiles = new Map<string, CaseProfile>();
  let done = 0;
  await runJobs<ProfileSettings, Label, CaseProfile | { unreadable: string }>({
    module: 'harness/audit/profile/profile-case.js',
    shared: {
      publicDir: testbed.publicDir,
      hiddenDir: hidden.hiddenDir,
      fields,
      seeds,
      mechanisms,
      forLearner: forLearnerAmong(labels),
    },
    inputs: labels,
    inProcess: labels.length <= FEW_CASES,
    workers,
    signal,
    onResult({ case_id }, profile) {
      if ('unreadable' in profile) unreadable.push({ caseId: case_id, detail: profile.unreadable });
      else profiles.set(case_id, profile);
      onProgress?.({ done: ++done, total: labels.length, what: 'Reading cases' });
    },
  });
  const cases = testbed.index.flatMap(({ case_id }) => profiles.get(case_id) ?? []);
  return { testbed, hidden, fields, seeds, labels, cases, unreadable };
}

/** An example for each case of which `describe` has something to say. */
export function examplesOf(
  cases: readonly CaseProfile[],
  describe: (profile: CaseProfile) => string | false | undefined,
): Example[] {
  return cases.flatMap((profile) => {
    const detail = describe(profile);
    return detail ? [{ caseId: profile.label.case_id, detail }] : [];
  });
}
