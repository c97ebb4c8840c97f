// What the built-in agents find in the fault cases of a platform's testbed, against what `expert` promises.
//   node dist/bench/floors.js TESTBED [PARTITION]
// Each case is read once, for all the agents. It exits with 1 if a target is missed.
import { entitiesOf } from '../contract/relations.js';
import { HiddenTestbed, PublicTestbed } from '../contract/testbed.js';
import { builtIn } from '../harness/agents/agent-spec.js';
import { HEURISTICS } from './difficulty/accuracy.js';
import { type Guess, guessesTable, namesCause, namesEntity, shareOf } from './difficulty/guesses.js';
import { isMet, type Target, targetsTable } from './difficulty/targets.js';

const RULES = [...HEURISTICS, 'trace-rule'];

const [folder, partition] = process.argv.slice(2);
if (!folder) throw new Error('Usage: node dist/bench/floors.js TESTBED [PARTITION]');
const testbed = new PublicTestbed(folder);

const guesses = new Map([...RULES, 'investigator'].map((agent) => [agent, [] as Guess[]]));
for (const label of new HiddenTestbed(testbed).labels()) {
  if (partition && label.partition !== partition) continue;
  const evidence = testbed.evidence(label.case_id);
  const kind = entitiesOf(evidence.topology).get(label.component ?? '');
  for (const [agent, own] of guesses) {
    const { cause_id } = builtIn(agent).diagnose(evidence, { repeat: 0, priors: {} });
    own.push({ label, kind, causeId: cause_id, faults: evidence.task.faults });
  }
}

const faulty = (agent: string) => guesses.get(agent)?.filter(({ label }) => label.component !== null) ?? [];
const targets: Target[] = [
  ...RULES.map(
    (agent): Target => ({
      what: `${agent}, right entity`,
      share: shareOf(faulty(agent), namesEntity),
      bound: 'at most',
      limit: 0.3,
    }),
  ),
  {
    what: 'investigator, exact cause',
    share: shareOf(faulty('investigator'), namesCause),
    bound: 'at least',
    limit: 0.6,
  },
];
console.log([guessesTable(guesses), targetsTable(targets)].join('\n\n'));
process.exitCode = targets.every(isMet) ? 0 : 1;
