import type { CheckName, Rejection } from '../contract/case-record.js';
import { difficultySchema, type Label } from '../contract/label.js';
import { NO_FAULT } from '../contract/task.js';

export interface Tally {
  kept: number;
  rejected: number;
  /** The share of scenarios that passed every check. */
  yield: number;
}

export interface Yield extends Tally {
  /** Rejected scenarios, by the first check that each failed. */
  reasons: Partial<Record<CheckName, number>>;
  by_fault: Record<string, Tally>;
  by_difficulty: Record<string, Tally>;
}

type Scenario = Pick<Label, 'fault' | 'difficulty'>;

export function yieldOf(kept: readonly Scenario[], rejections: readonly Rejection[]): Yield {
  const tally = (counts: (scenario: Scenario) => boolean): Tally => {
    const [passed, failed] = [kept.filter(counts).length, rejections.filter(counts).length];
    return { kept: passed, rejected: failed, yield: passed / Math.max(1, passed + failed) };
  };
  const by = (names: string[], nameOf: (scenario: Scenario) => string | null) =>
    Object.fromEntries(
      names
        .map((name) => [name, tally((scenario) => nameOf(scenario) === name)] as const)
        .filter(([, { kept, rejected }]) => kept + rejected > 0),
    );
  const faultName = ({ fault }: Scenario) => fault ?? NO_FAULT;
  const reasons: Yield['reasons'] = {};
  for (const { reason } of rejections) reasons[reason] = (reasons[reason] ?? 0) + 1;
  return {
    ...tally(() => true),
    reasons,
    by_fault: by([...new Set([...kept, ...rejections].map(faultName))].sort(), faultName),
    by_difficulty: by(difficultySchema.options, ({ difficulty }) => difficulty),
  };
}
