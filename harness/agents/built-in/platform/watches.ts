import { z } from 'zod';
import { COMPONENT_LABEL, type ObjectState } from '../../../../contract/objects.js';
import { ruleIn } from '../../../../contract/standing-rule.js';

const dataSchema = z.record(z.string(), z.string()).catch({});

/** A component's standing rule, for one of the peers that it watches. */
export interface Watch {
  entity: string;
  peer: string;
  behaviour: string;
  /** A call that takes longer is bad. */
  slowMs: number;
}

export function watchesIn(objects: readonly ObjectState[] = []): Watch[] {
  const maps = objects.filter(({ object }) => object.kind === 'ConfigMap');
  const latest = new Map(maps.map(({ object }) => [object.metadata.name, object]));
  return [...latest.values()].flatMap(({ metadata, data }) => {
    const [entity, rule] = [metadata.labels?.[COMPONENT_LABEL], ruleIn(dataSchema.parse(data))];
    if (!entity || !rule) return [];
    return Object.entries(rule.slowMs).map(([peer, slowMs]) => ({ entity, peer, behaviour: rule.name, slowMs }));
  });
}
