import { testPair } from '../comparison/pairing.js';
import type { MarkedRun } from '../scoring/marks.js';
import { accuracyOf, casesOfOrigin } from '../scoring/measure.js';
import type { Estimate } from '../statistics/interval.js';

export interface BridgeRow {
  agent: string;
  old: Estimate;
  new: Estimate;
  /** New minus old. */
  shift: Estimate;
  old_again: Estimate;
  /** The second run on the old release minus the first, paired. Nothing but the agent and chance differs. */
  drift: Estimate;
  /** Attempts whose answer differs between those two runs. */
  changed_answers: number;
  complete: boolean;
}

/** Newcombe's interval for the difference of two independent shares, from their own intervals. */
function unpairedDifference(a: Estimate, b: Estimate): Estimate {
  if (a.estimate === null || b.estimate === null) return { estimate: null, low: null, high: null };
  const estimate = b.estimate - a.estimate;
  if (a.low === null || a.high === null || b.low === null || b.high === null)
    return { estimate, low: null, high: null };
  return {
    estimate,
    low: estimate - Math.hypot(b.estimate - b.low, a.high - a.estimate),
    high: estimate + Math.hypot(b.high - b.estimate, a.estimate - a.low),
  };
}

export function bridgeRow(old: MarkedRun, next: MarkedRun, again: MarkedRun): BridgeRow {
  const accuracy = (marked: MarkedRun) => accuracyOf(casesOfOrigin(marked).cases, marked.testbed.benchmark);
  const firstAnswers = new Map(old.run.results.map((it) => [`${it.case_id} ${it.repeat}`, it.cause_id]));
  const { estimate, low, high } = testPair(casesOfOrigin(old).cases, again.cases, old.testbed.benchmark).difference;
  return {
    agent: old.run.record.agent.name,
    old: accuracy(old),
    new: accuracy(next),
    shift: unpairedDifference(accuracy(old), accuracy(next)),
    old_again: accuracy(again),
    drift: { estimate, low, high },
    changed_answers: again.run.results.filter((it) => firstAnswers.get(`${it.case_id} ${it.repeat}`) !== it.cause_id)
      .length,
    complete: [old, next, again].every(({ cases }) => cases.every(({ gaps, pending }) => gaps + pending === 0)),
  };
}

/** The pairs of agents that one release puts in one order, and the other in the opposite. */
export function reversals(rows: readonly BridgeRow[]): [string, string][] {
  const gap = (a: Estimate, b: Estimate) => (a.estimate ?? 0) - (b.estimate ?? 0);
  return rows.flatMap((a, i) =>
    rows
      .slice(i + 1)
      .flatMap((b): [string, string][] => (gap(a.old, b.old) * gap(a.new, b.new) < 0 ? [[a.agent, b.agent]] : [])),
  );
}

export function limitsOf(rows: readonly BridgeRow[], sharedCases: number): string[] {
  return [
    'A shift holds for these agents only. It is no formula for converting the score of another agent.',
    'Everything that changed between the releases acts at once, so a shift cannot be put down to any one change.',
    'One repeat shows drift over this sitting only. A hosted model can move further over months.',
    sharedCases > 0 &&
      `The shift's interval treats the releases as independent. They have cases in common (${sharedCases}), so it is wider than it need be.`,
    rows.every(({ changed_answers }) => changed_answers === 0) &&
      'No agent changed an answer when run again, so this says nothing of the drift of an agent that samples.',
    rows.some(({ complete }) => !complete) && 'Some attempts are gaps, and the figures leave them out.',
  ].filter((limit) => typeof limit === 'string');
}
