import type { Evidence } from '../../contract/evidence.js';
import { groupBy } from '../../contract/group-by.js';
import { COMPONENT_LABEL } from '../../contract/objects.js';
import { entitiesOf } from '../../contract/relations.js';
import { type FaultNote, splitCause } from '../../contract/task.js';

/** All that a mapper is told of a case. Nothing in it depends on the label. */
export interface Menu {
  faults: Pick<FaultNote, 'id' | 'description' | 'blame'>[];
  /** By entity: the faults that it can be blamed for, and its pods. */
  entities: Record<string, { faults: string[]; pods: string[] }>;
}

export function menuOf({ task, topology, objects, metrics }: Evidence): Menu {
  const causes = task.allowed_causes.map((id) => splitCause(id, task.faults));
  const pods = objects
    ? objects.flatMap(({ object: { kind, metadata } }) =>
        kind === 'Pod' ? { component: metadata.labels?.[COMPONENT_LABEL], instance: metadata.name } : [],
      )
    : metrics.rows;
  const podsOf = groupBy(pods, ({ component }) => component);
  const names = new Set([...entitiesOf(topology).keys(), ...causes.flatMap(({ component }) => component ?? [])]);
  const entityOf = (name: string) => ({
    faults: causes.flatMap(({ component, fault }) => (component === name && fault) || []),
    pods: [...new Set(podsOf.get(name)?.flatMap(({ instance }) => instance || []))].sort(),
  });
  return {
    faults: task.faults.map(({ id, description, blame }) => ({ id, description, blame })),
    entities: Object.fromEntries(Array.from(names, (name) => [name, entityOf(name)])),
  };
}
