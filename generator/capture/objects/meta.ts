import { keyedUuid } from '../world/keyed.js';
import type { World } from '../world/world.js';

export type Meta = {
  name: string;
  namespace?: string;
  uid: string;
  creationTimestamp: string;
  labels: Record<string, string>;
  annotations?: Record<string, string>;
  ownerReferences?: { apiVersion: string; kind: string; name: string; uid: string; controller: true }[];
};

/** The objects that a component began with are older than its oldest pod. */
const ESTABLISHED_S = 140 * 86_400;

/** Kubernetes keeps times to the second. */
export const stamp = ({ scenario }: World, timeUs: number) =>
  `${new Date(scenario.timeline.epochMs + Math.floor(timeUs / 1000)).toISOString().slice(0, 19)}Z`;

export const uidOf = ({ cast }: World, kind: string, name: string) => keyedUuid(cast.key, `${kind}/${name}`);

export function metaOf(world: World, kind: string, name: string, labels: Meta['labels'], createdUs?: number): Meta {
  return {
    name,
    ...(kind !== 'Node' && { namespace: world.cast.namespace }),
    uid: uidOf(world, kind, name),
    creationTimestamp: stamp(world, createdUs ?? -1e6 * (ESTABLISHED_S + world.ageS(labels.app ?? name))),
    labels,
  };
}

export function ownedBy(world: World, kind: string, name: string): Pick<Meta, 'ownerReferences'> {
  const apiVersion = kind.endsWith('Job') ? 'batch/v1' : 'apps/v1';
  return { ownerReferences: [{ apiVersion, kind, name, uid: uidOf(world, kind, name), controller: true }] };
}

export const condition = (type: string, holds: boolean, reason?: string, message?: string) => ({
  type,
  status: holds ? 'True' : 'False',
  reason,
  message,
});
