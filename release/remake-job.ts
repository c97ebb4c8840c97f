import type { Rejection } from '../contract/case-record.js';
import type { Generation, Slot } from '../contract/generation.js';
import { loadSubsystems } from '../faults/load-subsystems.js';
import { type MadeCase, makeCase } from '../generator/make-case.js';
import { scenariosFor } from '../generator/scenarios/slot-scenarios.js';

export interface Remaking {
  slot: Slot;
  /** Which generation planned the slot. */
  generation: number;
  /** How many of the slot's scenarios were rejected before the one that was kept. */
  rejected: number;
}

export type Remade = MadeCase | Rejection;

/** Draws a case's scenario again from its slot, and makes the case under the latest catalog. */
export default async function remake(
  { slot, generation, rejected }: Remaking,
  generations: Generation[],
): Promise<Remade | null> {
  const [own, latest] = [generations[generation], generations.at(-1)];
  if (!own || !latest) return null;
  await loadSubsystems(own.catalog);
  let skipped = 0;
  for await (const drawn of scenariosFor(slot, own.spec, own.catalog)) {
    if (skipped++ === rejected) return makeCase(slot, drawn, { catalog: latest.catalog, runtime: 'virtual' });
  }
  return null;
}
