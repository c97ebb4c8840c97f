import { join } from 'node:path';
import { InputError } from '../contract/errors.js';
import { isOpen } from '../contract/label.js';
import { HiddenTestbed, PublicTestbed } from '../contract/testbed.js';
import { chooseCases } from '../harness/running/choose-cases.js';
import type { Score } from '../harness/scoring/score.js';
import { type RunOptions, run } from './run.js';
import { score } from './score.js';

const MOST_POINTS = 12;

export interface Curve {
  format_version: 1;
  points: { max_tool_calls: number; score: Score }[];
}

function budgetsIn(list: string): number[] {
  const budgets = [
    ...new Set(
      list
        .split(/[,;\s]+/)
        .filter(Boolean)
        .map(Number),
    ),
  ].sort((a, b) => a - b);
  if (
    budgets.length >= 2 &&
    budgets.length <= MOST_POINTS &&
    budgets.every((calls) => Number.isInteger(calls) && calls > 0)
  )
    return budgets;
  throw new InputError(
    `--curve takes 2 to ${MOST_POINTS} numbers of tool calls, such as 5,10,25 (found ${JSON.stringify(list)}).`,
  );
}

/** Runs an agent under each limit on calls, into `out`/calls-N, and scores each run. Called again, it resumes. */
export async function curve(options: RunOptions, list: string): Promise<Curve> {
  const budgets = budgetsIn(list);
  if (options.protocol?.max_tool_calls !== undefined) throw new InputError('Give one of --curve and --max-tool-calls.');
  // That the runs cannot be scored should not come to light only after they have been paid for.
  const testbed = new PublicTestbed(options.testbed);
  if (!isOpen(chooseCases(testbed, options, options.seed ?? '').partition) && !new HiddenTestbed(testbed).present)
    throw new InputError(
      '--curve scores its runs, and this copy has only validation labels. Add --partition validation.',
    );
  const left = { budgetUsd: options.budgetUsd, budgetTokens: options.budgetTokens };
  const points: Curve['points'] = [];
  for (const max_tool_calls of budgets) {
    const out = join(options.out, `calls-${max_tool_calls}`);
    const spent = await run({ ...options, ...left, out, protocol: { ...options.protocol, max_tool_calls } });
    if (left.budgetUsd !== undefined) left.budgetUsd -= spent.cost_usd ?? 0;
    if (left.budgetTokens !== undefined) left.budgetTokens -= spent.tokens;
    points.push({ max_tool_calls, score: await score({ run: out, citations: false, signal: options.signal }) });
  }
  return { format_version: 1, points };
}
