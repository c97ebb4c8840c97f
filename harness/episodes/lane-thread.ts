import { workerData } from 'piscina';
import { IncompleteError } from '../../contract/errors.js';
import { type Outcome, outcomeOf } from '../../jobs/job.js';
import { EvidenceCache } from './evidence-cache.js';
import { Rollout, type RolloutInput } from './rollout.js';

export type Order = { id: string } & (
  | { to: 'open'; input: RolloutInput }
  | { to: 'call'; name: string; input: unknown }
  | { to: 'finish'; lastWords: string }
  | { to: 'drop' }
);

const cache = new EvidenceCache((workerData as { cacheBytes: number }).cacheBytes);
const rollouts = new Map<string, Rollout>();

async function obey(order: Order): Promise<unknown> {
  if (order.to === 'open') return void rollouts.set(order.id, await Rollout.open(order.input, cache));
  if (order.to === 'drop') return void rollouts.delete(order.id);
  const rollout = rollouts.get(order.id);
  if (!rollout) throw new IncompleteError('The thread that held this episode has ended. Reset it again.');
  return order.to === 'call' ? rollout.call(order.name, order.input) : rollout.finish(order.lastWords);
}

/** What the thread of each lane runs, an order at a time. */
export default function (order: Order): Promise<Outcome<unknown>> {
  return outcomeOf(() => obey(order));
}
