import { join } from 'node:path';
import { newBenchmark } from '../contract/benchmark.js';
import type { Generation } from '../contract/generation.js';
import { finishTestbed, storeCaseFiles } from '../contract/testbed-writer.js';
import type { Made } from '../generator/endless/supply.js';
import { newScratch, removeScratch } from '../jobs/scratch.js';
import { addGeneration } from '../release/provenance.js';

/** Lends the public folder of a testbed that holds just this incident. */
export async function inOwnTestbed<T>(
  made: Made,
  generation: Generation,
  use: (publicDir: string) => Promise<T>,
): Promise<T> {
  const dir = newScratch('faultbed-episode');
  try {
    const { spec } = generation;
    const { case_id } = made.draw.label;
    storeCaseFiles(dir, 'public', case_id, made.publicFiles);
    storeCaseFiles(dir, 'hidden', case_id, made.hiddenFiles);
    addGeneration(join(dir, 'hidden'), generation);
    finishTestbed(dir, {
      benchmark: newBenchmark(spec, spec.categories, spec.protocol),
      cases: [made.draw],
      rejections: [],
    });
    return await use(join(dir, 'public'));
  } finally {
    removeScratch(dir);
  }
}
