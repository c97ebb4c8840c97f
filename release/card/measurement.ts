import { beatsFloor } from '../../contract/audit.js';
import type { CardBlock } from '../../contract/card.js';
import { percent } from '../../contract/percent.js';
import { type CardFacts, list, table, text } from './blocks.js';

export function purpose({ testbed: { benchmark }, manifest: { stewardship } }: CardFacts): CardBlock[] {
  return [
    ...text(benchmark.purpose),
    ...text(
      'It is for people who build or choose root-cause agents, to compare agents or two versions of one. ' +
        'Simulated incidents do not establish skill in production, and neither does a small set of collected ones. ' +
        'Do not let an agent act on a live system because of a score here.',
    ),
    ...table(
      ['Stewardship', ''],
      [
        ['Owner', stewardship.owner ?? 'Not named. Whoever holds the hidden half answers for this release.'],
        ['Review date', stewardship.review_date],
        ['Submission limit', `${stewardship.submission_limit} scored test runs for each agent. Each is logged.`],
        ['Rule for retirement', stewardship.retirement],
      ],
    ),
  ];
}

export function capability({ testbed: { benchmark } }: CardFacts): CardBlock[] {
  return [
    ...text(benchmark.task),
    ...text(
      `An agent gets a case's topology, metrics, logs, traces and changes, and this prompt: ${benchmark.prompt.task}`,
    ),
    ...text(`Population: ${benchmark.population}`),
    ...list('It leaves out:', benchmark.exclusions),
    ...table(
      ['Protocol', 'Limit'],
      Object.entries(benchmark.limits).map(([name, value]) => [name, String(value ?? 'none')]),
    ),
  ];
}

export function metrics({ testbed: { benchmark }, audit }: CardFacts): CardBlock[] {
  return [
    ...text(`The primary metric is ${benchmark.metric.name}: ${benchmark.metric.definition}`),
    ...text(
      'It gives nothing for the right component with the wrong fault, and cannot tell a reasoned answer from a lucky one. ' +
        'The list of allowed causes is a help that nobody has on call. Scores also report the component, top-3, false alarms, cost and latency.',
    ),
    ...text(
      audit.shortcuts.length > 0 &&
        'The audit tried these shortcuts. An agent shows diagnosis only by what it adds to the best of them.',
    ),
    ...table(
      ['Shortcut', 'Score', 'Floor', 'Beats the floor'],
      audit.shortcuts.map((it) => [it.title, percent(it.accuracy), percent(it.floor), beatsFloor(it)]),
    ),
  ];
}

export function estimands({ testbed: { benchmark }, hidden }: CardFacts): CardBlock[] {
  const { methodology, categories } = benchmark;
  const labels = hidden.labels();
  const total = Object.values(categories).reduce((sum, weight) => sum + weight, 0);
  const drawn = labels.filter(({ selection_probability }) => selection_probability !== null).length;
  return [
    ...text(`The estimand is an agent's expected score on a new case of the population above. ${methodology.estimate}`),
    ...table(
      ['Category', 'Weight'],
      Object.entries(categories).map(([name, weight]) => [name, percent(weight / total)]),
    ),
    ...text(
      `The ${labels.length} cases form ${new Set(labels.map(({ family }) => family)).size} families, the unit of splitting and of uncertainty.` +
        (drawn > 0 ? ` ${drawn} were drawn at random within categories, with their probabilities recorded.` : '') +
        (drawn < labels.length
          ? ` ${labels.length - drawn} were not drawn at random, and stand for no wider population.`
          : ''),
    ),
    ...text(
      `The ${percent(methodology.confidence)} interval: ${methodology.interval} It covers other draws from these faults and systems, ` +
        'and not new faults, new systems or errors in the labels. With too few families a score has no interval, and says so.',
    ),
  ];
}
