import seedrandom from 'seedrandom';
import type { Stage } from '../play.js';

export interface Workload {
  shape: 'steady' | 'ramping' | 'bursty';
  /** Spells in which users send more. */
  surges: { fromUs: number; toUs: number; factor: number }[];
  /**
   * Spells of requests for which no user is waiting: a crawler's, for records that do not exist,
   * or, with `streamMs`, a reporting tool's bulk exports.
   */
  crawls: { fromUs: number; toUs: number; call: string; perS: number; streamMs?: number }[];
}

export interface Arrival {
  timeUs: number;
  /** The journey, or null for a crawler's request. */
  journey: string | null;
  call: string;
  streamMs: number;
}

const BURST_SLOT_US = 10_000_000;
const BURST_FACTOR = 1.6;
const BURST_SHARE = 0.2;

/** Every request of a run, in order. The load is open-loop: it is fixed before the run, whatever the replies. */
export function planArrivals({ system, workload, streamKey, durationUs }: Stage): Arrival[] {
  const stream = (name: string) => seedrandom.alea(`${streamKey}/${name}`);
  const bursts = stream('bursts');
  const bursting = Array.from({ length: Math.ceil(durationUs / BURST_SLOT_US) }, () => bursts() < BURST_SHARE);
  const shapeAt = (timeUs: number) => {
    if (workload.shape === 'ramping') return 0.85 + (0.3 * timeUs) / durationUs;
    if (workload.shape === 'steady') return 1;
    return (bursting[Math.floor(timeUs / BURST_SLOT_US)] ? BURST_FACTOR : 1) / (1 + BURST_SHARE * (BURST_FACTOR - 1));
  };
  const factorAt = (timeUs: number) =>
    workload.surges.reduce(
      (factor, surge) => (timeUs >= surge.fromUs && timeUs < surge.toUs ? factor * surge.factor : factor),
      shapeAt(timeUs),
    );

  const arrivals: Arrival[] = [];
  const poisson = (
    name: string,
    fromUs: number,
    toUs: number,
    perSAt: (timeUs: number) => number,
    what: Omit<Arrival, 'timeUs'>,
  ) => {
    const random = stream(name);
    const gapUs = (timeUs: number) => Math.ceil((-1e6 * Math.log(1 - random())) / perSAt(timeUs));
    for (let timeUs = fromUs + gapUs(fromUs); timeUs < toUs; timeUs += gapUs(timeUs)) {
      arrivals.push({ timeUs, journey: what.journey, call: what.call, streamMs: what.streamMs });
    }
  };
  const journeys = Object.entries(system.journeys);
  const totalWeight = journeys.reduce((sum, [, { weight }]) => sum + weight, 0);
  for (const [journey, { call, weight }] of journeys) {
    const perS = (system.requests_per_s * weight) / totalWeight;
    poisson(`journey/${journey}`, 0, durationUs, (timeUs) => perS * factorAt(timeUs), { journey, call, streamMs: 0 });
  }
  workload.crawls.forEach(({ fromUs, toUs, call, perS, streamMs = 0 }, i) => {
    poisson(`crawl/${i}`, fromUs, Math.min(toUs, durationUs), () => perS, { journey: null, call, streamMs });
  });
  return arrivals.sort((a, b) => a.timeUs - b.timeUs);
}
