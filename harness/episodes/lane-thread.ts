import { workerData } from 'piscina';
import { IncompleteError } from '../../contract/errors.js';
import { type Outcome, outcomeOf } from '../../jobs/job.js';
import { unpackCase } from '../running/unpack-case.js';
import { Toolbox } from '../tools/toolbox.js';
import { EvidenceCache } from './evidence-cache.js';
import { Rollout, type RolloutInput } from './rollout.js';

export type Order = { id: number } & (
  | { to: 'open'; input: RolloutInput }
  | { to: 'call'; name: string; input: unknown }
  | { to: 'finish'; lastWords: string }
  | { to: 'drop' }
);

const cache = new EvidenceCache((workerData as { cacheBytes: number }).cacheBytes);
const rollouts = new Map<number, Rollout>();

async function opened(input: RolloutInput): Promise<Rollout> {
  const { caseId, sha256, protocol } = input;
  const unpacked = await unpackCase(caseId, input, { asRead: true });
  const toolbox = new Toolbox(cache.evidence(caseId, sha256, unpacked.read), protocol.max_tool_calls);
  return new Rollout(input, unpacked, (name, given) => toolbox.call(name, given));
}

async function obey(order: Order): Promise<unknown> {
  if (order.to === 'open') return void rollouts.set(order.id, await opened(order.input));
  if (order.to === 'drop') return void rollouts.delete(order.id);
  const rollout = rollouts.get(order.id);
  if (!rollout) throw new IncompleteError('The thread that held this episode has ended. Reset it again.');
  return order.to === 'call' ? rollout.call(order.name, order.input) : rollout.finish(order.lastWords);
}

/** What the thread of each lane runs, an order at a time. */
export function run(order: Order): Promise<Outcome<unknown>> {
  return outcomeOf(() => obey(order));
}
