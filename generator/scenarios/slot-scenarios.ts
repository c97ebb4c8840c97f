import { equip } from '../../contract/equip.js';
import { type Catalog, type Family, familyName, type Slot } from '../../contract/generation.js';
import type { RuntimeName } from '../../contract/label.js';
import type { Spec } from '../../contract/spec.js';
import { faultOf, hasPlatform, systemOf } from '../../faults/catalog.js';
import { candidatesOf } from '../../faults/eligibility.js';
import { mechanismsOf } from '../../faults/load-mechanisms.js';
import { additionsOf } from '../../faults/load-subsystems.js';
import { drawDeep } from '../depth/draw-deep.js';
import { Dice, deriveKey } from '../dice.js';
import { withContainerRoom } from '../systems/container-room.js';
import { type HealthyRun, healthyRun } from '../systems/healthy-run.js';
import { inventSystem } from '../systems/invent-system.js';
import { drawableTargets } from '../systems/sites.js';
import { LOUD_DECOYS, QUIET_DECOYS } from './decoys.js';
import { drawScenario, type Order } from './draw-scenario.js';
import type { Scenario } from './scenario.js';
import { drawFrame } from './timeline.js';

/** A redraw keeps its generated system for this long, so that rejection hardly shapes which systems a fault gets. */
const ATTEMPTS_A_SYSTEM = 6;
/** A slot whose own families keep failing then turns to generated systems, if the spec has any. */
const ATTEMPTS_ON_NAMED = 18;
/** Some faults hurt every journey at once, and start no chain. After this many misses a slot settles for one rule, then none. */
const [MISSES_OF_MANY, MISSES_OF_ONE] = [2, 6];

export interface Drawn {
  scenario: Scenario;
  family: string;
  generated: boolean;
  /** The chance that one draw in the category picks this family. For a generated system, given that system. */
  probability: number;
}

export function familiesIn(
  run: HealthyRun,
  { fault, loud }: Pick<Slot, 'fault' | 'loud'>,
  spec: Spec,
  catalog: Catalog,
): Family[] {
  const system = run.system.id;
  if (fault) return drawableTargets(run, faultOf(catalog, fault)).map((component) => ({ system, fault, component }));
  const decoys = spec.depth ? ['bystanders' as const] : loud ? LOUD_DECOYS : QUIET_DECOYS;
  return [...new Set(spec.workloads)].flatMap((workload) => decoys.map((decoy) => ({ system, workload, decoy })));
}

/** The scenarios to try for one slot, in order, at most the spec's `max_attempts`. They depend on nothing but the slot. */
export async function* scenariosFor(
  slot: Slot,
  spec: Spec,
  catalog: Catalog,
  runtime: RuntimeName = 'virtual',
  heldOutFaults: readonly string[] = [],
): AsyncGenerator<Drawn> {
  const mechanisms = spec.depth
    ? await mechanismsOf(
        catalog,
        catalog.faults.filter(({ id }) => !heldOutFaults.includes(id)),
      )
    : null;
  const frame = drawFrame(spec.window, new Dice(slot.key, 'frame'));
  const size = Math.round(new Dice(slot.key, 'size').scaled(...spec.systems.generated_components));
  let invented: { run: HealthyRun; families: Family[]; uses: number } | undefined;
  let misses = 0;
  for (let attempt = 0; attempt < spec.max_attempts; attempt++) {
    const key = deriveKey(slot.key, attempt);
    const dice = new Dice(key, 'family');
    const generated = slot.families.length === 0 || (attempt >= ATTEMPTS_ON_NAMED && spec.systems.generated_share > 0);
    if (generated && (!invented || invented.families.length === 0 || ++invented.uses === ATTEMPTS_A_SYSTEM)) {
      const bare = inventSystem(key, size);
      const run = healthyRun(hasPlatform(spec, catalog) ? equip(bare) : bare, additionsOf(catalog));
      invented = { run, families: familiesIn(run, slot, spec, catalog), uses: 0 };
    }
    const families = invented?.families ?? slot.families;
    if (families.length === 0) continue;
    const family = dice.pick(families);
    const run = invented?.run ?? healthyRun(systemOf(catalog, family.system), additionsOf(catalog));
    const order: Order = {
      key,
      run: runtime === 'docker' ? withContainerRoom(run) : run,
      candidates: candidatesOf(run.system, catalog.faults),
      window: spec.window,
      frame,
      difficulty: slot.difficulty,
      workload: 'workload' in family ? family.workload : dice.pick(spec.workloads),
      subject:
        'decoy' in family ? family.decoy : { component: family.component, fault: faultOf(catalog, family.fault) },
    };
    const enough = misses < MISSES_OF_MANY ? Number.POSITIVE_INFINITY : Number(misses < MISSES_OF_ONE);
    const scenario = mechanisms ? drawDeep(order, mechanisms, enough) : drawScenario(order);
    if (!scenario) {
      misses++;
      continue;
    }
    yield {
      scenario,
      family: familyName(family),
      generated,
      probability: slot.share / (generated ? families.length : slot.pool),
    };
  }
}
