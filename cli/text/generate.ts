import type { GenerateSummary } from '../../api/generate.js';
import { percent } from '../../contract/percent.js';
import type { Tally } from '../../generator/yield.js';
import { table } from '../terminal.js';

const listed = (counts: Record<string, number>) =>
  Object.entries(counts)
    .map(([name, count]) => `${count} ${name}`)
    .join(', ');

function tallyTable(heading: string, tallies: Record<string, Tally>): string {
  const rows = Object.entries(tallies).map(([name, tally]) => [
    name,
    tally.kept,
    tally.rejected,
    percent(tally.yield, 0),
  ]);
  return table([[heading, 'Kept', 'Rejected', 'Yield'], ...rows]);
}

export function generateHeadline({ out, cases, made, missing, partitions, scenarios }: GenerateSummary): string {
  const earlier =
    made === cases
      ? ''
      : made === 0 && !missing
        ? ' It was finished already; nothing was generated.'
        : ` ${cases - made} were there from before.`;
  const reasons = scenarios.rejected > 0 ? `Rejected by check: ${listed(scenarios.reasons)}.` : 'None was rejected.';
  return [
    `${out} has ${cases} verified ${cases === 1 ? 'case' : 'cases'} (${listed(partitions)}).${earlier}`,
    ...(missing > 0
      ? [
          `It lacks ${missing} of the spec's ${cases + missing}, for which no scenario passed. Its benchmark.json says so.`,
        ]
      : []),
    `Yield: ${percent(scenarios.yield, 0)} of ${scenarios.kept + scenarios.rejected} scenarios. ${reasons}`,
  ].join('\n');
}

export function generateText(summary: GenerateSummary): string {
  const { by_fault, by_difficulty } = summary.scenarios;
  return [tallyTable('Fault', by_fault), tallyTable('Difficulty', by_difficulty), generateHeadline(summary)].join(
    '\n\n',
  );
}
