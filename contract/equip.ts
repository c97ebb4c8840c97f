import { deploymentOf, layoutOf } from './layout.js';
import { type Platform, platformSchema } from './platform.js';
import { callsOf, type System, type SystemInput, splitEndpoint, systemSchema } from './system.js';

type Parts = SystemInput['components'];
type Run = { schedule?: { every_s: number; for_s: number }; runs_per_s?: number; feeds?: string[] };

const MOST_OF_A_SORT = 3;
const MOST_REPLAYS = 2;
/** A job has threads to spare and no limit to speak of, as jobs often do. */
const JOB = { kind: 'job', cpu_limit_cores: 8, memory_limit_mb: 65_536, startup_s: 2, workers: 64 } as const;
const BACKGROUND_CLIENT = { timeout_ms: 30_000, retries: 0, pool: 64, store_pool: 64 };
const COMPUTE_JOBS = ['thumbnailer', 'search-indexer', 'log-archiver', 'model-trainer'];
const CLIENTS = ['partner-api', 'mobile-sync', 'price-watcher'];

const equipped = new WeakMap<System, System>();
const written = new WeakMap<System, System>();

/**
 * A system as the platform runs it: with its databases' replicas and, unless it has its own, the usual jobs and
 * clients. Equipping it again changes nothing.
 */
export function equip(bare: System): System {
  const system = equipped.get(bare) ?? withUsualParts(bare);
  equipped.set(bare, system).set(system, system);
  if (system !== bare) written.set(system, bare);
  return system;
}

/** A system before it was equipped. */
export const asWritten = (system: System) => written.get(system) ?? system;

function withUsualParts(bare: System): System {
  const platform: Platform = bare.platform ?? platformSchema.parse({});
  const parts: Parts = {};
  const runs: Record<string, object> = {};
  const add = (name: string, part: Parts[string], run: Run) => {
    if (Object.hasOwn(bare.components, name)) return;
    parts[name] = { client: BACKGROUND_CLIENT, ...part };
    const stated = platform.components[name];
    runs[name] = { ...run, ...stated, feeds: stated?.feeds.length ? stated.feeds : run.feeds };
  };
  const has = (kind: string) => Object.values(bare.components).some((component) => component.kind === kind);
  if (!has('job')) addJobs({ ...bare, platform }, add);
  if (!has('client')) addClients(bare, add);
  const own = Object.entries(bare.components).map(([name, spec]) => [
    name,
    spec.kind === 'database'
      ? { ...spec, replicas: 1 + (deploymentOf(bare, name).read_replicas ?? Math.max(1, spec.replicas - 1)) }
      : spec,
  ]);
  return systemSchema.parse({
    ...bare,
    components: { ...Object.fromEntries(own), ...parts },
    platform: { ...platform, components: { ...platform.components, ...runs } },
  });
}

type Add = (name: string, part: Parts[string], run: Run) => void;

function addJobs(system: System, add: Add): void {
  const ofKind = (kind: string) => Object.entries(system.components).filter(([, spec]) => spec.kind === kind);
  let jobs = 0;
  const job = (name: string, calls: string[], feeds: string[] = []) =>
    add(
      name,
      { ...JOB, operations: { run: { cpu_ms: calls.length > 0 ? 3 : 40, calls } } },
      { schedule: { every_s: 230 + 37 * jobs++, for_s: 90 }, feeds },
    );
  for (const [name, { operations }] of ofKind('database').slice(0, MOST_OF_A_SORT)) {
    const quickest = Object.entries(operations).sort(([, a], [, b]) => a.wait_ms - b.wait_ms);
    const stem = name.replace(/-?(db|database|store)$/, '') || name;
    const [read] = quickest.find(([, { writes }]) => !writes) ?? [];
    const [write] = quickest.find(([, { writes }]) => writes) ?? [];
    if (read) job(`${stem}-report`, [`${name}.${read}`]);
    if (write) job(`${stem}-backfill`, [`${name}.${write}`]);
  }
  for (const [name, call] of [...frontQueues(system)].slice(0, MOST_REPLAYS)) job(`${name}-replay`, [call]);
  for (const name of COMPUTE_JOBS.slice(0, Math.max(2, Math.ceil(layoutOf(system).nodes.length / 3)))) job(name, []);
  const services = ofKind('service').map(([name]) => name);
  for (const [place, name] of ['rules-builder', 'feature-exporter'].entries()) {
    const fed = services.filter((_, i) => i % 4 === 1 + place).slice(0, MOST_OF_A_SORT);
    if (fed.length > 0) job(name, [], fed);
  }
}

/** The queues that are written to while a user waits, each with a call that does so. */
function frontQueues({ journeys, components }: System): Map<string, string> {
  const queues = new Map<string, string>();
  const reached = new Set(Object.values(journeys).map(({ call }) => call));
  for (const endpoint of reached) {
    const [name, own] = splitEndpoint(endpoint);
    const operation = components[name]?.operations[own];
    if (components[name]?.kind === 'queue') queues.set(name, endpoint);
    for (const { call } of operation ? callsOf(operation) : []) reached.add(call.call);
  }
  return queues;
}

/** Each calls all that users do, so that the call graph does not tell which of them could be behind some trouble. */
function addClients({ journeys }: System, add: Add): void {
  const entries = Object.values(journeys).map(({ call }) => [splitEndpoint(call)[1], { calls: [call] }]);
  for (const name of CLIENTS)
    add(name, { kind: 'client', workers: 256, operations: Object.fromEntries(entries) }, { runs_per_s: 0.05 });
}
