import type { Fault } from '../../contract/fault.js';
import { instancesOf, type System } from '../../contract/system.js';
import type { Injection } from '../../faults/injection.js';
import type { Dice } from '../dice.js';

const RAMP_STEPS = 12;
const SPELLS = 24;
const MOST_LAG_US = 25e6;

/** Draws a fault's onset out, takes the regularity from its intermittence, and puts its replicas out of step. */
export function unevenly(drawn: Injection, fault: Fault, system: System, dice: Dice): Injection {
  const { shape, component, instances, onsetUs, removalUs, victim } = drawn;
  const isWhole = !victim && instances.length > 1 && instances.length === instancesOf(system, component).length;
  const livesInPods = shape === 'intermittent' || fault.carrier !== undefined;
  return {
    ...drawn,
    ...(shape === 'gradual' && {
      steps: RAMP_STEPS,
      periodUs: Math.round(dice.between(0.25, 0.5) * (removalUs - onsetUs)),
    }),
    ...(shape === 'intermittent' && { rhythm: Array.from({ length: SPELLS }, () => dice.scaled(0.35, 2.2)) }),
    ...(isWhole &&
      livesInPods && {
        lagsUs: instances.map((_, place) => (place === 0 ? 0 : Math.round(dice.between(0, MOST_LAG_US)))),
      }),
  };
}

/** An ordinary rise in load, which some scenarios have whatever their fault. */
export const SURGE = 1.5;

/** The fault dosed for the load of a surge, so that it does little harm before one. */
export function dosedForSurge({ headroom, ...drawn }: Injection): Injection {
  const { callsPerS, concurrency } = headroom;
  return { ...drawn, headroom: { ...headroom, callsPerS: SURGE * callsPerS, concurrency: SURGE * concurrency } };
}
