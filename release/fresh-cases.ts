import { IncompleteError, InputError } from '../contract/errors.js';
import type { Generation } from '../contract/generation.js';
import type { Supervision } from '../contract/progress.js';
import type { Spec } from '../contract/spec.js';
import { NO_FAULT } from '../contract/task.js';
import { simulatorVersionFor } from '../faults/catalog.js';
import { buildTestbed } from '../generator/build-testbed.js';
import type { WholeTestbed } from './copy-testbed.js';
import { generationsOf } from './provenance.js';

const CASES_A_FAULT = 2;
/** Keeps the audit of a small testbed quicker than making it was. */
const SHARE_OF_TESTBED = 1 / 3;

/** The first spec, with the faults added since and the weights that the contract now gives. */
export function currentSpec(first: Generation, latest: Generation, weights: Record<string, number>): Spec {
  const added = latest.catalog.faults.filter(({ id }) => !first.catalog.faults.some((fault) => fault.id === id));
  const drawable = new Set([...Object.keys(first.spec.categories), ...added.map(({ category }) => category)]);
  return {
    ...first.spec,
    faults: first.spec.faults && [...first.spec.faults, ...added.map(({ id }) => id)],
    categories: Object.fromEntries(Object.entries(weights).filter(([name]) => drawable.has(name))),
  };
}

interface Training extends Supervision {
  trainingCases?: number | undefined;
  workers?: number | undefined;
}

/** Generates cases as a stranger could, from the same spec and a seed that is no secret. Returns why not, if it cannot. */
export async function drawTrainingCases(
  { testbed, hidden }: WholeTestbed,
  out: string,
  options: Training,
): Promise<string | undefined> {
  const generations = generationsOf(hidden.hiddenDir);
  const [first, latest] = [generations[0], generations.at(-1)];
  if (!first || !latest) return 'The testbed does not record a spec to generate from.';
  const spec = currentSpec(first, latest, testbed.benchmark.categories);
  const faults = latest.catalog.faults.filter(
    ({ id, category }) => category in spec.categories && (spec.faults?.includes(id) ?? true),
  );
  const kinds = faults.length + Number(NO_FAULT in spec.categories);
  const { trainingCases: cases = Math.min(CASES_A_FAULT * kinds, Math.ceil(SHARE_OF_TESTBED * testbed.index.length)) } =
    options;
  if (cases === 0) return 'No training cases were asked for.';
  const generation: Generation = {
    ...latest,
    seed: `audit ${testbed.fingerprint}`,
    runtime: 'virtual',
    simulator_version: simulatorVersionFor(spec, latest.catalog),
    spec: { ...spec, cases, cases_per_family: cases, split: { train: 1 } },
    excluded_families: [],
  };
  const { workers, signal, onProgress, onNotice } = options;
  try {
    await buildTestbed(generation, {
      out,
      allowMissing: true,
      workers,
      signal,
      onProgress: (it) => onProgress?.({ ...it, what: 'Generating training cases' }),
    });
    return undefined;
  } catch (error) {
    if (!(error instanceof InputError || error instanceof IncompleteError)) throw error;
    onNotice?.(error.message);
    return 'Training cases could not be generated.';
  }
}
