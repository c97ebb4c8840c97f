import type { Catalog } from '../contract/generation.js';
import { HoldOut, type HoldOutOptions, type KnownNames } from '../contract/hold-out.js';
import type { Label } from '../contract/label.js';
import type { Supervision } from '../contract/progress.js';

export const namesIn = (labels: Label[]): KnownNames => ({
  faults: labels.flatMap(({ fault }) => fault ?? []),
  systems: labels.map(({ system }) => system),
});

/** It takes the names that are on offer, and those in the catalog, which is read only if there is a name to check. */
export async function holdOutOf(
  options: HoldOutOptions & Supervision,
  offered: KnownNames,
  read: () => Promise<Catalog>,
): Promise<HoldOut> {
  const { faults, systems } =
    options.holdOutFaults || options.holdOutSystems ? await read() : { faults: [], systems: {} };
  const holdOut = new HoldOut(options, {
    faults: [...faults.map(({ id }) => id), ...offered.faults],
    systems: [...Object.keys(systems), ...offered.systems],
  });
  // "shop" is a known name, yet would leave all of "shop-platform" in.
  const here = [...new Set(offered.systems)].sort().join(', ');
  for (const id of [...holdOut.systems].filter((id) => !offered.systems.includes(id)))
    options.onNotice?.(`--hold-out-system ${id} holds nothing out. The systems here are: ${here}.`);
  for (const id of [...holdOut.faults].filter((id) => !offered.faults.includes(id)))
    options.onNotice?.(`--hold-out-fault ${id} holds nothing out, since no incident here has it.`);
  return holdOut;
}
