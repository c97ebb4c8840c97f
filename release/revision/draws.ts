import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { IncompleteError, InputError } from '../../contract/errors.js';
import type { Generation } from '../../contract/generation.js';
import { listFiles } from '../../contract/integrity.js';
import { isOpen, type Label, type Partition } from '../../contract/label.js';
import type { Changes } from '../../contract/revision.js';
import type { KeyPath, YamlFile } from '../../contract/yaml-file.js';
import { simulatorVersionFor } from '../../faults/catalog.js';
import { buildTestbed } from '../../generator/build-testbed.js';
import { narrowSpec } from '../../generator/planning/narrow.js';
import { ShortfallError } from '../../generator/planning/plan.js';
import { UnfilledError } from '../../generator/unfilled.js';
import { copyFiles, openWhole } from '../copy-testbed.js';
import { currentSpec } from '../fresh-cases.js';
import { addGeneration } from '../provenance.js';
import type { Working } from '../remake-cases.js';
import type { Draft } from './draft.js';

interface Order {
  count: number;
  partition: Partition;
  faults?: string[] | undefined;
}

function generationFor(
  draft: Draft,
  { count, partition, faults }: Order,
  refuse: (message: string) => InputError,
): Generation {
  const { first, latest } = draft.generations(refuse);
  const spec = narrowSpec(currentSpec(first, latest, draft.benchmark.categories), latest.catalog, {
    cases: count,
    faults,
  });
  const taken = draft.labels.filter((label) => label.partition !== partition || spec.cases_per_family === 1);
  return {
    ...latest,
    seed: randomBytes(16).toString('hex'),
    seed_chosen: false,
    simulator_version: simulatorVersionFor(spec, latest.catalog),
    spec: { ...spec, split: { [partition]: 1 } },
    excluded_families: [
      ...new Set([...taken.map(({ family }) => family), ...(isOpen(partition) ? [] : draft.exposed)]),
    ].sort(),
  };
}

/** Generates cases with a new secret seed, and adds them to the draft. */
async function draw(draft: Draft, order: Order, file: YamlFile, at: KeyPath, working: Working): Promise<Label[]> {
  const { workers, signal, onProgress, onNotice } = working;
  const out = join(draft.dir, 'drawing');
  const refuse = (message: string) => file.error(at, message);
  let generation: Generation;
  try {
    generation = generationFor(draft, order, refuse);
    await buildTestbed(generation, { out, workers, signal, onProgress, onNotice });
  } catch (error) {
    if (error instanceof UnfilledError)
      throw new IncompleteError(`${error.found}\nThe same command draws them again, from a new seed.`);
    if (!(error instanceof InputError) || error.message.startsWith(file.path)) throw error;
    const left =
      error instanceof ShortfallError
        ? 'too few families are left, without those that are exposed or in another partition: '
        : '';
    throw refuse(left + error.message);
  }
  const { testbed, hidden } = openWhole(out);
  for (const half of ['public', 'hidden']) {
    const from = join(out, half, 'cases');
    copyFiles(from, join(draft.dir, half, 'cases'), listFiles(from));
  }
  const labels = hidden.labels();
  const digests = new Map(testbed.index.map((row) => [row.case_id, row.sha256]));
  for (const label of labels) draft.cases.set(label.case_id, { label, sha256: digests.get(label.case_id) ?? '' });
  draft.rejections.push(...hidden.rejections());
  draft.benchmark = {
    ...draft.benchmark,
    categories: { ...testbed.benchmark.categories, ...draft.benchmark.categories },
  };
  addGeneration(draft.hiddenDir, generation);
  rmSync(out, { recursive: true });
  return labels;
}

/** Each fault has an even share of its category, however many cases were added for one. */
function reweigh(draft: Draft, added: readonly Label[]): void {
  const affected = [...draft.cases.values()].filter(({ label }) =>
    added.some(
      (it) => it.category === label.category && it.partition === label.partition && it.origin === label.origin,
    ),
  );
  for (const entry of affected) {
    const peers = affected.map(({ label }) => label).filter(({ category }) => category === entry.label.category);
    const alike = peers.filter(({ fault }) => fault === entry.label.fault).length;
    entry.label = { ...entry.label, weight: peers.length / new Set(peers.map(({ fault }) => fault)).size / alike };
  }
}

export async function addCases(draft: Draft, { add_cases }: Changes, file: YamlFile, working: Working): Promise<void> {
  for (const [i, order] of add_cases.entries()) {
    const added = await draw(draft, order, file, ['add_cases', i], working);
    if (order.faults) reweigh(draft, added);
    if (order.faults && !isOpen(order.partition)) {
      working.onNotice?.(
        `Warning: anyone with both releases can tell which ${order.partition} cases are new, and may guess their fault. Leave out "faults", or draw a fresh test partition.`,
      );
    }
    draft.note({
      kind: 'add_cases',
      reason: order.reason,
      cases: added.map(({ case_id }) => case_id),
      partition: order.partition,
    });
  }
}

/** Collected cases cannot be drawn again, so they stay where they are. */
export async function drawFreshTest(
  draft: Draft,
  { fresh_test }: Changes,
  file: YamlFile,
  working: Working,
): Promise<void> {
  if (!fresh_test) return;
  const old = draft.labels.filter(({ partition, origin }) => partition === 'test' && origin === 'simulated');
  const { old_cases, reason, count = old.length } = fresh_test;
  const exposed_families = old_cases === 'retire' ? draft.remove(old) : [];
  for (const { case_id } of old) {
    const entry = draft.cases.get(case_id);
    if (entry && old_cases !== 'retire') entry.label = { ...entry.label, partition: old_cases };
  }
  const added = await draw(draft, { count, partition: 'test' }, file, ['fresh_test'], working);
  draft.note({
    kind: 'fresh_test',
    reason,
    cases: added.map(({ case_id }) => case_id),
    partition: 'test',
    exposed_families,
  });
}
