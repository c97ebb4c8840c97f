import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { readAttempt } from '../contract/attempt.js';
import { InputError } from '../contract/errors.js';
import { formatJsonLines } from '../contract/json-files.js';
import { isOpen, type Label } from '../contract/label.js';
import { type Result, readRun, type StoredRun } from '../contract/run.js';
import { logSubmission } from '../contract/submissions.js';
import type { PublicTestbed } from '../contract/testbed.js';
import { type ExportOptions, type ExportSummary, type HeldOut, writeExport } from '../exporter/export-cases.js';
import { chooseCases } from '../exporter/selection.js';
import { chatOf, goesOnAfterAnswer, showsItsWork } from '../harness/episodes/chat.js';
import { firstRequest } from '../harness/episodes/first-request.js';
import { rewardOf } from '../harness/episodes/reward.js';
import { AnswerKey } from '../harness/scoring/answer-key.js';
import { markAttempt } from '../harness/scoring/marks.js';
import { refuseAnotherTestbed } from './marked-runs.js';

const FILE = 'trajectories.jsonl';

function openRuns(paths: string[], testbed: PublicTestbed): StoredRun[] {
  if (paths.length === 0) throw new InputError('--format chat writes the attempts of a run. Name it with --run.');
  const runs = new Map(paths.map(readRun).map((run) => [run.dir, run]));
  for (const run of runs.values()) {
    refuseAnotherTestbed(run, testbed);
    if (run.record.protocol.prose)
      throw new InputError(`${run.dir}: a prose run is marked through a model, so it has no exact reward.`);
    if (run.record.agent.settings.oracle)
      throw new InputError(`${run.dir}: the oracle is told the remedy, so its chats would teach only to guess.`);
  }
  return [...runs.values()];
}

/** Writes the attempts of runs as chats, each with the reward that it would have had as an episode. */
export async function exportTrajectories(options: ExportOptions, heldOut: HeldOut): Promise<ExportSummary> {
  const { out, signal, minReward = Number.NEGATIVE_INFINITY } = options;
  if (typeof minReward !== 'number' || !(minReward <= 1))
    throw new InputError(`--min-reward must be a number of at most 1, such as 0.5 (found ${minReward}).`);
  const { testbed, chosen } = chooseCases(options);
  const runs = openRuns(options.runs ?? [], testbed);
  const labels = new Map(chosen.map(({ id, label }) => [id, label]));
  const key = new AnswerKey(
    testbed,
    chosen.flatMap(({ label }) => label ?? []),
  );
  const leftOut = new Map<string, number>();
  const written = new Map<string, Label>();
  let rows = 0;

  /** The attempt's row, or why it has none. */
  function rowOf({ dir, record }: StoredRun, result: Result): object | string {
    const { case_id, repeat, status } = result;
    const label = labels.get(case_id);
    if (!labels.has(case_id)) return 'the case is outside --partition or --case, or is in the holdout';
    if (!label) return 'the case is secret, and a chat shows its answer. Add --test-labels to export it';
    if (label.unresolved) return 'the label is unresolved in review';
    if (heldOut(label)) return 'it is held out';
    if (status === 'infrastructure') return "it was lost to infrastructure, and not by the agent's doing";
    if (result.live?.harm_avoided === null && label.component !== null)
      return 'the case is not live, so it has no reward';
    const marked = markAttempt(result, key.of(case_id));
    const reward = rewardOf(marked, options);
    if (reward < minReward) return `its reward is below ${minReward}`;
    const attempt = readAttempt(dir, case_id, repeat);
    if (!attempt || !showsItsWork(attempt)) return 'its transcript does not show what the agent read';
    if (goesOnAfterAnswer(attempt)) return 'it made a call after its answer, which an episode does not take';
    const chat = chatOf(
      attempt,
      firstRequest(testbed.evidence(case_id).task, testbed.benchmark.prompt, record.protocol),
    );
    written.set(case_id, label);
    return { ...chat, reward, right: marked.right, status, case_id, repeat, agent: record.agent.name };
  }

  await writeExport(testbed, options, async (dir) => {
    writeFileSync(join(dir, FILE), '');
    for (const run of runs) {
      for (const result of run.results.toSorted((a, b) => a.case_id.localeCompare(b.case_id) || a.repeat - b.repeat)) {
        await setImmediate(undefined, { signal });
        const row = rowOf(run, result);
        if (typeof row === 'string') leftOut.set(row, (leftOut.get(row) ?? 0) + 1);
        else {
          appendFileSync(join(dir, FILE), formatJsonLines([row]));
          rows++;
        }
      }
    }
    if (rows === 0)
      throw new InputError(`No attempt can be exported: ${[...leftOut.keys()].join('; ') || 'there is none'}.`);
  });
  // Rewards on secret cases are a score.
  if (options.testLabels) for (const run of runs) logSubmission(testbed, run, options);
  return {
    out,
    format: 'chat',
    cases: written.size,
    attempts: rows,
    test_labels: [...written.values()].filter(({ partition }) => !isOpen(partition)).length,
    left_out: [...leftOut].map(([reason, cases]) => ({ reason, cases })),
    notes: [`Load it from that folder with: datasets.load_dataset("json", data_files="${FILE}")`],
  };
}
