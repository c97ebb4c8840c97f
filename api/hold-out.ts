import type { Catalog } from '../contract/generation.js';
import { HoldOut, type HoldOutOptions } from '../contract/hold-out.js';
import type { Label } from '../contract/label.js';

/** It takes the names in these labels and in the catalog, which is read only if there is a name to check. */
export async function holdOutOf(
  options: HoldOutOptions,
  labels: Label[],
  read: () => Promise<Catalog>,
): Promise<HoldOut> {
  const { faults, systems } =
    options.holdOutFaults || options.holdOutSystems ? await read() : { faults: [], systems: {} };
  return new HoldOut(options, {
    faults: [...faults.map(({ id }) => id), ...labels.flatMap(({ fault }) => fault ?? [])],
    systems: [...Object.keys(systems), ...labels.map(({ system }) => system)],
  });
}
