import type { Dice } from '../dice.js';
import type { BlindSpot, Scenario, Timeline } from './scenario.js';

/** A blind spot is drawn without regard to the fault. If it hides the telling signal, the scenario is rejected. */
export function drawBlindSpot(targets: string[], timeline: Timeline, traceShare: number, dice: Dice): BlindSpot {
  const kind =
    targets.length === 0 ? 'sparse-traces' : dice.pick(['sparse-traces', 'no-logs', 'no-spans', 'scrape-gap'] as const);
  if (kind === 'sparse-traces') return { kind, share: traceShare * dice.between(0.15, 0.35) };
  const component = dice.pick(targets);
  if (kind !== 'scrape-gap') return { kind, component };
  const { windowStartUs, windowEndUs } = timeline;
  const lengthUs = dice.between(0.1, 0.25) * (windowEndUs - windowStartUs);
  const fromUs = Math.round(dice.between(windowStartUs, windowEndUs - lengthUs));
  return { kind, component, fromUs, toUs: Math.round(fromUs + lengthUs) };
}

/** The components that have no logs, or no spans, in the evidence. */
export function hiddenBy({ blindSpots }: Scenario, kind: 'no-logs' | 'no-spans'): string[] {
  return blindSpots.flatMap((spot) => (spot.kind === kind ? spot.component : []));
}

/** Whether a scrape reached the evidence. */
export const wasScraped = ({ blindSpots }: Scenario, { component, timeUs }: { component: string; timeUs: number }) =>
  !blindSpots.some(
    (spot) =>
      spot.kind === 'scrape-gap' && spot.component === component && timeUs >= spot.fromUs && timeUs <= spot.toUs,
  );
