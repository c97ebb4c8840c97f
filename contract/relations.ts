import { z } from 'zod';
import { RESOLVER } from './platform.js';
import { type Topology, USERS } from './telemetry.js';

export const relationSchema = z.enum(['caller', 'callee', 'sibling', 'downstream', 'node', 'neighbour', 'fed', 'any']);
export type Relation = z.infer<typeof relationSchema>;

export const RELATIONS_MEAN =
  'Siblings share a caller. Downstream is any depth of calls. A node is one that holds it, or is in it; neighbours are on such a node; fed services load its file.';

/** Everything that can be blamed, with its kind. */
export function entitiesOf({ components, nodes = [], zones = [] }: Topology): Map<string, string> {
  return new Map([
    ...components.map(({ name, kind }): [string, string] => [name, kind]),
    ...nodes.map(({ name }): [string, string] => [name, 'node']),
    ...zones.map((name): [string, string] => [name, 'zone']),
    ...(nodes.length > 0 ? [[RESOLVER, RESOLVER] as [string, string]] : []),
  ]);
}

/** All that can be reached from some entities along calls, or against them. It holds the starts. */
export function reachedFrom({ calls }: Topology, starts: string[], along: 'callees' | 'callers'): Set<string> {
  const [near, far] = along === 'callees' ? (['from', 'to'] as const) : (['to', 'from'] as const);
  const reached = new Set(starts);
  for (const name of reached) for (const call of calls) if (call[near] === name) reached.add(call[far]);
  return reached;
}

const nodesOf = ({ nodes = [] }: Topology, entity: string) =>
  nodes.filter(({ name, zone, components }) => name === entity || zone === entity || components.includes(entity));

const callersOf = ({ calls }: Topology, entity: string) =>
  calls.filter(({ to }) => to === entity).map(({ from }) => from);
const calleesOf = ({ calls }: Topology, entity: string) =>
  calls.filter(({ from }) => from === entity).map(({ to }) => to);

const RELATED: Record<Relation, (topology: Topology, entity: string) => Iterable<string>> = {
  caller: callersOf,
  callee: calleesOf,
  sibling: (topology, entity) => callersOf(topology, entity).flatMap((caller) => calleesOf(topology, caller)),
  downstream: (topology, entity) => reachedFrom(topology, [entity], 'callees'),
  node: (topology, entity) => nodesOf(topology, entity).map(({ name }) => name),
  neighbour: (topology, entity) => nodesOf(topology, entity).flatMap(({ components }) => components),
  fed: ({ jobs = [] }, entity) => jobs.find(({ name }) => name === entity)?.feeds ?? [],
  any: ({ components }) => components.flatMap(({ name }) => (name === USERS ? [] : name)),
};

const known = new WeakMap<Topology, Map<string, string[]>>();

/** The entities so related to one, in the topology's order, and of these kinds if any are given. */
export function related(topology: Topology, entity: string, relation: Relation, kinds?: readonly string[]): string[] {
  const answers = known.get(topology) ?? new Map<string, string[]>();
  known.set(topology, answers);
  const question = `${entity} ${relation} ${kinds}`;
  let answer = answers.get(question);
  if (!answer) {
    const found = new Set(RELATED[relation](topology, entity));
    // A component may call itself, and a node is its own node.
    if (!['caller', 'node'].includes(relation)) found.delete(entity);
    answer = [...entitiesOf(topology)].flatMap(([name, kind]) =>
      found.has(name) && (kinds?.includes(kind) ?? true) ? name : [],
    );
    answers.set(question, answer);
  }
  return answer;
}
