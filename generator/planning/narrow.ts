import { InputError } from '../../contract/errors.js';
import type { Catalog } from '../../contract/generation.js';
import { MAX_CASES, type Spec } from '../../contract/spec.js';
import { catalogFor, faultOf, hasPlatform, systemOf } from '../../faults/catalog.js';
import { needsPlatform } from '../../faults/eligibility.js';
import { capacityOf, strataOf } from './strata.js';

/** One system has few families, so a spec narrowed to it may put this many cases in each. */
const NARROWED_CASES_PER_FAMILY = 10;

export interface Narrowing {
  cases?: number | undefined;
  systems?: string[] | undefined;
  faults?: string[] | undefined;
}

/** Applies `--cases`, `--system` and `--fault` to a spec. Categories that are left with nothing to draw are dropped. */
export function narrowSpec(
  whole: Spec,
  catalog: Catalog,
  { cases, systems, faults }: Narrowing,
  notice?: (message: string) => void,
): Spec {
  if (cases !== undefined && !(Number.isInteger(cases) && cases >= 1 && cases <= MAX_CASES)) {
    throw new InputError(`The number of cases must be a whole number from 1 to ${MAX_CASES}, and is ${cases}.`);
  }
  if (!systems?.length && !faults?.length) return { ...whole, cases: cases ?? whole.cases };
  const spec = { ...whole };
  if (systems?.length) {
    spec.systems = { ...whole.systems, named: systems.map((id) => systemOf(catalog, id).id), generated_share: 0 };
    spec.cases_per_family = Math.max(whole.cases_per_family, NARROWED_CASES_PER_FAMILY);
  }
  if (faults?.length) {
    const homeless = faults.find((id) => needsPlatform(faultOf(catalog, id)) && !hasPlatform(spec, catalog));
    if (homeless)
      throw new InputError(`"${homeless}" needs a platform, and this spec's systems have none. Add --spec expert.`);
    spec.faults = faults;
    spec.categories = Object.fromEntries(
      faults.map((id) => faultOf(catalog, id)).map(({ category }) => [category, whole.categories[category] ?? 1]),
    );
  }
  const rooms = Object.entries(spec.categories).map(([name, weight]) => ({
    name,
    weight,
    capacity: capacityOf(strataOf(name, spec, catalogFor(spec, catalog), new Set()), spec),
  }));
  const kept = rooms.filter(({ capacity }) => capacity > 0);
  const where = `${spec.systems.named.join(', ')}. "faultbed systems check ${spec.systems.named[0]}" says why`;
  if (kept.length === 0) throw new InputError(`No chosen fault has a target in ${where}.`);
  for (const { name } of rooms.filter(({ capacity }) => capacity === 0))
    notice?.(`The category "${name}" is left out: it has no target in ${where}.`);
  const limits = [
    systems?.length && `the systems ${systems.join(', ')}`,
    faults?.length && `the faults ${faults.join(', ')}`,
  ].filter(Boolean);
  const weightOf = (weights: number[]) => weights.reduce((sum, weight) => sum + weight, 0);
  const keptWeight = weightOf(kept.map(({ weight }) => weight));
  const casesAWeight = Math.min(
    whole.cases / weightOf(Object.values(whole.categories)),
    ...kept.map(({ capacity, weight }) => capacity / weight),
  );
  return {
    ...spec,
    population: `${whole.population} This testbed has only the part of that with ${limits.join(' and ')}.`,
    categories: Object.fromEntries(kept.map(({ name, weight }) => [name, weight])),
    cases: cases ?? Math.max(1, Math.floor(casesAWeight * keptWeight + 1e-9)),
  };
}
