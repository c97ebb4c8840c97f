import { InputError } from '../../contract/errors.js';
import { type Catalog, type Family, familyName } from '../../contract/generation.js';
import type { Spec } from '../../contract/spec.js';
import { NO_FAULT } from '../../contract/task.js';
import { systemOf } from '../../faults/catalog.js';
import { additionsOf } from '../../faults/load-subsystems.js';
import { familiesIn } from '../scenarios/slot-scenarios.js';
import { healthyRun } from '../systems/healthy-run.js';
import { describeWorst } from '../verification/objectives.js';

/** A part of a category that gets an even share of its cases: one fault or, with no fault, loud or quiet. */
export interface Stratum {
  fault: string | null;
  loud: boolean;
  /** The families of the named systems. */
  pool: Family[];
}

export function strataOf(category: string, spec: Spec, catalog: Catalog, excluded: ReadonlySet<string>): Stratum[] {
  const kinds =
    category === NO_FAULT
      ? (spec.depth ? [true] : [true, false]).map((loud) => ({ fault: null, loud }))
      : catalog.faults
          .filter(({ id, category: own }) => own === category && (spec.faults?.includes(id) ?? true))
          .map(({ id }) => ({ fault: id, loud: false }));
  const runs = [...new Set(spec.systems.named)].map((id) => healthyRun(systemOf(catalog, id), additionsOf(catalog)));
  for (const { system, journeys } of runs) {
    const results = [...journeys.values()].flatMap(({ attainment }) => attainment ?? []);
    if (!results.some(({ breached }) => breached)) continue;
    throw new InputError(
      `The system "${system.id}" is unhealthy with no fault: ${describeWorst(results)}. "faultbed systems check ${system.id}" suggests objectives.`,
    );
  }
  return kinds.map((kind) => ({
    ...kind,
    pool: runs
      .flatMap((run) => familiesIn(run, kind, spec, catalog))
      .filter((family) => !excluded.has(familyName(family))),
  }));
}

/** The most cases that strata can give. */
export function capacityOf(strata: readonly Stratum[], spec: Spec): number {
  if (spec.systems.generated_share > 0 && strata.length > 0) return Number.POSITIVE_INFINITY;
  return spec.cases_per_family * strata.reduce((sum, { pool }) => sum + pool.length, 0);
}
