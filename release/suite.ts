import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Benchmark } from '../contract/benchmark.js';
import type { Label } from '../contract/label.js';
import { finishTestbed } from '../contract/testbed-writer.js';
import { copyUnfrozen, type WholeTestbed } from './copy-testbed.js';

/** Copies some cases into a testbed of one partition. The source keeps them: no agent's answer removes a case. */
export function writeSuite(source: WholeTestbed, caseIds: ReadonlySet<string>, dir: string): void {
  const { benchmark, index, publicDir } = source.testbed;
  const digests = new Map(index.map((row) => [row.case_id, row.sha256]));
  const labels = source.hidden
    .labels()
    .filter(({ case_id }) => caseIds.has(case_id))
    .map((label): Label => ({ ...label, partition: 'test', selection_probability: null, weight: 1 }));
  const suite: Benchmark = {
    ...benchmark,
    name: `${benchmark.name}-regression`,
    purpose:
      'To catch an agent losing what it could do. These cases were chosen because agents passed them, so a score here estimates no skill.',
    population: `The cases of ${benchmark.name} that chosen agents passed in every attempt.`,
    categories: Object.fromEntries(
      Object.entries(benchmark.categories).filter(([name]) => labels.some(({ category }) => category === name)),
    ),
  };
  copyUnfrozen(source, dir, (caseId) => caseIds.has(caseId));
  const cases = labels.map((label) => ({ label, sha256: digests.get(label.case_id) ?? '' }));
  finishTestbed(dir, { benchmark: suite, cases, rejections: [] });
  copyFileSync(join(publicDir, 'fields.json'), join(dir, 'public', 'fields.json'));
}
