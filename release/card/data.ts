import type { CardBlock } from '../../contract/card.js';
import { describeEntry } from '../register.js';
import { type CardFacts, list, table, text } from './blocks.js';

export function origin({ testbed: { benchmark }, hidden, audit }: CardFacts): CardBlock[] {
  const labels = hidden.labels();
  const on = (runtime: string) => labels.filter((label) => label.runtime === runtime).length;
  const simulated = labels.filter((label) => label.origin === 'simulated').length;
  const unresolved = labels.filter((label) => label.unresolved).length;
  const byPartition = audit.coverage?.tables.find(({ by }) => by === 'partition');
  return [
    ...text(
      simulated > 0 &&
        `${simulated} cases are simulated: ${on('virtual')} on the virtual runtime and ${on('docker')} in containers. ` +
          "A case's label is the fault that was injected, or none. It was kept only if it passed the generator's checks of baseline, effect, " +
          `impact, cause, label, answerability and recovery; ${hidden.rejections().length} scenarios failed one. No agent's answer decided a label.`,
    ),
    ...text(
      simulated < labels.length &&
        `${labels.length - simulated} cases are collected. Faultbed did not verify their labels, and scores them apart.`,
    ),
    ...(benchmark.sources ?? []).flatMap((source) =>
      list(`Source: ${source.name}`, [
        `Credit: ${source.credit}`,
        `Licence: ${source.licence}`,
        `Labels: ${source.labels}`,
        source.reported_at_is_onset
          ? 'reported_at is the true onset, which makes these cases easier than a real report would.'
          : 'reported_at is when the incident was reported, and not its onset.',
        ...source.notes,
      ]),
    ),
    ...text(unresolved > 0 && `${unresolved} labels are in dispute, and their cases are left out of scores.`),
    ...table(
      ['Category', ...(byPartition?.columns ?? [])],
      audit.coverage?.categories.map((category, i) => [category, ...(byPartition?.counts[i] ?? [])]) ?? [],
    ),
    ...text(
      'Validation and train labels are public, for tuning. Test labels are hidden. A holdout partition is never packed.',
    ),
  ];
}

export function gaps({ manifest, audit, register, guessableSeed }: CardFacts): CardBlock[] {
  const findings = audit.checks.flatMap((check) => check.findings.map(({ message }) => message));
  const skipped = audit.checks.filter(({ status }) => status === 'not-applicable');
  return [
    ...list('Empty cells of the coverage matrix:', audit.coverage?.gaps ?? []),
    ...text(audit.coverage?.gaps.length === 0 && 'The coverage matrix has no empty cell.'),
    ...list('The audit warned:', findings),
    ...list(
      'These checks of the audit were not made:',
      skipped.map(({ title, summary }) => `${title}. ${summary}`),
    ),
    ...text(
      manifest.seed_commitment !== null &&
        'A secret seed hides the cases, but not how faults look. The generator and its catalog are open, so anyone can train on ' +
          'cases like these. Runs declare whether their agent did.',
    ),
    ...text(
      guessableSeed && 'The seed of this release was chosen by hand. Whoever guesses it can make every label again.',
    ),
    ...list('The exposure register, when this release was frozen:', register.map(describeEntry)),
    ...text(
      'Overlap with the training data of any model that has not been probed is unknown. A probe that detects nothing does not prove that there is none.',
    ),
    ...text(
      `Licence: ${manifest.licence}. Please do not train on the test cases, or publish their labels. Keep this line with any copy: ${manifest.canary}`,
    ),
  ];
}
