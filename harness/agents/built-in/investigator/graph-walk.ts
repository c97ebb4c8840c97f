import { groupBy } from '../../../../contract/group-by.js';
import type { Topology } from '../../../../contract/telemetry.js';
import type { ScoredSeries } from '../metric-ranking.js';
import type { Trail } from './trails.js';

/** How much of a callee's anomaly is taken to explain its caller's. */
const EXPLAINED_SHARE = 0.5;
/** A trail weighs less where there are few of them. */
export const DOUBT_TRAILS = 5;

/**
 * Ranks components where the meaning of the columns is not known. A component is suspect if trails end
 * at it, or if it is anomalous and nothing that it calls accounts for that.
 */
export function walkGraph({ calls }: Topology, signals: readonly ScoredSeries[], trails: readonly Trail[]): string[] {
  const anomalies = new Map(
    [...groupBy(signals, ({ component }) => component)].map(([name, [best]]) => [
      name,
      Math.log1p(Math.max(0, best.score)),
    ]),
  );
  const largest = Math.max(1, ...anomalies.values());
  const callsOf = groupBy(
    calls.filter(({ from, to }) => from !== to),
    ({ from }) => from,
  );
  const ends = groupBy(trails, ({ callee }) => callee);
  const scored = [...new Set([...anomalies.keys(), ...ends.keys()])].map((name) => {
    const below = Math.max(0, ...(callsOf.get(name) ?? []).map(({ to }) => anomalies.get(to) ?? 0));
    const own = anomalies.get(name) ?? 0;
    const unexplained = (own - EXPLAINED_SHARE * Math.min(own, below)) / largest;
    return { name, score: unexplained + (ends.get(name)?.length ?? 0) / (trails.length + DOUBT_TRAILS) };
  });
  return scored.sort((a, b) => b.score - a.score).map(({ name }) => name);
}
