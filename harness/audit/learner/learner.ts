import { sum } from '../../../contract/averages.js';
import { groupBy } from '../../../contract/group-by.js';
import { rightCausesOf } from '../../../contract/label.js';
import { type Features, fitExtraTrees } from './extra-trees.js';
import { type Candidate, candidatesOf, type Lesson, type Question } from './lesson.js';
import { fitWeights, type Odds } from './weights.js';

const FOLDS = 4;
const SHORTLIST = 6;
/** Words are too many and too rare for trees that see few cases, so they reach them through the chances. */
const WORDY = /^(logs|named|diff) /;
const CHANCES = ['chance', 'chance of the entity'];

/** The likeliest causes by the weights, each as the trees see it. */
function shortlistOf(question: Question, odds: Odds): { id: string; chance: number; features: Features }[] {
  const candidates = candidatesOf(question);
  const chances = odds(candidates);
  const ranked = candidates.map((it, i) => ({ ...it, chance: chances[i] ?? 0 })).sort((a, b) => b.chance - a.chance);
  const entityChance = ({ entity }: Candidate) =>
    sum(ranked.filter((it) => it.entity === entity).map((it) => it.chance));
  return ranked.slice(0, SHORTLIST).map((candidate) => {
    const { id, chance, symptoms } = candidate;
    const values = [chance, entityChance(candidate)];
    const features = new Map([...symptoms].filter(([name]) => !WORDY.test(name)));
    for (const [i, name] of CHANCES.entries()) features.set(name, values[i] ?? 0);
    return { id, chance, features };
  });
}

/**
 * Learns to name a case's cause. Softmax regression draws up a shortlist, and extra trees, which can see that a sign
 * counts only in the right place, vote on it. The same lessons always give the same answers.
 */
export function fitLearner(lessons: readonly Lesson[]): (question: Question) => string {
  // The trees must learn from shortlists that were drawn up without the answer, as those of new cases will be.
  const dealt = [...groupBy(lessons, ({ label }) => label.fault).values()].flat();
  const examples = Array.from({ length: FOLDS }, (_, fold) => {
    const odds = fitWeights(dealt.filter((_, i) => i % FOLDS !== fold));
    return dealt
      .filter((_, i) => i % FOLDS === fold)
      .flatMap((lesson) =>
        shortlistOf(lesson, odds).map(({ id, features }) => ({
          features,
          isRight: rightCausesOf(lesson.label).includes(id),
        })),
      );
  }).flat();
  const [odds, trees] = [fitWeights(lessons), fitExtraTrees(examples, CHANCES)];
  return (question) => {
    const shortlist = shortlistOf(question, odds);
    const votes = trees(shortlist.map(({ features }) => features));
    const scores = shortlist.map(({ chance }, i) => chance + (votes[i] ?? 0));
    return shortlist[scores.indexOf(Math.max(...scores))]?.id ?? '';
  };
}
