import { packagePath } from '../../contract/package.js';
import type { System } from '../../contract/system.js';
import { readSystem } from '../../contract/system-file.js';
import { inventSystem } from '../../generator/systems/invent-system.js';
import type { Stage } from '../../simulator/stage.js';
import { runVirtual, simulate } from '../../simulator/virtual/run-virtual.js';
import { type Row, sideBySide, times } from './row.js';

/** Ten healthy minutes, and the calls made in them. Counting them also warms the compiler. */
function staged(system: System, streamKey: string): { stage: Stage; calls: number } {
  const workload = { shape: 'steady' as const, surges: [], crawls: [] };
  const stage = { system, workload, streamKey, durationUs: 600e6, scrapeEveryUs: 5e6 };
  return { stage, calls: [...runVirtual(stage, []).spans].filter(({ peer }) => peer !== null).length };
}

function callsPerS(calls: number, run: () => unknown): () => number {
  return () => {
    const startMs = performance.now();
    run();
    return (1000 * calls) / (performance.now() - startMs);
  };
}

const thousands = (rate: number) => `${Math.round(rate / 1000)},000`;

export const telemetry: Row = async ({ sizes, seed }) => {
  const { stage, calls } = staged(readSystem(packagePath('catalogs', 'systems', 'shop.yaml')), seed);
  const [recorded, bare] = await sideBySide(
    2 * sizes.rounds,
    callsPerS(calls, () => runVirtual(stage, [])),
    callsPerS(calls, () => simulate(stage, [], null)),
  );
  return [
    {
      work: 'Simulated calls a second, with telemetry against none',
      measured: times(recorded / bare),
      target: '0.5× or more',
      met: recorded / bare >= 0.5,
      basis: `${thousands(recorded)} and ${thousands(bare)} calls a second in shop`,
    },
  ];
};

export const moreComponents: Row = async ({ sizes, seed }) => {
  const rateOf = (components: number) => {
    const { stage, calls } = staged(inventSystem(seed, components), seed);
    return callsPerS(calls, () => runVirtual(stage, []));
  };
  const [small, large] = await sideBySide(sizes.rounds, rateOf(20), rateOf(200));
  return [
    {
      work: 'Ten times the components: time per call',
      measured: times(small / large),
      target: '1.5× or less',
      met: small / large <= 1.5,
      basis: `${thousands(small)} and ${thousands(large)} calls a second with 20 and 200 components`,
    },
  ];
};
