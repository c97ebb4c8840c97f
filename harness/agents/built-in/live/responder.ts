import type { Answer } from '../../../../contract/answer.js';
import { sum } from '../../../../contract/averages.js';
import type { Evidence } from '../../../../contract/evidence.js';
import type { LiveAction } from '../../../../contract/live/actions.js';
import { causeId, NO_FAULT } from '../../../../contract/task.js';
import { USERS } from '../../../../contract/telemetry.js';
import { alertedObjective, isAllClear } from '../breach.js';
import { diagnosesOf } from '../platform/diagnosis.js';
import type { Lead } from '../platform/lead.js';
import type { Responder, Shift } from './responding.js';

const MOST_TRIES = 4;
/** Time for a rollout, and for a scrape to show what came of it. */
const PATIENCE_S = 60;
/** Time for a standing rule to see that its peer is well again, and for what it did to clear. */
const PATIENCE_A_REACTION_S = 45;
const RECENT_SCRAPES = 2;
const RESTORED = ['drain', 'move-traffic', 'suspend-job', 'limit-client', 'skip-messages'];

/** Whether the alerted journey was well in its latest scrapes. */
function isWell({ task, metrics: { columns, rows } }: Evidence): boolean {
  const objective = alertedObjective(task);
  const own = rows.filter(({ component, instance }) => component === USERS && instance === objective?.journey);
  const latest = (metric: string) =>
    own.slice(-RECENT_SCRAPES).map(({ values }) => values[columns.indexOf(metric)] ?? 0);
  const bad = sum([...latest('errors_per_s'), ...latest('degraded_per_s')]);
  const slow = latest('latency_p95_ms').every((ms) => ms > (objective?.latency_ms ?? ms));
  return !slow && bad <= (1 - (objective?.target ?? 1)) * sum(latest('requests_per_s'));
}

/** Whether the journey is well within so many more waits, or there is no way to find out. */
async function endsWell(shift: Shift, waits: number): Promise<boolean> {
  if (!shift.goesOn || isWell(await shift.look('metrics.csv'))) return true;
  if (waits === 0) return false;
  await shift.act([{ do: 'wait', value: PATIENCE_S }]);
  return endsWell(shift, waits - 1);
}

/** Takes back what did not help: its own changes since `known`, and what it holds. */
async function undo(shift: Shift, { actions }: Lead, known: Set<string | undefined>): Promise<LiveAction[]> {
  const { changes } = await shift.look('changes.jsonl');
  const own = changes.filter(
    ({ id, summary }) => !known.has(id) && !/^Set (db|cache|provider)\.(?!pool|ttl|max)/.test(summary),
  );
  for (const { id } of changes) known.add(id);
  return [
    ...own.map(({ id }): LiveAction => ({ do: 'roll-back', target: id })),
    ...actions
      .filter((action) => RESTORED.includes(action.do))
      .map(({ target }): LiveAction => ({ do: 'restore', target })),
  ];
}

/** Follows runbooks over the metrics, traces, changes and settings. It tries the likeliest cause, looks again, and goes on to the next. */
export const responder: Responder = {
  version: '2',
  usesCatalog: true,
  async respond(shift): Promise<Answer> {
    const evidence = await shift.look('metrics.csv', 'traces.jsonl', 'changes.jsonl', 'objects.jsonl');
    if (isAllClear(evidence) && isWell(evidence)) return { cause_id: NO_FAULT };
    const leads = diagnosesOf(evidence).slice(0, MOST_TRIES);
    const answer = ({ entity, fault }: Lead) => ({ cause_id: causeId(entity, fault) });
    let known = new Set(evidence.changes.map(({ id }) => id));
    for (const lead of leads) {
      const settling = lead.reactions.flatMap(({ aftermath }): LiveAction[] => [
        { do: 'wait', value: PATIENCE_A_REACTION_S },
        ...aftermath,
      ]);
      await shift.act([...lead.actions, ...settling, { do: 'wait', value: PATIENCE_S }]);
      // A chain clears link by link, so it gets a second look.
      if (await endsWell(shift, Math.min(1, lead.reactions.length))) return answer(lead);
      // Damage can take a while to clear, so a sign that only a cause gives is not given up.
      if (lead.score >= 0.8) known = new Set((await shift.look('changes.jsonl')).changes.map(({ id }) => id));
      else await shift.act(await undo(shift, lead, known));
    }
    return leads[0] ? answer(leads[0]) : { cause_id: NO_FAULT };
  },
};
