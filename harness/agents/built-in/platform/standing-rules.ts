import { z } from 'zod';
import { COMPONENT_LABEL, type ObjectState } from '../../../../contract/objects.js';

const KEY = 'on_trouble.';
const dataSchema = z.record(z.string(), z.string()).catch({});

/** What a component is configured to do while its calls to a peer fail or are slow. */
export interface StandingRule {
  entity: string;
  peer: string;
  behaviour: string;
}

export function standingRulesIn(objects: readonly ObjectState[] = []): StandingRule[] {
  const maps = objects.filter(({ object }) => object.kind === 'ConfigMap');
  const latest = new Map(maps.map(({ object }) => [object.metadata.name, object]));
  return [...latest.values()].flatMap(({ metadata, data }) => {
    const entity = metadata.labels?.[COMPONENT_LABEL];
    return Object.entries(dataSchema.parse(data)).flatMap(([key, behaviour]) =>
      entity && key.startsWith(KEY) ? { entity, peer: key.slice(KEY.length), behaviour } : [],
    );
  });
}
