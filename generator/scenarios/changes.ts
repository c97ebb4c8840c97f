import type { Change } from '../../contract/telemetry.js';
import type { Dice } from '../dice.js';
import type { ChangeEvent, Timeline } from './scenario.js';
import { drawOnsetUs } from './timeline.js';

const OTHER_FLURRIES = 2;

/** The wording is drawn without regard to harm, so a harmful change reads like any other. */
const RELEASE_NOTES = [
  'dependency updates',
  'refactor request handling',
  'small fixes',
  'tidy the data access layer',
  'new response fields',
  'performance work',
];
const SETTING_GROUPS = ['client settings', 'environment variables', 'feature flags', 'routing rules', 'defaults'];

function summaryOf(kind: Change['kind'], dice: Dice): string {
  if (kind === 'deploy')
    return `Deployed v${dice.integer(1, 9)}.${dice.integer(0, 60)}.${dice.integer(0, 9)}: ${dice.pick(RELEASE_NOTES)}`;
  if (kind === 'config') return `Applied configuration revision ${dice.integer(20, 900)}: ${dice.pick(SETTING_GROUPS)}`;
  const ceiling = dice.integer(4, 9);
  return `Raised the autoscaler's ceiling from ${ceiling} to ${ceiling + dice.integer(1, 4)} replicas`;
}

export interface ChangePlan {
  timeline: Timeline;
  /** The components that changes can fall on. */
  services: string[];
  /** Changes just before the onset, besides the one that is always there. */
  nearOnset: number;
  /** If the fault comes with a change, it takes the place of the one that is always there. */
  harmful: Pick<Change, 'component' | 'kind'> | null;
}

export function drawChanges({ timeline, services, nearOnset, harmful }: ChangePlan, dice: Dice): ChangeEvent[] {
  if (services.length === 0) return [];
  const { onsetUs, windowStartUs, windowEndUs } = timeline;
  const change = (
    fromUs: number,
    toUs: number,
    kinds: Change['kind'][],
    given: ChangePlan['harmful'] = null,
  ): ChangeEvent => {
    const { component, kind } = given ?? { component: dice.pick(services), kind: dice.pick(kinds) };
    return {
      timeUs: 1000 * Math.round(dice.between(fromUs, toUs) / 1000),
      component,
      kind,
      summary: summaryOf(kind, dice),
    };
  };
  const flurryBefore = (timeUs: number, first: ChangePlan['harmful']) =>
    Array.from({ length: 1 + nearOnset }, (_, i) =>
      change(Math.max(windowStartUs, timeUs - 15e6), timeUs - 1e6, ['deploy', 'config'], i === 0 ? first : null),
    );
  return [
    ...flurryBefore(onsetUs, harmful),
    // Flurries of the same size come at other times that could be the onset, so that the log does not tell which is.
    ...Array.from({ length: OTHER_FLURRIES }, () => flurryBefore(drawOnsetUs(timeline, dice), null)).flat(),
    ...Array.from({ length: dice.integer(2, 5) }, () =>
      change(windowStartUs, windowEndUs - 1e6, ['deploy', 'deploy', 'config', 'config', 'scale']),
    ),
  ].sort((a, b) => a.timeUs - b.timeUs);
}
