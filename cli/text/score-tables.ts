import { percent } from '../../contract/percent.js';
import type { Dimension, Slice } from '../../harness/scoring/breakdowns.js';
import type { Calibration } from '../../harness/scoring/calibration.js';
import type { CitationScore } from '../../harness/scoring/citation-score.js';
import type { Score } from '../../harness/scoring/score.js';
import type { Estimate } from '../../harness/statistics/interval.js';
import { table } from '../terminal.js';
import { amount, cells, count, dollars, duration, figure } from './figures.js';

const MAX_ROWS = 40;
const MAX_CONFUSION_COLUMNS = 12;

/** A row for an estimate, or none where there was nothing to measure. */
function row(
  name: string,
  estimate: Estimate | undefined,
  format?: (value: number) => string,
  remark = '',
): string[][] {
  return !estimate || estimate.estimate === null ? [] : [[name, ...cells(estimate, format), remark]];
}

export function secondaryText(score: Score): string {
  const { repeats, calibration, cost, effort, latency } = score;
  const byRepeat = repeats?.accuracy_by_repeat.map((accuracy) => figure(accuracy)).slice(0, 10);
  return table([
    ...row('Fault cases alone', score.fault_accuracy),
    ...row('Right component', score.component_accuracy),
    ...row('Top-3', score.top_3),
    ...row('Avg@5', score.avg_5),
    ...row('Component top-3', score.component_top_3),
    ...row('Component Avg@5', score.component_avg_5),
    ...row('False alarms', score.false_alarm_rate),
    ...row('Missed incidents', score.missed_incident_rate),
    ...(repeats?.pass.slice(1) ?? []).flatMap(({ k, pass_at_k, pass_all_k }) => [
      ...row(`pass@${k}`, pass_at_k),
      ...row(`pass^${k}`, pass_all_k),
    ]),
    ...(repeats
      ? [
          [
            'SD between repeats',
            figure(repeats.standard_deviation),
            '',
            `${byRepeat?.join(', ')}; ${count(repeats.unstable_cases, 'unstable case')}`,
          ],
        ]
      : []),
    ...row(
      'Brier score',
      calibration?.brier,
      (brier) => brier.toFixed(3),
      `from ${count(calibration?.attempts ?? 0, 'answer')}`,
    ),
    ...row(
      'Cost per case',
      cost.per_case_usd,
      dollars,
      `${figure(cost.total_usd, dollars)} over ${count(cost.attempts, 'attempt')}${cost.guess ? ', in part a guess' : ''}`,
    ),
    ...row('Cost per correct answer', cost.per_correct_usd, dollars),
    ...row('Calls per case', effort.calls_per_case, amount),
    ...row('Calls per correct answer', effort.calls_per_correct, amount),
    ...row('Tokens per case', effort.tokens_per_case, amount),
    ...row('Tokens per correct answer', effort.tokens_per_correct, amount),
    ...row(
      'Mean latency',
      latency.mean_ms,
      duration,
      `median ${figure(latency.p50_ms, duration)}, p95 ${figure(latency.p95_ms, duration)}`,
    ),
  ]);
}

export function citationsText({ exist, changed_by_fault, citations, attempts }: CitationScore): string {
  return table([
    ...row('Citations that exist', exist, percent, `${count(citations, 'citation')} in ${count(attempts, 'answer')}`),
    ...row('Citations the fault changed', changed_by_fault),
  ]);
}

export function breakdownText(dimension: Dimension, slices: Slice[]): string {
  const shown = slices.length > MAX_ROWS ? slices.toSorted((a, b) => b.cases - a.cases).slice(0, MAX_ROWS / 4) : slices;
  const rows = shown.map(({ name, cases, accuracy, floors, harm_avoided }) => [
    name,
    cases,
    ...cells(accuracy),
    figure(floors.chance),
    figure(floors.do_nothing),
    ...(harm_avoided ? cells(harm_avoided) : []),
  ]);
  const live = slices.some(({ harm_avoided }) => harm_avoided) ? ['Harm avoided', 'Interval'] : [];
  const rest = shown.length < slices.length ? `\n…and ${slices.length - shown.length} smaller ones, in --json.` : '';
  return table([[`By ${dimension}`, 'Cases', 'Accuracy', 'Interval', 'Chance', 'Do nothing', ...live], ...rows]) + rest;
}

export function confusionText({ category, fault }: Score['confusion']): string {
  const truths = [...new Set(category.map(({ truth }) => truth))].sort();
  const answers = [...new Set([...truths, ...category.map(({ answered }) => answered)])];
  const attemptsAt = (truth: string, answered: string) =>
    category.find((cell) => cell.truth === truth && cell.answered === answered)?.attempts ?? '.';
  const grid = [
    ['True \\ answered', ...answers],
    ...truths.map((truth) => [truth, ...answers.map((answered) => attemptsAt(truth, answered))]),
  ];
  const mistakes = fault
    .map(({ truth, answered, attempts, right }) => ({ truth, answered, wrong: attempts - right }))
    .filter(({ wrong }) => wrong > 0)
    .sort((a, b) => b.wrong - a.wrong)
    .slice(0, 10)
    .map(({ truth, answered, wrong }) => [
      truth,
      truth === answered ? `${answered}, on another component` : answered,
      wrong,
    ]);
  return [
    ...(answers.length <= MAX_CONFUSION_COLUMNS ? [table(grid)] : []),
    ...(mistakes.length > 0 ? [table([['Most often mistaken', 'For', 'Attempts'], ...mistakes])] : []),
  ].join('\n\n');
}

export function reliabilityText({ reliability }: Calibration): string {
  return table([
    ['Confidence', 'Answers', 'Mean stated', 'Right'],
    ...reliability.map((bin) => [
      `${percent(bin.from, 0)} to ${percent(bin.to, 0)}`,
      bin.attempts,
      percent(bin.confidence),
      percent(bin.accuracy),
    ]),
  ]);
}
