import type { Plan } from '../../harness/comparison/plan.js';
import { table } from '../terminal.js';
import { count, dollars, figure, paragraphs } from './figures.js';

export function planText({ target: { kind, points }, pilot, options, cautions }: Plan): string {
  const aims = {
    width: `For an interval ${points} points wide`,
    gap: `To find a true gap of ${points} points four times in five`,
    margin: `For an unchanged agent to pass a margin of ${points} points nine times in ten`,
  };
  return paragraphs(
    `${aims[kind]}, the partition that is scored needs${options.length > 1 ? ' one of these' : ''}:`,
    table([
      ['Repeats', 'Families a category', 'Families', 'Cases', 'Attempts', 'Cost of a run'],
      ...options.map((one) => [
        one.repeats,
        one.families_per_category,
        one.families,
        one.cases,
        one.attempts,
        figure(one.cost_usd, dollars),
      ]),
    ]),
    [
      `Pilot: ${pilot.agents.join(', ')} on ${count(pilot.families, 'family', 'families')} in ${count(pilot.categories, 'category', 'categories')}, ${count(pilot.repeats, 'attempt')} a case.`,
      ...cautions,
    ].join('\n'),
  );
}
