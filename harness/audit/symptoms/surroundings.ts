import type { Evidence } from '../../../contract/evidence.js';
import { related } from '../../../contract/relations.js';
import { watchesIn } from '../../agents/built-in/platform/watches.js';
import type { Note, Symptoms } from './table.js';
import { SITE, TROUBLED } from './traces.js';

/** What is seen around each entity: one step away along each relation, and the site up to two steps away. */
export function noteSurroundings({ topology, objects }: Evidence, symptoms: Symptoms, note: Note): void {
  const rules = watchesIn(objects);
  const strengthOf = (entity: string, symptom: string) => symptoms.get(entity)?.get(symptom) ?? 0;
  const stepsFrom = (entity: string) => [
    ...(['callee', 'caller', 'node', 'neighbour', 'fed'] as const).flatMap((relation) =>
      related(topology, entity, relation).map((other) => ({ relation, other })),
    ),
    ...rules.filter(({ peer }) => peer === entity).map((rule) => ({ relation: 'watcher', other: rule.entity })),
    ...rules.filter((rule) => rule.entity === entity).map(({ peer }) => ({ relation: 'watched', other: peer })),
  ];
  const steps = new Map([...symptoms.keys()].map((entity) => [entity, stepsFrom(entity)]));
  for (const [entity, near] of steps) {
    for (const { relation, other } of near) {
      if (other === entity) continue;
      note(entity, `near ${relation} site`, strengthOf(other, SITE));
      note(entity, `near ${relation} troubled`, strengthOf(other, TROUBLED));
      if (relation === 'watcher') note(entity, 'near watcher alarmed', strengthOf(entity, TROUBLED));
      for (const next of steps.get(other) ?? []) {
        if (next.other === entity) continue;
        note(entity, `near ${relation} ${next.relation} site`, strengthOf(next.other, SITE));
        if (next.relation === 'watcher') note(entity, `near ${relation} watcher alarmed`, strengthOf(other, TROUBLED));
      }
      if (relation !== 'callee' && relation !== 'node') continue;
      for (const [symptom, strength] of symptoms.get(other) ?? [])
        if (symptom.startsWith('most ')) note(entity, `${relation} ${symptom}`, strength);
    }
  }
}
