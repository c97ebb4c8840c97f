import { observedQuantile } from '../../contract/averages.js';
import type { Fault, Scope } from '../../contract/fault.js';
import { componentOf, instancesOf, type System } from '../../contract/system.js';
import { blamable, peerOf, touchedFlows, whyIneligible } from '../../faults/eligibility.js';
import type { Injection } from '../../faults/injection.js';
import type { Headroom } from '../../faults/mechanism.js';
import { describeReading, read } from '../../faults/signatures/conditions.js';
import { callsPerS, type Flow, journeyPerS } from '../../faults/traffic.js';
import { victimsOf } from '../../faults/victims.js';
import type { HealthyRun } from './healthy-run.js';

/** One way that a fault can strike one component. */
export type Site = Pick<
  Injection,
  'component' | 'instances' | 'peer' | 'operation' | 'headroom' | 'victim' | 'journey'
>;

/** Below these, no intensity would breach an objective by the impact test. */
const LEAST_REACH = 0.3;
const LEAST_TOUCHED_PER_S = 0.2;
/** A smaller delay is lost in the noise of telemetry, even where many of them add up to a breach. */
const LEAST_DELAY_MS = 120;

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

/** Null if no journey depends enough on these flows. They are spread evenly over the replicas. */
function headroomOf(
  { system, journeys, scene }: HealthyRun,
  flows: Flow[],
  struck: number,
  replicas: number,
): Pick<Site, 'headroom' | 'journey'> | null {
  const share = struck / replicas;
  const [exposed] = [...journeys]
    .map(([journey, health]) => {
      const own = flows.filter((flow) => flow.journey === journey && flow.requiredVisits > 0);
      const visits = share * sum(own.map(({ requiredVisits }) => requiredVisits));
      const reach = share < 1 ? 1 - Math.exp((visits / share) * Math.log(1 - share)) : Math.min(1, visits);
      return {
        health,
        own,
        visits,
        reach,
        perS: reach * journeyPerS(system, journey),
        direct: own.some(({ queue }) => !queue),
      };
    })
    .filter(({ reach, perS }) => reach >= LEAST_REACH && perS >= LEAST_TOUCHED_PER_S)
    .sort((a, b) => Number(b.direct) - Number(a.direct) || b.reach * b.perS - a.reach * a.perS);
  if (!exposed) return null;
  const { health, own, visits, reach, direct } = exposed;
  const durationsMs = [
    ...new Map(flows.map((flow) => [[flow.from, flow.to, flow.operation].join(), flow])).values(),
  ].flatMap(({ from, to, operation }) =>
    (scene.after.calls.get(from)?.get(to) ?? [])
      .filter((row) => scene.after.spans.shape(row).name === operation)
      .map((row) => scene.after.spans.durationUs(row) / 1000),
  );
  const clients = flows.flatMap(({ from }) => system.components[from]?.client ?? []);
  const slack = direct
    ? { ms: health.objective.latency_ms - health.medianMs, errorShare: 1 - health.objective.target }
    : queueSlack(system, own, health.objective.journey);
  const headroom: Headroom = {
    latencyMs: Math.max(LEAST_DELAY_MS, (slack.ms * reach) / visits),
    errorShare: slack.errorShare / reach,
    callsPerS: callsPerS(system, flows),
    callMs: observedQuantile(durationsMs, 0.5) ?? 1,
    concurrency: sum(durationsMs) / (60_000 * scene.after.minutes) / replicas,
    timeoutMs: Math.min(
      ...clients.map(({ timeout_ms }) => timeout_ms),
      ...Object.values(system.journeys).map(({ timeout_ms }) => timeout_ms),
    ),
    retries: Math.max(0, ...clients.map(({ retries }) => retries)),
  };
  return system.platform ? { headroom, journey: health.objective.journey } : { headroom };
}

/** Behind a queue, users notice nothing until messages are handled more slowly than they arrive. */
function queueSlack(system: System, flows: Flow[], journey: string): { ms: number; errorShare: number } {
  const { partitions } = componentOf(system, flows[0]?.queue ?? '');
  return { ms: (1200 * partitions) / journeyPerS(system, journey), errorShare: 0.15 };
}

/** The sites of one scope at which users could feel a fault. */
export function sitesOf(run: HealthyRun, fault: Fault, component: string, scope: Scope): Site[] {
  if (fault.targets.victim) return victimSitesOf(run, fault, component, scope);
  const flows = touchedFlows(run.system, fault, component);
  const all = instancesOf(run.system, component);
  const whole = { component, instances: all, peer: null, operation: null };
  const distinct = (nameOf: (flow: Flow) => string) => [...new Set(flows.map(nameOf))];
  const places: Record<Scope, Omit<Site, 'headroom'>[]> = {
    whole: [whole],
    replica: all.length > 1 ? all.map((instance) => ({ ...whole, instances: [instance] })) : [],
    peer: distinct((flow) => peerOf(fault, flow)).map((peer) => ({ ...whole, peer })),
    operation: distinct(({ operation }) => operation).map((operation) => ({ ...whole, operation })),
  };
  return places[scope].flatMap((place) => {
    const touched = flows.filter(
      (flow) =>
        (place.peer ?? peerOf(fault, flow)) === peerOf(fault, flow) &&
        (place.operation ?? flow.operation) === flow.operation,
    );
    return measuredSite(fault, place, headroomOf(run, touched, place.instances.length, all.length));
  });
}

function measuredSite(fault: Fault, place: Omit<Site, 'headroom'>, measured: ReturnType<typeof headroomOf>): Site[] {
  const { min_concurrency, min_calls_per_s = 0 } = fault.targets;
  const busy =
    measured && measured.headroom.concurrency >= min_concurrency && measured.headroom.callsPerS >= min_calls_per_s;
  return busy ? [{ ...place, ...measured }] : [];
}

/** One site for each victim or, in the scope of one operation, for each of a victim's operations. */
function victimSitesOf(run: HealthyRun, fault: Fault, component: string, scope: Scope): Site[] {
  const { system } = run;
  const instances = Object.hasOwn(system.components, component) ? instancesOf(system, component) : [component];
  return victimsOf(system, fault, component).flatMap(({ name, flows, struck, replicas }) =>
    [...new Set(flows.map(({ operation }) => (scope === 'operation' ? operation : null)))].flatMap((operation) => {
      const touched = flows.filter((flow) => (operation ?? flow.operation) === flow.operation);
      const place = { component, instances, peer: name, operation, victim: name };
      return measuredSite(fault, place, headroomOf(run, touched, struck, replicas));
    }),
  );
}

/** Why a component is never drawn as a fault's target, or null if it can be. */
export function whyNotDrawn(run: HealthyRun, fault: Fault, component: string): string | null {
  const ineligible = whyIneligible(run.system, fault, component);
  if (ineligible) return ineligible;
  if (sitesOf(run, fault, component, fault.targets.scopes[0] ?? 'whole').length === 0) {
    return fault.targets.min_concurrency > 0 || fault.targets.min_calls_per_s
      ? 'it has too few such calls under way'
      : 'no journey depends on it enough to be hurt';
  }
  for (const condition of fault.preconditions) {
    const reading = read(condition, run.scene, { target: component, peer: null });
    if (!reading.holds) return `a precondition fails: ${describeReading(condition, reading)}`;
  }
  return null;
}

export function drawableTargets(run: HealthyRun, fault: Fault): string[] {
  return blamable(run.system).filter((component) => !whyNotDrawn(run, fault, component));
}
