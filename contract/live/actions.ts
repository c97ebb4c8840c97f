import { z } from 'zod';
import { ACTION_S, RETRY_S } from './clock.js';
import { OWN_CODE } from './settable.js';

interface Sort {
  /** The kinds of entity that it acts on. Empty if its target is a change, or it has none. */
  on: readonly string[];
  value?: { means: string; range: readonly [number, number]; whole?: true; usual?: number };
  does: string;
}

const PODS = [...OWN_CODE, 'database', 'cache', 'queue'];
const lasting = (usual: number) => ({ means: 'seconds', range: [1, 300], whole: true, usual }) as const;

const SORTS = {
  'roll-back': {
    on: [],
    does: 'Takes back all of the change with this id, or one of your own. Rolling back a deploy or a config replaces the pods. Others may by now rely on a change, or on a part of it',
  },
  set: {
    on: [...PODS, 'provider', 'job'],
    does: "Gives one key a value: a key listed below, or one in the diffs of the target's changes. It is a change, and a config change replaces the pods",
  },
  restart: {
    on: PODS,
    does: "Replaces a service's pods one by one, or a store's all at once. A cache comes back empty, and a queue without its backlog",
  },
  scale: {
    on: OWN_CODE,
    value: { means: 'replicas', range: [1, 30], whole: true },
    does: 'Holds it at this many pods. Each needs room on a node, and connections',
  },
  drain: { on: ['node'], does: 'Moves every pod off it, and keeps new ones away. Stores are down while they move' },
  'move-traffic': { on: ['zone'], does: 'Sends no requests to its pods, where there are others' },
  'fail-over': { on: ['database'], does: "Promotes a replica. The last moment's writes are lost" },
  'end-query': {
    on: ['database'],
    does: `Ends its open transactions, and fails its statements for 2 s. Their owners begin again after ${RETRY_S} s`,
  },
  'end-job': { on: ['job'], does: `Ends the run under way. It is tried again after ${RETRY_S} s` },
  'suspend-job': { on: ['job'], does: 'Begins no new run. The one under way goes on. Missed runs are lost work' },
  'limit-client': {
    on: ['client'],
    value: { means: 'requests a second', range: [0, 1000] },
    does: 'Refuses its requests above this rate. Its usual ones, if refused, are lost work',
  },
  'shed-load': {
    on: PODS,
    value: { means: 'share', range: [0, 1] },
    does: 'Turns this share of its requests away at the door, until you give another. 0 lets all back',
  },
  'skip-messages': {
    on: ['queue'],
    does: 'From now on, sets a message aside at its first failed delivery. A sound one is lost work',
  },
  'skip-backlog': {
    on: ['queue'],
    value: lasting(20),
    does: "For this long, discards the messages that are older than the objective. Users' messages are lost work",
  },
  'warm-cache': {
    on: ['cache'],
    value: lasting(20),
    does: 'After 10 s, keeps it filled for this long. That loads what is behind it',
  },
  restore: {
    on: [...PODS, 'job', 'client', 'node', 'zone'],
    does: 'Ends your scale, drain, move-traffic, suspend-job, limit-client, shed-load or skip-messages on it',
  },
  wait: {
    on: [],
    value: { means: 'seconds', range: [1, 600], whole: true },
    does: 'Lets time pass before the next action. It has no target',
  },
} as const satisfies Record<string, Sort>;

export type ActionName = keyof typeof SORTS;
/** The same in every case. */
export const ACTIONS: Record<ActionName, Sort> = SORTS;
export const ACTION_NAMES = Object.keys(ACTIONS) as [ActionName, ...ActionName[]];

export const MOST_ACTIONS = 120;

export const actionSchema = z.strictObject({
  do: z.enum(ACTION_NAMES),
  target: z.string().max(200).optional().describe("A component, job, client, node or zone, or a change's id."),
  key: z.string().max(200).optional().describe('For set.'),
  value: z.union([z.string().max(2000), z.number()]).optional(),
});
export type LiveAction = z.infer<typeof actionSchema>;

/** Something done to a live incident, and when. A canary is the one probe that alters it. */
export const stepSchema = actionSchema.extend({
  at_s: z.number().int().min(0).describe('Seconds after the report.'),
  do: z.enum([...ACTION_NAMES, 'canary']),
});
export type Step = z.infer<typeof stepSchema>;

/** When each of a list of actions is taken, and when the list is done. */
export function inTurn(actions: readonly LiveAction[], fromS: number): { steps: Step[]; endS: number } {
  const steps: Step[] = [];
  let endS = fromS;
  for (const action of actions) {
    if (action.do !== 'wait') steps.push({ at_s: endS, ...action });
    endS += action.do === 'wait' ? Number(action.value) : ACTION_S;
  }
  return { steps, endS };
}
