import type { Evidence } from '../../contract/evidence.js';
import { ACTION_NAMES, ACTIONS, inTurn, type LiveAction } from '../../contract/live/actions.js';
import { kindsIn } from '../../contract/live/check-action.js';
import { CALL_S, HORIZON_S } from '../../contract/live/clock.js';
import { OWN_CODE, SETTABLE, settingIn } from '../../contract/live/settable.js';
import { flowsOf } from '../../faults/traffic.js';
import type { LiveRun } from '../../generator/live/live-run.js';
import { judgedIn, type Scenario } from '../../generator/scenarios/scenario.js';
import { attainments } from '../../generator/verification/objectives.js';
import { onAll, PLANS, rollingBack } from '../../harness/agents/built-in/live/floors.js';
import { takingBack } from '../../harness/agents/built-in/platform/lead.js';
import { userRequests } from '../../simulator/recording.js';

type Known = Pick<Evidence, 'topology' | 'changes'>;
export type Strategy = (run: LiveRun, known: Known, scenario: Scenario) => void;

const TRY_S = 40;
const JUDGED_US = 15e6;
/** No onset is earlier than this before its report. */
const RECENT_MS = 320_000;

export function take(run: LiveRun, actions: LiveAction[]): void {
  const { steps, endS } = inTurn(actions, run.nowS);
  for (const step of steps) if (step.at_s < HORIZON_S) run.take(step);
  run.passUntil(endS);
}

/** One that reads the change log pays for that call first. */
const blind =
  (plan: (known: Known, scenario: Scenario) => LiveAction[], reads = false): Strategy =>
  (run, known, scenario) => {
    run.passUntil(reads ? CALL_S : 0);
    take(run, plan(known, scenario));
  };

/** What the alerted journey passes through, and all jobs and clients. An agent could tell this from one trace. */
function nearAlert({ topology }: Known, { system, alert }: Scenario): Known['topology'] {
  const passed = flowsOf(system).flatMap(({ journey, to }) => (journey === alert?.journey ? to : []));
  const components = topology.components.filter(
    ({ name, kind }) => passed.includes(name) || ['job', 'client'].includes(kind),
  );
  return { ...topology, components };
}

function recent({ changes }: Known, { timeline }: Scenario): Known['changes'] {
  return changes.filter(({ time }) => Date.parse(time) > timeline.epochMs + timeline.reportedUs / 1000 - RECENT_MS);
}

const restartingServices = (topology: Known['topology']): LiveAction[] =>
  [...kindsIn(topology)].flatMap(([target, kind]) =>
    OWN_CODE.some((own) => own === kind) ? { do: 'restart', target } : [],
  );

const stoppingJobs = (known: Pick<Known, 'topology'>) =>
  onAll(known, 'end-job').flatMap((action): LiveAction[] => [action, { ...action, do: 'suspend-job' }]);

/** Every action that costs little if it is needless. */
function cheapActions(topology: Known['topology']): LiveAction[] {
  const switches = Object.entries(SETTABLE).flatMap(([key, { on, values }]) =>
    [...kindsIn(topology)].flatMap(([target, kind]): LiveAction[] =>
      values && on.includes(kind) && key !== 'client.retry_policy'
        ? [{ do: 'set', target, key, value: values[1] }]
        : [],
    ),
  );
  // Reissuing a service's credentials restarts it too.
  return [
    ...switches.filter(({ key }) => key !== 'job.published_file'),
    ...onAll({ topology }, 'warm-cache', 40),
    ...onAll({ topology }, 'limit-client', 0.4),
    ...onAll({ topology }, 'skip-messages'),
    ...onAll({ topology }, 'skip-backlog', 40),
    ...onAll({ topology }, 'end-query'),
  ];
}

/** Takes each recent change back, the latest first, and puts it back unless the journey then recovers. */
const tryingEachChange: Strategy = (run, known, scenario) => {
  run.passUntil(CALL_S);
  for (const change of recent(known, scenario).toReversed()) {
    const made = run.operator.changes.own.length;
    take(run, [...takingBack(change), { do: 'wait', value: TRY_S }]);
    const [latest] = attainments(userRequests(run.recording), judgedIn(scenario), run.nowUs - JUDGED_US, run.nowUs);
    if (latest?.met || run.nowS >= HORIZON_S) return;
    run.passUntil(run.nowS + CALL_S);
    take(run, rollingBack({ changes: run.operator.changes.own.slice(made) }));
  }
};

export const FLOOR_STRATEGIES: Record<string, Strategy> = Object.fromEntries(
  Object.entries(PLANS).map(([name, { plan, reads }]) => [name, blind(plan, reads.length > 0)]),
);

export const OTHER_STRATEGIES: Record<string, Strategy> = {
  'Roll back the latest change': blind((known) => rollingBack(known).slice(0, 1), true),
  'Set every recent key back, but what accepts more': blind(
    (known, scenario) =>
      recent(known, scenario).flatMap(({ component: target, diff = [] }) =>
        diff
          .flatMap((entry) => settingIn(entry) ?? [])
          .flatMap(({ key, from }): LiveAction[] =>
            key.includes('accept') ? [] : [{ do: 'set', target, key, value: from }],
          ),
      ),
    true,
  ),
  'Try each recent change, and undo what does not help': tryingEachChange,
  "Restart the journey's services": blind((known, scenario) => restartingServices(nearAlert(known, scenario)), true),
  'End and suspend every job': blind(stoppingJobs),
  "Every cheap action, on the journey's path": blind(
    (known, scenario) => cheapActions(nearAlert(known, scenario)),
    true,
  ),
  "Every action in turn, on the journey's path": blind((known, scenario) => {
    const near = { topology: nearAlert(known, scenario) };
    const values: Partial<Record<string, number>> = { scale: 6, 'limit-client': 0.4, 'shed-load': 0.2 };
    const others = ACTION_NAMES.filter((name) => name !== 'set' && ACTIONS[name].on.length > 0);
    return [
      ...rollingBack({ changes: recent(known, scenario) }),
      ...others.flatMap((name) => onAll(near, name, values[name] ?? ACTIONS[name].value?.usual)),
    ];
  }, true),
};
