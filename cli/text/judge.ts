import type { JudgeCalibration } from '../../contract/judgement.js';
import type { JudgeScore } from '../../harness/judge/judge-score.js';
import { table } from '../terminal.js';
import { cells, count, figure, paragraphs } from './figures.js';

const MAX_DISAGREEMENTS = 10;

export function judgeText({
  model,
  calibrated,
  calibrated_on,
  judged,
  unscored,
  overall,
  criteria,
}: JudgeScore): string {
  const mark = calibrated ? '' : 'UNCALIBRATED';
  return paragraphs(
    [
      `Explanations, judged by ${model} (${mark || 'calibrated'} on ${calibrated_on}): ${judged} graded, ${unscored} unscored`,
      table([
        ['  overall, with 0 for a wrong cause', ...cells(overall), mark],
        ...Object.entries(criteria).map(([criterion, share]) => [`  ${criterion}`, ...cells(share), mark]),
      ]),
    ].join('\n'),
  );
}

export function calibrationText({
  judge,
  source,
  examples,
  unscored,
  criteria,
  disagreements,
  calibrated,
}: JudgeCalibration): string {
  const rows = Object.entries(criteria).map(([criterion, found]) => [
    criterion,
    found.examples,
    figure(found.agreement),
    figure(found.kappa, (kappa) => kappa.toFixed(2)),
  ]);
  const shown = disagreements
    .slice(0, MAX_DISAGREEMENTS)
    .map(
      ({ example, criterion, expected, reason }) =>
        `${example}: ${criterion} should be ${expected ? 'met' : 'failed'}. The judge: ${reason.replace(/\s+/g, ' ').slice(0, 200)}`,
    );
  return paragraphs(
    `${judge.model} is ${calibrated ? 'calibrated' : 'UNCALIBRATED'} on ${count(examples, 'example')} from ${source}. It needs 75% agreement on every criterion.`,
    table([['Criterion', 'Examples', 'Agreement', "Cohen's κ"], ...rows]),
    unscored > 0 && `${count(unscored, 'example')} got no valid reply, which counts as disagreement.`,
    shown.join('\n'),
    disagreements.length > shown.length && `…and ${disagreements.length - shown.length} more, in --json.`,
  );
}
