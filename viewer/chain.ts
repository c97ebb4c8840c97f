import { z } from 'zod';
import type { CaseRecord } from '../contract/case-record.js';
import type { Label } from '../contract/label.js';
import type { Topology } from '../contract/telemetry.js';

const scenarioSchema = z.object({ injection: z.object({ victim: z.string() }) });

/** A shortest way along the calls, in either direction, through what the fault changed where there is a choice. */
function wayBetween({ calls }: Topology, start: string, end: string, changed: Set<string>): string[] {
  const ways = new Map([[start, [start]]]);
  // A map's iterator also visits what is added on the way.
  for (const [name, way] of ways) {
    const next = calls.flatMap(({ from, to }) => (from === name ? to : to === name ? from : []));
    for (const other of next.sort((a, b) => Number(changed.has(b)) - Number(changed.has(a))))
      if (!ways.has(other)) ways.set(other, [...way, other]);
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
  const changed = new Set([...metrics, ...logs, ...spans].map((signal) => signal.component));
  const way = (start: string, end: string) => wayBetween(topology, start, end, changed);
  const victim = scenarioSchema.safeParse(record?.scenario).data?.injection.victim ?? component;
  const onward = way(victim, site);
  // A fault can reach its victim along calls or, as from a neighbour on a node, with none.
  const ways = [[...way(component, victim), ...onward.slice(1)], [component, ...onward], way(component, site)];
  const isPlace = !topology.components.some(({ name }) => name === component);
  return ways.find(({ length }) => length - 1 - Number(isPlace) === hops) ?? [...new Set([component, site])];
}
