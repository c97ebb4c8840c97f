// What the audit's learner finds in a testbed.
//   node dist/bench/learner.js TESTBED [OTHER...] [--folds N]
// It is fitted to all of the other testbeds and scored on all of this one. With no other, it is fitted to the cases with
// public labels and scored on the rest. With --folds, each of N parts of this one is scored by a fit to all the others.
import { parseArgs } from 'node:util';
import { isOpen } from '../contract/label.js';
import { seriesOf } from '../contract/metrics.js';
import { entitiesOf } from '../contract/relations.js';
import { HiddenTestbed, PublicTestbed } from '../contract/testbed.js';
import { fitLearner } from '../harness/audit/learner/learner.js';
import { symptomsOf } from '../harness/audit/symptoms/symptoms.js';
import { guessesTable } from './difficulty/guesses.js';

function casesOf(folder: string) {
  const testbed = new PublicTestbed(folder);
  return new HiddenTestbed(testbed).labels().map((label) => {
    const evidence = testbed.evidence(label.case_id);
    const kind = entitiesOf(evidence.topology).get(label.component ?? '');
    return { label, kind, task: evidence.task, symptoms: symptomsOf(evidence, seriesOf(evidence.metrics)) };
  });
}

const { values, positionals } = parseArgs({ options: { folds: { type: 'string' } }, allowPositionals: true });
const [folder, ...others] = positionals;
const folds = Number(values.folds ?? 1);
if (!folder || !Number.isInteger(folds) || folds < 1)
  throw new Error('Usage: node dist/bench/learner.js TESTBED [OTHER...] [--folds N]');

const own = casesOf(folder);
const elsewhere = others.flatMap(casesOf);
const isHeldOut = ({ label }: (typeof own)[number], place: number, fold: number) =>
  folds > 1 ? place % folds === fold : others.length > 0 || !isOpen(label.partition);
const fits = Array.from({ length: folds }, (_, fold) => {
  const heldOut = own.filter((one, place) => isHeldOut(one, place, fold));
  const lessons = [...elsewhere, ...own.filter((one) => !heldOut.includes(one))];
  const answer = fitLearner(lessons);
  return { lessons, guesses: heldOut.map((one) => ({ ...one, causeId: answer(one), faults: one.task.faults })) };
});
const fewest = Math.min(...fits.map(({ lessons }) => lessons.length));
console.log(guessesTable(new Map([[`Fitted to ${fewest} cases`, fits.flatMap(({ guesses }) => guesses)]])));
