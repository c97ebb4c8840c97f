// For the reading that tests fairness: each fault case's chain and its longest bystander's, unmarked, as JSON Lines.
//   node dist/bench/chain-pairs.js TESTBED
// A reader who has the case's tools answers with one of the two cause ids, and `faultbed score` counts the right ones.
import { HiddenTestbed, PublicTestbed } from '../contract/testbed.js';
import { Dice } from '../generator/dice.js';

const [folder] = process.argv.slice(2);
if (!folder) throw new Error('Give a testbed, such as one from: faultbed generate --spec expert --out TESTBED');

const hidden = new HiddenTestbed(new PublicTestbed(folder));
for (const { case_id, cause_id } of hidden.labels()) {
  const { chain = [], bystanders = [] } = hidden.record(case_id)?.story ?? {};
  const [other] = bystanders.toSorted((a, b) => b.chain.length - a.chain.length);
  if (chain.length === 0 || other?.chain[0]?.role !== 'cause') continue;
  const chains = new Dice(case_id, 'pair').shuffled([{ cause_id, chain }, other]).map((each) => ({
    cause_id: each.cause_id,
    links: each.chain.map(({ entity, says }) => `${entity}: ${says}`),
  }));
  console.log(JSON.stringify({ case_id, chains }));
}
