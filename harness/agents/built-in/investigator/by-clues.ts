import type { Answer } from '../../../../contract/answer.js';
import { sum } from '../../../../contract/averages.js';
import type { Evidence } from '../../../../contract/evidence.js';
import { groupBy } from '../../../../contract/group-by.js';
import { splitCause } from '../../../../contract/task.js';
import { nameCauses } from '../name-causes.js';
import { type Clue, DECISIVE } from './clue.js';
import type { Findings } from './findings.js';
import { DOUBT_TRAILS } from './graph-walk.js';
import { resourceClues } from './resource-clues.js';
import { timingClues } from './timing-clues.js';
import type { Ending, Trail } from './trails.js';

/** Healthy systems give weaker clues than this all the time. */
const LEAST_SCORE = 1;
const WORTH_TELLING = 0.25;
const FAILURES: readonly Ending[] = ['failed-inside', 'turned-away', 'answer-refused'];

function failureClues(trails: readonly Trail[]): Clue[] {
  const failures = trails.filter(({ ending }) => FAILURES.includes(ending));
  return [...groupBy(failures, ({ callee }) => callee)].map(([component, own]) => ({
    component,
    metric: 'errors',
    score: (DECISIVE * own.length) / (trails.length + DOUBT_TRAILS),
    sentence: `Of ${trails.length} traced bad requests, ${own.length} failed at ${component}.`,
    citation: { kind: 'span', trace_id: own[0].trace_id, span_id: own[0].span_id },
  }));
}

/**
 * Blames the component with the strongest clues, if any are clear. They come before the series that moved most,
 * since among hundreds of latency series some always leap. `others` fill the rest of the ranking.
 */
export function byClues(evidence: Evidence, { incident, trails }: Findings, others: string[]): Answer | undefined {
  const { task, metrics, spans } = evidence;
  const allowed = new Set(task.allowed_causes.map((id) => splitCause(id, task.faults).component));
  const kinds = [resourceClues(metrics, incident), timingClues(spans, incident), failureClues(trails)];
  const strongest = kinds.flatMap((clues) => {
    const telling = clues.filter(({ component, score }) => score > WORTH_TELLING && allowed.has(component));
    telling.sort((a, b) => b.score - a.score);
    return [...groupBy(telling, ({ component }) => component).values()].map(([best]) => best);
  });
  const suspects = [...groupBy(strongest, ({ component }) => component)]
    .map(([component, clues]) => ({ component, clues, score: sum(clues.map(({ score }) => score)) }))
    .filter(({ score }) => score >= LEAST_SCORE)
    .sort((a, b) => b.score - a.score);
  const [best] = suspects;
  if (!best) return undefined;
  // A full resource makes links late as well, so it names the fault.
  const signals = suspects.flatMap(({ clues }) => clues.find(({ score }) => score >= LEAST_SCORE) ?? clues);
  return {
    ...nameCauses(task, [...suspects.map(({ component }) => component), ...others], signals),
    confidence: best.score ** 2 / (sum(suspects.map(({ score }) => score ** 2)) + DECISIVE),
    explanation: best.clues.map(({ sentence }) => sentence).join(' '),
    citations: best.clues.map(({ citation }) => citation),
  };
}
