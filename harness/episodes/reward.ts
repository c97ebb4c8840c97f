import { InputError } from '../../contract/errors.js';
import type { LiveOutcome } from '../../contract/live/outcome.js';
import type { OptionsOf } from '../../contract/options/declaration.js';
import type { REWARD } from '../../contract/options/training.js';
import type { MarkedAttempt } from '../scoring/marks.js';

export type RewardRule = OptionsOf<typeof REWARD>;

export function rewardRule({ partialCredit = 0, callCost = 0 }: RewardRule): RewardRule {
  for (const [flag, value] of Object.entries({ '--partial-credit': partialCredit, '--call-cost': callCost })) {
    if (typeof value !== 'number' || !(value >= 0 && value < 1))
      throw new InputError(`${flag} must be a number from 0 to below 1, such as 0.25 (found ${value}).`);
  }
  return { partialCredit, callCost };
}

/** With no fault there is no harm to avoid, and only harm to add. */
const liveGain = ({ harm_avoided, harm_added }: LiveOutcome) => harm_avoided ?? (harm_added > 0 ? -1 : 0);

/**
 * Only the cause that an answer commits to counts, so a ranking of guesses earns nothing. Calls use up a gain and
 * no more, or giving up at once would pay better than trying.
 */
export function rewardOf({ right, componentRank, result }: MarkedAttempt, rule: RewardRule): number {
  const { partialCredit = 0, callCost = 0 } = rule;
  const earned = result.live ? liveGain(result.live) : right ? 1 : componentRank === 1 ? partialCredit : 0;
  return Math.min(earned, Math.max(0, earned - callCost * (result.usage?.tool_calls ?? 0)));
}
