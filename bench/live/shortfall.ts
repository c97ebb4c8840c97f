// Splits what a live run fell short of the remedy into the time that it spent, and its wrong or missing actions.
//   node dist/bench/live/shortfall.js RUN
// The time's part is what the remedy loses by beginning when the agent first acted, or when it gave up.
import { keptYardsticks, playOf } from '../../api/live/open-incident.js';
import { readAttempt } from '../../contract/attempt.js';
import { mean } from '../../contract/averages.js';
import { inTurn } from '../../contract/live/actions.js';
import { HORIZON_S } from '../../contract/live/clock.js';
import { percent } from '../../contract/percent.js';
import { readRun } from '../../contract/run.js';
import { PublicTestbed } from '../../contract/testbed.js';
import { harmWith } from '../../generator/live/live-run.js';
import { outcomeOf } from '../../generator/live/outcome.js';
import { remedyActions } from '../../generator/live/remedy-actions.js';
import { secondsLeft } from '../../harness/live/live-tools.js';

const { dir, record, results } = readRun(process.argv[2] ?? '');
const testbed = new PublicTestbed(record.testbed.path);
const splits: { time: number; actions: number }[] = [];
for (const { case_id, repeat, live } of results) {
  if (!live || live.harm_avoided === null) continue;
  const replies = readAttempt(dir, case_id, repeat)?.transcript.flatMap((event) =>
    event.type === 'tool' ? event.output : [],
  );
  const gaveUpS = HORIZON_S - (secondsLeft(replies?.join() ?? '') ?? HORIZON_S);
  const fromS = live.steps.find((step) => step.do !== 'canary')?.at_s ?? gaveUpS;
  const play = await playOf(testbed, case_id);
  const { steps } = inTurn(remedyActions(play.scenario), fromS);
  const late = outcomeOf(play.scenario, steps, harmWith(play, steps), keptYardsticks(play)).harm_avoided ?? 0;
  const time = 1 - Math.max(late, live.harm_avoided);
  splits.push({ time, actions: 1 - live.harm_avoided - time });
  console.error(
    `${case_id}: began at ${fromS} s, avoided ${percent(live.harm_avoided)}; the remedy then, ${percent(late)}`,
  );
}
const [time, actions] = [mean(splits.map((split) => split.time)), mean(splits.map((split) => split.actions))];
console.log(
  `In ${splits.length} live attempts, unweighted: ${percent(1 - time - actions)} avoided, ${percent(time)} lost to time and ${percent(actions)} to actions, which is ${percent(actions / (time + actions))} of the shortfall.`,
);
