import { randomBytes } from 'node:crypto';
import { InputError, unknownName } from '../contract/errors.js';
import { FORMAT_VERSION } from '../contract/format.js';
import type { Generation } from '../contract/generation.js';
import { runtimeSchema } from '../contract/label.js';
import type { OptionsOf } from '../contract/options/declaration.js';
import type { GENERATE } from '../contract/options/generating.js';
import type { Supervision } from '../contract/progress.js';
import { MAX_ATTEMPTS, specSchema } from '../contract/spec.js';
import { catalogDigest, catalogFor, loadCatalog, simulatorVersionFor } from '../faults/catalog.js';
import { buildTestbed, type GenerateSummary } from '../generator/build-testbed.js';
import { generationIn } from '../generator/out-folder.js';
import { narrowSpec } from '../generator/planning/narrow.js';
import { ShortfallError } from '../generator/planning/plan.js';
import { oversize } from '../generator/planning/run-size.js';
import { readSpec } from '../generator/planning/spec-file.js';

export type { GenerateSummary };

export interface GenerateOptions extends OptionsOf<typeof GENERATE>, Supervision {}

/** Generates a testbed of verified cases. Called again with the same options, it resumes. */
export async function generate(options: GenerateOptions): Promise<GenerateSummary> {
  const { runtime = 'virtual' } = options;
  if (!runtimeSchema.safeParse(runtime).success)
    throw new InputError(unknownName('runtime', runtime, runtimeSchema.options));
  if (options.seed?.trim() === '')
    throw new InputError('The seed is empty. Give one, or leave it out for a random one.');
  const { maxAttempts, allowMissing } = options;
  if (maxAttempts !== undefined && !specSchema.shape.max_attempts.safeParse(maxAttempts).success)
    throw new InputError(`The most attempts must be a whole number from 1 to ${MAX_ATTEMPTS}, and is ${maxAttempts}.`);
  const whole = await loadCatalog(options.catalog);
  const { spec, file } = readSpec(options.spec ?? 'demo', whole, options.catalog);
  const tooLarge = oversize(spec, whole, options.systems);
  if (tooLarge) throw file.error(['window'], tooLarge);
  const begun = generationIn(options.out);
  const narrowed = narrowSpec(spec, whole, options, options.onNotice);
  const catalog = catalogFor(narrowed, whole);
  const generation: Generation = {
    format_version: FORMAT_VERSION,
    seed: options.seed ?? begun?.seed ?? randomBytes(16).toString('hex'),
    seed_chosen: options.seed !== undefined,
    runtime,
    simulator_version: simulatorVersionFor(narrowed, catalog),
    spec: { ...narrowed, max_attempts: Math.max(maxAttempts ?? narrowed.max_attempts, begun?.spec.max_attempts ?? 0) },
    excluded_families: [],
    catalog_digest: catalogDigest(catalog),
    catalog,
  };
  const { out, workers, redis, signal, onProgress, onNotice } = options;
  try {
    return await buildTestbed(generation, { out, workers, redis, allowMissing, signal, onProgress, onNotice });
  } catch (error) {
    throw error instanceof ShortfallError ? file.error(['cases'], error.message) : error;
  }
}
