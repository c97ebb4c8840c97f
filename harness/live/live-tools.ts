import { z } from 'zod';
import { HORIZON_S, PROBE_S } from '../../contract/live/clock.js';
import { PROBES } from '../../contract/live/incident.js';
import { actionList } from './live-task.js';

export const ACT = {
  name: 'act',
  description:
    'Takes actions on the running system, in order. describe_case explains them. The reply does not say whether they helped. If one is refused, none is taken.',
  input: z.strictObject({ actions: actionList.min(1) }),
};

export const WAIT = {
  name: 'wait',
  description: 'Lets time pass.',
  input: z.strictObject({ seconds: z.number().int().min(1).max(HORIZON_S) }),
};

export const PROBE = {
  name: 'probe',
  description: `Watches closely for ${PROBE_S} s. traces: keeps every user's trace. debug-logs: a component logs all that it serves and calls. profile: where a component's threads spend their time. canary: one pod runs without a deploy, config or flag, beside the others.`,
  input: z.strictObject({
    kind: z.enum(PROBES),
    target: z.string().optional().describe("A component or, for a canary, a change's id."),
  }),
};

export const LIVE_TOOLS = [ACT, WAIT, PROBE];

/** Ends the reply to each call that took time. */
export const clockLine = (now: string, leftS: number) =>
  `[It is now ${now}, and ${leftS} s are left.${leftS > 0 ? '' : ' Submit.'}]`;

/** What the last such line in some replies says. */
export function secondsLeft(replies: string): number | undefined {
  const last = [...replies.matchAll(/, and (\d+) s are left\./g)].at(-1);
  return last && Number(last[1]);
}
