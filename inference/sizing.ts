import { mean } from '../contract/averages.js';
import type { SystemInput } from '../contract/system.js';
import { type PlannedCall, rounded } from './call-plans.js';
import { type Model, type ModelledOperation, quantileOf } from './model.js';
import { plainName } from './observations.js';

const CPU_SHARE = 0.25;
const MAX_CPU_MS = 10;
/** An instance's CPU use in health, so low that queueing for it adds little. */
const MAX_CORES = 0.2;
const WRITE = /\b(?:insert|update|delete|upsert|commit|set|put)\b/i;

type ComponentInput = SystemInput['components'][string];

/** A call with only what differs from the defaults. */
function written({ call, probability, times, optional }: PlannedCall) {
  const more = { ...(probability < 1 && { probability }), ...(times > 1 && { times }), ...(optional && { optional }) };
  return Object.keys(more).length > 0 ? { call, ...more } : call;
}

function slowMs(operation: ModelledOperation | undefined): number {
  return quantileOf(operation?.observed.durationsMs ?? [], 0.99);
}

function roundedUpMs(ms: number): number {
  return Math.min(600_000, Math.ceil(ms / 100) * 100);
}

function componentOf(name: string, { components, operations }: Model): ComponentInput {
  const { kind = 'service', replicas = 1, consumer } = components.get(name) ?? {};
  const own = [...operations.values()].filter(({ observed }) => observed.component === name);
  const perInstance = (ms: (operation: ModelledOperation) => number) =>
    own.reduce((sum, item) => sum + item.perS * ms(item), 0) / 1000 / replicas;
  const wantedCpuMs = ({ ownMs }: ModelledOperation) =>
    kind === 'provider' ? 0 : Math.min(MAX_CPU_MS, CPU_SHARE * ownMs);
  const cpuScale = Math.min(1, MAX_CORES / perInstance(wantedCpuMs));
  const busy = perInstance(({ observed: { durationsMs } }) => mean(durationsMs));
  const workers = Math.min(10_000, Math.ceil(6 + 2 * busy + 4 * Math.sqrt(busy)));
  const steps = own.flatMap(({ plan }) => plan);
  const pool = Math.min(10_000, workers * Math.max(1, ...steps.map((step) => step.length)));
  const timeoutMs = roundedUpMs(Math.max(1000, ...steps.flat().map(({ call }) => 2.5 * slowMs(operations.get(call)))));
  const served = own.map((operation) => {
    const { observed, ownMs, spread, plan } = operation;
    const cpuMs = wantedCpuMs(operation) * cpuScale;
    const calls = consumer
      ? []
      : plan.map((step) => (step[0] && step.length === 1 ? written(step[0]) : { parallel: step.map(written) }));
    const fields = {
      cpu_ms: rounded(cpuMs),
      wait_ms: Math.min(60_000, rounded(ownMs - cpuMs)),
      spread: Number(spread.toFixed(2)),
      ...((kind === 'database' || kind === 'cache') && WRITE.test(observed.name) && { writes: true }),
      ...(calls.length > 0 && { calls }),
    };
    return [observed.name, fields];
  });
  const inFlight = consumer ? perInstance(() => slowMs(operations.get(consumer))) : 0;
  return {
    kind,
    replicas,
    workers,
    ...(perInstance(wantedCpuMs) > MAX_CORES / 2 && { cpu_limit_cores: 1 }),
    ...(steps.length > 0 && { client: { timeout_ms: timeoutMs, pool, store_pool: pool } }),
    ...(consumer && {
      consumer,
      partitions: Math.min(256, Math.ceil(2 + 3 * inFlight)),
      capacity: Math.ceil(20 + 10 * inFlight),
    }),
    operations: Object.fromEntries(served),
  };
}

/** A short name from the last plain words of a route. */
function journeyName(operation: string, taken: Map<string, unknown>): string {
  const words = plainName((operation.split(' > ').at(-1) ?? '').replace(/\{\w*\}|\b(?:api|v\d+)\b/g, '')).toLowerCase();
  let name = words;
  for (let n = 2; taken.has(name); n++) name = `${words}-${n}`;
  return name;
}

/** A model as a system, with room to spare at its load. */
export function systemOf(model: Model, id: string): SystemInput {
  const journeys = new Map<string, SystemInput['journeys'][string]>();
  for (const [call, weight] of model.journeys) {
    const operation = model.operations.get(call);
    const timeoutMs = roundedUpMs(4 * slowMs(operation));
    journeys.set(journeyName(operation?.observed.name ?? '', journeys), {
      call,
      weight,
      ...(timeoutMs > 4000 && { timeout_ms: timeoutMs }),
    });
  }
  return {
    id,
    description: 'Inferred from traces.',
    requests_per_s: model.requestsPerS,
    journeys: Object.fromEntries(journeys),
    components: Object.fromEntries([...model.components.keys()].sort().map((name) => [name, componentOf(name, model)])),
  };
}
