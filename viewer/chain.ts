import { z } from 'zod';
import type { CaseRecord } from '../contract/case-record.js';
import type { Label } from '../contract/label.js';
import type { Topology } from '../contract/telemetry.js';

const scenarioSchema = z.object({ injection: z.object({ victim: z.string() }) });

/** Of the shortest ways along the calls, in either direction, the one with the most signals that the fault changed. */
function wayBetween({ calls }: Topology, start: string, end: string, changedAt: string[]): string[] {
  const weight = (way: string[]) => changedAt.filter((name) => way.includes(name)).length;
  const ways = new Map([[start, [start]]]);
  // A map's iterator also visits what is added on the way.
  for (const [name, way] of ways) {
    for (const next of calls.flatMap(({ from, to }) => (from === name ? to : to === name ? from : []))) {
      const [known, longer] = [ways.get(next), [...way, next]];
      if (!known || (known.length === longer.length && weight(longer) > weight(known))) ways.set(next, longer);
    }
  }
  return ways.get(end) ?? [start, end];
}

/**
 * The entities from a case's cause to its site. The record names the two ends, the victim on which the fault landed,
 * and the number of hops, so those between are the shortest way that agrees with them all.
 */
export function chainOf({ component, site, hops }: Label, topology: Topology, record?: CaseRecord): string[] {
  if (!component || !site) return [];
  const { metrics = [], logs = [], spans = [] } = record?.changed ?? {};
  const changedAt = [...metrics, ...logs, ...spans].map((signal) => signal.component);
  const way = (start: string, end: string) => wayBetween(topology, start, end, changedAt);
  const victim = scenarioSchema.safeParse(record?.scenario).data?.injection.victim ?? component;
  const onward = way(victim, site);
  // A fault can reach its victim along calls or, as from a neighbour on a node, with none.
  const ways = [[...way(component, victim), ...onward.slice(1)], [component, ...onward], way(component, site)];
  const isPlace = !topology.components.some(({ name }) => name === component);
  return ways.find(({ length }) => length - 1 - Number(isPlace) === hops) ?? [...new Set([component, site])];
}
