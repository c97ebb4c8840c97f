import { InputError } from '../../contract/errors.js';
import type { Catalog, Slot } from '../../contract/generation.js';
import type { HoldOut } from '../../contract/hold-out.js';
import { type Difficulty, GENERATED_SYSTEM } from '../../contract/label.js';
import type { Spec } from '../../contract/spec.js';
import { deriveKey } from '../dice.js';
import { planCases } from '../planning/plan.js';
import { capacityOf, strataOf } from '../planning/strata.js';
import { Rotation } from './rotation.js';

/** Enough that every fault comes at every difficulty, however few cases the spec asks for. */
const SLOTS_A_PASS = 2000;
/** How many slots one incident may try, where every scenario of one is rejected. */
const SLOTS_AN_INCIDENT = 4;

/** A spec's mix of incidents, less what is held out, numbered without end. It depends on nothing but its arguments. */
export class Design {
  /** What scenarios are drawn under. It keeps every system and fault, since those decide the prompt and the causes listed. */
  readonly spec: Spec;
  private readonly key: string;
  private readonly rotation: Rotation<Slot>;

  constructor(whole: Spec, catalog: Catalog, seed: string, holdOut: HoldOut, notice?: (message: string) => void) {
    // A testbed that was generated from the same seed shares no draw with these.
    this.key = deriveKey(seed, 'episodes');
    const named = whole.systems.named.filter((id) => !holdOut.systems.has(id));
    const generated_share = holdOut.systems.has(GENERATED_SYSTEM) ? 0 : whole.systems.generated_share;
    this.spec = { ...whole, systems: { ...whole.systems, generated_share } };
    const drawn: Spec = {
      ...whole,
      cases: SLOTS_A_PASS,
      cases_per_family: SLOTS_A_PASS,
      split: { train: 1 },
      systems: { ...this.spec.systems, named },
      faults: (whole.faults ?? catalog.faults.map(({ id }) => id)).filter((id) => !holdOut.faults.has(id)),
    };
    const hasRoom = (category: string) => capacityOf(strataOf(category, drawn, catalog, holdOut.families), drawn) > 0;
    const kept = Object.entries(whole.categories).filter(([category]) => hasRoom(category));
    if (kept.length === 0) throw new InputError('Nothing is left to draw: all that the spec has is held out.');
    const categories = Object.fromEntries(kept);
    for (const category of Object.keys(whole.categories).filter((name) => !Object.hasOwn(categories, name)))
      notice?.(`The category "${category}" is never drawn: it has no family that is not held out.`);
    const { slots } = planCases({
      seed: this.key,
      spec: { ...drawn, categories },
      catalog,
      excluded_families: [...holdOut.families],
    });
    this.rotation = new Rotation(withWholePools(slots), this.key);
  }

  /** The slots to try for an incident, in order. Their keys are its own, so no two numbers give the same evidence. */
  slotsFor(n: number, difficulty?: Difficulty): Slot[] {
    const key = deriveKey(this.key, `${difficulty ?? 'any'}/${n}`);
    return Array.from({ length: SLOTS_AN_INCIDENT }, (_, i) => ({
      ...this.rotation.at(n + i * SLOTS_A_PASS ** 2, difficulty),
      case_id: deriveKey(key, 'id').slice(0, 16),
      key: deriveKey(key, i),
    }));
  }
}

/** A plan deals families out so that partitions share none. With one partition, a redraw may take any of its fault's. */
function withWholePools(slots: Slot[]): Slot[] {
  const pools = new Map<string, Set<Slot['families'][number]>>();
  const kindOf = ({ fault, loud }: Slot) => `${fault} ${loud}`;
  for (const slot of slots) pools.set(kindOf(slot), new Set([...(pools.get(kindOf(slot)) ?? []), ...slot.families]));
  return slots.map((slot) =>
    slot.families.length > 0 ? { ...slot, families: [...(pools.get(kindOf(slot)) ?? [])] } : slot,
  );
}
