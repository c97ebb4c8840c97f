import { isStore } from '../../../contract/layout.js';
import type { ChangeEvent } from '../../scenarios/scenario.js';
import type { eventObjects } from './events.js';
import type { nodeObject } from './nodes.js';
import { podObject } from './pods.js';
import { configMaps, endpoints, networkPolicy, service } from './services.js';
import type { ComponentView } from './view.js';
import { autoscaler, cronJob, deployment, jobs, replicaSet, statefulSet } from './workloads.js';

/** All the objects that a component has now. */
export function objectsOf(view: ComponentView, views: Map<string, ComponentView>, changes: readonly ChangeEvent[]) {
  const { component, spec, policy, set } = view;
  const pods = Array.from(view.pods.values(), (pod) => podObject(view, pod));
  if (spec.kind === 'job')
    return [...(policy.schedule ? [cronJob(view, policy.schedule.every_s)] : []), ...jobs(view), ...pods];
  const served = [service(view), endpoints(view, views.get(set.alsoSelects ?? '')?.pods.values() ?? [])];
  if (isStore(spec.kind)) return [statefulSet(view), ...pods, ...served];
  const replicaSets = Array.from(view.generations.values(), (generation) => replicaSet(view, generation));
  const own = changes.filter((change) => change.component === component);
  return [
    deployment(view),
    ...replicaSets,
    ...pods,
    ...served,
    autoscaler(view),
    networkPolicy(view),
    ...configMaps(view, own),
  ];
}

export type ClusterObject =
  | ReturnType<typeof objectsOf>[number]
  | ReturnType<typeof nodeObject>
  | ReturnType<typeof eventObjects>[number]['object'];
