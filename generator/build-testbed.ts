import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { newBenchmark } from '../contract/benchmark.js';
import type { Rejection } from '../contract/case-record.js';
import { IncompleteError } from '../contract/errors.js';
import { DRAW_FILE, type Draw, drawSchema, type Generation, type Slot } from '../contract/generation.js';
import { readJson, writeJsonLines } from '../contract/json-files.js';
import type { Supervision } from '../contract/progress.js';
import { finishTestbed, storeCaseFiles } from '../contract/testbed-writer.js';
import { lockFolder } from '../jobs/folder-lock.js';
import { runJobs } from '../jobs/run-jobs.js';
import { CASE_JOB, type CaseSettings, type FilledSlot } from './case-job.js';
import { beginGeneration, generationIn, refuseOtherSettings } from './out-folder.js';
import { planCases } from './planning/plan.js';
import { type Yield, yieldOf } from './yield.js';

export interface BuildSettings extends Supervision {
  out: string;
  workers?: number | undefined;
  redis?: string | undefined;
}

export interface GenerateSummary {
  out: string;
  cases: number;
  /** The cases that this call made. The rest were there already. */
  made: number;
  partitions: Record<string, number>;
  scenarios: Yield;
  /** What the spec asks for and the testbed does not have. */
  remarks: string[];
}

/** A run in containers takes real time and well under a core, but more at once would disturb each other's latencies. */
export const CONTAINER_RUNS = Math.max(2, Math.floor(availableParallelism() / 2));

type Done = Omit<Draw, 'slot' | 'format_version'>;

/** Makes the testbed that a generation describes, or what is still missing of it. */
export async function buildTestbed(generation: Generation, settings: BuildSettings): Promise<GenerateSummary> {
  const { out, onNotice } = settings;
  const { slots, remarks } = planCases(generation);
  const isBegun = () => {
    const begun = generationIn(out);
    if (begun) refuseOtherSettings(out, begun, generation);
    return begun !== undefined;
  };
  const finished = isBegun() && existsSync(join(out, 'public', 'index.jsonl'));
  if (generation.runtime === 'docker' && !settings.redis && !finished)
    await (await import('../docker/run-docker.js')).prepareDocker(settings);
  for (const remark of remarks) onNotice?.(remark);

  const release = lockFolder(out);
  try {
    if (!isBegun()) beginGeneration(out, generation);
    const done = new Map<string, Done>();
    for (const { case_id } of slots) {
      const path = join(out, 'hidden', 'cases', case_id, DRAW_FILE);
      if (existsSync(path)) done.set(case_id, summaryOf(readJson(path, drawSchema)));
    }
    const pending = finished ? [] : slots.filter(({ case_id }) => !done.has(case_id));
    await fillSlots(pending, done, generation, settings);
    const cases = slots.flatMap(({ case_id }) => done.get(case_id) ?? []);
    const rejections = cases.flatMap((made) => made.rejections);
    const labels = cases.map(({ label }) => label);
    const { spec } = generation;
    const categories = Object.entries(spec.categories).filter(([name]) =>
      labels.some(({ category }) => category === name),
    );
    // A finished testbed may since have been reviewed, added to or frozen, so it is never written again.
    if (!finished)
      finishTestbed(out, {
        benchmark: newBenchmark(spec, Object.fromEntries(categories), spec.protocol),
        cases,
        rejections,
      });
    const partitions: Record<string, number> = {};
    for (const partition of labels.map((label) => label.partition).sort())
      partitions[partition] = (partitions[partition] ?? 0) + 1;
    return {
      out,
      cases: cases.length,
      made: pending.length,
      partitions,
      scenarios: yieldOf(labels, rejections),
      remarks,
    };
  } finally {
    release();
  }
}

const summaryOf = ({ label, sha256, rejections }: Draw): Done => ({ label, sha256, rejections });

async function fillSlots(
  pending: Slot[],
  done: Map<string, Done>,
  generation: Generation,
  settings: BuildSettings,
): Promise<void> {
  const { spec, catalog, catalog_digest: catalogDigest, runtime } = generation;
  const { out, onProgress } = settings;
  const unfilled: { slot: Slot; rejections: Rejection[] }[] = [];
  const report = () => onProgress?.({ done: done.size, total: spec.cases, what: 'Verified cases' });
  if (pending.length > 0) report();
  await runJobs<CaseSettings, Slot, FilledSlot>({
    ...settings,
    module: CASE_JOB,
    shared: { spec, catalog, catalogDigest, runtime },
    inputs: pending,
    inProcess: runtime === 'docker',
    workers: settings.workers ?? (runtime === 'docker' && !settings.redis ? CONTAINER_RUNS : undefined),
    onResult(slot, { made, rejections }) {
      if (!made) return void unfilled.push({ slot, rejections });
      storeCaseFiles(out, 'public', slot.case_id, made.publicFiles);
      storeCaseFiles(out, 'hidden', slot.case_id, made.hiddenFiles);
      done.set(slot.case_id, summaryOf(made.draw));
      report();
    },
  });
  if (unfilled.length === 0) return;
  const rejectedPath = join(out, 'hidden', 'rejected.jsonl');
  writeJsonLines(
    rejectedPath,
    [...done.values(), ...unfilled].flatMap(({ rejections }) => rejections),
  );
  const examples = unfilled.slice(0, 5).map(({ slot, rejections }) => {
    const last = rejections.at(-1);
    return `  ${slot.fault ?? 'no fault'}, ${slot.difficulty}: ${last ? `the last failed ${last.reason}. ${last.detail}` : 'no generated system had a target for it.'}`;
  });
  throw new IncompleteError(
    [
      `${unfilled.length} of ${spec.cases} cases had no scenario pass its checks in ${spec.max_attempts} attempts:`,
      ...examples,
      `All reasons are in ${rejectedPath}. "faultbed faults check" and "faultbed systems check" show what to mend. Or leave a fault out with the spec's "faults". Either needs a new --out.`,
    ].join('\n'),
  );
}
