import type { Answer } from '../../../../contract/answer.js';
import { sum } from '../../../../contract/averages.js';
import type { Evidence } from '../../../../contract/evidence.js';
import type { LiveAction } from '../../../../contract/live/actions.js';
import { causeId, NO_FAULT } from '../../../../contract/task.js';
import { USERS } from '../../../../contract/telemetry.js';
import { findBreaches } from '../breach.js';
import type { Lead } from './lead.js';
import type { Responder, Shift } from './responding.js';
import { diffs } from './runbooks/diffs.js';
import { places } from './runbooks/places.js';
import { services } from './runbooks/services.js';
import { stores } from './runbooks/stores.js';
import { Signs } from './signs.js';

const MOST_TRIES = 4;
/** Time for a rollout, and for a scrape to show what came of it. */
const PATIENCE_S = 60;
const RECENT_SCRAPES = 2;
const RESTORED = ['drain', 'move-traffic', 'suspend-job', 'limit-client', 'skip-messages'];

/** The causes that the runbooks find, the likeliest first. */
export function leadsIn(evidence: Evidence): Lead[] {
  const { task, metrics } = evidence;
  const breach = findBreaches(task, metrics)?.find(({ objective }) => objective.journey === task.alert?.journey);
  const signs = new Signs(evidence, breach?.onsetMs ?? Date.parse(task.reported_at));
  return [places, diffs, stores, services]
    .flatMap((runbook) => [...runbook(signs)])
    .filter(({ entity, fault, strength }) => strength > 0 && task.allowed_causes.includes(causeId(entity, fault)))
    .sort((a, b) => b.strength - a.strength);
}

/** Whether the alerted journey was well in its latest scrapes. */
function isWell({ task, metrics: { columns, rows } }: Evidence): boolean {
  const objective = task.objectives.find(({ journey }) => journey === task.alert?.journey);
  const own = rows.filter(({ component, instance }) => component === USERS && instance === objective?.journey);
  const latest = (metric: string) =>
    own.slice(-RECENT_SCRAPES).map(({ values }) => values[columns.indexOf(metric)] ?? 0);
  const bad = sum([...latest('errors_per_s'), ...latest('degraded_per_s')]);
  const slow = latest('latency_p95_ms').every((ms) => ms > (objective?.latency_ms ?? ms));
  return !slow && bad <= (1 - (objective?.target ?? 1)) * sum(latest('requests_per_s'));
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

/** Follows runbooks over the metrics, traces and changes. It tries the likeliest cause, looks again, and goes on to the next. */
export const responder: Responder = {
  version: '1',
  usesCatalog: true,
  async respond(shift): Promise<Answer> {
    const evidence = await shift.look('metrics.csv', 'traces.jsonl', 'changes.jsonl');
    const leads = leadsIn(evidence).slice(0, MOST_TRIES);
    if ((leads[0]?.strength ?? 0) < 0.75 && isWell(evidence)) return { cause_id: NO_FAULT };
    const answer = ({ entity, fault }: Lead) => ({ cause_id: causeId(entity, fault) });
    let known = new Set(evidence.changes.map(({ id }) => id));
    for (const lead of leads) {
      await shift.act([...lead.actions, { do: 'wait', value: PATIENCE_S }]);
      if (!shift.goesOn || isWell(await shift.look('metrics.csv'))) return answer(lead);
      // Damage can take a while to clear, so a sign that only a cause gives is not given up.
      if (lead.strength >= 0.85) known = new Set((await shift.look('changes.jsonl')).changes.map(({ id }) => id));
      else await shift.act(await undo(shift, lead, known));
    }
    return leads[0] ? answer(leads[0]) : { cause_id: NO_FAULT };
  },
};
