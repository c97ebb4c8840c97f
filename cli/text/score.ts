import { percent } from '../../contract/percent.js';
import type { Score } from '../../harness/scoring/score.js';
import { table } from '../terminal.js';
import { failedAttemptsText, failuresText } from './failures.js';
import { bounds, count, figure, floorsText, overridesText, paragraphs } from './figures.js';
import { judgeText } from './judge.js';
import { liveText } from './live.js';
import { breakdownText, citationsText, confusionText, reliabilityText, secondaryText } from './score-tables.js';

export function scoreText(score: Score, details = false): string {
  const { accuracy, method, breakdowns } = score;
  const { citations, judge } = score.explanations;
  const statuses = Object.entries(score.statuses).filter(([, attempts]) => attempts > 0);
  const shown = details
    ? (['category', 'difficulty', 'fault', 'system', 'runtime'] as const)
    : (['category', 'difficulty'] as const);
  const interval =
    accuracy.low === null ? 'no interval' : `${percent(method.confidence, 0)} interval ${bounds(accuracy)}`;
  return paragraphs(
    `${score.agent.name} on ${score.testbed.name}, ${score.partition} partition: ${count(score.cases, `${score.origin} case`)} in ${count(score.families, 'family', 'families')}, ${count(score.run.repeats, 'attempt')} each`,
    table([
      ['Accuracy', `${figure(accuracy.estimate)} (${interval})`],
      ['Floors', floorsText(score.floors)],
      ['Attempts', statuses.map(([status, attempts]) => `${attempts} ${status}`).join(', ') || 'none'],
    ]),
    cautions(score).join('\n'),
    liveText(score),
    secondaryText(score),
    citations && citationsText(citations),
    judge && judgeText(judge),
    breakdowns.origin.length > 1 && breakdownText('origin', breakdowns.origin),
    ...shown.map(
      (dimension) => (details || breakdowns[dimension].length > 1) && breakdownText(dimension, breakdowns[dimension]),
    ),
    breakdowns.hops && breakdownText('hops', breakdowns.hops),
    score.failures && failuresText(score.failures),
    failedAttemptsText(score),
    details && confusionText(score.confusion),
    details && score.calibration && reliabilityText(score.calibration),
    [
      `Method: ${method.interval} The bootstrap (${method.bootstrap_resamples} resamples of families, seed "${method.bootstrap_seed}") gives ${bounds(score.accuracy_bootstrap) || 'nothing'}.`,
      `The interval covers: ${method.covers}`,
    ].join('\n'),
  );
}

/** Whatever a reader must know before quoting the score. */
function cautions(score: Score): string[] {
  const { gaps, unresolved_cases: unresolved, missing_categories: missing } = score;
  const others = score.breakdowns.origin.filter(({ name }) => name !== score.origin);
  return [
    score.unranked &&
      `${score.complete ? (score.run.partial ? 'Partial and unranked' : 'Unranked') : 'Incomplete and unranked'}: ${score.unranked}.`,
    gaps.count + gaps.pending > 0 &&
      `Gaps: ${count(gaps.count + gaps.pending, 'attempt')} left out. The accuracy is ${figure(gaps.accuracy_if_all_wrong)} if all were wrong, and ${figure(gaps.accuracy_if_all_right)} if all were right.`,
    score.run.isolation === 'none' && 'Unisolated: the agent ran with no sandbox, and could have read the labels.',
    overridesText(score.overrides),
    score.mapper &&
      `Prose: ${score.mapper.model} mapped the reports to causes, with ${count(score.mapper.corrected, 'correction')}. Only such runs compare with this one.`,
    score.partition === 'all' && 'This includes any validation cases, whose labels are public.',
    score.method.too_few_families,
    unresolved.length > 0 &&
      `Left out as unresolved: ${count(unresolved.length, 'case')} (${unresolved.slice(0, 5).join(', ')}${unresolved.length > 5 ? ', …' : ''}).`,
    missing.length > 0 && `No case was scored in: ${missing.join(', ')}. The other categories share the weight.`,
    ...others.map(
      ({ name, cases }) => `Scored apart: ${count(cases, `${name} case`)}. See them with --origin ${name}.`,
    ),
  ].filter((line) => typeof line === 'string');
}
