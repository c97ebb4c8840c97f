import { describeDifference } from '../../harness/comparison/comparability.js';
import type { Comparison } from '../../harness/comparison/compare.js';
import { table } from '../terminal.js';
import { cells, count, floorsText, paragraphs, points } from './figures.js';

const MAX_NAMED_CASES = 20;
const FINDINGS = { better: 'B is better.', worse: 'B is worse.', none: 'No difference was found.' };

/** The parts of a summary, which the terminal and Markdown lay out differently. */
function partsOf(comparison: Comparison) {
  const { a, b, difference, won, lost, level, changes, design, harm_avoided: harm } = comparison;
  const { detectable_gap } = harm ?? comparison;
  const [ofAccuracy, ofHarm] = harm ? ['In accuracy, ', 'In harm avoided: '] : ['', ''];
  const rulings = comparison.rulings.map(({ verdict, rule, reason }) => [verdict, rule, reason]);
  if (comparison.verdict === 'INCOMPARABLE') return { rulings, scores: [], categories: [], notes: [] };
  const named = (what: string, cases: string[]) =>
    cases.length > 0 &&
    `${what}: ${cases.slice(0, MAX_NAMED_CASES).join(', ')}${cases.length > MAX_NAMED_CASES ? ', …' : ''}`;
  return {
    rulings,
    scores: [
      [`A: ${a.name}`, ...cells(a.accuracy)],
      [`B: ${b.name}`, ...cells(b.accuracy)],
      [`B minus A${harm ? ' in accuracy' : ''}, in points`, ...cells(difference, points)],
      ...(harm
        ? [
            ['Harm avoided by A', ...cells(harm.a)],
            ['Harm avoided by B', ...cells(harm.b)],
            ['B minus A in harm avoided, in points', ...cells(harm.difference, points)],
          ]
        : []),
    ],
    categories:
      comparison.categories.length > 1
        ? comparison.categories.map((row) => [row.category, ...cells(row.difference, points)])
        : [],
    notes: [
      detectable_gap !== null &&
        `${ofHarm}${FINDINGS[comparison.finding]} The smallest gap that this comparison finds four times in five is ${(100 * detectable_gap).toFixed(1)} points.`,
      `${ofAccuracy}B won ${count(won.length, 'case')} and lost ${lost.length}; ${level} were level. Floors: ${floorsText(comparison.floors)}.`,
      named('Won', won),
      named('Lost', lost),
      changes.length > 0
        ? `What differs: ${changes.map(describeDifference).join('; ')}.`
        : 'The records of the two agents are the same.',
      design === 'experiment'
        ? 'Experiment: the attempts were interleaved at random, so the difference estimates the effect of all that differs, taken together.'
        : 'Observational: the runs were made apart, so anything that changed between them may account for the difference.',
      ...comparison.cautions,
    ].filter((line) => typeof line === 'string'),
  };
}

const SCORES = ['', 'Estimate', 'Interval'];
const CATEGORIES = ['By category', 'B minus A', 'Interval'];

export function comparisonText(comparison: Comparison): string {
  const { rulings, scores, categories, notes } = partsOf(comparison);
  return paragraphs(
    comparison.verdict,
    table(rulings.map((cells) => ['', ...cells])),
    scores.length > 0 && table([SCORES, ...scores]),
    categories.length > 0 && table([CATEGORIES, ...categories]),
    notes.join('\n'),
  );
}

export function comparisonMarkdown(comparison: Comparison): string {
  const { rulings, scores, categories, notes } = partsOf(comparison);
  // Names and settings are other people's text: they must not become markup, links or mentions in a pull request.
  const plain = (text: string) =>
    text
      .replace(/\s+/g, ' ')
      .replace(/[\\`*_[\]<>|&~$!#]/g, '\\$&')
      .replace(/@|:(?=\/\/)|(?<=www)\./gi, '$&\u2060');
  const grid = (header: string[], rows: string[][]) =>
    rows.length > 0 &&
    [header, header.map(() => '---'), ...rows.map((row) => row.map(plain))]
      .map((row) => `| ${row.join(' | ')} |`)
      .join('\n');
  return paragraphs(
    `## Faultbed: ${comparison.verdict}`,
    grid(['Verdict', 'Rule', 'Reason'], rulings),
    grid(SCORES, scores),
    grid(CATEGORIES, categories),
    notes.map((note) => `- ${plain(note)}`).join('\n'),
  );
}
