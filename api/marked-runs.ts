import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { METHODOLOGY, METRIC } from '../contract/benchmark.js';
import { InputError } from '../contract/errors.js';
import { refuseAltered } from '../contract/integrity.js';
import { isOpen } from '../contract/label.js';
import type { OptionsOf } from '../contract/options/declaration.js';
import type { LABELS } from '../contract/options/scoring.js';
import type { Supervision } from '../contract/progress.js';
import { readRun, type StoredRun } from '../contract/run.js';
import { logSubmission } from '../contract/submissions.js';
import { HiddenTestbed, PublicTestbed } from '../contract/testbed.js';
import { AnswerKey } from '../harness/scoring/answer-key.js';
import { type MarkedRun, markRun } from '../harness/scoring/marks.js';

export interface LabelOptions extends OptionsOf<typeof LABELS>, Supervision {}

/** The one place where stored runs meet their labels. Each run is a folder, or a run that has been read. */
export async function openMarkedRuns(
  runs: readonly (string | StoredRun)[],
  options: LabelOptions,
): Promise<MarkedRun[]> {
  const keys = new Map<string, AnswerKey>();
  const marked: MarkedRun[] = [];
  for (const given of runs) {
    const run = typeof given === 'string' ? readRun(given) : given;
    const path = options.testbed ?? recordedTestbed(run);
    const open = isOpen(run.record.partition);
    const name = `${open} ${path}`;
    const key = keys.get(name) ?? (await openAnswerKey(path, open));
    keys.set(name, key);
    refuseAnotherTestbed(run, key.testbed);
    marked.push(markRun(run, key));
    logSubmission(key.testbed, run, options);
  }
  return marked;
}

export async function openMarkedRun(run: string | StoredRun, options: LabelOptions): Promise<MarkedRun> {
  const [marked] = await openMarkedRuns([run], options);
  return marked as MarkedRun;
}

export function recordedTestbed({ dir, record }: StoredRun): string {
  const path = resolve(dir, record.testbed.path);
  if (existsSync(path)) return path;
  throw new InputError(`${dir}: its testbed is no longer at ${path}. Give its new place with --testbed.`);
}

async function openAnswerKey(path: string, publicLabelsSuffice: boolean): Promise<AnswerKey> {
  const testbed = new PublicTestbed(path);
  refuseAltered(testbed, { hidden: !publicLabelsSuffice });
  const { metric, methodology } = testbed.benchmark;
  if (metric.name !== METRIC.name || metric.version > METRIC.version || methodology.version > METHODOLOGY.version) {
    throw new InputError(
      `${path}: its contract asks for ${metric.name} ${metric.version} and methodology ${methodology.version}, which this Faultbed does not have. Upgrade Faultbed.`,
    );
  }
  const openLabels = testbed.validationLabels();
  if (publicLabelsSuffice || openLabels.length === testbed.index.length) return new AnswerKey(testbed, openLabels);
  const hidden = new HiddenTestbed(testbed);
  if (!hidden.present) {
    throw new InputError(
      `${path}: this copy has no hidden/labels.jsonl, so it can score only validation runs. Give the whole testbed with --testbed, or send the run to its maintainer.`,
    );
  }
  return new AnswerKey(testbed, hidden.labels());
}

export function refuseAnotherTestbed({ dir, record }: StoredRun, { fingerprint, publicDir }: PublicTestbed): void {
  if (record.testbed.fingerprint === fingerprint) return;
  throw new InputError(
    `${dir}: it was run on the testbed with fingerprint ${record.testbed.fingerprint.slice(0, 12)}, but ${publicDir} has ${fingerprint.slice(0, 12)}. Give the testbed that it was run on with --testbed, or carry it over with "faultbed rescore".`,
  );
}
