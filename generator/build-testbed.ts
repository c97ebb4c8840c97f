import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { newBenchmark } from '../contract/benchmark.js';
import { DRAW_FILE, type Draw, drawSchema, type Generation, type Slot } from '../contract/generation.js';
import { readJson } from '../contract/json-files.js';
import { METRICS } from '../contract/metrics.js';
import { ALL_METRICS } from '../contract/platform-metrics.js';
import type { Supervision } from '../contract/progress.js';
import { PLATFORM_PROMPTS } from '../contract/prompts.js';
import { finishTestbed, storeCaseFiles } from '../contract/testbed-writer.js';
import { refuseUnfit } from '../docker/limits.js';
import { hasPlatform, systemOf } from '../faults/catalog.js';
import { additionsOf, loadSubsystems, refuseInContainers } from '../faults/load-subsystems.js';
import { lockFolder } from '../jobs/folder-lock.js';
import { runJobs } from '../jobs/run-jobs.js';
import { CASE_JOB, type CaseSettings, type FilledSlot } from './case-job.js';
import { beginGeneration, generationIn, refuseOtherSettings } from './out-folder.js';
import { planCases } from './planning/plan.js';
import { reportUnfilled, type Unfilled } from './unfilled.js';
import { type Yield, yieldOf } from './yield.js';

export interface BuildSettings extends Supervision {
  out: string;
  workers?: number | undefined;
  redis?: string | undefined;
  allowMissing?: boolean | undefined;
}

export interface GenerateSummary {
  out: string;
  cases: number;
  /** The cases that this call made. The rest were there already. */
  made: number;
  /** Cases of the spec that the testbed lacks, since no scenario for them passed. */
  missing: number;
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
  if (generation.runtime === 'docker') refuseInContainers(generation.catalog);
  await loadSubsystems(generation.catalog);
  const { slots, remarks } = planCases(generation);
  const begunAs = () => {
    const begun = generationIn(out);
    if (begun) refuseOtherSettings(out, begun, generation);
    return begun;
  };
  const finished = begunAs() !== undefined && existsSync(join(out, 'public', 'index.jsonl'));
  const named = generation.spec.systems.named.map((id) => systemOf(generation.catalog, id));
  if (generation.runtime === 'docker') refuseUnfit(named);
  if (generation.runtime === 'docker' && !settings.redis && !finished)
    await (await import('../docker/run-docker.js')).prepareDocker(settings, named);
  for (const remark of remarks) onNotice?.(remark);

  const release = lockFolder(out);
  try {
    const begun = begunAs();
    if (!begun) beginGeneration(out, generation);
    else if (!finished && begun.spec.max_attempts < generation.spec.max_attempts)
      beginGeneration(out, { ...begun, spec: generation.spec });
    const done = new Map<string, Done>();
    for (const { case_id } of slots) {
      const path = join(out, 'hidden', 'cases', case_id, DRAW_FILE);
      if (existsSync(path)) done.set(case_id, summaryOf(readJson(path, drawSchema)));
    }
    const pending = finished ? [] : slots.filter(({ case_id }) => !done.has(case_id));
    const unfilled = await fillSlots(pending, done, generation, settings);
    const cases = slots.flatMap(({ case_id }) => done.get(case_id) ?? []);
    const rejections = [...cases, ...unfilled].flatMap((tried) => tried.rejections);
    if (unfilled.length > 0 && (!settings.allowMissing || cases.length === 0))
      throw reportUnfilled(out, generation.spec, unfilled, rejections);
    const missing = slots.length - cases.length;
    if (finished && missing > 0) onNotice?.(`${out} was finished without some cases. No more can be drawn for it.`);
    const labels = cases.map(({ label }) => label);
    const { spec } = generation;
    const categories = Object.entries(spec.categories).filter(([name]) =>
      labels.some(({ category }) => category === name),
    );
    const onPlatform = hasPlatform(spec, generation.catalog);
    // A finished testbed may since have been reviewed, added to or frozen, so it is never written again.
    if (!finished)
      finishTestbed(out, {
        benchmark: {
          ...newBenchmark(spec, Object.fromEntries(categories), spec.protocol),
          ...(onPlatform && { prompt: PLATFORM_PROMPTS }),
          ...(missing > 0 && { missing_cases: missing }),
        },
        cases,
        rejections,
        metrics: { ...(onPlatform ? ALL_METRICS : METRICS), ...additionsOf(generation.catalog)?.metrics },
      });
    const partitions: Record<string, number> = {};
    for (const partition of labels.map((label) => label.partition).sort())
      partitions[partition] = (partitions[partition] ?? 0) + 1;
    return {
      out,
      cases: cases.length,
      made: pending.length - unfilled.length,
      missing,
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
): Promise<Unfilled[]> {
  const { spec, catalog, catalog_digest: catalogDigest, runtime } = generation;
  const { out, onProgress } = settings;
  const unfilled: Unfilled[] = [];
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
  return unfilled.sort((a, b) => (a.slot.case_id < b.slot.case_id ? -1 : 1));
}
