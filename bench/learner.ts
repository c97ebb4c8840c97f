// What the audit's learner finds in a testbed.
//   node dist/bench/learner.js TESTBED [OTHER...]
// It is fitted to all of the other testbeds and scored on all of this one. With no other, it is fitted to the cases with
// public labels and scored on the rest.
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

const [folder, ...others] = process.argv.slice(2);
if (!folder) throw new Error('Usage: node dist/bench/learner.js TESTBED [OTHER...]');

const own = casesOf(folder);
const lessons = others.length > 0 ? others.flatMap(casesOf) : own.filter(({ label }) => isOpen(label.partition));
const answer = fitLearner(lessons);
const guesses = own
  .filter((one) => !lessons.includes(one))
  .map((one) => ({ ...one, causeId: answer(one), faults: one.task.faults }));
console.log(guessesTable(new Map([[`Fitted to ${lessons.length} cases`, guesses]])));
