import type { Fault } from '../../contract/fault.js';
import type { Candidate } from '../../faults/eligibility.js';
import type { Injection } from '../../faults/injection.js';
import type { Dice } from '../dice.js';
import type { HealthyRun } from '../systems/healthy-run.js';
import { sitesOf } from '../systems/sites.js';
import type { Timeline } from './scenario.js';
import type { Range, Structure } from './structure.js';

/** Places and doses a fault. */
export function drawInjection(
  run: HealthyRun,
  { fault, component }: Candidate,
  structure: Structure,
  timeline: Timeline,
  dice: Dice,
): Injection {
  const [usual = [], ...others] = fault.targets.scopes.map((scope) => sitesOf(run, fault, component, scope));
  const partial = others.filter((sites) => sites.length > 0);
  const site = dice.pick(partial.length > 0 && dice.chance(structure.partialChance) ? dice.pick(partial) : usual);
  const shape = dice.pick(structure.anyOnset ? fault.onsets : fault.onsets.slice(0, 1));
  const leadUs = timeline.reportedUs - timeline.onsetUs;
  return {
    fault: fault.id,
    ...site,
    params: drawParams(fault, structure.harshness, dice),
    shape,
    periodUs: Math.round(
      shape === 'gradual' ? dice.between(0.15, 0.3) * leadUs : Math.min(leadUs / 2, dice.between(25e6, 50e6)),
    ),
    onsetUs: timeline.onsetUs,
    // On a platform, the last scrape and the objects would show what the remedy did at that instant.
    removalUs: timeline.windowEndUs + (run.system.platform ? 1000 : 0),
  };
}

export function drawParams({ params }: Fault, harshness: Range, dice: Dice): Record<string, number> {
  return Object.fromEntries(
    Object.entries(params).map(([name, [mildest, harshest]]) => [
      name,
      mildest + (harshest - mildest) * dice.between(...harshness),
    ]),
  );
}
