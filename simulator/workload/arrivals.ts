import seedrandom from 'seedrandom';
import type { Stage } from '../stage.js';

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

/** How many times their usual load the users send. */
function loadFactor({ workload, durationUs, rampUs = durationUs }: Stage, bursting: boolean[], timeUs: number): number {
  let factor = 1;
  if (workload.shape === 'ramping') factor = 0.85 + (0.3 * Math.min(timeUs, rampUs)) / rampUs;
  if (workload.shape === 'bursty')
    factor = (bursting[Math.floor(timeUs / BURST_SLOT_US)] ? BURST_FACTOR : 1) / (1 + BURST_SHARE * (BURST_FACTOR - 1));
  for (const surge of workload.surges) if (timeUs >= surge.fromUs && timeUs < surge.toUs) factor *= surge.factor;
  return factor;
}

function poisson(
  random: () => number,
  fromUs: number,
  toUs: number,
  perSAt: (timeUs: number) => number,
  { journey, call, streamMs }: Omit<Arrival, 'timeUs'>,
): Arrival[] {
  const arrivals: Arrival[] = [];
  for (let timeUs = fromUs; ; ) {
    timeUs += Math.ceil((-1e6 * Math.log(1 - random())) / perSAt(timeUs));
    if (!(timeUs < toUs)) return arrivals;
    arrivals.push({ timeUs, journey, call, streamMs });
  }
}

const plans = new WeakMap<Stage, Arrival[]>();

/** Every request of a run, in order. The load is open-loop: it is fixed before the run, whatever the replies. */
export function arrivalsOf(stage: Stage): readonly Arrival[] {
  const arrivals = plans.get(stage) ?? planArrivals(stage);
  plans.set(stage, arrivals);
  return arrivals;
}

function planArrivals(stage: Stage): Arrival[] {
  const { system, workload, streamKey, durationUs } = stage;
  const stream = (name: string) => seedrandom.alea(`${streamKey}/${name}`);
  const bursts = stream('bursts');
  const bursting = Array.from({ length: Math.ceil(durationUs / BURST_SLOT_US) }, () => bursts() < BURST_SHARE);
  const journeys = Object.entries(system.journeys);
  const totalWeight = journeys.reduce((sum, [, { weight }]) => sum + weight, 0);
  const visits = journeys.map(([journey, { call, weight }]) => {
    const perS = (system.requests_per_s * weight) / totalWeight;
    const perSAt = (timeUs: number) => perS * loadFactor(stage, bursting, timeUs);
    return poisson(stream(`journey/${journey}`), 0, durationUs, perSAt, { journey, call, streamMs: 0 });
  });
  const crawls = workload.crawls.map(({ fromUs, toUs, call, perS, streamMs = 0 }, i) =>
    poisson(stream(`crawl/${i}`), fromUs, Math.min(toUs, durationUs), () => perS, { journey: null, call, streamMs }),
  );
  return ([] as Arrival[]).concat(...visits, ...crawls).sort(byTime);
}

const byTime = (a: Arrival, b: Arrival) => a.timeUs - b.timeUs;
