import { setImmediate } from 'node:timers/promises';
import { InputError } from '../contract/errors.js';
import type { Supervision } from '../contract/progress.js';
import { type System, systemSchema } from '../contract/system.js';
import { checkSystem } from '../contract/system-file.js';
import { USERS } from '../contract/telemetry.js';
import type { SpanRecord } from '../simulator/span-table.js';
import { runVirtual } from '../simulator/virtual/run-virtual.js';
import { rounded } from './call-plans.js';
import { type Model, quantileOf } from './model.js';
import type { Observations } from './observations.js';
import { systemOf } from './sizing.js';

/** An operation that was seen this often has a median worth comparing. */
const WELL_SAMPLED = 10;
const LEAST_TO_FIT = 3;
const TOLERANCE = 0.25;
const SIMULATED_CALLS = 40_000;

export interface Fit {
  calls: { real: number; simulated: number; missing: string[]; extra: string[] };
  /** The well-sampled operations. `error` is the simulated median over the real one, less 1. */
  operations: {
    operation: string;
    samples: number;
    real_median_ms: number;
    simulated_median_ms: number | null;
    error: number | null;
  }[];
  /** Whether the call graphs are equal and every error is within 25%. */
  holds: boolean;
}

function checkedSystem(model: Model): System {
  const system = systemSchema.parse(systemOf(model, 'inferred'));
  checkSystem(system, (_at, message) => {
    throw new InputError(`These traces give a system that cannot be simulated: ${message}`);
  });
  return system;
}

function simulate(model: Model, streamKey: string): SpanRecord[] {
  const callsPerS = [...model.operations.values()].reduce((sum, { perS }) => sum + perS, 0);
  const durationUs = Math.round(1e6 * Math.min(3600, SIMULATED_CALLS / callsPerS));
  const workload = { shape: 'steady' as const, surges: [], crawls: [] };
  const stage = { system: checkedSystem(model), workload, streamKey, durationUs, scrapeEveryUs: durationUs };
  return [...runVirtual(stage, []).spans];
}

/** Each operation's durations. A component that had no spans of its own is timed from its caller, as it really was. */
function durationsOf(spans: SpanRecord[], seen: Observations): Map<string, number[]> {
  const durations = new Map<string, number[]>();
  for (const { component, peer, name, durationUs } of spans) {
    if (Boolean(peer) !== Boolean(seen.components.get(peer ?? component)?.silentKind)) continue;
    const endpoint = `${peer ?? component}.${name}`;
    if (!durations.has(endpoint)) durations.set(endpoint, []);
    durations.get(endpoint)?.push(durationUs / 1000);
  }
  return durations;
}

/**
 * Medians do not add up, so each operation's own time is corrected by what a simulation shows, callees first.
 * The correction is bounded, so that a poor call plan shows in the fit and is not hidden in a service time.
 */
export async function calibrate(model: Model, seen: Observations, { signal, onProgress }: Supervision): Promise<void> {
  const fitted = [...model.operations].filter(([, { observed }]) => observed.count >= LEAST_TO_FIT);
  const heights = [...new Set(fitted.map(([, { height }]) => height))].sort((a, b) => a - b);
  for (const [done, height] of heights.entries()) {
    await setImmediate(undefined, { signal });
    const durations = durationsOf(simulate(model, 'calibration'), seen);
    for (const [endpoint, operation] of fitted.filter(([, operation]) => operation.height === height)) {
      const simulated = durations.get(endpoint);
      if (!simulated) continue;
      const realMs = quantileOf(operation.observed.durationsMs, 0.5);
      const wantedMs = operation.ownMs + realMs - quantileOf(simulated, 0.5);
      operation.ownMs = Math.min(2 * operation.ownMs, Math.max(operation.ownMs / 2, wantedMs));
    }
    onProgress?.({ done: done + 1, total: heights.length, what: 'Levels of calls fitted' });
  }
}

/** Compares the traces with a simulation that calibration has not seen. */
export function measureFit(model: Model, seen: Observations): Fit {
  const spans = simulate(model, 'check');
  const durations = durationsOf(spans, seen);
  const simulatedCalls = new Set(
    spans.flatMap(({ component, peer }) => (peer && component !== USERS ? `${component} > ${peer}` : [])),
  );
  const realCalls = new Set<string>();
  const byName = new Map<string, { samples: number; real: number[]; simulated: number[] }>();
  for (const [endpoint, { component, tracedName, count, durationsMs, slots }] of seen.operations) {
    for (const slot of slots.values()) realCalls.add(`${component} > ${seen.operations.get(slot.endpoint)?.component}`);
    const { samples, real, simulated } = byName.get(`${component}.${tracedName}`) ?? {
      samples: 0,
      real: [],
      simulated: [],
    };
    byName.set(`${component}.${tracedName}`, {
      samples: samples + count,
      real: real.concat(durationsMs),
      simulated: simulated.concat(durations.get(endpoint) ?? []),
    });
  }
  const operations = [...byName]
    .filter(([, { samples }]) => samples >= WELL_SAMPLED)
    .map(([operation, { samples, real, simulated }]) => {
      const [realMs, simulatedMs] = [quantileOf(real, 0.5), simulated.length > 0 ? quantileOf(simulated, 0.5) : null];
      const error =
        simulatedMs === null ? null : simulatedMs === realMs ? 0 : rounded(simulatedMs / Math.max(realMs, 0.001) - 1);
      return {
        operation,
        samples,
        real_median_ms: rounded(realMs),
        simulated_median_ms: simulatedMs && rounded(simulatedMs),
        error,
      };
    })
    .sort((a, b) => b.samples - a.samples);
  const missing = [...realCalls].filter((call) => !simulatedCalls.has(call));
  const extra = [...simulatedCalls].filter((call) => !realCalls.has(call));
  const close = operations.every(({ error }) => error !== null && Math.abs(error) <= TOLERANCE);
  return {
    calls: { real: realCalls.size, simulated: simulatedCalls.size, missing, extra },
    operations,
    holds: close && missing.length + extra.length === 0,
  };
}
