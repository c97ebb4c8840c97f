import { z } from 'zod';
import { ACTION_NAMES, ACTIONS, actionSchema, MOST_ACTIONS } from '../../contract/live/actions.js';
import { ACTION_S, ANSWER_DELAY_S, CALL_S, HORIZON_S, PROBE_S } from '../../contract/live/clock.js';
import { SETTABLE } from '../../contract/live/settable.js';
import type { Task } from '../../contract/task.js';

export const actionList = z.array(actionSchema).max(MOST_ACTIONS);

const AIM = [
  `The incident is live, and goes on for ${HORIZON_S} s after reported_at. Besides naming the cause, spare users as many`,
  'failed, slow, shed, stale or degraded requests as you can. Harm that you add to other journeys, and work that you lose,',
  'count against you, one for one. By the end the objectives should hold, with no load shed. If there is no fault, do nothing.',
].join(' ');

export const livePrompt = (once: boolean) =>
  once
    ? `${AIM} Give "actions" with your answer, as a list of {"do", "target", "key", "value"}; after a report in prose, as one line of JSON, {"actions": [...]}. They begin ${ANSWER_DELAY_S} s after reported_at, and you will not see what comes of them.`
    : `${AIM} Time passes only by your calls: ${CALL_S} s each, ${PROBE_S} s for a probe, and none for describe_case. Use act, and look again to see whether it worked. Submit last: what you leave in force then stays to the end.`;

const ACTION_LINES = ACTION_NAMES.map((name) => {
  const { on, value, does } = ACTIONS[name];
  const takes = [
    name === 'roll-back' && "target: a change's id",
    on.length > 0 && `target: ${on.join(', ')}`,
    name === 'set' && 'key; value',
    value && `value: ${value.means}, ${value.range.join(' to ')}${value.usual ? `, default ${value.usual}` : ''}`,
  ];
  return `Action ${name} (${takes.filter(Boolean).join('; ')}): ${does}.`;
});

const KEY_LINES = Object.entries(SETTABLE).map(
  ([key, { on, values, range, cost }]) =>
    `Key ${key} (${on.join(', ')}): ${range?.join(' to ') ?? values?.join(' or ')}${cost ? `; setting it ${cost}` : ''}.`,
);

const GUIDE = [`Actions are taken one at a time, ${ACTION_S} s apart.`, ...ACTION_LINES, ...KEY_LINES];

/** The task of a live run. What it adds is the same in every case. */
export function liveTask(task: Task, once: boolean): Task {
  const { $schema, ...actions } = z.toJSONSchema(actionList);
  const { properties } = task.answer_schema;
  return {
    ...task,
    prompt: `${task.prompt} ${livePrompt(once)}`,
    live: { once, guide: GUIDE },
    ...(once && properties ? { answer_schema: { ...task.answer_schema, properties: { ...properties, actions } } } : {}),
  };
}
