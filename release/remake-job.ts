import type { CheckResult } from '../contract/case-record.js';
import { type PackedCase, packCase } from '../contract/evidence.js';
import type { Generation, Slot } from '../contract/generation.js';
import { causeId, NO_FAULT } from '../contract/task.js';
import { scenariosFor } from '../generator/scenarios/slot-scenarios.js';
import { tryScenario } from '../generator/try-scenario.js';

export interface Remaking {
  slot: Slot;
  /** Which generation planned the slot. */
  generation: number;
  /** How many of the slot's scenarios were rejected before the one that was kept. */
  rejected: number;
}

export interface Remade extends PackedCase {
  causeId: string;
  family: string;
  checks: CheckResult[];
}

/** Draws a case's scenario again from its slot, and runs and checks it under the latest catalog. */
export default async function remake(
  { slot, generation, rejected }: Remaking,
  generations: Generation[],
): Promise<Remade | null> {
  const [own, latest] = [generations[generation], generations.at(-1)];
  if (!own || !latest) return null;
  let skipped = 0;
  for (const { scenario, family } of scenariosFor(slot, own.spec, own.catalog)) {
    if (skipped++ < rejected) continue;
    const { cause, evidence, checks } = await tryScenario(scenario, {
      caseId: slot.case_id,
      catalog: latest.catalog,
      runtime: 'virtual',
    });
    return {
      ...packCase(evidence),
      causeId: cause ? causeId(cause.component, cause.fault.id) : NO_FAULT,
      family,
      checks,
    };
  }
  return null;
}
